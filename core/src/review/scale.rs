//! From scores to winning chances, marks and accuracy.

use crate::eval::Value;

/// One point of a hundred, in the units of winning chances and accuracy.
///
/// ```
/// use inlay_core::review::{POINT, accuracy};
///
/// assert_eq!(accuracy(0, 1), Some(100 * POINT));
/// ```
pub const POINT: u32 = 100;

/// People's results rise with a lead of `x` centipawns as `x / (x + this)`, which fits them better
/// than a logistic curve does. It comes from `tools/fit_chances.py`.
const HALF_EDGE_CENTIPAWNS: i32 = 410;
/// No greater lead makes a win likelier, not even a mate that is still to be found.
const SUREST_LEAD: i32 = 1500;
/// From so many centipawns on, one side has won and the other is lost anyway.
pub const DECIDED: i32 = 400;
/// People can be asked to see a mate of so many moves, even where the chances stay the same.
pub const VISIBLE_MATE: i32 = 3;
const MOST_COUNTED_CENTIPAWNS: i32 = 1000;
const LOSS_THAT_HALVES_ACCURACY: u32 = 10 * POINT;
/// Above all centipawns, and all lengths of mate.
const MATED_NOW: i32 = 1_000_000;

/// What a move is worth to the side that makes it.
///
/// ```
/// use inlay_core::{Value, review::Standing};
///
/// assert_eq!(Standing::from(Value::Mate(2)).value, Value::Mate(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Centipawns or a mate, which counts the move itself.
    pub value: Value,
    /// Whether tablebases have decided it. The value is then [`Value::TABLEBASE_CENTIPAWNS`], 0 or
    /// the negative.
    pub from_tablebases: bool,
}

impl From<Value> for Standing {
    fn from(value: Value) -> Self {
        Self { value, from_tablebases: false }
    }
}

impl Standing {
    pub(super) const DRAW: Self = Self { value: Value::Centipawns(0), from_tablebases: false };

    /// Its winning chances, in hundredths of a point: where people's results from here lie between
    /// those from a lost game, at 0, and those from a won one, at 100 points.
    ///
    /// ```
    /// use inlay_core::Value;
    /// use inlay_core::review::{POINT, Standing};
    ///
    /// assert_eq!(Standing::from(Value::Centipawns(0)).chances(), 50 * POINT);
    /// ```
    pub fn chances(self) -> u32 {
        let lead = self.rank().clamp(-SUREST_LEAD, SUREST_LEAD);
        let (half, knee) = (i64::from(50 * POINT), i64::from(HALF_EDGE_CENTIPAWNS));
        let (lead, surest) = (i64::from(lead), i64::from(SUREST_LEAD));
        (half + half * lead * (surest + knee) / (surest * (lead.abs() + knee))) as u32
    }

    /// Centipawns, with mates beyond them and the shortest furthest.
    pub(super) fn rank(self) -> i32 {
        match self.value {
            Value::Centipawns(centipawns) => centipawns,
            Value::Mate(moves @ 1..) => MATED_NOW - moves.min(MATED_NOW / 2),
            Value::Mate(moves) => -MATED_NOW - moves.max(-MATED_NOW / 2),
        }
    }

    pub(super) fn capped(self) -> i32 {
        self.rank().clamp(-MOST_COUNTED_CENTIPAWNS, MOST_COUNTED_CENTIPAWNS)
    }

    /// The chances by which it is better than `other`, or 0.
    pub(super) fn lead_over(self, other: Self) -> u32 {
        self.chances().saturating_sub(other.chances())
    }

    pub(super) fn mates_in(self) -> Option<i32> {
        matches!(self.value, Value::Mate(1..)).then(|| self.value.number())
    }

    pub(super) fn mated_in(self) -> Option<i32> {
        matches!(self.value, Value::Mate(..=0)).then(|| -self.value.number())
    }

    /// As the side sees it whose move led to this position.
    pub(super) fn a_ply_earlier(self) -> Self {
        let value = match self.value {
            Value::Centipawns(centipawns) => Value::Centipawns(-centipawns),
            Value::Mate(moves @ 1..) => Value::Mate(-moves),
            Value::Mate(moves) => Value::Mate(1 - moves),
        };
        Self { value, ..self }
    }
}

/// How bad a move is, the mildest first.
///
/// ```
/// use inlay_core::review::Judgement;
///
/// assert!(Judgement::Blunder > Judgement::Mistake);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Judgement {
    /// It loses 5 points of winning chances, and half a pawn.
    Inaccuracy,
    /// It loses 10, and a pawn.
    Mistake,
    /// It loses 15, and a pawn and a half.
    Blunder,
}

impl Judgement {
    pub(super) const fn least_loss(self) -> u32 {
        POINT
            * match self {
                Self::Inaccuracy => 5,
                Self::Mistake => 10,
                Self::Blunder => 15,
            }
    }

    /// In centipawns. Near a level game the curve of chances is so steep that it alone would mark
    /// the search's own noise.
    pub(super) const fn least_fall(self) -> i32 {
        match self {
            Self::Inaccuracy => 50,
            Self::Mistake => 100,
            Self::Blunder => 150,
        }
    }

    pub(super) fn between(best: Standing, played: Standing) -> Option<Self> {
        let (loss, fall) = (best.lead_over(played), best.rank() - played.rank());
        let gravest_first = [Self::Blunder, Self::Mistake, Self::Inaccuracy];
        gravest_first
            .into_iter()
            .find(|mark| loss >= mark.least_loss() && fall >= mark.least_fall())
    }
}

/// The accuracy of so many `moves` whose [penalties](super::MoveReview::penalty) add up to
/// `penalty`: 100 points, halved by every 10 of the mean. `None` if there is no move.
///
/// ```
/// use inlay_core::review::{POINT, accuracy};
///
/// assert_eq!(accuracy((20 * POINT).into(), 2), Some(50 * POINT));
/// ```
pub fn accuracy(penalty: u64, moves: u32) -> Option<u32> {
    const SQUARINGS: u32 = 26;
    let halvings = penalty as f64 / f64::from(moves) / f64::from(LOSS_THAT_HALVES_ACCURACY);
    // `core` has no `exp`. Sums and products round alike on every processor, so accuracies do too.
    let root = 1.0 - halvings.min(100.0) * core::f64::consts::LN_2 / f64::from(1 << SQUARINGS);
    let share = (0..SQUARINGS).fold(root, |root, _| root * root);
    (moves > 0).then_some((share * f64::from(100 * POINT) + 0.5) as u32)
}
