using System;
using Arbory.Interop;

namespace Arbory
{
    /// <summary>Some agents for which a node is called at once. Each is given by its position, from 0.</summary>
    public readonly unsafe ref struct Calls<TContext> where TContext : class
    {
        private readonly Crowd<TContext> crowd;
        private readonly CallsData* data;

        internal Calls(Crowd<TContext> crowd, CallsData* data)
        {
            this.crowd = crowd;
            this.data = data;
        }

        /// <summary>How many there are: from 1 to <see cref="Crowd.MaxCalls"/>.</summary>
        public int Count => (int)data->Count;

        internal void* States => data->States;

        /// <summary>What an agent was spawned with.</summary>
        public TContext Context(int at) => crowd.ContextAt(data->Agents[Checked(at)]);

        /// <summary>An agent. Its methods can be used only after the tick.</summary>
        public Agent Agent(int at) => new Agent(crowd, data->Agents[Checked(at)]);

        /// <summary>The seconds that an agent's tick covers.</summary>
        public float Dt(int at) => data->Dts[Checked(at)];

        /// <summary>Sets an agent's result, which is failure until then.</summary>
        public void Give(int at, Status result) => data->Results[Checked(at)] = result;

        /// <summary>Sets an agent's result to success or failure.</summary>
        public void Give(int at, bool succeeds) => Give(at, succeeds ? Status.Success : Status.Failure);

        /// <summary>Puts each agent's value of an input at the start of an array.</summary>
        public void Get<T>(Input<T> input, T[] into)
        {
            Crowd.CheckRoom(into, Count);
            Value* values = stackalloc Value[Count];
            crowd.Check(Native.arbory_calls_get(data, input.Slot, Codec<T>.Instance.Type, values));
            for (int at = 0; at < Count; at++)
            {
                into[at] = Codec<T>.Instance.Read(&values[at].Payload, crowd.Strings);
            }
        }

        /// <summary>Writes an output of each agent, from the start of an array.</summary>
        public void Set<T>(Output<T> output, T[] values)
        {
            Crowd.CheckRoom(values, Count);
            crowd.Check(Native.arbory_calls_set(data, output.Slot, crowd.WriteSome(values, 0, Count)));
        }

        internal void Fail(int at, Exception exception) => Native.arbory_calls_fail(data, (nuint)at, crowd.Note(exception));

        private int Checked(int at) =>
            (uint)at < Count ? at : throw new ArboryException(ErrorCode.Invalid, $"there is no agent at {at}, among {Count}");
    }

    /// <summary>The states of the runs of some <see cref="Calls{TContext}"/>, by position.</summary>
    public readonly unsafe ref struct States<TState> where TState : unmanaged
    {
        private readonly TState* first;
        private readonly int count;

        internal States(void* first, int count)
        {
            this.first = (TState*)first;
            this.count = count;
        }

        /// <summary>One agent's.</summary>
        public ref TState this[int at] => ref first[(uint)at < count
            ? at
            : throw new ArboryException(ErrorCode.Invalid, $"there is no state at {at}, among {count}")];
    }
}
