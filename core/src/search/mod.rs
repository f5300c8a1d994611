//! Alpha-beta search.
//!
//! Start reading at `deepening`, which drives the root, and at `node`, which is the recursion.
//! Every technique is a small method of [`Searcher`], in a file with its kin.

#[cfg(feature = "book")]
mod book_move;
mod correction;
mod deepening;
mod depth;
mod extensions;
mod gravity;
mod history;
mod history_updates;
mod host;
mod limits;
mod mate;
#[cfg(feature = "mcts")]
mod monte_carlo;
mod move_loop;
mod move_stack;
mod node;
mod params;
mod path;
mod picker;
mod probing;
mod pruning;
mod pv;
mod quiescence;
mod reductions;
mod report;
mod scoring;
mod stopping;
mod strength;
mod style;
mod tablebases;
mod techniques;
mod time;
mod tt;
mod variety;
mod window;
mod worker;

use depth::Depth;
pub use host::{Control, Host};
pub use limits::{Clock, Limits};
pub use mate::MateOutcome;
pub use params::Params;
pub use report::{Line, Report};
pub use strength::Level;
pub use style::Style;
pub use tablebases::{Source, Tablebases};
pub use techniques::Techniques;
pub use time::Budget;
pub use tt::{Cluster, Tt};
pub use variety::Variety;
pub use window::Bound;
use worker::Searcher;
pub use worker::{Memory, Seat, Setup, work};
