//! Any sequence of C calls, with null pointers, short buffers, odd sizes and misaligned blocks.

#![allow(clippy::wildcard_imports, reason = "it calls the whole interface")]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

use arbitrary::{Result, Unstructured};
use inlay::*;

use crate::abi::{Block, Patience, c_text, checked};
use crate::{inputs, search};

const MAX_CALLS: usize = 48;

/// Makes the calls that `bytes` choose. None may meet a bug, and a refused one changes no board.
pub fn check(bytes: &[u8]) {
    let mut caller = Caller {
        input: Unstructured::new(bytes),
        blocks: Vec::new(),
        board: Block::filled(size_of::<InlayBoard>(), 0),
        undo: Block::filled(size_of::<InlayUndo>(), 0),
        game: Block::filled(inlay_game_size(4), 0),
        bot: Block::filled(size_of::<InlayBot>(), 0),
        control: Block::filled(size_of::<InlayControl>(), 0),
        engine: null_mut(),
        reader: null_mut(),
        writer: null_mut(),
    };
    for _ in 0..MAX_CALLS {
        let before = caller.boards();
        // SAFETY: each pointer is null or as long as it claims, and blocks outlive their handles.
        let status = checked(|error| unsafe { caller.call(error) }.unwrap_or(INLAY_OK));
        assert!(status >= INLAY_OK || caller.boards() == before);
        if caller.input.is_empty() {
            break;
        }
    }
    // SAFETY: the engine is null or alive.
    checked(|error| unsafe { inlay_engine_free(caller.engine, error) });
}

struct Caller<'a> {
    input: Unstructured<'a>,
    /// All that was ever passed, since some of it stays borrowed.
    blocks: Vec<Block>,
    board: Block,
    undo: Block,
    game: Block,
    bot: Block,
    control: Block,
    engine: *mut InlayEngine,
    reader: *mut InlayPgnReader,
    writer: *mut InlayPgnWriter,
}

/// The arguments. Each is sound most of the time, so that calls get somewhere.
impl Caller<'_> {
    fn is_odd(&mut self) -> bool {
        self.input.arbitrary::<u8>().is_ok_and(|byte| byte >= 240)
    }

    fn number(&mut self, usual_most: u32) -> Result<u32> {
        if self.is_odd() { self.input.arbitrary() } else { self.input.int_in_range(0..=usual_most) }
    }

    fn or_null<T>(&mut self, pointer: *mut T) -> *mut T {
        if self.is_odd() { null_mut() } else { pointer }
    }

    fn keep<T>(&mut self, block: Block) -> *mut T {
        let pointer = self.or_null(block.pointer());
        self.blocks.push(block);
        pointer
    }

    fn output<T>(&mut self, count: usize) -> *mut T {
        self.keep(Block::filled(count * size_of::<T>(), 0))
    }

    fn buffer(&mut self) -> Result<(*mut c_char, usize)> {
        let capacity = if self.is_odd() { self.input.int_in_range(0..=120)? } else { 2048 };
        Ok((self.output(capacity), capacity))
    }

    /// A block of about `bytes`, perhaps misaligned.
    fn memory(&mut self, mut bytes: usize) -> Result<(*mut c_void, usize)> {
        let mut skew = 0;
        if self.is_odd() {
            bytes = (bytes + 100).saturating_sub(self.input.int_in_range(0..=5000)?);
            skew = *self.input.choose(&[0, 0, 1, 8, 32])?;
        }
        let start = self.keep::<u8>(Block::filled(skew + bytes, 0xa5));
        Ok((if start.is_null() { start } else { start.wrapping_add(skew) }.cast(), bytes))
    }

    /// A struct that begins with `fields`, perhaps of another release's size.
    fn sized<T>(&mut self, fields: &[u8]) -> Result<*mut T> {
        let size = if self.is_odd() { self.input.int_in_range(0..=700)? } else { size_of::<T>() };
        let block = Block::filled(size.max(4), 0);
        block.write(0, &fields[..fields.len().min(size)]);
        block.write(0, &(size as u32).to_ne_bytes());
        Ok(self.keep(block))
    }

    /// As [`Self::sized`]. No struct of the interface has padding.
    fn passed<T: Copy>(&mut self, value: T) -> Result<*mut T> {
        // SAFETY: every byte of the value is initialised.
        self.sized(unsafe { std::slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) })
    }

    fn text(&mut self, usual: impl AsRef<[u8]>) -> Result<*const c_char> {
        let text = c_text(if self.is_odd() { self.input.arbitrary()? } else { usual.as_ref() });
        Ok(self.keep(Block::holding(text.as_bytes_with_nul())))
    }

    fn game(&mut self) -> Result<(*const c_char, *const c_char)> {
        let (start, moves, _) = inputs::game(&mut self.input)?;
        Ok((self.text(start.shredder_fen())?, self.text(moves)?))
    }

    fn moves(&mut self) -> Result<*const c_char> {
        let usual = ["e2e4", "e7e5", "e2e4 e7e5 g1f3", "0000", "Nf3", "O-O", "e1g1", "a7a8q", ""];
        let moves = self.input.choose(&usual)?;
        self.text(moves)
    }

    fn board(&mut self) -> *mut InlayBoard {
        self.or_null(self.board.pointer())
    }

    /// The FENs of the board and of the engine, where they have any.
    fn boards(&self) -> [[c_char; INLAY_FEN_CAPACITY]; 2] {
        let engines = Block::filled(size_of::<InlayBoard>(), 0);
        // SAFETY: the engine is null or alive, and both boards are readable.
        unsafe {
            inlay_engine_board(self.engine, engines.pointer(), null_mut());
            [&self.board, &engines].map(|board| {
                let mut fen = [0; INLAY_FEN_CAPACITY];
                inlay_board_fen(board.pointer(), 0, fen.as_mut_ptr(), fen.len(), null_mut());
                fen
            })
        }
    }
}

/// The calls.
#[allow(unsafe_op_in_unsafe_fn, reason = "the one contract in `check` covers every call")]
impl Caller<'_> {
    unsafe fn call(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        match self.input.int_in_range(0..=10)? {
            0 => self.build_engine(error),
            1 | 2 => self.use_board(error),
            3 | 4 => self.set_up_engine(error),
            5 => self.ask_engine(error),
            6 => self.search(error),
            9 => self.use_game(error),
            10 => self.review(error),
            _ => self.use_pgn(error),
        }
    }

    unsafe fn build_engine(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        let config = InlayConfig {
            size: 0,
            flags: self.number(0)?,
            profile: self.number(3)?,
            threads: self.input.int_in_range(0..=2)?,
            table_bytes: self.input.int_in_range(1..=20_000)?,
        };
        let (config, mut bytes, mut engine) = (self.passed(config)?, 0, null_mut());
        inlay_engine_size(config, &raw mut bytes, null_mut());
        let status = if self.input.ratio(1, 4)? {
            inlay_engine_new(config, self.or_null(&raw mut engine), error)
        } else {
            let (memory, bytes) = self.memory(bytes)?;
            inlay_engine_init(memory, bytes, config, self.or_null(&raw mut engine), error)
        };
        if status == INLAY_OK {
            inlay_engine_free(std::mem::replace(&mut self.engine, engine), null_mut());
        }
        Ok(status)
    }

    unsafe fn use_board(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        let (board, undo) = (self.board(), self.or_null(self.undo.pointer()));
        let (out, capacity) = self.buffer()?;
        Ok(match self.input.int_in_range(0..=14)? {
            0 => inlay_board_set(board, self.game()?.0, self.number(2)?, self.output(1), error),
            1 => inlay_board_set_chess960(board, self.number(959)?, error),
            2 => inlay_board_fen(board, self.number(1)?, out, capacity, error),
            3 => inlay_board_info(board, self.sized(&[])?, error),
            4 => inlay_board_legal_moves(board, out, capacity, error),
            5 | 6 => inlay_board_play(board, self.moves()?, undo, error),
            7 => inlay_board_undo(board, undo, error),
            8 => inlay_board_to_san(board, self.moves()?, out, capacity, error),
            9 => inlay_board_from_san(board, self.moves()?, out, capacity, error),
            10 => {
                inlay_board_outcome(board, undo, self.input.choose_index(2)?, self.output(1), error)
            }
            11 => inlay_board_explain(board, self.number(30)?, self.sized(&[])?, error),
            13 => inlay_repairs_describe(self.number(31)?, out, capacity, error),
            14 => {
                let zone = inlay_zone(self.number(1000)?, self.number(1000)?);
                for name in [inlay_zone_name(zone), inlay_version()] {
                    assert!(!CStr::from_ptr(name).is_empty());
                }
                assert!(CStr::from_ptr(inlay_zone_name(self.number(6)?)).to_str().is_ok());
                INLAY_OK
            }
            _ => {
                let depth = *self.input.choose(&[0, 1, 2, INLAY_MAX_PERFT_DEPTH + 1, u32::MAX])?;
                let (control, leaves) = (self.or_null(self.control.pointer()), self.output(1));
                if self.input.arbitrary()? {
                    inlay_board_perft(board, depth, leaves, error)
                } else {
                    inlay_board_divide(board, depth, control, None, null_mut(), leaves, error)
                }
            }
        })
    }

    /// The target `game` looks at the answers, and this at the arguments.
    unsafe fn use_game(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        let (game, engine) = (self.or_null(self.game.pointer()), self.or_null(self.engine));
        let (bytes, (out, capacity)) =
            (self.game.len() - self.input.choose_index(12)?, self.buffer()?);
        Ok(match self.input.int_in_range(0..=19)? {
            0 | 1 => inlay_game_init(game, bytes, null_mut(), error),
            2 => inlay_game_init(game, bytes, self.board(), error),
            3 => inlay_game_resize(game, bytes, error),
            4 => inlay_game_play(game, self.moves()?, error),
            5 => inlay_game_play_san(game, self.moves()?, error),
            6 => inlay_game_undo(game, self.number(2)?, error),
            7 => inlay_game_info(game, self.sized(&[])?, error),
            8 => inlay_game_board(game, self.number(3)?, self.board(), error),
            9 => inlay_game_move(game, self.number(3)?, self.sized(&[])?, error),
            10 => inlay_game_moves(game, self.number(1)?, out, capacity, error),
            11 => inlay_game_end(game, self.number(11)?, self.number(2)?, error),
            12 => inlay_game_claimable_draw(game, self.moves()?, self.output(1), error),
            13 => inlay_game_claim_draw(game, self.moves()?, error),
            14 => inlay_board_has_mating_material(
                self.board(),
                self.number(1)?,
                self.output(1),
                error,
            ),
            15 => inlay_engine_set_game(engine, game, error),
            16 => inlay_engine_set_board(engine, self.board(), error),
            17 => inlay_engine_decide(
                engine,
                self.or_null(self.bot.pointer()),
                self.sized(&[])?,
                error,
            ),
            18 => {
                let (pgn, index) = (self.input.arbitrary::<&[u8]>()?, self.number(1)?);
                let (reader, text) = (self.or_null(self.reader), self.keep(Block::holding(pgn)));
                inlay_game_read_pgn(game, reader, text, pgn.len(), index, None, null_mut(), error)
            }
            _ => {
                let (writer, tag) =
                    (self.or_null(self.writer), [self.text("White")?, self.text("")?]);
                inlay_game_write_pgn(game, writer, tag.as_ptr(), 1, out, capacity, error)
            }
        })
    }

    unsafe fn set_up_engine(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        let engine = self.or_null(self.engine);
        Ok(match self.input.int_in_range(0..=10)? {
            0 | 1 => {
                let (fen, moves) = self.game()?;
                inlay_engine_set_position(engine, fen, moves, error)
            }
            2 => inlay_engine_play(engine, self.moves()?, error),
            3 => match self.input.int_in_range(0..=5)? {
                0 => inlay_engine_clear(engine, error),
                1 => inlay_engine_take_repairs(engine, self.output(1), error),
                2 => inlay_engine_set_level(engine, self.input.arbitrary::<u16>()?.into(), error),
                3 => inlay_engine_use_small_book(engine, error),
                4 => inlay_engine_use_no_book(engine, error),
                _ => inlay_engine_set_entropy(engine, self.input.arbitrary()?, error),
            },
            4 | 5 => {
                let usual = inputs::option(&mut self.input)?;
                let others = [("Profile", "Tiny".into()), ("Profile", "Small".into()), usual];
                let (name, value) = &others[self.input.choose_index(8)?.min(2)];
                // The name is never arbitrary, or it might come to name a file to write.
                let name = self.keep(Block::holding(c_text(name).as_bytes_with_nul()));
                inlay_engine_set_option(engine, name, self.text(value)?, error)
            }
            6 => {
                let file = inputs::network(&mut self.input)?;
                let length = file.len() - usize::from(self.is_odd());
                inlay_engine_set_network(engine, self.keep(file), length, error)
            }
            7 => {
                let book: &[u8] = self.input.arbitrary()?;
                let calls = [
                    inlay_engine_set_book,
                    inlay_engine_use_polyglot_book,
                    inlay_engine_use_epd_book,
                ];
                self.input.choose(&calls)?(
                    engine,
                    self.keep(Block::holding(book)),
                    book.len(),
                    error,
                )
            }
            8 => {
                let (memory, bytes) = self.memory(200)?;
                inlay_engine_set_learning(engine, memory, bytes, self.number(0)? as usize, error)
            }
            9 => {
                let ((fen, moves), result) = (self.game()?, *self.input.choose(&["1-0", "1/2"])?);
                inlay_engine_learn(engine, fen, moves, self.text(result)?, self.number(1)?, error)
            }
            _ => inlay_engine_set_backend(engine, self.text("portable")?, error),
        })
    }

    unsafe fn ask_engine(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        unsafe extern "C" fn visit(_: *mut c_void, _: *const InlayTreeNode) -> i32 {
            0
        }
        let (engine, (out, capacity)) = (self.or_null(self.engine), self.buffer()?);
        Ok(match self.input.int_in_range(0..=15)? {
            0 => inlay_engine_board(engine, self.board(), error),
            1 => inlay_option_info(self.number(30)?, self.sized(&[])?, error),
            2 => {
                let (name, _) = inputs::option(&mut self.input)?;
                inlay_engine_get_option(engine, self.text(name)?, out, capacity, error)
            }
            3 => inlay_engine_line(engine, self.number(3)?, self.sized(&[])?, error),
            4 => inlay_evaluate(engine, self.board(), self.sized(&[])?, error),
            5 => inlay_engine_tree(engine, self.number(3)?, Some(visit), null_mut(), error),
            6 => inlay_engine_book_move(engine, self.number(3)?, self.sized(&[])?, error),
            7 => inlay_engine_learned_bytes(engine, self.output(1), error),
            8 => inlay_engine_take_notice(engine, out, capacity, error),
            10 => inlay_engine_next_notice(engine, self.sized(&[])?, error),
            11 => inlay_engine_probe_wdl(engine, self.board(), self.output(1), error),
            12 => inlay_engine_probe_dtz(engine, self.board(), self.output(1), error),
            13 => inlay_engine_bench(engine, 1, self.sized(&[])?, error),
            14 => self.learn_from_file(engine, error)?,
            15 => {
                let (rating, room) = (self.number(1200)?, self.input.int_in_range(0..=40)?);
                let (moves, count) = (self.output(room), self.output(1));
                inlay_engine_human_moves(engine, rating, moves, room, count, error)
            }
            _ => inlay_backends(out, capacity, error),
        })
    }

    /// The paths are never arbitrary, or they might come to name a file to write.
    unsafe fn learn_from_file(
        &mut self,
        engine: *mut InlayEngine,
        error: *mut InlayError,
    ) -> Result<InlayStatus> {
        const STARTS: [(&str, &[u8]); 4] = [
            ("games.pgn", b"1. e4 "),
            ("games.gz", b"\x1f\x8b\x08\0"),
            ("games.bz2", b"BZh1"),
            ("games.zst", b"\x28\xb5\x2f\xfd"),
        ];
        let (&(name, start), folder) = (self.input.choose(&STARTS)?, tempfile::tempdir().unwrap());
        let [games, learned] = [name, "learned"].map(|name| folder.path().join(name));
        std::fs::write(&games, [start, self.input.arbitrary()?].concat()).unwrap();
        let [games, learned] = [games, learned].map(|path| c_text(path.to_str().unwrap()));
        let (path, player) = (self.or_null(games.as_ptr().cast_mut()), self.text("")?);
        inlay_engine_set_option(engine, c"BookLearningFile".as_ptr(), learned.as_ptr(), null_mut());
        Ok(inlay_engine_learn_pgn(engine, path, player, self.output(1), error))
    }

    unsafe fn search(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        let (engine, mut patience) = (self.or_null(self.engine), Patience { polls: 3, now_ms: 0 });
        let control = self.or_null(self.control.pointer());
        self.input.choose(&[inlay_control_reset, inlay_control_ponderhit, inlay_control_stop])?(
            control,
        );
        let (limits, host) =
            (search::limits(&mut self.input)?, InlayHost { control, ..patience.host() });
        let (limits, host) = (self.passed(limits)?, &raw const host);
        let (fen, moves) = self.game()?;
        let batch = InlayBatch {
            size: 0,
            count: 1,
            fens: self.or_null((&raw const fen).cast_mut()),
            moves: self.or_null((&raw const moves).cast_mut()),
            statuses: self.output(1),
            sides: self.output(1),
        };
        let (batch, results) = (self.passed(batch)?, [self.sized(&[])?, self.sized(&[])?]);
        Ok(match self.input.int_in_range(0..=3)? {
            0 => inlay_search(engine, limits, host, results[0], error),
            1 => inlay_search_among(engine, self.moves()?, limits, host, results[0], error),
            2 => inlay_evaluate_many(engine, batch, self.output(1), self.output(3), error),
            _ => {
                let lines = self.input.int_in_range(0..=2)?;
                inlay_search_many(engine, batch, limits, host, results.as_ptr(), lines, error)
            }
        })
    }

    /// The target `review` looks at the answers, and this at the arguments.
    unsafe fn review(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        let (engine, mut patience) = (self.or_null(self.engine), Patience { polls: 50, now_ms: 0 });
        let (host, board) = (&patience.host(), self.output(1));
        let game = self.output::<InlayReviewEntry>(4);
        let limits = InlayLimits { nodes: 20, ..bytemuck::Zeroable::zeroed() };
        let limits = if self.is_odd() { search::limits(&mut self.input)? } else { limits };
        let (limits, (out, capacity)) = (self.passed(limits)?, self.buffer()?);
        let moves = if self.is_odd() { self.moves()? } else { self.text("f2f3 e7e5 g2g4 d8h4")? };
        let count = 4 - usize::from(self.is_odd());
        inlay_board_set(board, std::ptr::null(), INLAY_STANDARD, null_mut(), null_mut());
        checked(|error| inlay_review_lay_out(board, moves, game, count, self.output(1), error));
        if !self.is_odd() {
            checked(|error| inlay_review_game(engine, game, count, limits, host, error));
        }
        let entry = if game.is_null() { game } else { game.add(self.input.choose_index(4)?) };
        Ok(match self.input.int_in_range(0..=6)? {
            0 => inlay_review_move(engine, entry, limits, host, error),
            1 => inlay_review_verdict(entry, self.sized(&[])?, error),
            2 => inlay_review_player(game, count, self.number(1)?, self.sized(&[])?, error),
            3 => inlay_review_puzzle(engine, entry, limits, host, self.sized(&[])?, error),
            4 => {
                inlay_review_difficulty(engine, entry, self.number(3000)?, self.sized(&[])?, error)
            }
            5 => inlay_board_themes(self.board(), moves, self.number(1)?, out, capacity, error),
            _ => {
                let accuracy = inlay_review_accuracy(self.input.arbitrary()?, self.number(9)?);
                let chances = inlay_review_chances(self.number(2)?, self.input.arbitrary()?);
                assert!(accuracy.max(chances) <= 100 * INLAY_REVIEW_POINT);
                INLAY_OK
            }
        })
    }

    unsafe fn use_pgn(&mut self, error: *mut InlayError) -> Result<InlayStatus> {
        let (reader, writer) = (self.or_null(self.reader), self.or_null(self.writer));
        Ok(match self.input.int_in_range(0..=9)? {
            0 => {
                let (memory, bytes) = self.memory(inlay_pgn_reader_size())?;
                inlay_pgn_reader_init(memory, bytes, &raw mut self.reader, error)
            }
            1 => {
                let (memory, bytes) = self.memory(inlay_pgn_writer_size())?;
                inlay_pgn_writer_init(memory, bytes, &raw mut self.writer, error)
            }
            2 | 3 => {
                let (chunk, mut offset) =
                    (self.input.arbitrary::<&[u8]>()?, self.number(0)? as usize);
                let (start, event) = (self.keep(Block::holding(chunk)), self.sized(&[])?);
                inlay_pgn_read(reader, start, chunk.len(), &raw mut offset, event, error)
            }
            4 => inlay_pgn_finish(reader, self.sized(&[])?, error),
            5 => inlay_pgn_reader_board(reader, self.board(), error),
            8 => inlay_pgn_reader_set_variant(reader, self.number(INLAY_VARIANT_UNSTATED)?, error),
            9 => {
                let letters = *self.input.choose(&["", "KDTLS", "Кр Ф Л С К", "KKKKK", "KQ"])?;
                inlay_pgn_reader_set_letters(reader, self.text(letters)?, error)
            }
            _ => {
                let spellings = [*b"e2e4\0\0\0\0", *b"e5\0\0\0\0\0\0", [0; 8], [b'e'; 8]];
                let event = InlayPgnEvent {
                    size: 0,
                    kind: self.number(INLAY_PGN_NOTICE)?,
                    line: 0,
                    depth: 0,
                    value: self.number(8)? as i32,
                    uci: bytemuck::cast(*self.input.choose(&spellings)?),
                    san: bytemuck::cast(*self.input.choose(&spellings)?),
                    name: self.text("White")?,
                    text: self.text("1-0")?,
                };
                let (out, capacity) = self.buffer()?;
                inlay_pgn_write(writer, self.passed(event)?, out, capacity, error)
            }
        })
    }
}
