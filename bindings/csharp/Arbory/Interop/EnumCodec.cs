using System;
using System.Collections.Generic;

namespace Arbory.Interop
{
    internal sealed unsafe class EnumCodec<T> : Codec<T>
    {
        private readonly EnumType known = EnumType.Of(typeof(T));
        private readonly T[] members = (T[])Enum.GetValues(typeof(T));

        public override uint Type => known.Number;

        public override Codec<T> AddTo(Crowd crowd)
        {
            known.AddTo(crowd);
            return this;
        }

        public override T Read(void* payload, StringCache strings) => members[*(uint*)payload];

        protected override void Write(T item, void* payload, Scratch scratch)
        {
            for (uint at = 0; at < members.Length; at++)
            {
                if (EqualityComparer<T>.Default.Equals(members[at], item))
                {
                    *(uint*)payload = at;
                    return;
                }
            }
            throw known.NoMember(item!);
        }
    }

    /// <summary>It boxes each item, since an ahead-of-time compiler cannot make a codec for a type found at run time.</summary>
    internal sealed unsafe class EnumArrayCodec<TArray> : Codec<TArray>
    {
        private readonly EnumType known = EnumType.Of(typeof(TArray).GetElementType()!);
        private readonly Array members = Enum.GetValues(typeof(TArray).GetElementType()!);

        public override uint Type => Types.List + known.Number;

        public override Codec<TArray> AddTo(Crowd crowd)
        {
            known.AddTo(crowd);
            return this;
        }

        public override TArray Read(void* payload, StringCache strings)
        {
            Slice list = *(Slice*)payload;
            var items = Array.CreateInstance(typeof(TArray).GetElementType()!, (int)list.Count);
            for (int at = 0; at < items.Length; at++)
            {
                items.SetValue(members.GetValue(*(uint*)&((Value*)list.Start)[at].Payload), at);
            }
            return (TArray)(object)items;
        }

        protected override void Write(TArray item, void* payload, Scratch scratch)
        {
            Array items = item as Array ?? throw new ArboryException(ErrorCode.Null, "an array is null");
            Value* values = scratch.Take<Value>(items.Length);
            for (int at = 0; at < items.Length; at++)
            {
                object member = items.GetValue(at)!;
                int position = Array.IndexOf(members, member);
                values[at] = new Value { Type = known.Number };
                *(uint*)&values[at].Payload = position >= 0 ? (uint)position : throw known.NoMember(member);
            }
            *(Slice*)payload = new Slice { Start = values, Count = (nuint)items.Length };
        }
    }
}
