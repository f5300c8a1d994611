//! The search: alpha-beta, and the driver that runs it.
//!
//! | module | job |
//! |---|---|
//! | `root` | the driver: iterative deepening, the root moves, time, MCTS and the mate solver |
//! | `node` | the recursion: PVS, pruning, reductions, extensions and quiescence |
//! | `ordering` | the move picker, the histories and the learned policy |
//! | `tt` | the transposition table (TT) |
//!
//! Each uses only those below it. Start reading at `root/deepening.rs` and `node/pvs.rs`.

mod depth;
mod host;
mod limits;
mod node;
mod noise;
mod ordering;
mod params;
mod pv;
mod report;
mod root;
mod setup;
mod style;
mod tablebases;
mod techniques;
mod tt;
mod window;
mod worker;

use depth::Depth;
pub use host::{Control, Host};
pub use limits::{Clock, Limits};
pub use node::{KeyRing, NodeMemory};
pub use ordering::{PieceTo, policy};
pub use params::Params;
pub use report::{Line, Report};
#[cfg(test)]
pub use root::Vote;
pub use root::{Budget, Chooser, MateOutcome, Probe, RootSearch};
pub use setup::{Seat, Setup};
pub use style::{Effort, Style};
pub use tablebases::{Source, Tablebases};
pub use techniques::Techniques;
pub use tt::{Cluster, Tt};
pub use window::Bound;
pub use worker::{Memory, work};
