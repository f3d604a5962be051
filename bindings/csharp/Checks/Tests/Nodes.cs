using System.Collections.Generic;
using System.Numerics;

// The nodes of bindings/trees/tests and bindings/trees/renamed.
namespace Arbory.Checks
{
    internal enum Mood : byte { Calm = 3, VeryAngry = 9 }

    internal enum Gait { Walk, [Was("Run FastRun")] Sprint }

    internal delegate void Hook(Call<Body> call);

    /// <summary>An agent's context: what its nodes are to do, and what they did.</summary>
    internal sealed class Body
    {
        public Hook? InCheck, InEnter, InExecute, InExit;
        public Status Gives = Status.Running;
        public bool CanRun = true;
        public ProbeState Seen;
        public List<string> Log = new List<string>();
    }

    internal struct ProbeState
    {
        public bool Entered;
        public int Ticks;
        public (byte Spacer, Entity Target) Aim;
    }

    internal sealed class Ready : ConditionNode<Body>
    {
        public override bool Check(Call<Body> call)
        {
            call.Context.InCheck?.Invoke(call);
            return true;
        }
    }

    internal sealed class IsMoving : ConditionNode<Body>
    {
        public IsMoving() => AddInput<Gait>("gait");

        public override string Was => "Moves Walks";

        public override bool Check(Call<Body> call) => false;
    }

    internal sealed class Probe : ActionNode<Body, ProbeState>
    {
        public Probe() => (Target, Result) = (AddInput<Entity>("target"), AddOutput<int>("result"));

        public Input<Entity> Target { get; }

        public Output<int> Result { get; }

        public override string Doc => "Does as a test says.";

        public override string Kinds => "ai";

        public override bool CanRun(Call<Body> call) => call.Context.CanRun;

        public override void Enter(Call<Body> call, ref ProbeState state)
        {
            call.Context.Log.Add(!state.Entered && state.Aim.Target == Entity.None ? "enter" : "unclean");
            (state.Entered, state.Aim.Target) = (true, call.Get(Target));
            call.Context.InEnter?.Invoke(call);
        }

        public override Status Execute(Call<Body> call, ref ProbeState state)
        {
            state.Ticks++;
            call.Context.Seen = state;
            call.Context.Log.Add("execute");
            call.Context.InExecute?.Invoke(call);
            return call.Context.Gives;
        }

        public override void Exit(Call<Body> call, ref ProbeState state, Outcome outcome)
        {
            call.Context.Log.Add(outcome switch { Outcome.Success => "succeeded", Outcome.Failure => "failed", _ => "aborted" });
            call.Context.InExit?.Invoke(call);
        }
    }

    /// <summary>Copies each input to an output.</summary>
    internal sealed class Echo : InstantNode<Body>
    {
        private readonly List<Hook> copies = new List<Hook>();

        public Echo()
        {
            var flag = AddInputWithDefault("flag", true);
            var count = AddInputWithDefault("count", -7L);
            var amount = AddInputWithDefault("amount", 1.5f);
            var spot = AddInputWithDefault("spot", new Vector2(1, 2));
            var place = AddInputWithDefault("place", new Vector3(1, 2, 3));
            var who = AddInputWithDefault("who", new Entity(9));
            var text = AddInputWithDefault("text", "héllo");
            var job = AddInput<TreeId>("job");
            var mood = AddInputWithDefault("mood", Mood.VeryAngry);
            var words = AddInput<string[]>("words");
            Copy(flag, "flag_out");
            Copy(count, "count_out");
            Copy(amount, "amount_out");
            Copy(spot, "spot_out");
            Copy(place, "place_out");
            Copy(who, "who_out");
            Copy(text, "text_out");
            Copy(job, "job_out");
            Copy(mood, "mood_out");

            var wordsOut = AddOutput<string[]>("words_out");
            var (list, pair) = (new List<string>(), new string[2]);
            copies.Add(call =>
            {
                call.Get(words, list);
                list.CopyTo(pair);
                call.Set(wordsOut, pair);
            });
        }

        public override bool Execute(Call<Body> call)
        {
            foreach (Hook copy in copies)
            {
                copy(call);
            }
            return true;
        }

        private void Copy<T>(Input<T> input, string name)
        {
            Output<T> output = AddOutput<T>(name);
            copies.Add(call => call.Set(output, call.Get(input)));
        }
    }
}
