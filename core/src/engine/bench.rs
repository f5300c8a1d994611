//! The search's signature: a fixed search whose node count changes only with its behaviour.

use super::Engine;
use crate::board::Position;
use crate::profile::{Class, Profile};
use crate::search::Style;
use crate::search::{Control, Limits};
use crate::{Error, ErrorKind};

/// Openings, middlegames and endings, most from self-play. The small profiles search the first few.
const POSITIONS: &str = include_str!("bench.epd");
const FEW: usize = 4;

/// What [`Engine::bench`] counted.
///
/// ```
/// # use inlay_core::{Bench, Engine, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let bench: Bench = engine.bench(Some(2))?;
/// assert!(bench.first_move_cutoffs <= bench.cutoffs && bench.cutoffs < bench.nodes);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bench {
    /// The moves made. It is the same on every processor and back end.
    pub nodes: u64,
    /// The nodes outside quiescence at which a move reached beta.
    pub cutoffs: u64,
    /// Those at which the first move searched did.
    pub first_move_cutoffs: u64,
}

impl<P: Profile> Engine<'_, P> {
    /// A size of table that suits the profile, and the C interface's default. It never changes.
    /// [`Self::bench`] uses this much, however much the engine has.
    ///
    /// ```
    /// # use inlay_core::{Engine, Full};
    /// assert_eq!(Engine::<Full>::DEFAULT_TABLE_BYTES, 16 << 20);
    /// ```
    pub const DEFAULT_TABLE_BYTES: usize = P::BENCH.1;

    /// Searches a fixed list of positions with one thread, to `depth` or else the profile's own.
    /// It leaves the engine cleared, in the start position.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// assert_eq!(engine.bench(Some(2))?, engine.bench(Some(2))?);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the table is smaller than [`Self::DEFAULT_TABLE_BYTES`].
    pub fn bench(&mut self, depth: Option<u32>) -> Result<Bench, Error> {
        let too_small = Error::new(ErrorKind::Memory, "the table is too small for the bench");
        self.tt.shrunk_to(Self::DEFAULT_TABLE_BYTES).ok_or(too_small)?;
        let (limits, control) = (Limits::depth(depth.unwrap_or(P::BENCH.0)), Control::new());
        let mut bench = Bench::default();
        for fen in Self::bench_positions().split(|&byte| byte == b'\n') {
            self.start_afresh(Some(fen))?;
            self.begin_search(&limits, &control)?;
            let (mut leader, _) = self.leader(&limits, &control);
            leader.setup.tt =
                leader.setup.tt.shrunk_to(Self::DEFAULT_TABLE_BYTES).ok_or(too_small)?;
            leader.make_plain(Style::PLAIN);
            leader.search_with(&mut (), None);
            drop(leader);
            let memory = &self.memory;
            bench.nodes += memory.root.progress.nodes;
            bench.cutoffs += memory.node.cutoffs;
            bench.first_move_cutoffs += memory.node.first_move_cutoffs;
        }
        self.start_afresh(None)?;
        Ok(bench)
    }

    // Not inlined, to keep its positions out of the stack frame under the search.
    #[inline(never)]
    fn start_afresh(&mut self, fen: Option<&[u8]>) -> Result<(), Error> {
        self.clear();
        self.set_position(match fen {
            Some(fen) => Position::from_fen(fen, crate::Variant::Standard)?.0,
            None => Position::start(),
        });
        Ok(())
    }

    fn bench_positions() -> &'static [u8] {
        // Copied at compile time, so that firmware holds only these.
        static FIRST: [u8; end_of_line(FEW)] = *POSITIONS.as_bytes().first_chunk().unwrap();
        if P::CLASS == Class::Full { POSITIONS.as_bytes().trim_ascii_end() } else { &FIRST }
    }
}

const fn end_of_line(mut lines: usize) -> usize {
    let mut end = 0;
    while lines > 0 {
        end += 1;
        lines -= (POSITIONS.as_bytes()[end] == b'\n') as usize;
    }
    end
}
