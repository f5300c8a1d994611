//! A game in a block of the C interface, against a plain list of positions and undo records.

#![allow(clippy::wildcard_imports, reason = "it calls much of the interface")]

use std::ptr::{null, null_mut};

use arbitrary::{Result, Unstructured};
use bytemuck::Zeroable;
use inlay::*;
use inlay_core::{Outcome, Position, Undo, Variant};

use crate::abi::{Block, c_text, checked, read_text};
use crate::inputs;

/// Plays, takes back, ends, moves and rereads a game. A refused call may change nothing.
pub fn check(bytes: &[u8]) {
    // SAFETY: each pointer is null or as long as it claims.
    let _ = unsafe { run(&mut Unstructured::new(bytes)) };
}

struct Table {
    block: Block,
    position: Position,
    history: Vec<Undo>,
    is_declared: bool,
}

#[allow(unsafe_op_in_unsafe_fn, reason = "the one contract in `check` covers every call")]
unsafe fn run(input: &mut Unstructured) -> Result<()> {
    let (position, board) = (inputs::position(input)?, Block::filled(size_of::<InlayBoard>(), 0));
    let variant = u32::from(position.variant() == Variant::Chess960);
    inlay_board_set(
        board.pointer(),
        c_text(position.fen()).as_ptr(),
        variant,
        null_mut(),
        null_mut(),
    );
    let block = Block::filled(inlay_game_size(0) + input.int_in_range(0..=80)?, 0xa5);
    assert_eq!(
        inlay_game_init(block.pointer(), block.len(), board.pointer(), null_mut()),
        INLAY_OK
    );
    let mut table = Table { block, position, history: Vec::new(), is_declared: false };
    while !input.is_empty() {
        let before = table.pgn();
        let status = table.act(input)?;
        assert!(status == INLAY_OK || table.pgn() == before);
        table.compare();
    }
    Ok(())
}

#[allow(unsafe_op_in_unsafe_fn, reason = "the one contract in `check` covers every call")]
impl Table {
    unsafe fn act(&mut self, input: &mut Unstructured) -> Result<InlayStatus> {
        let game = self.block.pointer();
        // The move back is the likeliest, so that positions repeat.
        let earlier = self.history.iter().nth_back(1).and_then(Undo::played);
        let back = earlier
            .and_then(|mv| self.position.parse_uci(format!("{}{}", mv.to(), mv.from())).ok());
        let mv = if back.is_some() && input.ratio(3, 4)? {
            back
        } else {
            inputs::legal_move(input, &self.position)
        };
        let uci = c_text(mv.map(|mv| mv.uci(Variant::Chess960)).as_deref().unwrap_or("0000"));
        let (status, plies) = match (input.int_in_range(0..=24)?, self.history.len()) {
            (0 | 1, _) => {
                let plies = input.int_in_range(0..=3)?;
                let status = checked(|error| inlay_game_undo(game, plies, error));
                assert_eq!(status == INLAY_OK, plies as usize <= self.history.len());
                if status == INLAY_OK {
                    (0..plies)
                        .for_each(|_| self.position.undo(&self.history.pop().unwrap()).unwrap());
                    self.is_declared = false;
                }
                return Ok(status);
            }
            (2, plies) => {
                let (how, side) = (input.int_in_range(7..=12)?, input.int_in_range(0..=3)?);
                let status = checked(|error| inlay_game_end(game, how, side, error));
                self.is_declared |= status == INLAY_OK;
                (status, plies)
            }
            (3 | 4, plies) => {
                let mut draw = INLAY_OUTCOME_NONE;
                checked(|error| {
                    inlay_game_claimable_draw(game, uci.as_ptr(), &raw mut draw, error)
                });
                let status = checked(|error| inlay_game_claim_draw(game, uci.as_ptr(), error));
                let is_valid = [INLAY_OK, INLAY_ERROR_MEMORY].contains(&status);
                assert_eq!(is_valid, draw != INLAY_OUTCOME_NONE);
                self.is_declared |= status == INLAY_OK;
                (status, plies)
            }
            (5, _) => return Ok(self.move_to(inlay_game_size(0) + input.int_in_range(0..=200)?)),
            (6, _) => return Ok(self.reread()),
            (7, plies) => {
                let list = c_text([uci.as_bytes(), b" e2e2"].concat());
                (checked(|error| inlay_game_play(game, list.as_ptr(), error)), plies)
            }
            (8..16, plies) => {
                (checked(|error| inlay_game_play_san(game, uci.as_ptr(), error)), plies)
            }
            (_, plies) => (checked(|error| inlay_game_play(game, uci.as_ptr(), error)), plies),
        };
        if self.info().plies as usize > plies {
            self.history.push(self.position.play_or_pass(mv).unwrap());
        }
        Ok(status)
    }

    unsafe fn move_to(&mut self, bytes: usize) -> InlayStatus {
        let other = Block::filled(bytes, 0xa5);
        // SAFETY: both blocks are at least so long.
        other.pointer::<u8>().copy_from(self.block.pointer(), bytes.min(self.block.len()));
        let status = checked(|error| inlay_game_resize(other.pointer(), bytes, error));
        if status == INLAY_OK {
            self.block = other;
        }
        status
    }

    unsafe fn reread(&mut self) -> InlayStatus {
        let (pgn, memory, mut reader) =
            (self.pgn(), Block::filled(inlay_pgn_reader_size(), 0), null_mut());
        inlay_pgn_reader_init(memory.pointer(), memory.len(), &raw mut reader, null_mut());
        let (game, text) = (self.block.pointer(), pgn.as_ptr().cast());
        let status = checked(|error| {
            inlay_game_read_pgn(game, reader, text, pgn.len(), 0, None, null_mut(), error)
        });
        assert_eq!((status, self.pgn()), (INLAY_OK, pgn));
        status
    }

    unsafe fn info(&self) -> InlayGameInfo {
        let mut info =
            InlayGameInfo { size: size_of::<InlayGameInfo>() as u32, ..Zeroable::zeroed() };
        assert_eq!(inlay_game_info(self.block.pointer(), &raw mut info, null_mut()), INLAY_OK);
        info
    }

    unsafe fn pgn(&self) -> String {
        let (memory, mut writer) = (Block::filled(inlay_pgn_writer_size(), 0), null_mut());
        inlay_pgn_writer_init(memory.pointer(), memory.len(), &raw mut writer, null_mut());
        let mut pgn = vec![0; 512 + 24 * self.history.len()];
        let (game, out) = (self.block.pointer(), pgn.as_mut_ptr());
        assert_eq!(
            inlay_game_write_pgn(game, writer, null(), 0, out, pgn.len(), null_mut()),
            INLAY_OK
        );
        read_text(&pgn).to_owned()
    }

    unsafe fn compare(&self) {
        let (game, info, board) =
            (self.block.pointer(), self.info(), Block::filled(size_of::<InlayBoard>(), 0));
        let mut fen = [0; INLAY_FEN_CAPACITY];
        inlay_game_board(game, INLAY_GAME_NOW, board.pointer(), null_mut());
        inlay_board_fen(board.pointer(), 0, fen.as_mut_ptr(), fen.len(), null_mut());
        assert_eq!(
            (read_text(&fen), info.plies as usize),
            (&*self.position.fen(), self.history.len())
        );

        let mut last =
            InlayGameMove { size: size_of::<InlayGameMove>() as u32, ..Zeroable::zeroed() };
        let mut line = vec![0; 1 + INLAY_MOVE_CAPACITY * self.history.len()];
        inlay_game_move(game, info.plies.wrapping_sub(1), &raw mut last, null_mut());
        inlay_game_moves(game, INLAY_MOVES_SAN, line.as_mut_ptr(), line.len(), null_mut());
        assert_eq!(read_text(&line).rsplit(' ').next(), Some(read_text(&last.san)));

        let needs_claim = self.position.outcome(&self.history).map(Outcome::needs_claim);
        assert_eq!(
            info.outcome != INLAY_OUTCOME_NONE,
            self.is_declared || needs_claim == Some(false)
        );
        assert_eq!(
            info.claimable != INLAY_OUTCOME_NONE,
            !self.is_declared && needs_claim == Some(true)
        );
    }
}
