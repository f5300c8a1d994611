//! Reading games from chunks of a file.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use bytemuck::Zeroable;
use inlay_core::pgn::{Event, MAX_TEXT, Notice, Reader};

use super::{INLAY_PGN_COMMENT, INLAY_PGN_ERROR, INLAY_PGN_GAME_END, INLAY_PGN_GAME_START};
use super::{INLAY_PGN_MOVE, INLAY_PGN_NAG, INLAY_PGN_SETUP, INLAY_PGN_TAG, InlayPgnEvent};
use super::{INLAY_PGN_NOTICE, INLAY_PGN_VARIATION_END, INLAY_PGN_VARIATION_START, utf8};
use crate::board::{INLAY_VARIANT_UNSTATED, variant_code, variant_of};
use crate::engine::place;
use crate::pointers::{self, Answer, Sealed};
use crate::status::{Failure, Fallible, call, refuse};
use crate::text::{Buffer, fill};
use crate::{INLAY_ALIGNMENT, INLAY_END, InlayBoard, InlayError, InlayStatus};

/// A reader of PGN in UTF-8, Latin-1 or UTF-16, for one thread at a time. It needs no freeing.
pub struct InlayPgnReader(MaybeUninit<Sealed<State>>);

pub(super) struct State {
    pub reader: Reader,
    pub texts: Texts,
}

/// The last event's texts, with the NULs that the core's lack.
pub(super) struct Texts {
    name: [c_char; MAX_TEXT + 1],
    text: [c_char; MAX_TEXT + 1],
}

impl State {
    pub unsafe fn find<'a>(reader: *mut InlayPgnReader) -> Fallible<&'a mut Self> {
        // SAFETY: a reader whose seals are whole holds a state, which one call uses at a time.
        unsafe { Ok(&mut *Sealed::find(reader, "that is no PGN reader")?) }
    }

    /// Gives the next event of `input`, or with none of the end of the file.
    fn next(&mut self, mut input: Option<&mut &[u8]>, answer: Answer<InlayPgnEvent>) -> Fallible {
        loop {
            let found = match &mut input {
                Some(input) => self.reader.read(input),
                None => self.reader.finish(),
            };
            let Some(found) = found else {
                return refuse(INLAY_END, "the input is used up");
            };
            if let Some(mut event) = self.texts.translate(found) {
                event.depth = self.reader.depth() as u32;
                if event.line == 0 {
                    event.line = self.reader.line();
                }
                answer.give(&event);
                return Ok(());
            }
        }
    }
}

impl Texts {
    pub fn translate(&mut self, found: Event) -> Option<InlayPgnEvent> {
        let (mut event, fen) = (InlayPgnEvent::zeroed(), &mut inlay_core::Fen::default());
        let mut cause = None;
        let (kind, value, name, text) = match found {
            Event::GameStart => (INLAY_PGN_GAME_START, 0, "", ""),
            Event::Tag { name, value } => (INLAY_PGN_TAG, 0, name, value),
            Event::Setup(start) => {
                *fen = start.fen();
                (INLAY_PGN_SETUP, variant_code(start.variant()) as i32, "", fen.as_str())
            }
            Event::Move { mv, before } => {
                fill(&mut event.uci, &mv.uci(before.variant()));
                fill(&mut event.san, &before.san(mv).unwrap_or_default());
                (INLAY_PGN_MOVE, 0, "", "")
            }
            Event::NullMove => {
                fill(&mut event.uci, "0000");
                fill(&mut event.san, "--");
                (INLAY_PGN_MOVE, 0, "", "")
            }
            Event::Comment { text, last } => (INLAY_PGN_COMMENT, (!last).into(), "", text),
            Event::Nag(nag) => (INLAY_PGN_NAG, nag.into(), "", ""),
            Event::VariationStart => (INLAY_PGN_VARIATION_START, 0, "", ""),
            Event::VariationEnd => (INLAY_PGN_VARIATION_END, 0, "", ""),
            Event::GameEnd(result) => (INLAY_PGN_GAME_END, 0, "", result.as_str()),
            Event::Error { line, error, text } => {
                event.line = line;
                (INLAY_PGN_ERROR, Failure::from(error).status, text, error.message())
            }
            Event::Notice { line, notice, text } => {
                (event.line, cause) = (line, notice.cause());
                (INLAY_PGN_NOTICE, notice_code(notice), text, notice.message())
            }
            _ => return None,
        };
        fill(&mut self.name, name);
        let mut words = Buffer::field(&mut self.text);
        words.push(text);
        if let Some(cause) = cause {
            words.push_item(": ", cause);
        }
        let (name, text) = (self.name.as_ptr(), self.text.as_ptr());
        Some(InlayPgnEvent { kind, value, name, text, ..event })
    }
}

fn notice_code(notice: Notice) -> i32 {
    match notice {
        Notice::FaultyVariation(_) => super::INLAY_PGN_NOTICE_FAULTY_VARIATION,
        Notice::KingsToCentre => super::INLAY_PGN_NOTICE_KINGS_TO_CENTRE,
        Notice::NoResult => super::INLAY_PGN_NOTICE_NO_RESULT,
        Notice::ResultAgainstTag => super::INLAY_PGN_NOTICE_RESULT_AGAINST_TAG,
        Notice::ResultAgainstBoard => super::INLAY_PGN_NOTICE_RESULT_AGAINST_BOARD,
        Notice::UnusualResult => super::INLAY_PGN_NOTICE_UNUSUAL_RESULT,
        Notice::Fen(_) => super::INLAY_PGN_NOTICE_FEN,
        Notice::Encoding => super::INLAY_PGN_NOTICE_ENCODING,
        _ => 0,
    }
}

/// The bytes that a reader needs.
#[unsafe(no_mangle)]
pub extern "C" fn inlay_pgn_reader_size() -> usize {
    size_of::<InlayPgnReader>().next_multiple_of(INLAY_ALIGNMENT)
}

/// Builds a reader, at the start of a file, in the caller's `memory` of `bytes`, which is aligned
/// to `INLAY_ALIGNMENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_reader_init(
    memory: *mut c_void,
    bytes: usize,
    reader: *mut *mut InlayPgnReader,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (handle, reader) =
                (place::<InlayPgnReader>(memory, bytes)?, pointers::output(reader)?);
            let texts = Texts { name: [0; MAX_TEXT + 1], text: [0; MAX_TEXT + 1] };
            Sealed::store(&mut (*handle).0, State { reader: Reader::new(), texts });
            reader.write(handle);
            Ok(())
        })
    }
}

/// Chooses the variant of games that have no Variant tag: `INLAY_STANDARD`, `INLAY_CHESS960` or, as
/// at first, `INLAY_VARIANT_UNSTATED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_reader_set_variant(
    reader: *mut InlayPgnReader,
    variant: u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let stated = (variant != INLAY_VARIANT_UNSTATED).then(|| variant_of(variant));
            State::find(reader)?.reader.set_variant(stated.transpose()?);
            Ok(())
        })
    }
}

/// Names the letters of king, queen, rook, bishop and knight in UTF-8, such as "KDTLS", with spaces
/// between if one is longer than a character. NULL or "" is English.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_reader_set_letters(
    reader: *mut InlayPgnReader,
    letters: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let letters = utf8(pointers::optional_text(letters))?;
            Ok(State::find(reader)?.reader.set_letters(letters)?)
        })
    }
}

/// Gives the next event of a chunk of the file, which may be cut anywhere. It reads from `*offset`
/// and moves that on. `INLAY_END` means that the chunk is used up: go on with the next, from 0, or
/// with `inlay_pgn_finish`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_read(
    reader: *mut InlayPgnReader,
    chunk: *const c_void,
    length: usize,
    offset: *mut usize,
    event: *mut InlayPgnEvent,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (state, answer) = (State::find(reader)?, Answer::new(event)?);
            let offset = pointers::output(offset)?.assume_init_mut();
            let Some(mut rest) = pointers::array(chunk.cast::<u8>(), length)?.get(*offset..) else {
                return refuse(crate::INLAY_ERROR_ARGUMENT, "the offset is past the chunk's end");
            };
            let ending = state.next(Some(&mut rest), answer);
            *offset = length - rest.len();
            ending
        })
    }
}

/// Gives the next of the events that had to wait for the end of the file; call it until
/// `INLAY_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_finish(
    reader: *mut InlayPgnReader,
    event: *mut InlayPgnEvent,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe { call(error, || State::find(reader)?.next(None, Answer::new(event)?)) }
}

/// Copies the position that the last event left to a board: at a game's end, that after its main
/// line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_reader_board(
    reader: *mut InlayPgnReader,
    board: *mut InlayBoard,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let position = State::find(reader)?.reader.position().clone();
            InlayBoard::store(pointers::output(board)?, position);
            Ok(())
        })
    }
}
