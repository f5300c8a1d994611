//! Game review: what each move gave away, why, and what to practise.
//!
//! [`lay_out`] lays a game out, [`Engine::review`](crate::Engine::review) searches it, and
//! [`Entry::review`] gives each verdict.
//!
//! ```
//! use inlay_core::review::{Judgement, lay_out};
//! use inlay_core::{Control, Engine, Full, Limits, Position};
//!
//! # let mut block = Box::new_uninit_slice(4 << 20);
//! let mut engine = Engine::<Full>::new(&mut block, 1)?;
//! let start: Position = "r3k3/ppp2ppp/5b2/8/8/2P2N2/PP3PPP/3R2K1 w".parse()?;
//! let mut game = lay_out(&start, [start.parse_san("Nh4")?]).collect::<Result<Vec<_>, _>>()?;
//! engine.review(&mut game, &Limits::depth(4), &Control::new(), &mut ())?;
//!
//! let review = game[0].review().unwrap();
//! assert!(review.judgement >= Some(Judgement::Mistake));
//! assert_eq!(review.reason.unwrap().sentence, "Hangs the knight to Bxh4");
//! # Ok::<(), inlay_core::Error>(())
//! ```

mod analyst;
mod difficulty;
mod game;
mod marks;
mod material;
mod merit;
mod player;
mod puzzle;
mod reason;
mod scale;
mod sentence;
mod steps;
mod terms;
mod themes;
mod verdict;
mod weighing;

pub(crate) use analyst::{Analyst, Halt, Searcher};
pub use analyst::{DEFAULT_NODES, MAX_LINE_PLIES, Variation};
pub use difficulty::Difficulty;
pub(crate) use game::Spot;
pub use game::{Entry, lay_out};
pub use merit::{Merit, MeritKind};
pub use player::PlayerReview;
pub use puzzle::Puzzle;
pub use reason::{Reason, ReasonKind};
pub use scale::{Judgement, POINT, Standing, accuracy};
pub use sentence::Sentence;
pub use themes::Themes;
pub use verdict::{MoveReview, Phase};
