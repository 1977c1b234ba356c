// Chooses between the native library and the portable solver, for each world that is made.

#nullable enable

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Ropelab
{
    public static partial class Library
    {
        static bool? isPortable;

        /// <summary>
        /// Whether new worlds run on the portable solver, as they do where there is no native library.
        /// Set it to see in the editor what such a build will do.
        /// </summary>
        public static bool IsPortable
        {
            get => isPortable ??= !Loads();
            set => isPortable = value;
        }

        static bool Loads()
        {
            if (!NativeMethods.MayHaveLibrary) return false;
            try
            {
                Imports.ropelab_version();
            }
            catch (EntryPointNotFoundException)
            {
                // It is too old, which the check of its version reports.
            }
            catch (DllNotFoundException)
            {
                UnityEngine.Debug.Log("ropelab has no library for this platform, so it uses its portable solver.");
                return false;
            }
            return true;
        }
    }

    sealed partial class WorldHandle
    {
        readonly Engine? fallback;

        public WorldHandle(Engine fallback) : this() { this.fallback = fallback; }

        /// <summary>Null for a world in the native library.</summary>
        public Engine? Fallback => IsClosed ? throw new ObjectDisposedException(nameof(World)) : fallback;
    }

    abstract partial class Engine
    {
        public static RopelabException Lacks(string what) => new RopelabException(
            Status.Internal, what + " needs ropelab's native library, and this game is on the portable solver");
    }

    static partial class NativeMethods
    {
        static readonly IntPtr VersionText = Marshal.StringToHGlobalAnsi(Version);

        internal static IntPtr ropelab_version() => Library.IsPortable ? VersionText : Imports.ropelab_version();

        internal static Status ropelab_world_new(byte[]? preset, int flags, out WorldHandle world)
        {
            if (!Library.IsPortable)
            {
                // Otherwise the refusal would first be met in a build for another platform.
                if (UnityEngine.Application.isEditor && preset != null && Listing.IsEdited(Text(preset)))
                {
                    UnityEngine.Debug.LogWarning("ropelab: " + Listing.Edited);
                }
                return Imports.ropelab_world_new(preset, flags, out world);
            }
            world = new WorldHandle(new FallbackWorld(Listing.Read(preset), (WorldOptions)flags));
            return Status.Ok;
        }

        internal static Status ropelab_load(byte[] bytes, UIntPtr count, out WorldHandle world) =>
            Library.IsPortable ? throw Engine.Lacks("Load") : Imports.ropelab_load(bytes, count, out world);

        /// <summary>The reverse of <see cref="Utf8"/>.</summary>
        internal static string Text(byte[]? text) => text == null
            ? throw new RopelabException(Status.Null, "the text is null")
            : Encoding.UTF8.GetString(text, 0, text.Length - 1);
    }
}
