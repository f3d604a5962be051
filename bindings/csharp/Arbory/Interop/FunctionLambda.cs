using System;

namespace Arbory.Interop
{
    /// <summary>A function without parameters, which reads only the context.</summary>
    internal sealed class FunctionLambda<TContext, TResult> : FunctionNode<TContext, TResult> where TContext : class
    {
        private readonly Func<TContext, TResult> evaluate;

        public FunctionLambda(string name, string? doc, string? was, Func<TContext, TResult>? evaluate)
        {
            this.evaluate = evaluate ?? throw new ArboryException(ErrorCode.Null, $"the function of `{name}` is null");
            (Name, Doc, Was) = (name, doc, was);
        }

        public override string Name { get; }

        public override string? Doc { get; }

        public override string? Was { get; }

        public override TResult Evaluate(Call<TContext> call) => evaluate(call.Context);
    }
}
