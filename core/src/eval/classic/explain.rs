//! The evaluation, topic by topic.

use super::listing::Role;
use super::tally::{Totals, weight};
use super::terms::TOPICS;
use super::{Pair, Tally, evaluate, phase, survey};
use crate::board::{Color, Compact, Position};
use crate::eval::endgames;

/// The last two topics, which are no plain sums of weights.
const ATTACK: usize = TOPICS.len() - 2;
const SCALING: usize = TOPICS.len() - 1;
/// The rows that follow the topics.
const BARE_KING: usize = TOPICS.len();
const ROUNDING: usize = TOPICS.len() + 1;
const ROWS: usize = TOPICS.len() + 2;

/// Why the classic evaluation gives a position its score, in about hundredths of a pawn.
///
/// The rows, their names and their values may change in any release.
///
/// ```
/// # use inlay_core::{Explanation, Position};
/// let queen_up: Position = "4k3/p7/8/8/8/8/P7/Q3K3 w".parse()?;
/// let explanation: Explanation = queen_up.explain();
/// assert!(explanation.total() > 500);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    values: [[i32; Color::COUNT]; ROWS],
}

/// One line of an [`Explanation`].
///
/// ```
/// # use inlay_core::Position;
/// assert!(Position::start().explain().rows().all(|row| row.net == row.white - row.black));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplanationRow {
    /// What it is about, in ASCII, such as `Passed pawns`.
    pub name: &'static str,
    /// What it is worth to White.
    pub white: i32,
    /// What it is worth to Black.
    pub black: i32,
    /// White's value less Black's.
    pub net: i32,
}

impl Explanation {
    /// The rows, which are the same and in the same order for every position.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert!(Position::start().explain().rows().any(|row| row.name == "Passed pawns"));
    /// ```
    pub fn rows(&self) -> impl ExactSizeIterator<Item = ExplanationRow> {
        self.values.iter().enumerate().map(|(row, &[white, black])| {
            let name = match row {
                BARE_KING => "Bare king",
                ROUNDING => "Rounding",
                _ => TOPICS[row].0,
            };
            ExplanationRow { name, white, black, net: white - black }
        })
    }

    /// The evaluation from White's side, which is exactly the sum of the rows' net values.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let explanation = Position::start().explain();
    /// assert_eq!(explanation.total(), explanation.rows().map(|row| row.net).sum::<i32>());
    /// ```
    pub fn total(&self) -> i32 {
        self.rows().map(|row| row.net).sum()
    }

    /// Gives the side that leads a row with what it takes to bring the total to `total`.
    fn settle(&mut self, row: usize, leader: Color, total: i32) {
        let missing = total - self.total();
        self.values[row][leader.index()] = if leader == Color::White { missing } else { -missing };
    }
}

#[derive(Default)]
struct ByTopic {
    side: usize,
    sums: [[Pair; Color::COUNT]; ATTACK],
    totals: Totals,
}

impl Tally for ByTopic {
    fn record(&mut self, role: Role, slot: usize, times: i32) {
        self.totals.record(role, slot, times);
        let topic = TOPICS.iter().take_while(|(_, last)| last.slots().end <= slot).count();
        if let Some(sums) = self.sums.get_mut(topic) {
            sums[self.side] += weight(slot) * times;
        }
    }

    fn change_sides(&mut self) {
        self.side ^= 1;
        self.totals.change_sides();
    }
}

impl Position {
    /// The classic evaluation of this position, topic by topic for each side. It looks at no move,
    /// so it knows nothing of tactics, or that a game is over.
    ///
    /// ```
    /// use inlay_core::Position;
    ///
    /// let explanation = Position::start().explain();
    /// let material = explanation.rows().find(|row| row.name == "Material").unwrap();
    /// assert_eq!(material.white, material.black);
    /// assert_eq!(explanation.rows().map(|row| row.net).sum::<i32>(), explanation.total());
    /// ```
    pub fn explain(&self) -> Explanation {
        let score = evaluate(Compact, self).0;
        let total = if self.side_to_move() == Color::White { score } else { -score };
        let leader = |lead: i32| if lead < 0 { Color::Black } else { Color::White };
        let mut explanation = Explanation { values: [[0; Color::COUNT]; ROWS] };
        if endgames::bare_king(self).is_some() {
            explanation.settle(BARE_KING, leader(total), total);
            return explanation;
        }
        let (mut tally, phase) = (ByTopic::default(), phase(self));
        survey(Compact, self, &mut tally);
        let Totals { ours: white, theirs: black } = tally.totals;
        let pairs = tally.sums.into_iter().chain([[white.attack(), black.attack()]]);
        for (values, pairs) in explanation.values.iter_mut().zip(pairs) {
            *values = pairs.map(|pair| pair.taper(phase));
        }
        let lead = (white.score() - black.score()).taper(phase);
        explanation.settle(ROUNDING, leader(lead), lead);
        explanation.settle(SCALING, leader(lead), total);
        explanation
    }
}
