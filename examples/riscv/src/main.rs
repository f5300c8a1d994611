//! A chess computer on a serial port, with no heap: `play` is its game, and this is enough of UCI.

#![no_std]
#![no_main]

mod board;
mod console;
mod listener;
mod play;

use core::mem::MaybeUninit;

use inlay_core::{
    Book, Clock, Color, Control, Engine, Game, Limits, Move, Position, Small, Variant,
};

use console::{Console, Word, print, print_number};
use listener::Listener;

/// That of the Cortex-M4's firmware, so that the two play alike.
const TABLE_BYTES: usize = 69_248;
const MEMORY_BYTES: usize = Engine::<Small>::memory_size(1, TABLE_BYTES).unwrap();
const MAX_PLIES: usize = 400;
/// Each ply of perft takes stack, of which there is only what the search needs.
const MAX_PERFT_DEPTH: u32 = 8;

/// A command is done, or refused for a cause.
type Outcome<T = ()> = Result<T, &'static str>;

struct Session {
    engine: Engine<'static, Small>,
    game: Game<&'static mut [u16]>,
    console: Console,
    position_refused: bool,
}

// Each large command is a function apart, so that the search doesn't stand on its buffers.
impl Session {
    fn obey(&mut self, command: &[u8]) -> Outcome {
        match command {
            b"uci" => print("id name Inlay\nuciok\n"),
            b"isready" => print("readyok\n"),
            b"ucinewgame" => self.engine.clear(),
            b"position" => self.set_position()?,
            b"go" => self.go()?,
            b"bench" => self.bench()?,
            b"stack" => {
                print_number("stack ", board::stack_used() as u64);
                print("\n");
            }
            b"stop" => {}
            b"quit" => board::power_off(true),
            _ => self.obey_player(command)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn set_position(&mut self) -> Outcome {
        self.position_refused = true;
        let start = match self.console.word().as_deref() {
            Some(b"startpos") => Position::start(),
            Some(b"fen") => self.read_fen()?,
            _ => return Err("expected startpos or fen"),
        };
        self.game.restart(start);
        while let Some(word) = self.console.word() {
            if word != b"moves" {
                let mv = self.game.position().parse_uci(word);
                mv.and_then(|mv| self.game.play(mv)).map_err(|error| error.message())?;
                // A game may be of any length, and a search needs only its latest moves.
                let is_fresh = self.game.position().halfmove_clock() == 0;
                if self.game.plies() >= if is_fresh { MAX_PLIES / 2 } else { MAX_PLIES } {
                    self.game.restart(self.game.position().clone());
                }
            }
        }
        self.position_refused = false;
        Ok(())
    }

    fn read_fen(&mut self) -> Outcome<Position> {
        let mut fen = heapless::Vec::<u8, 128>::new();
        while let Some(word) = self.console.word().filter(|word| word != b"moves") {
            for &byte in word.iter().chain(b" ") {
                fen.push(byte).map_err(|_| "the FEN is too long")?;
            }
        }
        Ok(Position::from_fen(fen, Variant::Standard).map_err(|error| error.message())?.0)
    }

    fn go(&mut self) -> Outcome {
        let first = self.console.word();
        if first.as_deref() == Some(b"perft") {
            return self.perft();
        }
        let best = self.search(first).map_err(complain).ok();
        print("bestmove ");
        print(best.map(|mv| mv.uci(self.game.position().variant())).as_deref().unwrap_or("0000"));
        print("\n");
        Ok(())
    }

    /// Searches within the limits that begin with `first`, at full strength.
    fn search(&mut self, first: Option<Word>) -> Outcome<Move> {
        let mut limits = self.read_limits(first)?;
        limits.full_strength = true;
        limits.infinite = limits.depth.is_none()
            && limits.nodes.or(limits.move_time_ms).is_none()
            && limits.clock.is_none();
        self.take_game()?;
        let variant = self.engine.position().variant();
        let mut host = Listener { console: &mut self.console, variant, infinite: limits.infinite };
        let report = self.engine.search(&limits, &Control::new(), &mut host);
        report.map_err(|error| error.message())?.best_move().ok_or("there is no legal move")
    }

    #[inline(never)]
    fn take_game(&mut self) -> Outcome {
        self.require_game()?;
        self.engine.set_game(&self.game);
        Ok(())
    }

    fn require_game(&self) -> Outcome {
        if self.position_refused { Err("the game hasn't been set up") } else { Ok(()) }
    }

    #[inline(never)]
    fn read_limits(&mut self, mut first: Option<Word>) -> Outcome<Limits<'static>> {
        let (mut limits, mut clock_ms) = (Limits::default(), None);
        let mut clock = Clock::new(0, 0);
        let black = self.game.position().side_to_move() == Color::Black;
        while let Some(name) = first.take().or_else(|| self.console.word()) {
            if name == b"infinite" {
                continue;
            }
            let number = self.console.number().ok_or("a limit needs a number")?;
            let count = u32::try_from(number.max(0)).unwrap_or(u32::MAX);
            match (&name[..], black) {
                (b"depth", _) => limits.depth = Some(count),
                (b"nodes", _) => limits.nodes = Some(count.into()),
                (b"movetime", _) => limits.move_time_ms = Some(count.into()),
                (b"movestogo", _) => clock.moves_to_go = Some(count).filter(|&moves| moves > 0),
                (b"winc", false) | (b"binc", true) => clock.increment_ms = number,
                (b"wtime", false) | (b"btime", true) => clock_ms = Some(number),
                _ => {}
            }
        }
        if let Some(remaining_ms) = clock_ms {
            clock.remaining_ms = remaining_ms;
            limits.clock = Some(clock);
        }
        Ok(limits)
    }

    #[inline(never)]
    fn perft(&mut self) -> Outcome {
        let depth = self.console.number().and_then(|depth| u32::try_from(depth).ok());
        let depth = depth.filter(|&depth| depth <= MAX_PERFT_DEPTH && !self.position_refused);
        let depth = depth.ok_or("perft needs a position, and a depth up to 8")?;
        print_number("Nodes searched: ", self.game.position().perft_compact(depth));
        print("\n");
        Ok(())
    }

    #[inline(never)]
    fn bench(&mut self) -> Outcome {
        let started_ms = board::now_ms();
        let bench = self.engine.bench(None).map_err(|error| error.message())?;
        print_number("", bench.nodes);
        print_number(" nodes ", board::now_ms() - started_ms);
        print(" ms\n");
        Ok(())
    }
}

fn complain(cause: &str) {
    print("info string error: ");
    print(cause);
    print("\n");
}

/// The session, built where it stays, and apart so that nothing stands on the frame that builds it.
#[inline(never)]
fn start() -> &'static mut Session {
    struct Memory(
        [MaybeUninit<u8>; MEMORY_BYTES],
        MaybeUninit<[u16; MAX_PLIES]>,
        MaybeUninit<Session>,
    );
    static mut MEMORY: Memory =
        Memory([MaybeUninit::uninit(); _], MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: this function runs once, and nothing else can name the memory.
    let Memory(block, moves, session) = unsafe { (&raw mut MEMORY).as_mut() }.unwrap();

    board::start();
    let Ok(mut engine) = Engine::new(block, 1) else { board::power_off(false) };
    engine.use_book(Some(Book::SMALL));
    let game = Game::new(Position::start(), &mut moves.write([0; _])[..]);
    session.write(Session { engine, game, console: Console::default(), position_refused: false })
}

extern "C" fn main() -> ! {
    let session = start();
    loop {
        if let Some(command) = session.console.word() {
            session.obey(&command).unwrap_or_else(complain);
        }
        session.console.next_line();
    }
}

/// No input leads here. It looks at no message, so that none is linked.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    board::power_off(false)
}
