//! Reading PGN.

use std::ffi::CStr;
use std::io::BufRead;
use std::ptr::null_mut;

use anyhow::Result;
use inlay::{INLAY_ALIGNMENT, INLAY_END, InlayPgnEvent, InlayPgnReader};

use super::{Board, attempt, c_text, check, explain, sized, text};

/// An `InlayPgnEvent` that owns its texts.
pub struct PgnEvent {
    pub kind: u32,
    pub line: u64,
    pub depth: u32,
    pub value: i32,
    pub uci: String,
    pub name: String,
    pub text: String,
}

pub struct PgnReader<R> {
    input: R,
    has_ended: bool,
    handle: *mut InlayPgnReader,
    _memory: Vec<u8>,
}

// SAFETY: any thread may call a reader, one at a time.
unsafe impl<R: Send> Send for PgnReader<R> {}

impl<R: BufRead> PgnReader<R> {
    /// `chess960` chooses for games without a Variant tag.
    pub fn new(input: R, chess960: Option<bool>) -> Result<Self> {
        let (size, mut handle) = (inlay::inlay_pgn_reader_size(), null_mut());
        let mut memory = vec![0; size + INLAY_ALIGNMENT];
        let padding = memory.as_ptr().align_offset(INLAY_ALIGNMENT);
        let start = memory[padding..].as_mut_ptr().cast();
        // SAFETY: the memory has that size, and the reader keeps it.
        check(|error| unsafe {
            inlay::inlay_pgn_reader_init(start, size, &raw mut handle, error)
        })?;
        if let Some(chess960) = chess960 {
            let variant = if chess960 { inlay::INLAY_CHESS960 } else { inlay::INLAY_STANDARD };
            // SAFETY: every pointer is to a live value.
            check(|error| unsafe { inlay::inlay_pgn_reader_set_variant(handle, variant, error) })?;
        }
        Ok(Self { input, has_ended: false, handle, _memory: memory })
    }

    /// Another language's for king, queen, rook, bishop and knight.
    pub fn set_letters(&mut self, letters: &str) -> Result<()> {
        let letters = c_text(letters)?;
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_pgn_reader_set_letters(self.handle, letters.as_ptr(), error)
        })
    }

    pub fn next(&mut self) -> Result<Option<PgnEvent>> {
        let mut event = sized::<InlayPgnEvent>(|event| &mut event.size);
        loop {
            let chunk = if self.has_ended { &[] } else { self.input.fill_buf()? };
            let (handle, event_at, mut used) = (self.handle, &raw mut event, 0);
            self.has_ended = chunk.is_empty();
            // SAFETY: every pointer is to a live value.
            let ending = attempt(|error| unsafe {
                let (start, used) = (chunk.as_ptr().cast(), &raw mut used);
                match chunk.len() {
                    0 => inlay::inlay_pgn_finish(handle, event_at, error),
                    length => inlay::inlay_pgn_read(handle, start, length, used, event_at, error),
                }
            });
            self.input.consume(used);
            match ending {
                Ok(()) => break,
                Err(error) if error.status != INLAY_END => return Err(explain(&error)),
                Err(_) if self.has_ended => return Ok(None),
                Err(_) => {}
            }
        }
        // SAFETY: a reader's texts end with a NUL, and last until the next call to it.
        let own = |text| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned();
        let InlayPgnEvent { kind, line, depth, value, .. } = event;
        let (uci, name, text) = (text(&event.uci).to_owned(), own(event.name), own(event.text));
        Ok(Some(PgnEvent { kind, line, depth, value, uci, name, text }))
    }

    /// The position that the last event left.
    pub fn board(&self) -> Result<Board> {
        // SAFETY: every pointer is to a live value.
        Board::set_by(|board, error| unsafe {
            inlay::inlay_pgn_reader_board(self.handle, board, error)
        })
    }
}
