//! Opening books, and learning which of their moves pay.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use bytemuck::Zeroable;
use inlay_core::{Book, Color, Learning, Move, Position};

use crate::handle::call_engine;
use crate::moves::play_line;
use crate::pointers::{self, Answer};
use crate::status::{Failure, Fallible, refuse};
use crate::{INLAY_BLACK, INLAY_END, INLAY_ERROR_INVALID_VALUE, INLAY_WHITE};
use crate::{InlayEngine, InlayError, InlayStatus, text};

/// A move that the engine's book offers, and what has been learned about it.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayBookMove {
    /// `sizeof(InlayBookMove)`.
    pub size: u32,
    /// Its share of the games, beside the position's other moves.
    pub weight: u32,
    /// The games with it that the engine won, drew and lost.
    pub games: [u32; 3],
    /// Its Q-value in millionths, from a sure loss at -1,000,000 to a sure win at 1,000,000.
    pub q: i32,
    /// The move.
    pub uci: [c_char; 8],
}

/// Gives the engine the Polyglot or EPD book in `bytes`, or with NULL the built-in one, to play
/// from while the option `OwnBook` is on. The bytes have any alignment, and are borrowed: they stay
/// unchanged until the engine has another book or is done with. Engines may share them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_book(
    engine: *mut InlayEngine,
    bytes: *const c_void,
    length: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and the bytes outlive their use.
    unsafe {
        call_engine(engine, error, |inner| {
            let file = (!bytes.is_null()).then(|| pointers::array(bytes.cast(), length));
            let book = file.transpose()?.map(Book::new).transpose()?;
            inner.engine.set_book(book);
            Ok(())
        })
    }
}

#[inline(always)]
unsafe fn use_book(
    engine: *mut InlayEngine,
    error: *mut InlayError,
    read: impl FnOnce() -> Fallible<Option<Book<'static>>>,
) -> InlayStatus {
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        call_engine(engine, error, |inner| {
            inner.engine.use_book(read()?);
            Ok(())
        })
    }
}

/// Plays from the small book, of the built-in one's likeliest lines, and turns `OwnBook` on. With
/// this and the next calls, firmware links only the book or the reader that it uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_use_small_book(
    engine: *mut InlayEngine,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe { use_book(engine, error, || Ok(Some(Book::SMALL))) }
}

/// Plays from a Polyglot book, borrowed as by `inlay_engine_set_book`, and turns `OwnBook` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_use_polyglot_book(
    engine: *mut InlayEngine,
    bytes: *const c_void,
    length: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and the bytes outlive their use.
    unsafe {
        use_book(engine, error, || {
            Ok(Some(Book::polyglot(pointers::array(bytes.cast(), length)?)?))
        })
    }
}

/// Plays from an EPD book, borrowed as by `inlay_engine_set_book`, and turns `OwnBook` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_use_epd_book(
    engine: *mut InlayEngine,
    bytes: *const c_void,
    length: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and the bytes outlive their use.
    unsafe {
        use_book(engine, error, || Ok(Some(Book::epd(pointers::array(bytes.cast(), length)?)?)))
    }
}

/// Gives back the engine's book, and turns `OwnBook` off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_use_no_book(
    engine: *mut InlayEngine,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe { use_book(engine, error, || Ok(None)) }
}

/// Gives the book's move at `index`, counted from 0, for the engine's position; past the last it
/// returns `INLAY_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_book_move(
    engine: *mut InlayEngine,
    index: u32,
    book_move: *mut InlayBookMove,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let (answer, position) = (Answer::new(book_move)?, inner.engine.position());
            let book = inner.engine.book();
            let Some(choice) = book.moves(position).nth(index as usize) else {
                return refuse(INLAY_END, "the book has no more moves");
            };
            let mut described = InlayBookMove { weight: choice.weight, ..Zeroable::zeroed() };
            if let Some(learning) = inner.engine.learning() {
                let lesson = learning.lesson(position, choice.mv);
                (described.games, described.q) =
                    ([lesson.wins, lesson.draws, lesson.losses], lesson.q);
            }
            text::fill(&mut described.uci, &choice.mv.uci(inner.notation()));
            answer.give(&described);
            Ok(())
        })
    }
}

/// Has the engine learn in the caller's `memory` of `bytes`, or with NULL not at all. It takes 20
/// bytes and 28 for each move, at any alignment, and is the engine's until it has other memory or
/// is done with. Its first `saved` bytes are what was learned before, or none. A hosted program can
/// set the option `BookLearningFile` instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_learning(
    engine: *mut InlayEngine,
    memory: *mut c_void,
    bytes: usize,
    saved: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and the memory outlives its use. The caller
    // has filled the saved bytes, and the others are filled here.
    unsafe {
        call_engine(engine, error, |inner| {
            let mut learning = None;
            if !memory.is_null() {
                let memory = pointers::output_array(memory.cast::<u8>(), bytes)?;
                let Some((old, room)) = memory.split_at_mut_checked(saved) else {
                    return refuse(
                        INLAY_ERROR_INVALID_VALUE,
                        "more is saved than the memory holds",
                    );
                };
                if saved > 0 {
                    Learning::restore(old.assume_init_mut())?;
                }
                room.fill(MaybeUninit::new(0));
                let begin = if saved > 0 { Learning::restore } else { Learning::new };
                learning = Some(begin(memory.assume_init_mut())?);
            }
            inner.engine.set_learning(learning);
            Ok(())
        })
    }
}

/// Says how many bytes at the start of the memory for learning are to be saved; 0 if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_learned_bytes(
    engine: *mut InlayEngine,
    bytes: *mut usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let used = inner.engine.learning().map_or(0, |learning| learning.as_bytes().len());
            pointers::output(bytes)?.write(used);
            Ok(())
        })
    }
}

/// Learns from a game, given as to `inlay_engine_set_position`, in which the engine played `side`
/// (`INLAY_WHITE` or `INLAY_BLACK`). `result` is 1-0, 0-1 or 1/2-1/2. With the option
/// `BookLearningFile`, that file has it when the call returns. The engine's own game stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_learn(
    engine: *mut InlayEngine,
    fen: *const c_char,
    moves: *const c_char,
    result: *const c_char,
    side: u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            inner.take_repairs();
            let start = inner.read_fen(pointers::optional_text(fen))?;
            let moves = pointers::optional_text(moves).unwrap_or_default();
            let moves = opening(&start, moves).map_err(Failure::in_second_input)?;
            let winner = read_winner(pointers::text(result)?).map_err(Failure::in_third_input)?;
            let side = match side {
                INLAY_WHITE => Color::White,
                INLAY_BLACK => Color::Black,
                _ => {
                    return refuse(
                        INLAY_ERROR_INVALID_VALUE,
                        "the side is neither White nor Black",
                    );
                }
            };
            inner.engine.learn(&start, &moves, side, winner)?;
            Ok(())
        })
    }
}

fn read_winner(result: &[u8]) -> Fallible<Option<Color>> {
    match result.trim_ascii() {
        b"1-0" => Ok(Some(Color::White)),
        b"0-1" => Ok(Some(Color::Black)),
        b"1/2-1/2" => Ok(None),
        _ => refuse(INLAY_ERROR_INVALID_VALUE, "the result must be 1-0, 0-1 or 1/2-1/2"),
    }
}

/// As many of a game's moves as learning looks at, up to any null move.
fn opening(
    start: &Position,
    moves: &[u8],
) -> Fallible<heapless::Vec<Move, { 2 * Learning::MOVES_PER_GAME }>> {
    let (mut opening, mut goes_on) = (heapless::Vec::new(), true);
    play_line(&mut start.clone(), moves, &mut |_, mv| {
        goes_on = goes_on && mv.is_some_and(|mv| opening.push(mv).is_ok());
        Ok(())
    })?;
    Ok(opening)
}
