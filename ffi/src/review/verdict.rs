//! What a review says of a move, and of a player.

use core::ffi::c_char;

use bytemuck::Zeroable;
use inlay_core::review::{Judgement, MoveReview, Phase, PlayerReview, Reason, Standing};
use inlay_core::{Color, Piece, Position, Value, review};

use super::{InlayReviewEntry, write_line, write_themes};
use crate::pointers::{self, Answer};
use crate::status::{call, refuse};
use crate::text::{self, Buffer};
use crate::{INLAY_BLACK, INLAY_ERROR_INVALID_VALUE, INLAY_WHITE, InlayError, InlayStatus};
use crate::{INLAY_SCORE_CENTIPAWNS, INLAY_SCORE_MATE, INLAY_SCORE_TABLEBASE};

/// The move isn't marked.
pub const INLAY_JUDGEMENT_NONE: u32 = 0;
/// It loses 5 points of winning chances.
pub const INLAY_JUDGEMENT_INACCURACY: u32 = 1;
/// It loses 10, or in a decided game misses mate in one, allows it, or hangs a rook or more.
pub const INLAY_JUDGEMENT_MISTAKE: u32 = 2;
/// It loses 15, and the side wasn't lost anyway.
pub const INLAY_JUDGEMENT_BLUNDER: u32 = 3;

/// The first twelve moves, while more than ten pieces are left besides kings and pawns.
pub const INLAY_PHASE_OPENING: u32 = 0;
/// What lies between.
pub const INLAY_PHASE_MIDDLEGAME: u32 = 1;
/// Six such pieces are left, or fewer.
pub const INLAY_PHASE_ENDGAME: u32 = 2;

/// One point of a hundred, in the units of winning chances and accuracy.
pub const INLAY_REVIEW_POINT: u32 = 100;
static_assertions::const_assert_eq!(INLAY_REVIEW_POINT, review::POINT);

/// One move beside the best. Both scores are those of the side that moved, and a mate counts the
/// move itself. Text that doesn't apply is empty. Sentences are English, without a full stop.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayMoveReview {
    /// `sizeof(InlayMoveReview)`.
    pub size: u32,
    /// Who moved: `INLAY_WHITE` or `INLAY_BLACK`.
    pub side: u32,
    /// An `INLAY_PHASE_`.
    pub phase: u32,
    /// An `INLAY_JUDGEMENT_`.
    pub judgement: u32,
    /// An `INLAY_SCORE_`.
    pub score_kind: u32,
    /// What the move is worth: never more than the best.
    pub score: i32,
    /// An `INLAY_SCORE_`.
    pub best_score_kind: u32,
    /// What the best move is worth.
    pub best_score: i32,
    /// The centipawns that it gave away, with both scores held within 1000.
    pub centipawn_loss: u32,
    /// The winning chances that it gave away, in hundredths of a point.
    pub chance_loss: u32,
    /// What it costs in accuracy: `chance_loss`, but at least the loss that its mark stands for.
    pub penalty: u32,
    /// The index of the reason's key move: in `best_line` for what is missed, else in `refutation`.
    pub reason_ply: u32,
    /// The moves of the reason's mate, or 0.
    pub reason_mate: u32,
    /// For a reason of material, the pawns by which `best_line` ends ahead of `refutation`.
    pub reason_material: u32,
    /// Why it is marked: allowsMate, missesMate, hangs, allowsTactic, missesTactic, losesMaterial,
    /// missesMaterial, allowsDraw or positional. More may come.
    pub reason_kind: [c_char; 24],
    /// The motif of a tactic.
    pub reason_theme: [c_char; 24],
    /// What hangs: P, N, B, R or Q.
    pub reason_piece: [c_char; 4],
    /// The term of the classic evaluation that falls most, as `inlay_board_explain` names it.
    pub reason_term: [c_char; 52],
    /// The reason as a sentence, such as "Hangs the knight to Qxd5".
    pub reason: [c_char; 128],
    /// What is good about the move: onlyMove or sacrifice. More may come.
    pub merit: [c_char; 24],
    /// The merit as a sentence.
    pub praise: [c_char; 128],
    /// The move, or 0000.
    pub played: [c_char; 8],
    /// The best move and the play that should follow, as far as shows its point.
    pub best_line: [c_char; 192],
    /// How a marked move is punished, from the reply on.
    pub refutation: [c_char; 192],
    /// The themes by which `best_line` mates or wins material, if the move is marked.
    pub missed_themes: [c_char; 192],
    /// Likewise those of `refutation`.
    pub allowed_themes: [c_char; 192],
}

fn score_of(standing: Standing) -> (u32, i32) {
    match standing.value {
        Value::Mate(moves) => (INLAY_SCORE_MATE, moves),
        Value::Centipawns(score) if standing.from_tablebases => (INLAY_SCORE_TABLEBASE, score),
        Value::Centipawns(score) => (INLAY_SCORE_CENTIPAWNS, score),
    }
}

fn side_to_move(position: &Position) -> u32 {
    if position.side_to_move() == Color::White { INLAY_WHITE } else { INLAY_BLACK }
}

pub(super) fn phase_code(phase: Phase) -> u32 {
    match phase {
        Phase::Opening => INLAY_PHASE_OPENING,
        Phase::Middlegame => INLAY_PHASE_MIDDLEGAME,
        Phase::Endgame => INLAY_PHASE_ENDGAME,
    }
}

impl InlayMoveReview {
    fn new(review: &MoveReview) -> Self {
        let (mut out, notation) = (Self::zeroed(), review.position.variant());
        (out.side, out.phase) = (side_to_move(&review.position), phase_code(review.phase));
        out.judgement = match review.judgement {
            None => INLAY_JUDGEMENT_NONE,
            Some(Judgement::Inaccuracy) => INLAY_JUDGEMENT_INACCURACY,
            Some(Judgement::Mistake) => INLAY_JUDGEMENT_MISTAKE,
            Some(Judgement::Blunder) => INLAY_JUDGEMENT_BLUNDER,
        };
        (out.score_kind, out.score) = score_of(review.score);
        (out.best_score_kind, out.best_score) = score_of(review.best_score);
        (out.centipawn_loss, out.chance_loss) = (review.centipawn_loss, review.chance_loss);
        out.penalty = review.penalty;
        if let Some(reason) = &review.reason {
            out.set_reason(reason);
        }
        if let Some(merit) = &review.merit {
            text::fill(&mut out.merit, merit.kind.name());
            text::fill(&mut out.praise, &merit.sentence);
        }
        text::fill(
            &mut out.played,
            review.played.map(|mv| mv.uci(notation)).as_deref().unwrap_or("0000"),
        );
        write_line(&mut out.best_line, &review.best_line, notation);
        write_line(&mut out.refutation, &review.refutation, notation);
        write_themes(&mut Buffer::field(&mut out.missed_themes), review.missed);
        write_themes(&mut Buffer::field(&mut out.allowed_themes), review.allowed);
        out
    }

    fn set_reason(&mut self, reason: &Reason) {
        self.reason_ply = reason.ply as u32;
        (self.reason_mate, self.reason_material) = (reason.mate, reason.material);
        text::fill(&mut self.reason_kind, reason.kind.name());
        write_themes(&mut Buffer::field(&mut self.reason_theme), reason.theme);
        self.reason_piece[0] =
            reason.piece.map_or(0, |kind| Piece::new(Color::White, kind).letter() as c_char);
        text::fill(&mut self.reason_term, reason.term.unwrap_or_default());
        text::fill(&mut self.reason, &reason.sentence);
    }
}

/// Gives the verdict on a move that has been reviewed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_review_verdict(
    entry: *const InlayReviewEntry,
    verdict: *mut InlayMoveReview,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            Answer::new(verdict)?.give(&InlayMoveReview::new(&InlayReviewEntry::review(entry)?));
            Ok(())
        })
    }
}

/// How one side played.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayPlayerReview {
    /// `sizeof(InlayPlayerReview)`.
    pub size: u32,
    /// Its moves. Null moves don't count.
    pub moves: u32,
    /// As from `inlay_review_accuracy`.
    pub accuracy: u32,
    /// Its moves that are marked as inaccuracies.
    pub inaccuracies: u32,
    /// Those marked as mistakes.
    pub mistakes: u32,
    /// Those marked as blunders.
    pub blunders: u32,
    /// The sum of their `centipawn_loss`.
    pub centipawn_loss: u64,
}

/// Sums up the moves of `side`, `INLAY_WHITE` or `INLAY_BLACK`, in a game that has been reviewed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_review_player(
    game: *const InlayReviewEntry,
    count: usize,
    side: u32,
    player: *mut InlayPlayerReview,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            if ![INLAY_WHITE, INLAY_BLACK].contains(&side) {
                return refuse(INLAY_ERROR_INVALID_VALUE, "there is no such side");
            }
            let (answer, mut sum) = (Answer::new(player)?, PlayerReview::default());
            for entry in pointers::array(game, count)? {
                let review = InlayReviewEntry::review(entry)?;
                if side_to_move(&review.position) == side {
                    sum.add(&review);
                }
            }
            let PlayerReview { moves, inaccuracies, mistakes, blunders, centipawn_loss, .. } = sum;
            let accuracy = sum.accuracy().unwrap_or(0);
            answer.give(&InlayPlayerReview {
                size: 0,
                moves,
                accuracy,
                inaccuracies,
                mistakes,
                blunders,
                centipawn_loss,
            });
            Ok(())
        })
    }
}

/// The accuracy of so many `moves`, of any games, whose penalties add up to `penalty`: 100 points,
/// halved by every 10 of the mean. It is in hundredths of a point, and 0 if there is no move.
#[unsafe(no_mangle)]
pub extern "C" fn inlay_review_accuracy(penalty: u64, moves: u32) -> u32 {
    review::accuracy(penalty, moves).unwrap_or(0)
}

/// The winning chances of a score of an `INLAY_SCORE_` kind, in hundredths of a point: where
/// people's results from there lie between those from a lost game, 0, and a won one, 100 points.
#[unsafe(no_mangle)]
pub extern "C" fn inlay_review_chances(score_kind: u32, score: i32) -> u32 {
    let is_mate = score_kind == INLAY_SCORE_MATE;
    Standing::from(if is_mate { Value::Mate(score) } else { Value::Centipawns(score) }).chances()
}
