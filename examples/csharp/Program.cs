// The engine thinks on another thread while the main loop goes on, as in a game.
//
//     mcs -out:game.exe Inlay.cs Program.cs && LD_LIBRARY_PATH=inlay/lib mono game.exe
using System;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static void Main()
    {
        using (var engine = new InlayEngine())
        {
            try { engine.Play("e2e5"); }
            catch (InvalidOperationException error) { Console.WriteLine($"refused: {error.Message}"); }

            // The player leaves while the engine has an hour to think.
            try { engine.BestMove(3600000, new CancellationTokenSource(50).Token); }
            catch (OperationCanceledException) { Console.WriteLine("cancelled"); }

            engine.SetOption("UCI_LimitStrength", "true");
            engine.SetOption("UCI_Elo", "1400");
            engine.Play("e2e4");
            Task<string> thinking = Task.Run(() => engine.BestMove(500));
            while (!thinking.IsCompleted) Thread.Sleep(16); // A frame is drawn here.
            engine.Play(thinking.Result);
            Console.WriteLine($"reply: {thinking.Result}");
        }
    }
}
