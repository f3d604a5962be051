using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Arbory.Interop;

namespace Arbory
{
    // Loading and reloading exports.
    public abstract unsafe partial class Crowd
    {
        /// <summary>
        /// Loads the export in a folder, all or nothing. Its trees replace any with the same id or name, and
        /// agents move to them at their next tick. Other trees stay, so a second export adds content.
        /// </summary>
        public void LoadExport(string folder) => Check(Native.arbory_load_export(Id, Scratch.Fresh.Text(folder)));

        /// <summary>Loads an export from its files, by name. See <see cref="Export"/>.</summary>
        public void LoadExport(IReadOnlyDictionary<string, byte[]> files)
        {
            using var scratch = new Scratch();
            Check(Native.arbory_load_export_files(Id, CopyFiles(files, scratch, out nuint count), count));
        }

        /// <summary>
        /// Loads a new version of an export, and removes the trees that have left it. The trees of other
        /// exports stay.
        /// </summary>
        public void ReloadExport(string folder) => Check(Native.arbory_reload_export(Id, Scratch.Fresh.Text(folder)));

        /// <summary>Reloads an export from its files, by name. See <see cref="Export"/>.</summary>
        public void ReloadExport(IReadOnlyDictionary<string, byte[]> files)
        {
            using var scratch = new Scratch();
            Check(Native.arbory_reload_export_files(Id, CopyFiles(files, scratch, out nuint count), count));
        }

        private static FileData* CopyFiles(IReadOnlyDictionary<string, byte[]> files, Scratch scratch, out nuint count)
        {
            var listed = new List<KeyValuePair<string, byte[]>>(NotNull(files, nameof(files)));
            FileData* all = scratch.Take<FileData>(listed.Count), next = all;
            foreach (KeyValuePair<string, byte[]> file in listed)
            {
                int size = NotNull(file.Value, file.Key).Length;
                var contents = new Slice { Start = scratch.Take<byte>(size), Count = (nuint)size };
                Marshal.Copy(file.Value, 0, (IntPtr)contents.Start, size);
                *next++ = new FileData { Name = scratch.Text(file.Key), Contents = contents };
            }
            count = (nuint)listed.Count;
            return all;
        }
    }
}
