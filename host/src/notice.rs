//! What an engine has to say that is no call's failure.

use std::fmt;

use inlay_core::Repairs;

/// What a [`Notice`] is about. All but the first are warnings.
///
/// ```
/// use inlay_chess::{Engine, NoticeKind};
///
/// let mut engine = Engine::new()?;
/// engine.set_fen("4k3/8/8/8/8/8/8/4K3 w KQ - 0 1")?;
/// assert!(engine.notices().any(|notice| notice.kind == NoticeKind::FenRepaired));
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoticeKind {
    /// Which tablebases were found.
    TablebasesFound = 1,
    /// A tablebase or its folder is missing or damaged, or the profile can't use it.
    TablebaseFault = 2,
    /// A FEN was read with a repair.
    FenRepaired = 3,
    /// Nothing was learned from a game, since it can't be read or is cut off.
    GameLeftOut = 4,
    /// Something in a game was mended, or is in doubt.
    GameRepaired = 5,
}

/// A message for a person, from [`Engine::notices`](crate::Engine::notices).
///
/// ```
/// let mut engine = inlay_chess::Engine::new()?;
/// engine.set_fen("4k3/8/8/8/8/8/8/4K3 w - - 0 0")?;
/// let notice = engine.notices().next().unwrap();
/// assert_eq!(notice.to_string(), "repaired a FEN: the move number 0 became 1");
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// What happened, in words. The wording may change.
    pub message: String,
}

impl Notice {
    pub(crate) fn new(kind: NoticeKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// The notice for a FEN that you have read yourself; `None` if it needed no repair.
    ///
    /// ```
    /// use inlay_chess::{Notice, Position};
    ///
    /// let (_, repairs) = Position::from_fen_unstated("4k3/8/8/8/8/8/8/4K3 w KQ - 0 1")?;
    /// assert!(Notice::of_repairs(repairs).unwrap().message.contains("castling"));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn of_repairs(repairs: Repairs) -> Option<Self> {
        (!repairs.is_empty()).then(|| {
            let made = repairs.messages().collect::<Vec<_>>().join("; ");
            Self::new(NoticeKind::FenRepaired, format!("repaired a FEN: {made}"))
        })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
