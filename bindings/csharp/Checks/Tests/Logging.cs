using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Arbory.Checks
{
    /// <summary>The crowd's log.</summary>
    internal sealed class Logging : Rig
    {
        private readonly List<string> heard = new List<string>();

        public void AMessageComesOnceAndFailsNoCall()
        {
            Crowd.Log = heard.Add;
            GC.Collect();
            Agent.Send("alram");
            Agent.Send("alram");
            Tick();
            Same(heard.Single().Contains("did you mean `alarm`"), true);

            // test.sh looks for this one.
            Crowd.Log = null;
            Agent.Send("said_to_stderr");
            Same(heard.Count, 1);
        }

        public void ARemedyNamesWhatCSharpHas()
        {
            Crowd.Log = heard.Add;
            Crowd.LoadExport(PathOf("remade"));
            Crowd.Spawn(Body, "listener");
            Tick();
            Same(heard.Single().Contains("set `Self` on each agent"), true);
        }

        public void ALogThatThrowsLosesNoMessageAndLeavesTheCrowdWhole()
        {
            TextWriter usual = Console.Error;
            using var console = new StringWriter();
            Crowd.Log = _ => Crowd.Dispose();
            Console.SetError(console);
            try
            {
                Agent.Send("alram");
            }
            finally
            {
                Console.SetError(usual);
            }
            Same((console.ToString().Contains("`alram`"), console.ToString().Contains("in use")), (true, true));
            Crowd.Log = heard.Add;
            Agent.Send("another");
            Tick();
            Same(heard.Count, 1);
            Logged(Body, "enter execute");
        }
    }
}
