// Finding the native library, and checking its version.

using System;

namespace Ropelab
{
    /// <summary>The native library, which is loaded when the first world is made.</summary>
    public static partial class Library
    {
        const string Advice = "`ropelab export --with-library` brings the right library.";

        static readonly Lazy<string> Checked = new Lazy<string>(
            Load, System.Threading.LazyThreadSafetyMode.PublicationOnly);

        /// <summary>Its version. Like making a world, this throws if it is missing or older than the wrapper.</summary>
        public static string Version => Checked.Value;

        internal static void Require() => GC.KeepAlive(Checked.Value);

        static string Load()
        {
#if NETCOREAPP3_0_OR_GREATER && DEBUG
            System.Runtime.Loader.AssemblyLoadContext.Default.ResolvingUnmanagedDll +=
                (assembly, name) => name == NativeMethods.LibraryName ? LoadFromExport() : IntPtr.Zero;
#endif
            string version;
            try
            {
                version = NativeMethods.Text(NativeMethods.ropelab_version());
            }
            catch (EntryPointNotFoundException)
            {
                throw new RopelabException(Status.Internal, Mismatch("has no version"));
            }
            catch (DllNotFoundException cause)
            {
                throw new DllNotFoundException(
                    "ropelab's library must be beside the program, or in a Plugins folder in Unity. " + Advice
                        + " A .csproj copies it with <None Update=\"**/*ropelab.so;**/*ropelab.dylib;**/ropelab.dll\" "
                        + "TargetPath=\"%(Filename)%(Extension)\" CopyToOutputDirectory=\"PreserveNewest\" />. "
                        + cause.Message,
                    cause);
            }
            int order = Numbers(version).CompareTo(Numbers(NativeMethods.Version));
            if (order < 0) throw new RopelabException(Status.Internal, Mismatch("is version " + version));
            if (order > 0) Warn(Mismatch("is version " + version));
            return version;
        }

        static Version Numbers(string version) => new Version(version.Split('-', '+')[0]);

        static string Mismatch(string found) =>
            "ropelab's library " + found + ", but its C# wrapper is " + NativeMethods.Version + ". " + Advice;

#if UNITY_5_3_OR_NEWER
        static void Warn(string message) => UnityEngine.Debug.LogWarning(message);
#else
        static void Warn(string message) => Console.Error.WriteLine(message);
#endif

#if NETCOREAPP3_0_OR_GREATER && DEBUG
        // So that `dotnet run` works straight after an export. A release build does not look there, or a game that
        // lacks the library would work on its maker's machine and on no other.
        static IntPtr LoadFromExport([System.Runtime.CompilerServices.CallerFilePath] string source = "")
        {
            var export = System.IO.Path.GetFullPath(System.IO.Path.Combine(source, "..", ".."));
            if (!System.IO.Directory.Exists(export)) return IntPtr.Zero;
            // A platform's folder is named like linux-x86_64. Another platform's library fails to load.
            var folders = new System.Collections.Generic.List<string>(System.IO.Directory.GetDirectories(export, "*-*"));
            folders.Add(export);
            foreach (var folder in folders)
            foreach (var file in new[] { "libropelab.so", "libropelab.dylib", "ropelab.dll" })
            {
                var path = System.IO.Path.Combine(folder, file);
                if (System.Runtime.InteropServices.NativeLibrary.TryLoad(path, out var library)) return library;
            }
            return IntPtr.Zero;
        }
#endif
    }
}
