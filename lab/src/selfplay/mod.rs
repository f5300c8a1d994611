//! Self-play: the games from which every weight of the engine is learned.

mod chance;
mod fixture;
mod openings;
mod player;
mod starts;
mod strays;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use inlay_core::Tablebases;
use inlay_core::unstable::Random;
use inlay_syzygy::Syzygy;

use crate::games::{Game, Writer};
use crate::network_file::{NetworkFile, engine, engine_block};
use crate::stats::Tally;
use crate::{pool, progress, tables};
pub use chance::play_at_random;
pub use openings::scattered;
use player::Player;

/// Plays the engine against itself, and appends the games to a file. Run it again to go on.
#[derive(clap::Args)]
pub struct Args {
    /// The file of games
    output: PathBuf,
    /// Stop once the file holds this many positions
    #[arg(long, default_value_t = 10_000_000)]
    positions: u64,
    /// A network file to play with, instead of the built-in one
    #[arg(long, conflicts_with = "classic")]
    network: Option<PathBuf>,
    /// Another network file, which plays each start with either colour and is rated against
    #[arg(long, value_name = "NETWORK", conflicts_with_all = ["classic", "strays"])]
    against: Option<PathBuf>,
    /// Play with the classic evaluation
    #[arg(long)]
    classic: bool,
    /// The games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Chooses the openings; give each file its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Self-play")]
pub struct Rules {
    /// The nodes after which a move's search begins no new iteration
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(NODES))]
    pub nodes: u64,
    /// The percentage of openings that are from Chess960
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=100))]
    pub chess960: u32,
    /// The percentage of games that begin from a random ending, and are played out
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=100))]
    pub endings: u32,
    /// The games with random moves that branch off each hundred open positions of the others
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1000))]
    pub strays: u32,
    /// The nodes of a move in those games
    #[arg(long, value_name = "NODES", default_value_t = 150, value_parser = clap::value_parser!(u64).range(NODES))]
    pub stray_nodes: u64,
    /// A folder of Syzygy tables, which end a game with its exact result; give it again for another
    #[arg(long, value_name = "DIR")]
    pub syzygy: Vec<PathBuf>,
}

pub const NODES: RangeInclusive<u64> = 1..=1 << 24;
/// A table that stays in the processor's cache is worth more than the entries that it loses.
const TABLE_BYTES_PER_NODE: usize = 128;

/// Who plays, and how.
pub struct Arena<'a> {
    /// One that plays itself, or two that play each other; `None` is the built-in network.
    pub networks: &'a [Option<&'a NetworkFile>],
    pub classic: bool,
    pub rules: &'a Rules,
    pub tables: Option<&'a Syzygy>,
}

impl Arena<'_> {
    /// Plays on every thread until `collect` wants no more or the user interrupts. It is given the
    /// games of one start at a time: each network has had White in turn, and any branches follow.
    pub fn play(
        &self,
        seed: u64,
        collect: impl FnMut(&[Game]) -> Result<bool> + Send,
    ) -> Result<()> {
        let collect = Mutex::new(collect);
        let outcomes = rayon::broadcast(|thread| {
            let table_bytes = self.rules.nodes as usize * TABLE_BYTES_PER_NODE;
            let mut blocks: Vec<_> =
                self.networks.iter().map(|_| engine_block(table_bytes)).collect();
            let seats = blocks.iter_mut().zip(self.networks);
            let engines = seats.map(|(block, &network)| engine(block, network, self.classic));
            let mut player = Player {
                engines: engines.collect::<Result<_>>()?,
                rules: self.rules,
                tables: self.tables.map(|tables| tables as &dyn Tablebases),
                random: Random::new(mix([seed, thread.index() as u64])),
            };
            while !progress::interrupted() {
                let fixture = player.fixture()?;
                let games = (0..self.networks.len()).map(|white| player.play(&fixture, white));
                let mut games = games.collect::<Result<Vec<_>>>()?;
                for branch in player.branches(&games[0])? {
                    games.push(player.play(&branch, 0)?);
                }
                if !collect.lock().expect("no collector panics")(&games)? {
                    break;
                }
            }
            Ok(())
        });
        outcomes.into_iter().collect()
    }
}

/// A seed that is unlike that of any other `parts`.
pub fn mix<const N: usize>(parts: [u64; N]) -> u64 {
    parts.into_iter().fold(0, |seed, part| Random::new(seed ^ part).bits())
}

/// The first network's half points in a pair of games.
pub fn pair_score(pair: &[Game]) -> usize {
    (pair[0].half_points + 2 - pair[1].half_points).into()
}

pub fn run(args: &Args) -> Result<()> {
    let network = args.network.as_deref().map(NetworkFile::read).transpose()?;
    let opponent = args.against.as_deref().map(NetworkFile::read).transpose()?;
    let tables = tables::open(&args.rules.syzygy)?;
    let mut writer = Writer::append_to(&args.output)?;
    let (before, mut tally) = (writer.positions, Tally::default());
    let bar = progress::bar(before, args.positions, "positions");

    pool::start_global(args.threads)?;
    if before < args.positions {
        let networks = &[network.as_ref(), opponent.as_ref()][..=usize::from(opponent.is_some())];
        let arena =
            Arena { networks, classic: args.classic, rules: &args.rules, tables: tables.as_ref() };
        // The games already in the file are part of the seed, so that going on repeats none.
        arena.play(mix([args.seed, writer.games]), |games| {
            games.iter().try_for_each(|game| writer.write(game))?;
            if opponent.is_some() {
                tally.pairs[pair_score(games)] += 1;
            }
            bar.set_position(writer.positions);
            Ok(writer.positions < args.positions)
        })?;
    }

    bar.finish_and_clear();
    if tally.paired_games() > 0 {
        say!("{} Elo in {} games", tally.estimate(), tally.paired_games())?;
    }
    let Writer { games, positions, .. } = writer;
    let rate = (positions - before) as f64 / bar.elapsed().as_secs_f64();
    say!("{}: {games} games, {positions} positions ({rate:.0} a second)", args.output.display())
}
