//! Where a game keeps its moves.

/// Room for the moves of a [`Game`](crate::Game), one `u16` for each ply. Arrays and slices have
/// it; `inlay-chess` has one that grows.
///
/// ```
/// # use inlay_core::{Game, GameMemory, Position};
/// struct Growing(Vec<u16>);
///
/// impl GameMemory for Growing {
///     fn slots(&self) -> &[u16] {
///         &self.0
///     }
///
///     fn reserve(&mut self, plies: usize) -> Option<&mut [u16]> {
///         self.0.resize(plies, 0);
///         Some(&mut self.0)
///     }
/// }
/// Game::new(Position::start(), Growing(Vec::new())).play_text("e4")?;
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub trait GameMemory {
    /// What was written, and perhaps more.
    ///
    /// ```
    /// # use inlay_core::GameMemory;
    /// assert_eq!([0; 200].slots().len(), 200);
    /// ```
    fn slots(&self) -> &[u16];

    /// The first `plies` slots, with what they held; `None` if there can't be so many.
    ///
    /// ```
    /// # use inlay_core::GameMemory;
    /// assert!([0; 200].reserve(201).is_none());
    /// ```
    fn reserve(&mut self, plies: usize) -> Option<&mut [u16]>;
}

impl GameMemory for [u16] {
    fn slots(&self) -> &[u16] {
        self
    }

    fn reserve(&mut self, plies: usize) -> Option<&mut [u16]> {
        self.get_mut(..plies)
    }
}

impl<const PLIES: usize> GameMemory for [u16; PLIES] {
    fn slots(&self) -> &[u16] {
        self
    }

    fn reserve(&mut self, plies: usize) -> Option<&mut [u16]> {
        self.get_mut(..plies)
    }
}

impl<M: GameMemory + ?Sized> GameMemory for &mut M {
    fn slots(&self) -> &[u16] {
        M::slots(self)
    }

    fn reserve(&mut self, plies: usize) -> Option<&mut [u16]> {
        M::reserve(self, plies)
    }
}
