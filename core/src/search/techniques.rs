//! The switches of the search, so that each technique can be measured by its absence.

use crate::notation::Words;
use crate::{Error, ErrorKind};

bitflags::bitflags! {
    /// The techniques that are on. `docs/search.md` says what each is worth.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Techniques: u64 {
        const TABLE_MOVE = 1;
        const SEE_ORDERING = 1 << 1;
        const CAPTURE_HISTORY = 1 << 2;
        const KILLERS = 1 << 3;
        const COUNTER_MOVES = 1 << 4;
        const HISTORY = 1 << 5;
        const CONTINUATION_HISTORY = 1 << 6;
        const PAWN_HISTORY = 1 << 7;
        const HISTORY_FEEDBACK = 1 << 8;

        const NULL_MOVE = 1 << 9;
        const REVERSE_FUTILITY = 1 << 10;
        const FUTILITY = 1 << 11;
        const EXTENDED_FUTILITY = 1 << 12;
        const RAZORING = 1 << 13;
        const LIMITED_RAZORING = 1 << 14;
        const LATE_MOVE_PRUNING = 1 << 15;
        const SEE_PRUNING = 1 << 16;
        const HISTORY_PRUNING = 1 << 17;
        const DELTA_PRUNING = 1 << 18;
        const QUIET_CHECKS = 1 << 19;
        const MULTI_CUT = 1 << 20;
        const PROBCUT = 1 << 21;
        const MATE_DISTANCE = 1 << 22;

        const LATE_MOVE_REDUCTIONS = 1 << 23;
        const FAIL_HIGH_REDUCTIONS = 1 << 24;
        const ITERATIVE_REDUCTION = 1 << 25;
        const HINDSIGHT = 1 << 26;
        const IMPROVING = 1 << 27;

        const CHECK_EXTENSION = 1 << 28;
        const SINGULAR_EXTENSION = 1 << 29;
        const PASSED_PAWN_EXTENSION = 1 << 30;
        const SEVENTH_RANK_EXTENSION = 1 << 31;

        const CORRECTION_HISTORY = 1 << 32;
        const SOFTENED_CUTOFFS = 1 << 33;
        const ASPIRATION = 1 << 34;
        const TIME_BY_STABILITY = 1 << 35;
        const TIME_BY_EFFORT = 1 << 36;
        const KING_ATTACKS = 1 << 37;
        const INTUITION = 1 << 38;
        const LAZY_EVALUATION = 1 << 39;
        const SWINGS = 1 << 40;
    }
}

impl Techniques {
    /// Those that matches have shown to gain, or at least not to lose.
    pub const DEFAULT: Self = Self::all().difference(
        Self::COUNTER_MOVES
            .union(Self::LIMITED_RAZORING)
            .union(Self::QUIET_CHECKS)
            .union(Self::FAIL_HIGH_REDUCTIONS)
            .union(Self::PASSED_PAWN_EXTENSION),
    );

    /// All that the tiny profile has. A new technique costs it no flash until it is named here.
    pub const IN_TINY: Self = Self::TABLE_MOVE
        .union(Self::SEE_ORDERING)
        .union(Self::HISTORY)
        .union(Self::CONTINUATION_HISTORY)
        .union(Self::HISTORY_FEEDBACK)
        .union(Self::NULL_MOVE)
        .union(Self::REVERSE_FUTILITY)
        .union(Self::FUTILITY)
        .union(Self::EXTENDED_FUTILITY)
        .union(Self::LATE_MOVE_PRUNING)
        .union(Self::SEE_PRUNING)
        .union(Self::DELTA_PRUNING)
        .union(Self::MATE_DISTANCE)
        .union(Self::LATE_MOVE_REDUCTIONS)
        .union(Self::HINDSIGHT)
        .union(Self::IMPROVING)
        .union(Self::CORRECTION_HISTORY)
        .union(Self::ASPIRATION)
        .union(Self::INTUITION)
        .union(Self::LAZY_EVALUATION);

    /// Firmware has no flash to spare for experiments, so it has just the default set.
    const SWITCHABLE: bool = !cfg!(target_os = "none");

    #[inline(always)]
    pub fn has(self, technique: Self) -> bool {
        if Self::SWITCHABLE { self } else { Self::DEFAULT }.contains(technique)
    }

    /// The default set, changed by words such as `-null_move +quiet_checks`.
    ///
    /// # Errors
    /// If a word is no such switch, or the target has none.
    pub fn parse(changes: &[u8]) -> Result<Self, Error> {
        let mut set = Self::DEFAULT;
        for (at, word) in Words::new(changes) {
            if !Self::SWITCHABLE {
                return Err(Error::new(ErrorKind::Unsupported, "firmware can't switch techniques"));
            }
            let refuse = |message| Error::new(ErrorKind::InvalidValue, message).at(at);
            let [sign @ (b'+' | b'-'), name @ ..] = word else {
                return Err(refuse("a technique is switched like +quiet_checks or -null_move"));
            };
            let named = <Self as bitflags::Flags>::FLAGS
                .iter()
                .find(|flag| flag.name().as_bytes().eq_ignore_ascii_case(name))
                .ok_or(refuse("there is no such technique"))?;
            set.set(*named.value(), *sign == b'+');
        }
        Ok(set)
    }
}
