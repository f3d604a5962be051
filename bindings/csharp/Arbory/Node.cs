using System;
using System.Collections.Generic;
using Arbory.Interop;

namespace Arbory
{
    /// <summary>
    /// One of the game's nodes. One instance serves every agent, so keep what differs between agents in
    /// the context or in an action's state. Add its parameters in its constructor.
    /// </summary>
    public abstract unsafe class Node<TContext> where TContext : class
    {
        private readonly List<Parameter> parameters = new List<Parameter>();

        private protected Node()
        {
        }

        private protected delegate bool CheckMethod(Call<TContext> call);

        /// <summary>The name that trees call it by. That is its class's, unless this is overridden.</summary>
        public virtual string Name => GetType().Name;

        /// <summary>Help for designers.</summary>
        public virtual string? Doc => null;

        /// <summary>The kinds of tree that may use it, such as "ai skill", or null for all.</summary>
        public virtual string? Kinds => null;

        /// <summary>Its earlier names with spaces between them, by which old exports and saves find it.</summary>
        public virtual string? Was => null;

        internal NodeData Describe(Crowd crowd, Scratch scratch)
        {
            var node = new NodeData
            {
                Name = scratch.Text(Name),
                Doc = scratch.Text(Doc),
                Kinds = scratch.Text(Kinds),
                Parameters = scratch.Take<ParameterData>(parameters.Count),
                ParameterCount = (nuint)parameters.Count,
            };
            for (int slot = 0; slot < parameters.Count; slot++)
            {
                node.Parameters[slot] = parameters[slot].Describe(crowd, scratch);
            }
            node.Gives = DescribeResult(crowd);
            DescribeSort(ref node, scratch);
            return node;
        }

        // The library calls only what a sort has given it a callback for.
        internal virtual uint Run(Call<TContext> call, Step step, Outcome outcome) => 0;

        internal virtual void RunMany(Calls<TContext> calls)
        {
        }

        /// <summary>Adds an input that is its type's zero where a tree leaves it out.</summary>
        protected Input<T> AddInput<T>(string name, string? doc = null) =>
            new Input<T>(Add(new Parameter<T> { Name = name, Doc = doc }));

        /// <summary>Adds an input that has this value where a tree leaves it out.</summary>
        protected Input<T> AddInputWithDefault<T>(string name, T value, string? doc = null) =>
            new Input<T>(Add(new Parameter<T> { Name = name, Doc = doc, HasDefault = true, Default = value }));

        /// <summary>Adds an output.</summary>
        protected Output<T> AddOutput<T>(string name, string? doc = null) =>
            new Output<T>(Add(new Parameter<T> { Name = name, Doc = doc, IsOutput = true }));

        /// <summary>An action pays for a call from the library only of the methods that it overrides.</summary>
        private protected static void DescribeAction(
            ref NodeData node, Type sort, CheckMethod canRun, Delegate enter, Delegate exit)
        {
            IntPtr IfOverridden(Delegate method, IntPtr callback) =>
                method.Method.DeclaringType == sort ? IntPtr.Zero : callback;

            (node.Sort, node.Execute) = (Sort.Action, Callbacks.Execute);
            node.Check = IfOverridden(canRun, Callbacks.Check);
            node.Enter = IfOverridden(enter, Callbacks.Enter);
            node.Exit = IfOverridden(exit, Callbacks.Exit);
        }

        private protected abstract void DescribeSort(ref NodeData node, Scratch scratch);

        /// <summary>The type of a function's result.</summary>
        private protected virtual uint DescribeResult(Crowd crowd) => 0;

        private protected static void DescribeState<TState>(ref NodeData node, Scratch scratch) where TState : unmanaged
        {
            List<int> offsets = StateLayout.EntityOffsets<TState>();
            (node.StateSize, node.EntityCount) = ((nuint)sizeof(TState), (nuint)offsets.Count);
            node.EntityOffsets = scratch.Take<nuint>(offsets.Count);
            for (int at = 0; at < offsets.Count; at++)
            {
                node.EntityOffsets[at] = (nuint)offsets[at];
            }
        }

        private int Add(Parameter parameter)
        {
            parameters.Add(parameter);
            return parameters.Count - 1;
        }
    }
}
