//! The motifs that one move can make.

use super::{Capture, Themes};
use crate::board::PieceKind::{self, King, Pawn};
use crate::board::{Bitboard, Compact, Position, Sliders, Square, Stage, attacks};
use crate::review::material::{MINOR_PIECE, exchange, gain, net_gain, worth, worth_on};
use crate::review::steps::{Step, attackers, is_checkmate, reach};

/// The motifs of a move in a line of `plies`.
pub fn shown_by(step: &Step, plies: usize) -> Themes {
    // What the last move threatens is beside the point, unless that move is all that is shown.
    let is_followed = step.ply + 2 < plies || plies <= 2 && !is_checkmate(&step.after);
    let mut themes = Themes::empty();
    themes.set(Themes::FORK, is_followed && forked(step).any());
    themes.set(Themes::PIN, pins(step).any(|pin| pin.tells(step, is_followed)));
    themes.set(Themes::SKEWER, skewers(step));
    themes.set(Themes::DISCOVERED_ATTACK, discovers_check(step) || discovers_capture(step));
    themes.set(Themes::DOUBLE_CHECK, step.after.checkers().several());
    themes.set(Themes::TRAPPED_PIECE, traps(step));
    themes.set(Themes::PROMOTION, step.mv.promotion().is_some());
    themes.set(Themes::UNDER_PROMOTION, step.mv.is_underpromotion());
    themes
}

/// The motif of a move from which the line then profits.
pub fn cashed_by(step: &Step) -> Option<Themes> {
    if step.mv.promotion().is_some() && net_gain(&step.before, step.mv) > 0 {
        return Some(Themes::PROMOTION);
    }
    let next = step.follow_up().filter(|next| next.victim().is_some())?;
    let takes = |targets: Bitboard| targets.contains(origin_of_victim(step, &next));
    let is_new = |pin: &Pin| pin.pinner == step.mv.to() || reach_of(step).contains(pin.pinned);
    let wins_pinned = |pin: Pin| is_new(&pin) && pin.wins_it(step) && takes(pin.pinned.bit());
    let motifs = [
        (Themes::FORK, takes(forked(step)) && next.mv.from() == step.mv.to()),
        (Themes::SKEWER, skewers(step) && next.mv.from() == step.mv.to()),
        (Themes::DISCOVERED_ATTACK, discovers_check(step) || discovers_capture(step)),
        (Themes::PIN, pins(step).any(wins_pinned)),
        (Themes::TRAPPED_PIECE, traps(step)),
    ];
    motifs.into_iter().find_map(|(theme, holds)| holds.then_some(theme))
}

/// Where the piece that `next` takes stood after `step`, two plies earlier.
fn origin_of_victim(step: &Step, next: &Step) -> Square {
    let reply = step.next().filter(|reply| reply.mv.to() == next.mv.to());
    reply.map_or(next.mv.to(), |reply| reply.mv.from())
}

fn reach_of(step: &Step) -> Bitboard {
    if step.mv.is_castle() { Bitboard::EMPTY } else { reach(&step.after, step.mv.to()) }
}

/// Whether no piece of its own side guards `square`, not even from behind an attacker.
fn is_loose(position: &Position, square: Square) -> bool {
    position.piece_on(square).is_some_and(|piece| {
        let side = piece.color();
        let occupied = position.occupied() & !attackers(position, !side, square);
        (position.attackers(Compact, square, occupied) & position.by_color(side)).is_empty()
    })
}

pub fn takes_hanging(step: &Step, previous: Option<Capture>) -> bool {
    let is_piece = step.victim().is_some_and(|victim| victim != Pawn);
    let is_kept = |next: Step| gain(&step.after, &next.after, step.side()) >= 0;
    is_piece
        && is_loose(&step.before, step.mv.to())
        && !previous.is_some_and(|capture| capture.is_returned_by(step))
        && step.follow_up().is_none_or(is_kept)
}

/// The pieces that a move forks: two or more that can't be left to it.
fn forked(step: &Step) -> Bitboard {
    let (after, square) = (&step.after, step.mv.to());
    let mut targets = Bitboard::EMPTY;
    for target in reach_of(step) & after.by_color(!step.side()) & !after.by_kind(Pawn) {
        let is_free = is_loose(after, target) && !reach(after, target).contains(square);
        if is_free || worth_on(after, target) > worth_on(after, square) {
            targets |= target.bit();
        }
    }
    let holds = targets.several() && step.piece() != King && exchange(after, square) == 0;
    if holds { targets } else { Bitboard::EMPTY }
}

/// A piece that shields a greater one from a slider.
struct Pin {
    pinner: Square,
    pinned: Square,
    shielded: Square,
}

/// The pins in which the mover holds its opponent after a move.
fn pins(step: &Step) -> impl Iterator<Item = Pin> {
    let (after, side) = (&step.after, step.side());
    let sliders = (after.straight_sliders() | after.diagonal_sliders()) & after.by_color(side);
    sliders.into_iter().flat_map(move |pinner| {
        let (seen, theirs) = (reach(after, pinner), after.by_color(!side));
        (seen & theirs).into_iter().filter_map(move |pinned| {
            let (kind, occupied) =
                (after.piece_on(pinner)?.kind(), after.occupied() ^ pinned.bit());
            let beyond = attacks::of(Compact, side, kind, pinner, occupied) & !seen;
            let shielded = (beyond & theirs).first()?;
            let is_greater = |other| worth_on(after, shielded) > worth_on(after, other);
            (is_greater(pinned) && is_greater(pinner)).then_some(Pin { pinner, pinned, shielded })
        })
    })
}

impl Pin {
    /// Whether the pin matters to the line.
    fn tells(&self, step: &Step, is_followed: bool) -> bool {
        let is_taken = |next: Step| origin_of_victim(step, &next) == self.pinned;
        if step.after.by_kind(King).contains(self.shielded) {
            self.disarms(step) || is_followed && self.wins_it(step)
        } else {
            is_followed && self.wins_it(step) && step.follow_up().is_some_and(is_taken)
        }
    }

    /// But for the pin, the pinned piece would win one that it attacks.
    fn disarms(&self, step: &Step) -> bool {
        let (after, line) = (&step.after, attacks::line(self.pinner, self.pinned));
        let spared = reach(after, self.pinned) & after.by_color(step.side()) & !line;
        spared.into_iter().any(|square| {
            worth_on(after, square) > worth_on(after, self.pinned) || is_loose(after, square)
        })
    }

    /// The pinned piece is threatened, and would like to leave the line.
    fn wins_it(&self, step: &Step) -> bool {
        let (after, line) = (&step.after, attacks::line(self.pinner, self.pinned));
        let threatens = |attacker: Square| {
            worth_on(after, attacker) < worth_on(after, self.pinned)
                || is_loose(after, self.pinned) && !reach(after, self.pinned).contains(attacker)
        };
        let ways_out = reach(after, self.pinned) & !after.by_color(!step.side()) & !line;
        worth_on(after, self.pinned) >= MINOR_PIECE
            && ways_out.any()
            && attackers(after, step.side(), self.pinned).into_iter().any(threatens)
    }
}

/// The reply moves a piece off a line, and a lesser one behind it falls.
fn skewers(step: &Step) -> bool {
    let Some((reply, next)) = step.next().zip(step.follow_up()) else { return false };
    next.victim().is_some_and(|victim| worth(victim) < worth(reply.piece()))
        && passes_over(&next, reply.mv.from())
        && reply.mv.to() != next.mv.to()
        && !is_checkmate(&next.after)
        && net_gain(&next.before, next.mv) > 0
}

/// Whether a slider's move crosses `square`.
fn passes_over(step: &Step, square: Square) -> bool {
    matches!(step.piece(), PieceKind::Bishop | PieceKind::Rook | PieceKind::Queen)
        && Compact.between(step.mv.from(), step.mv.to()).contains(square)
}

fn discovers_check(step: &Step) -> bool {
    !step.mv.is_castle() && (step.after.checkers() & !step.mv.to().bit()).any()
}

/// The move opens a line, along which the next takes what already stood there.
fn discovers_capture(step: &Step) -> bool {
    step.follow_up().is_some_and(|next| {
        next.victim().is_some()
            && !step.mv.is_castle()
            && next.mv.from() != step.mv.to()
            && passes_over(&next, step.mv.from())
            && reach(&step.after, next.mv.from()).contains(next.mv.to())
            && origin_of_victim(step, &next) == next.mv.to()
    })
}

/// The next move takes a piece that was threatened, free to move, and had nowhere to go.
fn traps(step: &Step) -> bool {
    let Some(next) = step.follow_up() else { return false };
    let (after, square) = (&step.after, origin_of_victim(step, &next));
    let mut passed = after.clone();
    if next.victim().is_none()
        || worth_on(after, square) < MINOR_PIECE
        || after.pinned().contains(square)
        || passed.pass().is_err()
        || exchange(&passed, square) <= 0
    {
        return false;
    }
    let mut has_refuge = false;
    after.for_each_move(Stage::All, &mut |mv| {
        has_refuge |= mv.from() == square && net_gain(after, mv) >= 0;
    });
    !has_refuge
}
