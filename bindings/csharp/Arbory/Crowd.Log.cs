using System;
using System.Runtime.InteropServices;
using Arbory.Interop;

namespace Arbory
{
    // What goes wrong where no call can say so.
    public abstract partial class Crowd
    {
        // How the library's callback finds this crowd. It is weak, or the finalizer would never run.
        private GCHandle self;

        /// <summary>
        /// Takes what went wrong where no call could say so, such as an event that no tree names, or a key
        /// that a load dropped. While this is null, messages go to <see cref="Console.Error"/>.
        /// </summary>
        /// <remarks>
        /// Any call on the crowd may run it, on that call's thread, so it cannot use this crowd. If it
        /// throws, the message and the exception go to <see cref="Console.Error"/>.
        /// </remarks>
        public Action<string>? Log { get; set; }

        internal void WriteToLog(string text)
        {
            string message = "arbory: " + text.Replace("call `arbory_set_self`", "set `Self`");
            try
            {
                (Log ?? Console.Error.WriteLine)(message);
            }
            catch (Exception exception)
            {
                Console.Error.WriteLine($"{message}\nThe crowd's Log threw {exception}");
            }
        }

        private void OpenLog()
        {
            self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
            Check(Native.arbory_set_log(Id, Callbacks.Log, GCHandle.ToIntPtr(self)));
        }

        /// <summary>Call it only once the library has destroyed the crowd.</summary>
        private void CloseLog()
        {
            if (self.IsAllocated)
            {
                self.Free();
            }
        }
    }
}
