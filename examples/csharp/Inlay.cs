// The calls of inlay.h that a game needs, in C# that Unity and Godot both compile.
using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

public sealed class InlayEngine : IDisposable
{
    // iOS links the static library into the app.
#if UNITY_IOS && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "inlay";
#endif
    const CallingConvention C = CallingConvention.Cdecl;

    [StructLayout(LayoutKind.Sequential)]
    struct Error
    {
        public int Status;
        public uint Input, Offset;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 148)] public byte[] Message;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Limits
    {
        public uint Size, Flags, Depth, Mate;
        public ulong Nodes, SoftNodes, SliceNodes, MoveTimeMs;
        public long ClockMs, IncrementMs;
        public uint MovesToGo, Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Host
    {
        public uint Size, Flags;
        public IntPtr Control, Context, NowMs, Progress, Poll;
    }

    // A result may end before its line, as this one does.
    [StructLayout(LayoutKind.Sequential)]
    struct Result
    {
        public uint Size, Finished;
        public ulong Nodes, TimeMs;
        public uint TablePermille, LineCount, Line, Depth, SelectiveDepth, ScoreKind;
        public int Score;
        public uint Bound, Win, Draw, Loss, PvLength;
        public ulong TablebaseHits;
        public uint FromBook, MateOutcome;
        [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] public string BestMove;
        [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] public string PonderMove;
    }

    [DllImport(Library, CallingConvention = C)]
    static extern int inlay_engine_new(IntPtr config, out IntPtr engine, out Error error);
    [DllImport(Library, CallingConvention = C)]
    static extern int inlay_engine_free(IntPtr engine, out Error error);
    [DllImport(Library, CallingConvention = C)]
    static extern int inlay_engine_set_option(IntPtr engine, byte[] name, byte[] value, out Error error);
    [DllImport(Library, CallingConvention = C)]
    static extern int inlay_engine_play(IntPtr engine, byte[] moves, out Error error);
    [DllImport(Library, CallingConvention = C)]
    static extern int inlay_search(IntPtr engine, ref Limits limits, ref Host host, ref Result result, out Error error);
    [DllImport(Library, CallingConvention = C)]
    static extern int inlay_control_stop(IntPtr control);

    IntPtr engine;

    public InlayEngine() => Check(inlay_engine_new(IntPtr.Zero, out engine, out var error), error);

    public void SetOption(string name, string value) =>
        Check(inlay_engine_set_option(engine, Utf8(name), Utf8(value), out var error), error);

    /// <summary>Plays moves in UCI, such as "e2e4 e7e5".</summary>
    public void Play(string moves) => Check(inlay_engine_play(engine, Utf8(moves), out var error), error);

    /// <summary>Blocks, so call it from a task. It is empty if there is no legal move.</summary>
    public string BestMove(uint milliseconds, CancellationToken cancel = default(CancellationToken))
    {
        // A fresh InlayControl, which the collector mustn't move.
        var control = GCHandle.Alloc(new uint[4], GCHandleType.Pinned);
        try
        {
            var limits = new Limits { Size = (uint)Marshal.SizeOf<Limits>(), MoveTimeMs = Math.Max(milliseconds, 1) };
            var host = new Host { Size = (uint)Marshal.SizeOf<Host>(), Control = control.AddrOfPinnedObject() };
            var result = new Result { Size = (uint)Marshal.SizeOf<Result>() };
            using (cancel.Register(() => inlay_control_stop(control.AddrOfPinnedObject())))
                Check(inlay_search(engine, ref limits, ref host, ref result, out var error), error);
            cancel.ThrowIfCancellationRequested();
            return result.BestMove;
        }
        finally
        {
            control.Free();
        }
    }

    /// <summary>Cancel a search and wait for it first: a busy engine is refused.</summary>
    public void Dispose()
    {
        Check(inlay_engine_free(engine, out var error), error);
        engine = IntPtr.Zero;
    }

    static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + '\0');

    static void Check(int status, Error error)
    {
        if (status < 0) throw new InvalidOperationException(Encoding.UTF8.GetString(error.Message).Split('\0')[0]);
    }
}
