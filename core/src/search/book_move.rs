//! A search that the book has answered.

use super::Searcher;
use crate::eval::nnue::Simd;
use crate::profile::Profile;

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// Makes the book's move, if there is one, the only line, and leaves no move to search.
    pub(super) fn adopt_book_move(&mut self) {
        if let Some(mv) = self.setup.book_move {
            self.memory.lines[0].pv.set(mv, &[]);
            (self.memory.progress.lines, self.memory.progress.root_moves) = (1, 0);
            self.memory.progress.from_book = true;
        }
    }
}
