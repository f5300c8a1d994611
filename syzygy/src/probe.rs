//! From stored values to true ones.
//!
//! To compress better, a table stores anything that isn't too high where a capture is best, knows
//! nothing of en passant, and has distances for one side only. A small search makes up for that.

use inlay_core::{Move, PieceKind, Position, Tablebases, Verdict};

use crate::Syzygy;
use crate::table::{Distance, Metric};

impl Tablebases for Syzygy {
    fn most_pieces(&self) -> u32 {
        self.most_pieces
    }

    fn verdict(&self, position: &Position) -> Option<Verdict> {
        Some(self.solve(position)?.verdict)
    }

    fn distance(&self, position: &Position) -> Option<i32> {
        let Solution { verdict, by_capture } = self.solve(position)?;
        let least = verdict.least_distance();
        if verdict == Verdict::Draw || by_capture || self.wins_by_pawn(position, verdict)? {
            return Some(least);
        }
        let stored = self.look_up(position, Metric::Distance, |table, swapped| {
            table.distance(position, swapped, verdict)
        });
        match stored? {
            Distance::Extra(plies) => Some(least + least.signum() * plies),
            Distance::OtherSide => self.distance_by_replies(position, least),
        }
    }
}

struct Solution {
    verdict: Verdict,
    /// A capture is best, so that no stored distance applies.
    by_capture: bool,
}

impl Syzygy {
    fn solve(&self, position: &Position) -> Option<Solution> {
        let pieces = position.occupied().count();
        if pieces == 2 {
            return Some(Solution { verdict: Verdict::Draw, by_capture: false });
        }
        if pieces > self.most_pieces || position.castling_rooks().any() {
            return None;
        }
        let (mut plain, mut en_passant, mut only_captures) = (None, None, true);
        for &mv in &position.legal_moves() {
            if position.captured_by(mv).is_none() {
                only_captures = false;
                continue;
            }
            let verdict = -self.verdict(&after(position, mv)?)?;
            if verdict == Verdict::Win {
                return Some(Solution { verdict, by_capture: true });
            }
            let best = if mv.is_en_passant() { &mut en_passant } else { &mut plain };
            *best = Some(verdict).max(*best);
        }
        let capture = plain.max(en_passant);
        if let Some(verdict) = capture.filter(|_| only_captures) {
            return Some(Solution { verdict, by_capture: true });
        }
        let stored = self.look_up(position, Metric::Verdict, |table, swapped| {
            table.verdict(position, swapped)
        })?;
        let verdict = capture.map_or(stored, |capture| capture.max(stored));
        let by_capture = en_passant > plain.max(Some(stored))
            || capture == Some(verdict) && verdict > Verdict::Draw;
        Some(Solution { verdict, by_capture })
    }

    fn wins_by_pawn(&self, position: &Position, verdict: Verdict) -> Option<bool> {
        let pawns = position.by_kind(PieceKind::Pawn);
        if verdict > Verdict::Draw && pawns.any() {
            for &mv in position.legal_moves().iter().filter(|mv| pawns.contains(mv.from())) {
                if -self.verdict(&after(position, mv)?)? == verdict {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// The winner's shortest way, or the loser's longest: either way the lowest number. Moves that
    /// zero the clock have been looked at, and the others stay in the table, at its own side's turn.
    fn distance_by_replies(&self, position: &Position, least: i32) -> Option<i32> {
        let mut best = (least < 0).then_some(least);
        for &mv in &position.legal_moves() {
            let next = after(position, mv)?;
            if next.halfmove_clock() == 0 {
                continue;
            }
            if next.in_check() && next.legal_moves().is_empty() {
                return Some(1);
            }
            let distance = -self.distance(&next)?;
            if distance.signum() == least.signum() {
                best = Some(best.unwrap_or(i32::MAX).min(distance + distance.signum()));
            }
        }
        best
    }
}

fn after(position: &Position, mv: Move) -> Option<Position> {
    let mut next = position.clone();
    next.play(mv).ok()?;
    Some(next)
}
