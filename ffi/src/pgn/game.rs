//! A whole game at once.

use core::ffi::{c_char, c_void};

use inlay_core::pgn::{Event, Writer};

use super::reader::State;
use super::{InlayPgnEvent, InlayPgnReader, InlayPgnWriter, utf8};
use crate::pointers::{self, Sealed};
use crate::status::{call, refuse};
use crate::{INLAY_END, InlayError, InlayGame, InlayStatus};

/// Makes `game` the main line and the result of the game at `index`, counted from 0, in the whole
/// text `pgn` of `length` bytes; past the last it returns `INLAY_END`. `reader` lends its memory,
/// variant and letters, and loses its place in any file. `listen`, unless it is NULL, hears each
/// event of that game, and so its tags, comments and notices; their `line` is set only in a notice
/// or an error. It must not use the game or the reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_read_pgn(
    game: *mut InlayGame,
    reader: *mut InlayPgnReader,
    pgn: *const c_void,
    length: usize,
    index: u32,
    listen: Option<unsafe extern "C" fn(context: *mut c_void, event: *const InlayPgnEvent)>,
    context: *mut c_void,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (game, State { reader, texts }) =
                (InlayGame::find_mut(game)?, State::find(reader)?);
            let mut depth = 0_u32;
            let mut tell = |found: Event| {
                depth += u32::from(found == Event::VariationStart);
                depth = depth.saturating_sub((found == Event::VariationEnd).into());
                if let Some(listen) = listen
                    && let Some(mut event) = texts.translate(found)
                {
                    (event.size, event.depth) = (size_of::<InlayPgnEvent>() as u32, depth);
                    listen(context, &raw const event);
                }
            };
            let pgn = pointers::array(pgn.cast(), length)?;
            if !game.read_pgn(reader, pgn, index as usize, &mut tell)? {
                return refuse(INLAY_END, "the text has no more games");
            }
            Ok(())
        })
    }
}

/// Writes a game in PGN's export format. `tags` is `count` pairs of a name and a value, so twice as
/// many texts. Result, Variant, `SetUp` and FEN are always the game's own, and Termination unless it
/// is given. `writer` lends its memory, and drops an unfinished game. The text fits 512 bytes, 24
/// for each ply, and for each tag 8 and twice its texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_write_pgn(
    game: *const InlayGame,
    writer: *mut InlayPgnWriter,
    tags: *const *const c_char,
    count: usize,
    pgn: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and a writer whose seals are whole holds one.
    unsafe {
        call(error, || {
            pointers::answer_text(pgn, capacity, |out| {
                let writer = &mut *Sealed::<Writer>::find(writer, "that is no PGN writer")?;
                let pairs = pointers::array(tags.cast::<[*const c_char; 2]>(), count)?;
                let read = |text| utf8(Some(pointers::text(text)?));
                pairs.as_flattened().iter().try_for_each(|&text| read(text).map(drop))?;
                let tags =
                    pairs.iter().map(|pair| pair.map(|text| read(text).unwrap_or_default()).into());
                Ok(InlayGame::find(game)?.write_pgn(writer, out, tags)?)
            })
        })
    }
}
