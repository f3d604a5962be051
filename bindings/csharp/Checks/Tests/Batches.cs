using System;
using System.Linq;

namespace Arbory.Checks
{
    /// <summary>Nodes that are called for many agents at once, and keys in bulk.</summary>
    internal sealed class Batches : Rig
    {
        private const int Agents = 300;

        public static void EachAgentHasItsOwnStateInputsAndResult()
        {
            using var crowd = new Crowd<Body>();
            var probe = new BatchProbe();
            crowd.Add(new Echo());
            crowd.Add(new BatchReady());
            crowd.Add(probe);
            crowd.LoadExport(PathOf("tests"));
            Body[] bodies = Enumerable.Range(0, Agents).Select(at => new Body { CanRun = at % 3 != 0 }).ToArray();
            Agent[] agents = bodies.Select(body => crowd.Spawn(body, "probe")).ToArray();
            Entity[] targets = Enumerable.Range(0, Agents).Select(at => new Entity((ulong)at)).ToArray();
            crowd.SetMany(agents, crowd.FindKey<Entity>("target"), targets);
            crowd.Tick(0.25);
            Same(probe.Calls, 2);
            crowd.Tick(0.25);
            var results = new int[Agents];
            crowd.GetMany(agents, crowd.FindKey<int>("result"), results);
            for (int at = 0; at < Agents; at++)
            {
                Same(results[at], at % 3 == 0 ? 0 : at + 2);
                Logged(bodies[at], at % 3 == 0 ? "" : "Success");
            }

            probe.Throws = true;
            Refused(ErrorCode.Node, "it slipped", () => crowd.Tick(0.25));
            Logged(bodies[1], "Failure");
            Logged(bodies[Agents - 1], "Failure");
        }

        public void StringsGoThroughInBulk()
        {
            Agent[] agents = Enumerable.Range(0, Agents).Select(_ => Crowd.Spawn(Body, "echo")).ToArray();
            string[] texts = agents.Select(agent => $"雪{agent.Id}").ToArray(), echoed = new string[Agents];
            Crowd.SetMany(agents, Crowd.FindKey<string>("text"), texts);
            Crowd.SetMany(agents, Crowd.FindKey<string[]>("words"), texts.Select(text => new[] { text, "" }).ToArray());
            Tick();
            Crowd.GetMany(agents, Crowd.FindKey<string>("text_out"), echoed);
            Same(echoed.SequenceEqual(texts), true);
            Same(Get<string[]>(agents[Agents - 1], "words_out")[0], texts[Agents - 1]);
            Refused(ErrorCode.Invalid, "for 300 agents", () => Crowd.GetMany(agents, Crowd.FindKey<int>("count"), new int[1]));
        }

        private sealed class BatchReady : BatchCondition<Body>
        {
            public override string Name => "Ready";

            public override void Check(Calls<Body> calls)
            {
                for (int at = 0; at < calls.Count; at++)
                {
                    calls.Give(at, calls.Context(at).CanRun);
                }
            }
        }

        /// <summary>Succeeds on its second tick, and gives its target plus its ticks.</summary>
        private sealed class BatchProbe : BatchAction<Body, int>
        {
            public int Calls;
            public bool Throws;

            private readonly Input<Entity> target;
            private readonly Output<int> result;
            private readonly Entity[] targets = new Entity[Arbory.Crowd.MaxCalls];
            private readonly int[] results = new int[Arbory.Crowd.MaxCalls];

            public BatchProbe() => (target, result) = (AddInput<Entity>("target"), AddOutput<int>("result"));

            public override string Name => "Probe";

            public override void Execute(Calls<Body> calls, States<int> ticks)
            {
                Calls++;
                calls.Get(target, targets);
                for (int at = 0; at < calls.Count; at++)
                {
                    results[at] = (int)targets[at].Id + ++ticks[at];
                    calls.Give(at, ticks[at] == 2 ? Status.Success : Status.Running);
                }
                calls.Set(result, Throws ? throw new InvalidOperationException("it slipped") : results);
            }

            public override void Exit(Call<Body> call, ref int state, Outcome outcome) => call.Context.Log.Add($"{outcome}");
        }
    }
}
