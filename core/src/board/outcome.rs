//! How games end.

use super::{Bitboard, Color, PieceKind, Position, Undo};

/// Why a game is over, or may be claimed to be.
///
/// ```
/// # use inlay_core::{Outcome, Position};
/// let position: Position = "7k/5Q2/8/8/8/8/8/K7 b".parse()?;
/// assert_eq!(position.outcome(&[]), Some(Outcome::Stalemate));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move and isn't in check.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// Seventy-five moves each without a capture or a pawn move.
    SeventyFiveMoves,
    /// The position stands for the fifth time.
    FivefoldRepetition,
    /// Fifty moves each without a capture or a pawn move: a draw if a player claims it.
    FiftyMoves,
    /// The position stands for the third time: a draw if a player claims it.
    ThreefoldRepetition,
    /// A player has resigned. This and those below are the ends of a [`Game`](crate::Game) only.
    Resignation {
        /// The other player.
        winner: Color,
    },
    /// The players have agreed to a draw.
    Agreement,
    /// A player's time has run out.
    Timeout {
        /// The other player; `None` if that lacks the material to mate.
        winner: Option<Color>,
    },
    /// The result was given for another cause, or for one that isn't known.
    Adjudication {
        /// `None` for a draw.
        winner: Option<Color>,
    },
}

impl Outcome {
    /// Who won; `None` for a draw.
    ///
    /// ```
    /// # use inlay_core::{Color, Position};
    /// let mated: Position = "R6k/8/6K1/8/8/8/8/8 b".parse()?;
    /// assert_eq!(mated.outcome(&[]).unwrap().winner(), Some(Color::White));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } | Self::Resignation { winner } => Some(winner),
            Self::Timeout { winner } | Self::Adjudication { winner } => winner,
            _ => None,
        }
    }

    /// Whether the game goes on unless a player claims the draw.
    ///
    /// ```
    /// # use inlay_core::Outcome;
    /// assert!(Outcome::ThreefoldRepetition.needs_claim() && !Outcome::Stalemate.needs_claim());
    /// ```
    pub fn needs_claim(self) -> bool {
        matches!(self, Self::FiftyMoves | Self::ThreefoldRepetition)
    }
}

impl Position {
    /// How the game stands, given the records of the moves that led here, oldest first.
    /// Mate comes before any draw, and a draw that ends the game before one that needs a claim.
    ///
    /// ```
    /// use inlay_core::{Outcome, Position};
    ///
    /// let (mut position, mut history) = (Position::start(), Vec::new());
    /// for uci in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2) {
    ///     history.push(position.play(position.parse_uci(uci)?)?);
    /// }
    /// assert_eq!(position.outcome(&history), Some(Outcome::ThreefoldRepetition));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn outcome(&self, history: &[Undo]) -> Option<Outcome> {
        self.outcome_after(history.iter().rev().map(Undo::key))
    }

    /// [`Self::outcome`], from the [keys](Self::key) of the earlier positions, latest first.
    ///
    /// ```
    /// # use inlay_core::{Outcome, Position};
    /// let mut position = Position::start();
    /// let mut keys = Vec::new();
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     keys.push(position.play(position.parse_san(san)?)?.key());
    /// }
    /// assert_eq!(position.outcome_after(keys.into_iter().rev()), Some(Outcome::ThreefoldRepetition));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn outcome_after(&self, earlier_keys: impl Iterator<Item = u64>) -> Option<Outcome> {
        let reachable = earlier_keys.take(self.halfmove_clock() as usize);
        self.outcome_with_repeats(reachable.filter(|&key| key == self.key()).count())
    }

    /// [`Self::outcome`], where the position has stood `repeats` times before.
    pub(crate) fn outcome_with_repeats(&self, repeats: usize) -> Option<Outcome> {
        if !self.can_move() {
            let mate = Outcome::Checkmate { winner: !self.side_to_move() };
            return Some(if self.in_check() { mate } else { Outcome::Stalemate });
        }
        if self.has_insufficient_material() {
            return Some(Outcome::InsufficientMaterial);
        }
        match (self.halfmove_clock(), repeats + 1) {
            (150.., _) => Some(Outcome::SeventyFiveMoves),
            (_, 5..) => Some(Outcome::FivefoldRepetition),
            (100.., _) => Some(Outcome::FiftyMoves),
            (_, 3..) => Some(Outcome::ThreefoldRepetition),
            _ => None,
        }
    }

    /// Whether `side` could mate with its men, if the opponent did all to help: what decides a game
    /// when the opponent's flag falls. It goes by the material and the bishops' colours, and so
    /// sees no blockade or forced line.
    ///
    /// ```
    /// # use inlay_core::{Color, Position};
    /// let knight_mates = |fen: &str| fen.parse().map(|p: Position| p.has_mating_material(Color::White));
    /// assert!(knight_mates("7k/7p/8/8/8/8/8/KN6 w")?);
    /// assert!(!knight_mates("7k/7q/8/8/8/8/8/KN6 w")?);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn has_mating_material(&self, side: Color) -> bool {
        let men = self.occupied() & !self.by_kind(PieceKind::King);
        let (ours, bishops) = (men & self.by_color(side), self.by_kind(PieceKind::Bishop));
        // A minor piece needs the mated king's own men to block it in, with one that can't help.
        let blockers = if ours.is_empty() {
            return false;
        } else if !ours.several() && (ours & self.by_kind(PieceKind::Knight)).any() {
            // A queen next to her king would take the knight.
            men & !ours & !self.by_kind(PieceKind::Queen)
        } else if (ours & !bishops).is_empty() {
            // A rook or a queen would step between, and a bishop of the same colour blocks nothing.
            let colour =
                if (ours & Bitboard::DARK).any() { Bitboard::DARK } else { !Bitboard::DARK };
            men & !self.straight_sliders() & !(bishops & colour)
        } else {
            return true;
        };
        blockers.any()
    }

    /// Whether no mate can be built: the kings have one knight between them, or only bishops
    /// that all stand on one colour.
    #[inline]
    pub(crate) fn has_insufficient_material(&self) -> bool {
        if (self.by_kind(PieceKind::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.by_kind(PieceKind::Knight), self.by_kind(PieceKind::Bishop));
        let one_colour =
            (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !(knights | bishops).several() || knights.is_empty() && one_colour
    }
}
