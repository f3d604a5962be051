using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Reflection;
using System.Text;

namespace Arbory.Interop
{
    /// <summary>Trees know an enum by its name, and its members by theirs in snake case.</summary>
    internal sealed unsafe class EnumType
    {
        private static readonly ConcurrentDictionary<Type, EnumType> All = new ConcurrentDictionary<Type, EnumType>();

        private readonly Type type;

        private EnumType(Type type) => this.type = type;

        /// <summary>The library's number for it, once it has been added to some crowd.</summary>
        public uint Number { get; private set; }

        public static EnumType Of(Type type) => All.GetOrAdd(type, it => new EnumType(it));

        public void AddTo(Crowd crowd)
        {
            if (crowd.Enums.Contains(this))
            {
                return;
            }
            // Its own memory, since the thread's may hold another argument.
            using var scratch = new Scratch();
            string[] names = Enum.GetNames(type);
            byte** texts = (byte**)scratch.Take<nint>(names.Length);
            byte** was = (byte**)scratch.Take<nint>(names.Length);
            for (int at = 0; at < names.Length; at++)
            {
                texts[at] = scratch.Text(SnakeCase(names[at]));
                was[at] = scratch.Text(EarlierNames(names[at]));
            }
            uint number;
            byte* name = scratch.Text(type.Name);
            ErrorCode result = Native.arbory_add_renamed_enum(crowd.Id, name, texts, was, (nuint)names.Length, &number);
            crowd.Check(result != ErrorCode.Busy ? result : throw new ArboryException(
                result, $"the crowd is in use, and has not been told of {type.Name}; call AddEnum first"));
            Number = number;
            crowd.Enums.Add(this);
        }

        public ArboryException NoMember(object item) =>
            new ArboryException(ErrorCode.Invalid, $"{item} is not a member of {type.Name}");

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

        private string? EarlierNames(string member)
        {
            string? names = type.GetField(member)?.GetCustomAttribute<WasAttribute>()?.Names;
            return names == null ? null : string.Join(" ", names.Split(' ').Select(SnakeCase));
        }
    }
}
