//! From the engine's own scores to what people read: centipawns, mates and chances.

use super::Score;
use crate::board::{PieceKind, Position};

/// What a position is worth to the side to move.
///
/// ```
/// # use inlay_core::{Control, Engine, Limits, Small, Value};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
/// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
/// assert_eq!(report.best_line().value(), Value::Mate(1));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// At +100 the side wins half of its games against an equal opponent. Beyond 20,000 either
    /// way, [tablebases](crate::Line::tablebase) have decided the game.
    Centipawns(i32),
    /// The side mates in so many moves, or is mated if that is negative; 0 if it is mated now.
    Mate(i32),
}

impl Value {
    /// The centipawns of a tablebase win: above every evaluation.
    ///
    /// ```
    /// assert!(inlay_core::Value::TABLEBASE_CENTIPAWNS > 20_000);
    /// ```
    pub const TABLEBASE_CENTIPAWNS: i32 = 25_000;

    /// The centipawns, or the moves to mate.
    ///
    /// ```
    /// assert_eq!(inlay_core::Value::Mate(-2).number(), -2);
    /// ```
    pub fn number(self) -> i32 {
        let (Self::Centipawns(number) | Self::Mate(number)) = self;
        number
    }
}

/// The chances of the side to move against an equal opponent, in thousandths that add up to 1000.
///
/// ```
/// # use inlay_core::{Engine, Position, Small, Wdl};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let (_, Wdl { win, draw, loss }) = engine.evaluate(&Position::start());
/// assert_eq!(win + draw + loss, 1000);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wdl {
    /// That it wins.
    pub win: u32,
    /// That it draws.
    pub draw: u32,
    /// That it loses.
    pub loss: u32,
}

/// How an evaluation's scores turn into wins: a logistic curve that depends on the material left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct WdlModel {
    /// The score that wins half of the games, with no, half and all material on the board.
    pub even: [u16; 3],
    /// The rise in score that doubles the odds of winning, likewise.
    pub doubling: [u16; 3],
}

impl WdlModel {
    /// The model of the classic evaluation.
    pub const CLASSIC: Self = Self { even: [347, 93, 53], doubling: [38, 57, 50] };
    /// The material of the start position, counting 1, 3, 3, 5 and 9.
    pub const ALL_MATERIAL: i32 = 78;

    /// The material on the board, up to [`Self::ALL_MATERIAL`].
    pub fn material(position: &Position) -> i32 {
        let worth = PieceKind::ALL.into_iter().zip([1, 3, 3, 5, 9]);
        let sum: u32 = worth.map(|(kind, worth)| worth * position.by_kind(kind).count()).sum();
        Self::ALL_MATERIAL.min(sum as i32)
    }

    /// The curve for the material of `position`.
    pub fn curve(&self, position: &Position) -> WinCurve {
        const HALF: i32 = WdlModel::ALL_MATERIAL / 2;
        let past_half = Self::material(position) - HALF;
        let between = |[none, half, all]: [u16; 3]| {
            let end = if past_half < 0 { none } else { all };
            let change = (i32::from(end) - i32::from(half)) * past_half.abs() / HALF;
            (i32::from(half) + change).max(1)
        };
        WinCurve { even: between(self.even), doubling: between(self.doubling) }
    }
}

/// A [`WdlModel`] at one amount of material.
#[derive(Clone, Copy, Debug)]
pub struct WinCurve {
    even: i32,
    doubling: i32,
}

impl WinCurve {
    /// `score` as it is reported.
    pub fn value(self, score: Score) -> Value {
        const MOST: i32 = 20_000;
        match score.mate_in_moves() {
            Some(moves) => Value::Mate(moves),
            None if score.is_win() => Value::Centipawns(Value::TABLEBASE_CENTIPAWNS),
            None if score.is_loss() => Value::Centipawns(-Value::TABLEBASE_CENTIPAWNS),
            None => Value::Centipawns(self.centipawns(score).clamp(-MOST, MOST)),
        }
    }

    /// An evaluation in centipawns.
    pub fn centipawns(self, score: Score) -> i32 {
        100 * score.0 / self.even
    }

    /// So many `centipawns`, up to 20,000 either way, in the evaluation's own units.
    pub fn units(self, centipawns: i32) -> i32 {
        centipawns * self.even / 100
    }

    /// The chances that `score` stands for.
    pub fn chances(self, score: Score) -> Wdl {
        let (win, loss) = (self.wins(score), self.wins(-score));
        Wdl { win, draw: 1000u32.saturating_sub(win + loss), loss }
    }

    /// The games of a thousand that are won from `score`.
    fn wins(self, score: Score) -> u32 {
        const ONE: i32 = 1 << 10;
        if score.is_decisive() {
            return 1000 * u32::from(score.is_win());
        }
        let doublings = ((score.0 - self.even).abs() * ONE / self.doubling).min(12 * ONE);
        // Between whole doublings a parabola follows the power of two within 0.3%.
        let fraction = doublings % ONE;
        let odds = (ONE + fraction * (672 + 352 * fraction / ONE) / ONE) << (doublings / ONE);
        let upsets = ((1000 * ONE + odds / 2) / (ONE + odds)) as u32;
        if score.0 < self.even { upsets } else { 1000 - upsets }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_centipawns_win_half_of_the_games() {
        let model = WdlModel { even: [300, 200, 160], doubling: [20, 40, 50] };
        let curve = model.curve(&Position::start());
        assert_eq!(curve.value(Score(160)), Value::Centipawns(100));
        assert_eq!(curve.chances(Score(160)), Wdl { win: 500, draw: 488, loss: 12 });
        assert_eq!(curve.chances(Score(210)).win, 667);
        assert_eq!(curve.chances(Score(185)).win, 586);
        assert_eq!(curve.chances(-Score::mate_at(4)), Wdl { win: 0, draw: 0, loss: 1000 });
        assert_eq!(curve.value(-Score::mate_at(4)), Value::Mate(-2));

        let bare = model.curve(&"4k3/8/8/8/8/8/8/4K3 w".parse().unwrap());
        assert_eq!(bare.value(Score(-300)), Value::Centipawns(-100));
    }
}
