//! Writing games, event by event.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use inlay_core::pgn::{GameResult, Writer};

use super::{INLAY_PGN_COMMENT, INLAY_PGN_GAME_END, INLAY_PGN_GAME_START, INLAY_PGN_MOVE};
use super::{INLAY_PGN_NAG, INLAY_PGN_SETUP, INLAY_PGN_TAG, InlayPgnEvent};
use super::{INLAY_PGN_NOTICE, INLAY_PGN_VARIATION_END, INLAY_PGN_VARIATION_START, utf8};
use crate::board::{read_fen, variant_of};
use crate::engine::place;
use crate::moves::read_move;
use crate::pointers::{self, Sealed};
use crate::status::{Failure, Fallible, call, refuse};
use crate::text::Buffer;
use crate::{INLAY_ALIGNMENT, INLAY_ERROR_INVALID_VALUE, InlayError, InlayStatus};

/// A writer of PGN, for one thread at a time. It needs no freeing.
pub struct InlayPgnWriter(MaybeUninit<Sealed<Writer>>);

/// The bytes that a writer needs.
#[unsafe(no_mangle)]
pub extern "C" fn inlay_pgn_writer_size() -> usize {
    size_of::<InlayPgnWriter>().next_multiple_of(INLAY_ALIGNMENT)
}

/// Builds a writer, at the start of a game, in the caller's `memory` of `bytes`, which is aligned
/// to `INLAY_ALIGNMENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_writer_init(
    memory: *mut c_void,
    bytes: usize,
    writer: *mut *mut InlayPgnWriter,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (handle, writer) =
                (place::<InlayPgnWriter>(memory, bytes)?, pointers::output(writer)?);
            Sealed::store(&mut (*handle).0, Writer::new());
            writer.write(handle);
            Ok(())
        })
    }
}

/// Writes the text that an event adds to the file, which may be none. It fits 256 bytes and twice
/// the event's own texts. `GAME_START` drops an unfinished game, and `SETUP` writes the tags that
/// its position still needs; a game needs neither.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_pgn_write(
    writer: *mut InlayPgnWriter,
    event: *const InlayPgnEvent,
    pgn: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and a writer whose seals are whole holds one.
    unsafe {
        call(error, || {
            pointers::answer_text(pgn, capacity, |out| {
                let writer = &mut *Sealed::find(writer, "that is no PGN writer")?;
                let event = pointers::read(event)?;
                let [name, text] =
                    [event.name, event.text].map(|text| pointers::optional_text(text));
                write(writer, &event, utf8(name)?, utf8(text)?, out)
            })
        })
    }
}

fn write(
    writer: &mut Writer,
    event: &InlayPgnEvent,
    name: &str,
    text: &str,
    out: &mut Buffer,
) -> Fallible {
    let invalid = |message| Failure::new(INLAY_ERROR_INVALID_VALUE, message);
    match event.kind {
        INLAY_PGN_GAME_START => *writer = Writer::new(),
        INLAY_PGN_TAG => writer.tag(out, name, text)?,
        INLAY_PGN_SETUP => {
            let fen = Some(text.as_bytes()).filter(|fen| !fen.is_empty());
            let (start, _) = read_fen(fen, variant_of(event.value as u32)?)?;
            writer.setup(out, &start)?;
        }
        INLAY_PGN_MOVE => {
            let mv = match (field(&event.uci), field(&event.san)) {
                (b"", b"--") => None,
                (b"", san) => Some(writer.position().parse_san(san)?),
                (uci, _) => read_move(writer.position(), uci)?,
            };
            match mv {
                Some(mv) => writer.play(out, mv)?,
                None => writer.pass(out)?,
            }
        }
        INLAY_PGN_COMMENT => writer.comment(out, text)?,
        INLAY_PGN_NAG => {
            let nag = u8::try_from(event.value).map_err(|_| invalid("glyphs go from 0 to 255"))?;
            writer.nag(out, nag)?;
        }
        INLAY_PGN_VARIATION_START => writer.start_variation()?,
        INLAY_PGN_VARIATION_END => writer.end_variation(out)?,
        INLAY_PGN_GAME_END => {
            let result = GameResult::parse(if text.is_empty() { "*" } else { text });
            writer.end_game(out, result.ok_or_else(|| invalid("that is no game's result"))?)?;
        }
        INLAY_PGN_NOTICE => {}
        _ => return refuse(INLAY_ERROR_INVALID_VALUE, "that kind of event can't be written"),
    }
    Ok(())
}

/// A text field's bytes, up to its NUL or its end.
fn field(text: &[c_char]) -> &[u8] {
    bytemuck::cast_slice(text).split(|&byte: &u8| byte == 0).next().unwrap_or_default()
}
