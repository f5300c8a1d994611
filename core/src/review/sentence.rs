//! A review's words.

use core::fmt::{self, Display, Write};

use super::material::worth;
use super::reason::{Lines, Reason, ReasonKind};
use super::steps::{end_of, steps};
use super::terms;
use super::themes::Themes;
use crate::board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Color, Move, Outcome, Position};
use crate::notation::Text;

/// One plain sentence in English, without a full stop. The wording may change in any release.
///
/// ```
/// assert!(inlay_core::review::Sentence::default().is_empty());
/// ```
pub type Sentence = Text<127>;

fn sentence(words: fmt::Arguments) -> Sentence {
    struct Pen(Sentence);
    impl Write for Pen {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.bytes().for_each(|letter| self.0.push(letter));
            Ok(())
        }
    }
    let mut pen = Pen(Sentence::default());
    let _ = pen.write_fmt(words);
    pen.0
}

macro_rules! say {
    ($($words:tt)*) => { sentence(format_args!($($words)*)) };
}

pub fn only_move() -> Sentence {
    say!("The only good move")
}

pub fn sacrifice(piece: PieceKind) -> Sentence {
    say!("A sound sacrifice of the {}", name(piece))
}

pub fn found_by(permille: u32, rating: u32, san: &str) -> Sentence {
    let share = match permille {
        ..10 => say!("Fewer than 1%"),
        991.. => say!("More than 99%"),
        _ => say!("{}%", (permille + 5) / 10),
    };
    say!("{share} of players rated {rating} would have found {san}")
}

/// `None` for a term that would tell a player nothing.
pub fn of_reason(reason: &Reason, lines: &Lines) -> Option<Sentence> {
    let (verb, start, line) = if reason.kind.is_missed() {
        ("Misses", lines.start(), lines.best)
    } else {
        ("Allows", &lines.step.after, lines.refutation())
    };
    let san = |ply| steps(start, line).nth(ply).and_then(|step| step.before.san(step.mv).ok());
    let (side, mate) = (lines.step.side(), reason.mate);
    Some(match reason.kind {
        ReasonKind::MissesMate => say!("Misses mate in {mate}"),
        ReasonKind::AllowsMate if mate == 1 => say!("Allows mate in 1, {}", san(0)?),
        ReasonKind::AllowsMate => say!("Allows mate in {mate}, starting with {}", san(0)?),
        ReasonKind::Hangs if reason.piece == Some(Pawn) => say!("Hangs a pawn to {}", san(0)?),
        ReasonKind::Hangs => say!("Hangs the {} to {}", name(reason.piece?), san(0)?),
        ReasonKind::AllowsTactic | ReasonKind::MissesTactic => {
            let (ply, key) = (reason.ply, san(reason.ply)?);
            let first = if ply == 0 { say!("") } else { say!("{} and then ", san(0)?) };
            if reason.theme == Themes::TRAPPED_PIECE {
                let victim = steps(start, line).nth(ply + 2)?.victim()?;
                say!("{verb} {first}{key}, which traps the {}", name(victim))
            } else {
                say!("{verb} {first}{}, {key}", motif(reason.theme)?)
            }
        }
        ReasonKind::LosesMaterial => match Trade::new(lines.start(), lines.played, !side) {
            Trade { promoted: Some(piece), .. } => {
                say!("Allows {}, which gets a new {}", san(0)?, name(piece))
            }
            trade => say!("Loses {trade} after {}", san(0)?),
        },
        ReasonKind::MissesMaterial => say!("Misses {}, which {}", san(0)?, missed_gain(lines)),
        ReasonKind::AllowsDraw if !lines.is_draw_forced() => say!("Allows a draw"),
        ReasonKind::AllowsDraw => match lines.ending()? {
            Outcome::Stalemate if line.is_empty() => say!("Gives stalemate"),
            Outcome::Stalemate => say!("Allows a draw by stalemate"),
            Outcome::InsufficientMaterial => say!("Leaves too little material to mate"),
            Outcome::FiftyMoves | Outcome::SeventyFiveMoves => {
                say!("Allows a draw by the fifty-move rule")
            }
            _ => say!("Allows a draw by repetition"),
        },
        ReasonKind::Positional => say!("{}", terms::meaning(reason.term?)?),
    })
}

/// What the best line has over the played one.
fn missed_gain(lines: &Lines) -> Sentence {
    let [best, played] =
        [lines.best, lines.played].map(|line| Trade::new(lines.start(), line, lines.step.side()));
    if let Some(piece) = best.promoted.filter(|_| best.promoted != played.promoted) {
        return say!("gets a new {}", name(piece));
    }
    if lines.gain_by(lines.best) > 0 && lines.gain_by(lines.played) <= 0 {
        return say!("{} {best}", if lines.is_recapture_best() { "wins back" } else { "wins" });
    }
    match lines.swing() {
        1 => say!("comes out a pawn better"),
        pawns => say!("comes out {pawns} pawns' worth better"),
    }
}

fn name(piece: PieceKind) -> &'static str {
    match piece {
        Pawn => "pawn",
        Knight => "knight",
        Bishop => "bishop",
        Rook => "rook",
        Queen => "queen",
        King => "king",
    }
}

fn motif(theme: Themes) -> Option<&'static str> {
    Some(match theme {
        Themes::FORK => "a fork",
        Themes::PIN => "a pin",
        Themes::SKEWER => "a skewer",
        Themes::DISCOVERED_ATTACK => "a discovered attack",
        Themes::PROMOTION => "a promotion",
        _ => return None,
    })
}

/// What one side gets in a line and what it gives, such as `a rook for a knight`.
struct Trade {
    /// By kind, the greatest first: how many more of them it has taken than lost.
    balance: [(PieceKind, i32); 5],
    /// What it has promoted to, and is ahead by.
    promoted: Option<PieceKind>,
    /// Whether either side has a new piece, so that the balance isn't one of captures.
    has_promotion: bool,
}

impl Trade {
    fn new(start: &Position, line: &[Move], winner: Color) -> Self {
        let end = end_of(start, line);
        let surplus = |position: &Position, kind| {
            let count = |side| position.pieces(side, kind).count() as i32;
            count(winner) - count(!winner)
        };
        let [queens, rooks, mut bishops, mut knights, pawns] = [Queen, Rook, Bishop, Knight, Pawn]
            .map(|kind| (kind, surplus(&end, kind) - surplus(start, kind)));
        // A bishop for a knight is no part of the story.
        while bishops.1 * knights.1 < 0 {
            (bishops.1, knights.1) =
                (bishops.1 - bishops.1.signum(), knights.1 - knights.1.signum());
        }
        let balance = [queens, rooks, bishops, knights, pawns];
        // A piece that is taken as it appears was only a pawn.
        let promotions = || {
            steps(start, line).filter(|step| {
                let is_taken = step.next().is_some_and(|reply| reply.mv.to() == step.mv.to());
                step.mv.promotion().is_some() && !is_taken
            })
        };
        let promoted = promotions()
            .filter(|step| step.side() == winner)
            .filter_map(|step| step.mv.promotion())
            .find(|&piece| balance.iter().any(|&(kind, count)| kind == piece && count > 0));
        Self { balance, promoted, has_promotion: promotions().next().is_some() }
    }

    /// For a trade that is too long to list: its greatest piece, if that tells the story.
    fn write_gist(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given: i32 =
            self.balance.iter().map(|&(kind, count)| worth(kind) * (-count).max(0)).sum();
        let greatest = self.balance.iter().find(|&&(_, count)| count > 0).map(|&(kind, _)| kind);
        let Some(piece) =
            greatest.filter(|&kind| worth(kind) > given.max(1) && !self.has_promotion)
        else {
            return f.write_str("material");
        };
        let article = if piece == Queen { "the" } else { "a" };
        write!(f, "{article} {} {}", name(piece), if given > 0 { "for less" } else { "and more" })
    }
}

impl Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = || self.balance.into_iter().filter(|&(_, count)| count != 0);
        if self.has_promotion
            || changes().count() > 3
            || changes().any(|(_, count)| count.abs() > 3)
        {
            return self.write_gist(f);
        }
        for (sign, opening) in [(1, ""), (-1, " for ")] {
            let items = || changes().filter(move |(_, count)| count.signum() == sign);
            for (index, (kind, count)) in items().enumerate() {
                let link = match index {
                    0 => opening,
                    _ if index + 1 < items().count() => ", ",
                    _ => " and ",
                };
                let (number, plural) = match count.abs() {
                    1 if kind == Queen => ("the", ""),
                    1 => ("a", ""),
                    2 => ("two", "s"),
                    _ => ("three", "s"),
                };
                write!(f, "{link}{number} {}{plural}", name(kind))?;
            }
        }
        Ok(())
    }
}
