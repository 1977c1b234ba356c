// How data crosses to and from the native library: errors, vectors, handles, lists and text.
// Units are pixels (or metres, with WorldOptions.Metres), seconds, kilograms, newtons and degrees.

// This is C# 7, which cannot mark what may be null. A project that turns on nullable references would warn of that.
#pragma warning disable CS8600, CS8601, CS8603, CS8604, CS8625

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Ropelab
{
    /// <summary>The engine refused a call, or a rope diverged.</summary>
    public sealed class RopelabException : Exception
    {
        internal RopelabException(Status status, string message) : base(message) { Status = status; }

        public Status Status { get; }
    }

    public partial struct Vec2
    {
        public Vec2(double x, double y) { X = x; Y = y; }

        public override string ToString() => string.Format(CultureInfo.InvariantCulture, "({0}, {1})", X, Y);
    }

    sealed partial class WorldHandle : SafeHandle
    {
        public WorldHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => NativeMethods.ropelab_world_free(handle) == Status.Ok;
    }

    sealed class SnapshotHandle : SafeHandle
    {
        public SnapshotHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => NativeMethods.ropelab_snapshot_free(handle) == Status.Ok;
    }

    delegate Status RopeLister<T>(WorldHandle world, int rope, T[] items, UIntPtr capacity, out UIntPtr count);

    /// <summary>An array that is kept between calls, so that reading a rope every frame makes no garbage.</summary>
    sealed class Scratch<T>
    {
        T[] items = new T[1];

        public T[] RoomFor(UIntPtr count) => items.Length >= (int)count ? items : items = new T[(int)count];

        public ArraySegment<T> First(int count) => new ArraySegment<T>(items, 0, count);

        public void CopyTo(ICollection<T> list, UIntPtr count)
        {
            if (list == null) throw new ArgumentNullException(nameof(list));
            list.Clear();
            // A List's own Add is several times as quick as the interface's.
            if (list is List<T> plain) for (int i = 0; i < (int)count; i++) plain.Add(items[i]);
            else for (int i = 0; i < (int)count; i++) list.Add(items[i]);
        }

        /// <summary>Fills a list with one call, or with two if the array must grow.</summary>
        public void Read(RopeLister<T> call, WorldHandle world, int rope, ICollection<T> list)
        {
            // A call that is refused for another reason than room leaves the count as it was.
            var count = UIntPtr.Zero;
            var status = call(world, rope, items, (UIntPtr)items.Length, out count);
            if ((int)count > items.Length) status = call(world, rope, RoomFor(count), count, out count);
            NativeMethods.Check(status);
            CopyTo(list, count);
        }
    }

    static partial class NativeMethods
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These platforms link the library into the game itself.
        internal const string LibraryName = "__Internal";
#else
        internal const string LibraryName = "ropelab";
#endif

        internal static void Check(Status status)
        {
            if (status != Status.Ok) throw new RopelabException(status, LastError());
        }

        internal static string LastError() => Text(ropelab_last_error());

        internal static string Text(IntPtr text)
        {
            var bytes = new List<byte>();
            while (Marshal.ReadByte(text, bytes.Count) != 0) bytes.Add(Marshal.ReadByte(text, bytes.Count));
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        internal static byte Flag(bool isOn) => isOn ? (byte)1 : (byte)0;

        internal static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
    }
}
