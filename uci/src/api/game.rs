//! A game, and the engine as its player.

use anyhow::Result;
use inlay::{
    INLAY_GAME_NOW, INLAY_MOVE_CAPACITY, InlayBot, InlayDecision, InlayGame, InlayGameInfo,
};

use super::{Board, Engine, c_text, check, sized, written};

/// The block of an `InlayGame`, which grows as it fills.
#[derive(Clone)]
pub struct Game(Vec<u64>);

impl Game {
    pub fn new(start: &Board) -> Result<Self> {
        let mut game = Self(Vec::new());
        let (block, bytes) = game.make_room(0);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_game_init(block, bytes, &raw const start.0, error) })?;
        Ok(game)
    }

    fn make_room(&mut self, plies: u32) -> (*mut InlayGame, usize) {
        let words = inlay::inlay_game_size(plies) / size_of::<u64>();
        self.0.resize(words.max(self.0.len()), 0);
        (self.0.as_mut_ptr().cast(), size_of_val(&self.0[..]))
    }

    fn as_ptr(&self) -> *const InlayGame {
        self.0.as_ptr().cast()
    }

    pub fn info(&self) -> Result<InlayGameInfo> {
        let mut info = sized::<InlayGameInfo>(|info| &mut info.size);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_game_info(self.as_ptr(), &raw mut info, error) })?;
        Ok(info)
    }

    pub fn plies(&self) -> Result<usize> {
        Ok(self.info()?.plies as usize)
    }

    pub fn board(&self) -> Result<Board> {
        self.board_after(INLAY_GAME_NOW as usize)
    }

    pub fn board_after(&self, plies: usize) -> Result<Board> {
        // SAFETY: every pointer is to a live value.
        Board::set_by(|board, error| unsafe {
            inlay::inlay_game_board(self.as_ptr(), plies as u32, board, error)
        })
    }

    /// The moves in UCI, parted by spaces.
    pub fn moves(&self) -> Result<String> {
        // SAFETY: every pointer is to a live value.
        written((self.plies()? + 1) * INLAY_MOVE_CAPACITY, |moves, capacity, error| unsafe {
            inlay::inlay_game_moves(self.as_ptr(), 0, moves, capacity, error)
        })
    }

    /// Plays a move in SAN or UCI.
    pub fn play(&mut self, word: &str) -> Result<()> {
        let (word, (block, bytes)) = (c_text(word)?, self.make_room(self.info()?.plies + 1));
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_game_resize(block, bytes, error) })?;
        // SAFETY: likewise.
        check(|error| unsafe { inlay::inlay_game_play_san(block, word.as_ptr(), error) })
    }

    pub fn undo(&mut self, plies: u32) -> Result<()> {
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_game_undo(self.0.as_mut_ptr().cast(), plies, error) })
    }
}

impl Engine {
    pub fn set_game(&mut self, game: &Game) -> Result<()> {
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_engine_set_game(self.0, game.as_ptr(), error) })
    }

    /// What `bot` does, by the search that has just ended.
    pub fn decide(&mut self, bot: &mut InlayBot) -> Result<InlayDecision> {
        let mut decision = sized::<InlayDecision>(|decision| &mut decision.size);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_engine_decide(self.0, bot, &raw mut decision, error)
        })?;
        Ok(decision)
    }
}
