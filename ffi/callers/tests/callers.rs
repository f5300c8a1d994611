//! Runs the tests in `c/`, and those that need threads.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::thread;

use inlay_callers::inlay::{self, INLAY_OK, InlayLimits, InlayResult};

macro_rules! written_in_c {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            unsafe extern "C" {
                safe fn $name() -> i32;
            }
            assert_eq!($name(), 0);
        }
    )*};
}

written_in_c! {
    the_header_and_the_library_are_one_release
    fens_are_repaired_or_refused
    misuse_of_a_board_is_an_error
    moves_are_played_and_taken_back
    perft_divides_and_stops
    the_terms_show_who_is_ahead

    a_game_fills_its_block_and_moves_to_another
    a_game_ends_by_claim_word_or_flag
    a_game_is_read_from_pgn_and_written
    a_bot_resigns_at_its_second_lost_turn

    an_engine_needs_the_block_that_it_asks_for
    structs_may_be_of_another_release
    a_refused_game_changes_nothing
    every_option_has_and_takes_its_default
    a_new_block_keeps_the_game_and_the_options
    every_back_end_gives_the_same_bench
    an_engine_asks_for_the_variant_and_tells_its_repairs
    a_level_follows_its_entropy_and_spares_a_batch

    lines_are_ranked_and_restricted
    the_host_is_heard_and_told
    slices_go_on_where_they_paused
    a_batch_evaluates_like_single_calls
    a_batch_searches_each_position_afresh
    levels_and_books_are_set_without_options
    people_recapture_and_their_moves_add_up
    games_pass_from_a_reader_to_a_writer

    a_review_names_the_fault_and_makes_a_puzzle
    a_stopped_review_goes_on_to_the_same_end
    misuse_of_a_review_is_an_error
    themes_are_named

    the_cpp_board_keeps_its_game
    the_cpp_engine_passes_exceptions_on
    the_cpp_engine_takes_what_the_board_takes
    the_cpp_game_grows_ends_and_is_read_back
    the_cpp_review_stops_and_goes_on
    without_exceptions_a_refusal_waits_to_be_taken
    designated_fields_need_no_size
}

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: it is the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the contracts are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the contracts are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_search_with_one_thread_allocates_nothing() {
    unsafe extern "C" {
        safe fn a_search_in_static_memory() -> i32;
    }
    let before = ALLOCATIONS.get();
    assert_eq!(a_search_in_static_memory(), 0);
    assert_eq!(ALLOCATIONS.get(), before);
    analyse(c"");
    assert!(ALLOCATIONS.get() > before, "an engine of the library's own is counted");
}

/// The nodes, score and line of a fresh engine's search.
fn analyse(moves: &CStr) -> (u64, i32, Vec<u8>) {
    // SAFETY: zeros are valid structs, and every pointer is null or to a live value.
    unsafe {
        let (mut limits, mut best): (InlayLimits, InlayResult) = std::mem::zeroed();
        (limits.size, best.size) = (size_of_val(&limits) as u32, size_of_val(&best) as u32);
        limits.nodes = 20_000;
        let mut engine = null_mut();
        let statuses = [
            inlay::inlay_engine_new(null(), &raw mut engine, null_mut()),
            inlay::inlay_engine_set_position(engine, null(), moves.as_ptr(), null_mut()),
            inlay::inlay_search(engine, &raw const limits, null(), &raw mut best, null_mut()),
            inlay::inlay_engine_free(engine, null_mut()),
        ];
        assert_eq!(statuses, [INLAY_OK; 4]);
        (best.nodes, best.score, CStr::from_ptr(best.pv.as_ptr()).to_bytes().to_vec())
    }
}

#[test]
fn eight_engines_at_once_give_what_each_gives_alone() {
    let games = [c"e2e4", c"d2d4", c"c2c4", c"g1f3", c"e2e4 c7c5", c"d2d4 f7f5", c"b2b3", c"e2e4"];
    let together = games.map(|moves| thread::spawn(|| analyse(moves)));
    assert_eq!(together.map(|thread| thread.join().unwrap()), games.map(analyse));
}
