//! Learning from a file of games.

use std::ffi::c_char;

use bstr::ByteSlice;

use crate::handle::call_engine;
use crate::status::refuse;
use crate::{INLAY_ERROR_FILE, INLAY_ERROR_INVALID_VALUE};
use crate::{InlayEngine, InlayError, InlayStatus, pointers};

/// Hosted. Learns from the finished games of the PGN file at `path`, into the file of the option
/// `BookLearningFile`: for each side whose name holds `player`, in either letter case, or with
/// NULL for both. It counts the games in `games`, which may be NULL. A game that can't be read is
/// left out, with a notice, and a repair gets one too. `UCI_Chess960` gives the variant of games
/// that name none.
/// A game that is cut off before its result is left out too. A file that is packed with gzip,
/// bzip2 or Zstandard is unpacked as it is read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_learn_pgn(
    engine: *mut InlayEngine,
    path: *const c_char,
    player: *const c_char,
    games: *mut u64,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let count = pointers::optional_output(games)?;
            let Ok(path) = pointers::text(path)?.to_path() else {
                return refuse(INLAY_ERROR_FILE, "the path isn't UTF-8");
            };
            let Ok(player) = str::from_utf8(pointers::optional_text(player).unwrap_or_default())
            else {
                return refuse(INLAY_ERROR_INVALID_VALUE, "the player's name isn't UTF-8");
            };
            let games = inner.engine.learn_pgn(path, Some(player))?;
            if let Some(count) = count {
                count.write(games);
            }
            Ok(())
        })
    }
}
