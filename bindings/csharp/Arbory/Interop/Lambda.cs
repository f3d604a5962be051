using System;

namespace Arbory.Interop
{
    /// <summary>A node without parameters or state, which is one function of the context.</summary>
    internal sealed class Lambda<TContext> : Node<TContext> where TContext : class
    {
        private readonly Sort sort;
        private readonly Func<TContext, Status> run;

        public Lambda(Sort sort, string name, string? doc, string? was, Delegate? given, Func<TContext, Status> run)
        {
            _ = given ?? throw new ArboryException(ErrorCode.Null, $"the function of `{name}` is null");
            (this.sort, Name, Doc, Was, this.run) = (sort, name, doc, was, run);
        }

        public override string Name { get; }

        public override string? Doc { get; }

        public override string? Was { get; }

        internal override void RunMany(Calls<TContext> calls)
        {
            for (int at = 0; at < calls.Count; at++)
            {
                try
                {
                    calls.Give(at, run(calls.Context(at)));
                }
                catch (Exception exception)
                {
                    calls.Fail(at, exception);
                }
            }
        }

        private protected override void DescribeSort(ref NodeData node, Scratch scratch) =>
            (node.Sort, node.Many) = (sort, Callbacks.Many);
    }
}
