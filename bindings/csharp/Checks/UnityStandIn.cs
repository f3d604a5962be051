using System;
using System.IO;
using System.Reflection;

// Just enough of Unity's API to compile and run the MonoBehaviour of docs/bindings.md. It is not Unity.
#pragma warning disable CA1051, CA2211 // Unity's fields are public.
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            var way = new System.Numerics.Vector3(target.x - current.x, target.y - current.y, target.z - current.z);
            float share = maxDistanceDelta / way.Length();
            way *= share;
            return share >= 1 ? target : new Vector3 { x = current.x + way.X, y = current.y + way.Y, z = current.z + way.Z };
        }

        public static float Distance(Vector3 a, Vector3 b) =>
            new System.Numerics.Vector3(a.x - b.x, a.y - b.y, a.z - b.z).Length();
    }

    public class Transform
    {
        public Vector3 position;
        public string name = "Guard";
    }

    public class MonoBehaviour
    {
    }

    // A terrain's tree. With this here, the manual would not compile if Arbory had a type of this name.
    public class Tree
    {
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeFieldAttribute : Attribute
    {
    }

    public static class Application
    {
        public static bool isEditor = true;
        public static string dataPath = "", streamingAssetsPath = "";
    }

    public static class Debug
    {
        public static void LogWarning(object message) => Console.WriteLine(message);
    }

    public static class Time
    {
        public static float deltaTime = 0.02f;
    }

    internal static class Player
    {
        private const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;

        /// <summary>Plays 2.5 s of a scene with one guard, and prints where he is.</summary>
        public static void Run(string project)
        {
            Application.dataPath = Path.Combine(project, "Assets");
            Application.streamingAssetsPath = Path.Combine(Application.dataPath, "StreamingAssets");
            Type type = Type.GetType("Patrols", throwOnError: true);
            object script = Activator.CreateInstance(type);
            Transform[] guards = { new Transform() };
            type.GetField("guards", Private).SetValue(script, guards);
            type.GetField("post", Private).SetValue(script, new Transform { position = new Vector3 { x = 4 } });

            type.GetMethod("Start", Private).Invoke(script, null);
            for (int frame = 0; frame < 125; frame++)
            {
                type.GetMethod("Update", Private).Invoke(script, null);
            }
            type.GetMethod("OnDestroy", Private).Invoke(script, null);
            Console.WriteLine($"The guard is at x = {guards[0].position.x:F0}");
        }
    }
}
