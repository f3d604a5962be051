using System;
using System.Collections.Generic;
using System.Linq;

namespace Arbory.Checks
{
    /// <summary>The game's functions, and arrays of enums and of trees.</summary>
    internal sealed class Functions : Rig
    {
        public void FunctionsGiveValuesAndArrays()
        {
            Agent feeler = SpawnFeeler(body => body.Log.Count);
            Body.Log.AddRange(Enumerable.Repeat("beat", 3));
            Crowd.BeginFrame(0.25);
            feeler.Tick();
            Crowd.EndFrame();
            Same(Get<float>(feeler, "half"), 1.5f);
            Same(string.Join(" ", Get<Mood[]>(feeler, "moods")), "Calm VeryAngry");
            Same(Get<TreeId[]>(feeler, "jobs").Single(), Crowd.FindTree("feeler"));

            Set(feeler, "moods", new[] { Mood.VeryAngry, Mood.Calm });
            Tick();
            Same(string.Join(" ", Get<Mood[]>(feeler, "moods")), "Calm Calm VeryAngry");
            Refused(ErrorCode.Invalid, "not a member of Mood", () => Set(feeler, "moods", new[] { (Mood)4 }));
        }

        public void AFunctionThatThrowsGivesZero()
        {
            Agent feeler = SpawnFeeler(body => throw new InvalidOperationException("no pulse"));
            Set(feeler, "half", 4f);
            Refused(ErrorCode.Node, "no pulse", Tick);
            Same(Get<float>(feeler, "half"), 0f);
        }

        private Agent SpawnFeeler(Func<Body, float> health)
        {
            Crowd.AddFunction("Health", health);
            Crowd.Add(new Feelings());
            Crowd.LoadExport(PathOf("functions"));
            return Crowd.Spawn(Body, "feeler");
        }

        /// <summary>Gives its input backward.</summary>
        private sealed class Feelings : FunctionNode<Body, Mood[]>
        {
            private readonly Input<Mood[]> like;

            public Feelings() => like = AddInput<Mood[]>("like");

            public override Mood[] Evaluate(Call<Body> call)
            {
                var moods = new List<Mood>();
                call.Get(like, moods);
                moods.Reverse();
                return moods.ToArray();
            }
        }
    }
}
