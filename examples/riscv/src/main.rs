//! Firmware that speaks enough of UCI to play a game over a serial port, with no heap.

#![no_std]
#![no_main]

mod board;
mod console;
mod listener;

use core::mem::MaybeUninit;

use inlay_core::{Clock, Color, Control, Engine, Limits, Position, Small, Variant};

use console::{Console, print, print_number};
use listener::Listener;

/// That of the Cortex-M4's firmware, so that the two play alike.
const TABLE_BYTES: usize = 70_560;
const MEMORY_BYTES: usize = Engine::<Small>::memory_size(1, TABLE_BYTES).unwrap();
/// Each ply of perft takes stack, of which there is only what the search needs.
const MAX_PERFT_DEPTH: u32 = 8;

/// A command is done, or refused for a cause.
type Outcome<T = ()> = Result<T, &'static str>;

struct Session {
    engine: Engine<'static, Small>,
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
            _ => return Err("unknown command"),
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
        self.engine.set_position(start);
        while let Some(word) = self.console.word() {
            if word != b"moves" {
                let mv = self.engine.position().parse_uci(word);
                mv.and_then(|mv| self.engine.play(mv)).map_err(|error| error.message())?;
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
        let (mut limits, mut clock_ms) = (Limits::default(), None);
        let mut clock = Clock::new(0, 0);
        let black = self.engine.position().side_to_move() == Color::Black;
        while let Some(name) = self.console.word() {
            if name == b"infinite" {
                continue;
            }
            let number = self.console.number().unwrap_or_else(|| {
                complain("a limit needs a number");
                limits.depth = Some(1);
                1
            });
            let count = u32::try_from(number.max(0)).unwrap_or(u32::MAX);
            match (&name[..], black) {
                (b"perft", _) => return self.perft(count),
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
        limits.infinite = limits.depth.is_none()
            && limits.nodes.or(limits.move_time_ms).is_none()
            && limits.clock.is_none();
        self.search(&limits);
        Ok(())
    }

    fn search(&mut self, limits: &Limits) {
        let variant = self.engine.position().variant();
        let mut host = Listener { console: &mut self.console, variant, infinite: limits.infinite };
        let mut best = None;
        if !self.position_refused {
            let report = self.engine.search(limits, &Control::new(), &mut host);
            best = report.ok().and_then(|report| report.best_move());
        }
        print("bestmove ");
        print(best.map(|mv| mv.uci(variant)).as_deref().unwrap_or("0000"));
        print("\n");
    }

    #[inline(never)]
    fn perft(&self, depth: u32) -> Outcome {
        if self.position_refused || depth > MAX_PERFT_DEPTH {
            return Err("perft needs a position, and a depth up to 8");
        }
        print_number("Nodes searched: ", self.engine.position().perft_compact(depth));
        print("\n");
        Ok(())
    }

    #[inline(never)]
    fn bench(&mut self) -> Outcome {
        let started_ms = board::now_ms();
        let bench = self.engine.bench(None).map_err(|error| error.message())?;
        self.position_refused = false;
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

extern "C" fn main() -> ! {
    static mut MEMORY: [MaybeUninit<u8>; MEMORY_BYTES] = [MaybeUninit::uninit(); MEMORY_BYTES];
    // SAFETY: this function runs once, and nothing else can name the block.
    let block = unsafe { (&raw mut MEMORY).as_mut() }.unwrap();

    board::start();
    let Ok(engine) = Engine::new(block, 1) else { board::power_off(false) };
    let mut session = Session { engine, console: Console::default(), position_refused: false };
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
