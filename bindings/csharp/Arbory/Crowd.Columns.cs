using System;
using System.Collections.Generic;
using Arbory.Interop;

namespace Arbory
{
    // Reading and writing one key of many agents.
    public abstract unsafe partial class Crowd
    {
        /// <summary>The most agents that a node is called for at once.</summary>
        public const int MaxCalls = CallsData.Most;

        /// <summary>Puts a key of each of some agents at the start of an array.</summary>
        public void GetMany<T>(IReadOnlyList<Agent> agents, Key<T> key, T[] into)
        {
            CheckRoom(into, NotNull(agents, nameof(agents)).Count);
            ulong* ids = stackalloc ulong[MaxCalls];
            Value* values = stackalloc Value[MaxCalls];
            for (int first = 0; first < agents.Count; first += MaxCalls)
            {
                int count = TakeIds(agents, first, ids);
                Check(Native.arbory_get_many(Id, ids, (nuint)count, key.Id, &values->Payload, (nuint)sizeof(Value)));
                for (int at = 0; at < count; at++)
                {
                    into[first + at] = Codec<T>.Instance.Read(&values[at].Payload, Strings);
                }
            }
            GC.KeepAlive(this);
        }

        /// <summary>Writes a key of each of some agents, from the start of an array.</summary>
        public void SetMany<T>(IReadOnlyList<Agent> agents, Key<T> key, T[] values)
        {
            CheckRoom(values, NotNull(agents, nameof(agents)).Count);
            ulong* ids = stackalloc ulong[MaxCalls];
            for (int first = 0; first < agents.Count; first += MaxCalls)
            {
                int count = TakeIds(agents, first, ids);
                Value* written = WriteSome(values, first, count);
                Check(Native.arbory_set_many(Id, ids, (nuint)count, key.Id, &written->Payload, (nuint)sizeof(Value)));
            }
        }

        internal static void CheckRoom<T>(T[] values, int agents)
        {
            if (NotNull(values, nameof(values)).Length < agents)
            {
                throw new ArboryException(ErrorCode.Invalid, $"the array has {values.Length} items, for {agents} agents");
            }
        }

        internal Value* WriteSome<T>(T[] items, int first, int count)
        {
            Codec<T> codec = Codec<T>.Instance.AddTo(this);
            Scratch scratch = Scratch.Fresh;
            Value* values = scratch.Take<Value>(count);
            for (int at = 0; at < count; at++)
            {
                values[at] = codec.Write(items[first + at], scratch);
            }
            return values;
        }

        private int TakeIds(IReadOnlyList<Agent> agents, int first, ulong* ids)
        {
            int count = Math.Min(MaxCalls, agents.Count - first);
            for (int at = 0; at < count; at++)
            {
                Agent agent = agents[first + at];
                ids[at] = Own(agent.Crowd, agent.Id);
            }
            return count;
        }
    }
}
