//! The search's host: its clock, its output, and the commands that may break in.

use core::ops::ControlFlow::{self, Break, Continue};

use inlay_core::{Bound, Host, Report, Value, Variant};

use crate::board;
use crate::console::{Console, print, print_number};

pub struct Listener<'a> {
    pub console: &'a mut Console,
    pub variant: Variant,
    pub infinite: bool,
}

impl Host for Listener<'_> {
    fn now_ms(&mut self) -> Option<u64> {
        Some(board::now_ms())
    }

    fn progress(&mut self, report: &Report) {
        let line = report.best_line();
        print_number("info depth ", line.depth().into());
        print_number(" seldepth ", line.selective_depth().into());
        let (unit, score) = match line.value() {
            Value::Centipawns(centipawns) => (" score cp ", centipawns),
            Value::Mate(moves) => (" score mate ", moves),
        };
        print(unit);
        print_number(if score < 0 { "-" } else { "" }, score.unsigned_abs().into());
        if line.bound() == Bound::Lower {
            print(" lowerbound");
        }
        print_number(" nodes ", report.nodes());
        print_number(" time ", report.time_ms());
        for (ply, mv) in line.moves().enumerate() {
            print(if ply == 0 { " pv " } else { " " });
            print(&mv.uci(self.variant));
        }
        print("\n");
    }

    /// Any other command waits for the search, or ends an infinite one.
    fn poll(&mut self) -> ControlFlow<()> {
        match self.console.peek_line() {
            Some(b"isready") => {
                self.console.drop_line();
                print("readyok\n");
                Continue(())
            }
            Some(b"stop" | b"quit") => Break(()),
            Some(_) if self.infinite => Break(()),
            _ => Continue(()),
        }
    }
}
