using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text;

namespace Arbory.Interop
{
    /// <summary>Trees know an enum by its name, and its members by theirs in snake case.</summary>
    internal sealed unsafe class EnumCodec<T> : Codec<T>
    {
        private readonly T[] members = (T[])Enum.GetValues(typeof(T));

        public override Codec<T> AddTo(Crowd crowd)
        {
            if (!crowd.Enums.Contains(this))
            {
                // Its own memory, since the thread's may hold another argument.
                using var scratch = new Scratch();
                string[] names = Enum.GetNames(typeof(T));
                byte** texts = (byte**)scratch.Take<nint>(names.Length);
                byte** was = (byte**)scratch.Take<nint>(names.Length);
                for (int at = 0; at < names.Length; at++)
                {
                    texts[at] = scratch.Text(SnakeCase(names[at]));
                    was[at] = scratch.Text(EarlierNames(names[at]));
                }
                uint type;
                byte* name = scratch.Text(typeof(T).Name);
                ErrorCode result = Native.arbory_add_renamed_enum(crowd.Id, name, texts, was, (nuint)names.Length, &type);
                crowd.Check(result != ErrorCode.Busy ? result : throw new ArboryException(
                    result, $"the crowd is in use, and has not been told of {typeof(T).Name}; call AddEnum first"));
                Type = type;
                crowd.Enums.Add(this);
            }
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
            throw new ArboryException(ErrorCode.Invalid, $"{item} is not a member of {typeof(T).Name}");
        }

        private static string? EarlierNames(string member)
        {
            string? names = typeof(T).GetField(member)?.GetCustomAttribute<WasAttribute>()?.Names;
            return names == null ? null : string.Join(" ", names.Split(' ').Select(SnakeCase));
        }

        private static string SnakeCase(string name)
        {
            var snake = new StringBuilder();
            for (int at = 0; at < name.Length; at++)
            {
                bool startsWord = at > 0 && char.IsUpper(name[at]) && name[at - 1] != '_'
                    && (!char.IsUpper(name[at - 1]) || (at + 1 < name.Length && char.IsLower(name[at + 1])));
                snake.Append(startsWord ? "_" : "").Append(char.ToLowerInvariant(name[at]));
            }
            return snake.ToString();
        }
    }
}
