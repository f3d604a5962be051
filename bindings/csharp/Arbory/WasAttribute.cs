using System;

namespace Arbory
{
    /// <summary>Says that an enum's member had other names, so that old saves keep their values.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class WasAttribute : Attribute
    {
        /// <summary>Takes the earlier names with spaces between them, as C# or as trees spelt them.</summary>
        public WasAttribute(string names) => Names = names;

        /// <summary>The earlier names.</summary>
        public string Names { get; }
    }
}
