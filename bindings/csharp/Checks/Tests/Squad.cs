using System.Linq;

namespace Arbory.Checks
{
    /// <summary>Variants, states and shared tokens.</summary>
    internal sealed class Squad : Rig
    {
        private readonly TreeId fighter;

        public Squad()
        {
            Crowd.LoadExport(PathOf("squad"));
            fighter = Crowd.FindTree("fighter");
        }

        public void AVariantHasConstantsThatCanBeOverridden()
        {
            Agent brute = Crowd.Spawn(Body, "brute");
            Same(brute.VariantOf(fighter), Crowd.FindTree("brute"));
            Same(Crowd.Spawn(Body, "fighter").VariantOf(fighter), null);
            Set(brute, "swing", 5f);
            Same(Get<float>(brute, "swing"), 5f);
            brute.ClearOverride(Crowd.FindKey<float>("swing"));
            Same(Get<float>(brute, "swing"), 2f);
        }

        public void FightersChangeStateAndTakeTurns()
        {
            Agent first = Crowd.Spawn(Body, "fighter"), second = Crowd.Spawn(Body, "fighter");
            bool Swings(Agent agent) => agent.RunningNodes(fighter).Contains("Swing");
            Same(first.StateOf(fighter), null);
            Crowd.Broadcast("horn");
            Crowd.Tick(1);
            Crowd.Tick(1);
            Same((second.StateOf(fighter), Swings(first), Swings(second)), ("fight", true, false));
            Crowd.Tick(1);
            Crowd.Tick(1);
            Same((Swings(first), Swings(second)), (false, true));
        }
    }
}
