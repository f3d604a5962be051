using Arbory.Interop;

// The library calls these once for many agents, which is quicker. An exception fails them all.
namespace Arbory
{
    /// <summary>A <see cref="ConditionNode{TContext}"/> that answers for many agents at once.</summary>
    public abstract class BatchCondition<TContext> : Node<TContext> where TContext : class
    {
        /// <summary>Gives success to each agent for which it holds. This may be skipped or repeated.</summary>
        public abstract void Check(Calls<TContext> calls);

        internal sealed override void RunMany(Calls<TContext> calls) => Check(calls);

        private protected sealed override void DescribeSort(ref NodeData node, Scratch scratch) =>
            (node.Sort, node.Many) = (Sort.Condition, Callbacks.Many);
    }

    /// <summary>An <see cref="InstantNode{TContext}"/> that works for many agents at once.</summary>
    public abstract class BatchInstant<TContext> : Node<TContext> where TContext : class
    {
        /// <summary>Does the work, and gives each agent success or failure.</summary>
        public abstract void Execute(Calls<TContext> calls);

        internal sealed override void RunMany(Calls<TContext> calls) => Execute(calls);

        private protected sealed override void DescribeSort(ref NodeData node, Scratch scratch) =>
            (node.Sort, node.Many) = (Sort.Instant, Callbacks.Many);
    }

    /// <summary>An <see cref="ActionNode{TContext, TState}"/> that is executed for many agents at once.</summary>
    public abstract unsafe class BatchAction<TContext, TState> : ActionWithState<TContext, TState>
        where TContext : class
        where TState : unmanaged
    {
        /// <summary>Does one tick's work, and gives each agent success, failure or running.</summary>
        public abstract void Execute(Calls<TContext> calls, States<TState> states);

        internal sealed override void RunMany(Calls<TContext> calls) =>
            Execute(calls, new States<TState>(calls.States, calls.Count));

        private protected sealed override void DescribeSort(ref NodeData node, Scratch scratch)
        {
            base.DescribeSort(ref node, scratch);
            (node.Execute, node.Many) = (default, Callbacks.Many);
        }
    }
}
