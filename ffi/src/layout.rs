//! The layout of every struct in the header, which may never change but by growing at the end.

use core::mem::offset_of;

use crate::pointers::Growing;
use crate::{InlayBatch, InlayBench, InlayBoard, InlayBoardInfo, InlayConfig, InlayControl};
use crate::{InlayError, InlayEvaluation, InlayHost, InlayLimits, InlayOption, InlayResult};
use crate::{InlayTerm, InlayUndo};

const POINTER: usize = size_of::<usize>();

/// Pins each field's offset, and proves that the list is whole and the struct has no padding.
macro_rules! pin {
    ($name:path = $size:expr; $($field:ident: $offset:expr),*) => {
        const _: () = {
            const fn size_of_field<T>(_: fn(&$name) -> &T) -> usize {
                size_of::<T>()
            }
            $(assert!(offset_of!($name, $field) == $offset);)*
            assert!(size_of::<$name>() == $size);
            assert!(0 $(+ size_of_field(|value| &value.$field))* == $size);
        };
    };
}

/// As `pin`, for a struct that grows, with the shortest size that a caller may have.
macro_rules! growing {
    ($name:path = $size:expr, least $least:expr; $($field:ident: $offset:expr),*) => {
        pin!($name = $size; size: 0, $($field: $offset),*);
        // SAFETY: it is pinned to begin with its size and to have no padding, and its fields are
        // integers and pointers that may be null.
        unsafe impl Growing for $name {
            const LEAST: usize = $least;
        }
    };
}

static_assertions::assert_eq_size!(InlayBoard, [u64; 32]);
static_assertions::assert_eq_size!(InlayUndo, [u64; 7]);
static_assertions::assert_eq_size!(crate::InlayBot, [u64; 32]);
static_assertions::assert_eq_size!(InlayControl, [u32; 4]);

pin!(InlayError = 160; status: 0, input: 4, offset: 8, message: 12);
pin!(crate::InlayHumanMove = 12; uci: 0, millionths: 8);

growing!(InlayBoardInfo = 112, least 112;
    variant: 4, side_to_move: 8, en_passant: 12, halfmove_clock: 16, fullmove_number: 20, key: 24,
    checkers: 32, castling_rooks: 40, squares: 48);
growing!(crate::InlayGameInfo = 32, least 32;
    plies: 4, capacity: 8, outcome: 12, winner: 16, claimable: 20, result: 24);
growing!(crate::InlayGameMove = 36, least 36;
    side: 4, number: 8, piece: 12, captured: 16, uci: 20, san: 28);
growing!(crate::InlayDecision = 60, least 56;
    resigns: 4, offers_draw: 8, accepts_draw: 12, claims_draw: 16, score_kind: 20, score: 24,
    wdl: 28, best_move: 40, ponder_move: 48, from_book: 56);
growing!(InlayConfig = 24, least 24; flags: 4, profile: 8, threads: 12, table_bytes: 16);
growing!(InlayOption = 768, least 768;
    kind: 4, scope: 8, min: 12, max: 16, name: 20, default_value: 84, choices: 128,
    description: 256);
growing!(InlayLimits = 72, least 72;
    flags: 4, depth: 8, mate: 12, nodes: 16, soft_nodes: 24, slice_nodes: 32, move_time_ms: 40,
    clock_ms: 48, increment_ms: 56, moves_to_go: 64, reserved: 68);
growing!(InlayHost = 8 + 5 * POINTER, least 8 + 5 * POINTER;
    flags: 4, control: 8, context: 8 + POINTER, now_ms: 8 + 2 * POINTER, progress: 8 + 3 * POINTER,
    poll: 8 + 4 * POINTER);
growing!(InlayResult = 616, least offset_of!(InlayResult, pv);
    finished: 4, nodes: 8, time_ms: 16, table_permille: 24, line_count: 28, line: 32, depth: 36,
    selective_depth: 40, score_kind: 44, score: 48, bound: 52, wdl: 56, pv_length: 68,
    tablebase_hits: 72, from_book: 80, mate_outcome: 84, best_move: 88, ponder_move: 96,
    pv: 104);
growing!(InlayBench = 32, least 32; reserved: 4, nodes: 8, cutoffs: 16, first_move_cutoffs: 24);
growing!(InlayEvaluation = 20, least 20; centipawns: 4, wdl: 8);
growing!(InlayTerm = 64, least 64; white: 4, black: 8, name: 12);
growing!(InlayBatch = 8 + 4 * POINTER, least 8 + 3 * POINTER;
    count: 4, fens: 8, moves: 8 + POINTER, statuses: 8 + 2 * POINTER, sides: 8 + 3 * POINTER);
#[cfg(feature = "std")]
growing!(crate::InlayNotice = 1032, least 1032; kind: 4, message: 8);
#[cfg(feature = "book")]
growing!(crate::InlayBookMove = 32, least 32; weight: 4, games: 8, q: 20, uci: 24);
#[cfg(feature = "pgn")]
growing!(crate::InlayPgnEvent = 40 + 2 * POINTER, least 40 + 2 * POINTER;
    kind: 4, line: 8, depth: 16, value: 20, uci: 24, san: 32, name: 40, text: 40 + POINTER);
#[cfg(feature = "mcts")]
growing!(crate::InlayTreeNode = 168, least 168;
    depth: 4, visits: 8, total_permille: 16, mate: 24, reserved: 28, uci: 32, fen: 40);
#[cfg(feature = "review")]
static_assertions::assert_eq_size!(crate::InlayReviewEntry, [u64; 256]);
#[cfg(feature = "review")]
growing!(crate::InlayMoveReview = 1216, least 1216;
    side: 4, phase: 8, judgement: 12, score_kind: 16, score: 20, best_score_kind: 24,
    best_score: 28, centipawn_loss: 32, chance_loss: 36, penalty: 40, reason_ply: 44,
    reason_mate: 48, reason_material: 52, reason_kind: 56, reason_theme: 80, reason_piece: 104,
    reason_term: 108, reason: 160, merit: 288, praise: 312, played: 440, best_line: 448,
    refutation: 640, missed_themes: 832, allowed_themes: 1024);
#[cfg(feature = "review")]
growing!(crate::InlayPlayerReview = 32, least 32;
    moves: 4, accuracy: 8, inaccuracies: 12, mistakes: 16, blunders: 20, centipawn_loss: 24);
#[cfg(feature = "review")]
growing!(crate::InlayPuzzle = 496, least 496;
    is_punishment: 4, phase: 8, fen: 12, solution: 112, themes: 304);
#[cfg(feature = "review")]
growing!(crate::InlayDifficulty = 140, least 140; rating: 4, found_by_permille: 8, sentence: 12);
