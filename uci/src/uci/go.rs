//! The parameters of `go`.

use std::num::IntErrorKind;

use bytemuck::Zeroable;
use inlay::{INLAY_LIMIT_CLOCK, INLAY_LIMIT_INFINITE, INLAY_LIMIT_PONDER, InlayLimits};

use crate::console::quote;

const KEYWORDS: [&str; 13] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "perft",
    "infinite",
    "ponder",
    "searchmoves",
];

#[derive(Default)]
pub struct Go {
    /// White's and Black's.
    clocks: [Option<i64>; 2],
    increments: [Option<i64>; 2],
    moves_left: Option<i64>,
    depth: Option<i64>,
    nodes: Option<i64>,
    mate: Option<i64>,
    move_time: Option<i64>,
    pub is_perft: bool,
    pub perft_depth: Option<i64>,
    pub infinite: bool,
    pub ponder: bool,
    pub root_moves: Vec<String>,
    /// What couldn't be read, and was left out.
    pub faults: Vec<String>,
}

impl Go {
    pub fn parse(arguments: &str) -> Self {
        let (mut go, arguments) = (Self::default(), arguments.to_ascii_lowercase());
        let mut words = arguments.split_whitespace().peekable();
        while let Some(keyword) = words.next() {
            let mut values = std::iter::from_fn(|| words.next_if(|word| !KEYWORDS.contains(word)));
            go.is_perft |= keyword == "perft";
            match keyword {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => go.root_moves.extend(values.map(str::to_owned)),
                _ => match (go.number_of(keyword), values.next().and_then(number)) {
                    (Some(slot), Some(number)) => *slot = Some(number),
                    (Some(_), None) => go.faults.push(format!("go {keyword} needs a number")),
                    (None, _) => go.faults.push(format!("go has no parameter {}", quote(keyword))),
                },
            }
        }
        // The limit that was meant may be what couldn't be read, and then no `stop` will come.
        if !go.faults.is_empty() && !go.has_limit() && !go.infinite {
            go.depth = Some(1);
        }
        go
    }

    fn number_of(&mut self, keyword: &str) -> Option<&mut Option<i64>> {
        Some(match keyword {
            "wtime" => &mut self.clocks[0],
            "btime" => &mut self.clocks[1],
            "winc" => &mut self.increments[0],
            "binc" => &mut self.increments[1],
            "movestogo" => &mut self.moves_left,
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            "movetime" => &mut self.move_time,
            "perft" => &mut self.perft_depth,
            _ => return None,
        })
    }

    pub fn has_limit(&self) -> bool {
        let [white, black] = self.clocks;
        [white, black, self.depth, self.nodes, self.mate, self.move_time]
            .iter()
            .any(Option::is_some)
    }

    /// The limits for the side to move, `INLAY_WHITE` or `INLAY_BLACK`.
    pub fn limits(&self, side: u32) -> InlayLimits {
        let side = side as usize;
        // The library reads 0 as no limit, but a client means the least by it.
        let wide = |limit: Option<i64>| limit.map_or(0, |limit| limit.max(1) as u64);
        let narrow = |limit| u32::try_from(wide(limit)).unwrap_or(u32::MAX);
        // With only the opponent's clock to go by, that is still better than thinking for ever.
        let clock = self.clocks[side].or(self.clocks[1 - side]);
        let flag = |is_set: bool, flag| if is_set { flag } else { 0 };
        InlayLimits {
            flags: flag(clock.is_some(), INLAY_LIMIT_CLOCK)
                | flag(self.infinite, INLAY_LIMIT_INFINITE)
                | flag(self.ponder, INLAY_LIMIT_PONDER),
            depth: narrow(self.depth),
            mate: narrow(self.mate),
            nodes: wide(self.nodes),
            move_time_ms: wide(self.move_time),
            clock_ms: clock.unwrap_or(0),
            increment_ms: self.increments[side].unwrap_or(0),
            moves_to_go: narrow(self.moves_left.filter(|&moves| moves > 0)),
            ..Zeroable::zeroed()
        }
    }
}

/// Scripts send fractions of milliseconds, and numbers of any size.
fn number(word: &str) -> Option<i64> {
    match word.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(_) => word.parse::<f64>().ok().filter(|real| real.is_finite()).map(|real| real as i64),
    }
}
