using System;
using System.Runtime.InteropServices;

// The structs and constants of arbory.h. The library fills or reads the fields that C# does not.
namespace Arbory.Interop
{
    internal static class Types
    {
        public const uint Bool = 1, Int = 2, Float = 3, Vec2 = 4, Vec3 = 5;
        public const uint Entity = 6, String = 7, Tree = 8, List = 256;
    }

    internal enum Sort : uint { Condition = 1, Instant, Action, Function }

    internal enum Audience : uint { Self = 1, Entity, Group, Everyone }

    internal enum Change : uint { Start = 1, Stop, Reset, Swap }

    /// <summary>A string, a list or some bytes.</summary>
    /// <remarks>Spans are avoided throughout, since Debian's Mono cannot bind ReadOnlySpan's members.</remarks>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Slice
    {
        public void* Start;
        public nuint Count;

        public readonly byte[] ToBytes()
        {
            var bytes = new byte[checked((int)Count)];
            Marshal.Copy((IntPtr)Start, bytes, 0, bytes.Length);
            return bytes;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Value
    {
        public uint Type, Reserved;
        // The union starts here. Cast this field's address to the type that it holds.
        public ulong Payload, MorePayload;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct ParameterData
    {
        public byte* Name;
        public uint Type, Flags;
        public byte* Doc;
        public Value Default;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NodeData
    {
        public byte* Name;
        public Sort Sort;
        public byte* Doc, Kinds;
        public ParameterData* Parameters;
        public nuint ParameterCount, StateSize;
        public nuint* EntityOffsets;
        public nuint EntityCount;
        public nint Data;
        public IntPtr Check, Enter, Execute, Exit, Many;
        public uint Gives, Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct CallData
    {
        public void* Context, State;
        public nint Data;
        public ulong Agent;
        public float Dt;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct CallsData
    {
        public const int Most = 128;

        public nuint Count;
        public void* Contexts, States;
        public nint Data;
        public ulong* Agents;
        public float* Dts;
        public Status* Results;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct FileData
    {
        public byte* Name;
        public Slice Contents;
    }
}
