//! The unattended loop: play, train, test, promote.

mod course;
mod folder;
mod learner;

use std::path::PathBuf;

use anyhow::{Context, Result};
use inlay_syzygy::Syzygy;

use crate::games::Writer;
use crate::network_file::NetworkFile;
use crate::selfplay::{Arena, NODES, Rules, mix, pair_score};
use crate::stats::Tally;
use crate::train::positive;
use crate::{pool, progress, tables};
use folder::{Folder, Pairs, Phase, Round};
use learner::{Learner, Recipe};

/// Makes the network stronger, round after round. Run it again to go on.
#[derive(clap::Args)]
#[command(mut_arg("nodes", |nodes| nodes.default_value("1500")))]
#[command(mut_arg("endings", |endings| endings.default_value("6")))]
#[command(mut_arg("strays", |strays| strays.default_value("25")))]
pub struct Args {
    /// The folder of the run, whose best.nnue and elo.svg are the results
    folder: PathBuf,
    /// The core-hours after which the folder's last round stops playing
    #[arg(long, default_value_t = 100.0, value_parser = positive)]
    hours: f32,
    /// The threads that share the work
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// The network to begin from, instead of the built-in one. A run that is given another goes on
    /// training that, which is the way to a new shape
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// The positions of a round's games
    #[arg(long, default_value_t = 16_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// The games of a candidate against the best network, which are learned from too. One that is
    /// promoted plays half as many more, for the graph
    #[arg(long, value_name = "GAMES", default_value_t = 4000, value_parser = clap::value_parser!(u32).range(4..))]
    test_games: u32,
    /// The nodes of a move in those games, which have no strays
    #[arg(long, value_name = "NODES", default_value_t = 1500, value_parser = clap::value_parser!(u64).range(NODES))]
    test_nodes: u64,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    recipe: Recipe,
}

/// A network that leads the anchor by this much takes its place, since a lopsided match is vague.
const NEW_ANCHOR: f64 = 100.0;
/// Stands for the endless lead of a side that has all the points.
const WIDEST_LEAD: f64 = 800.0;

pub fn run(args: &Args) -> Result<()> {
    let first = NetworkFile::read_or_built_in(args.from.as_deref())?;
    let tables = tables::open(&args.rules.syzygy)?;
    let mut folder = Folder::open(&args.folder, &first)
        .with_context(|| format!("can't use {}", args.folder.display()))?;
    if args.from.is_some() && folder.state.origin != first.header().checksum {
        Learner::adopt(&folder, &first)?;
        folder.state.origin = first.header().checksum;
    }
    pool::start_global(args.threads)?;
    let mut learner = Learner::new(&args.recipe, tables.as_ref())?;
    let mut run = Run { args, tables: tables.as_ref(), folder };

    while !progress::interrupted() {
        match run.folder.state.phase {
            Phase::Play if run.is_out_of_time() => break,
            Phase::Play => run.play()?,
            Phase::Train => {
                learner.train(&run.folder)?;
                run.folder.state.phase = Phase::Test(Pairs::default());
            }
            Phase::Test(pairs) => run.test(pairs)?,
            Phase::Rate { test, rating } => run.rate(test, rating)?,
        }
        run.folder.save()?;
    }
    let (state, best) = (&run.folder.state, run.folder.best());
    let (elo, hours) = (state.elo(state.best), state.core_hours);
    say!("{}: {elo:+.0} Elo after {hours:.2} core-hours", best.display())
}

struct Run<'a> {
    args: &'a Args,
    tables: Option<&'a Syzygy>,
    folder: Folder,
}

/// Each step leaves the phase as it is if it is interrupted.
impl Run<'_> {
    fn is_out_of_time(&self) -> bool {
        self.folder.state.core_hours >= self.args.hours.into()
    }

    /// Unlike that of any earlier step, even one that a kill cut short.
    fn fresh_seed(&mut self) -> Result<u64> {
        self.folder.state.seed = mix([self.folder.state.seed]);
        self.folder.save().map(|()| self.folder.state.seed)
    }

    /// The best network plays itself until the round has its positions.
    fn play(&mut self) -> Result<()> {
        let (rules, wanted) = (&self.args.rules, self.args.positions);
        let best = NetworkFile::read(&self.folder.best())?;
        let mut writer = Writer::append_to(&self.folder.games(self.folder.state.round()))?;
        let bar = progress::bar(writer.positions, wanted, "positions");
        let arena = Arena { networks: &[Some(&best)], classic: false, rules, tables: self.tables };
        arena.play(self.fresh_seed()?, |games| {
            games.iter().try_for_each(|game| writer.write(game))?;
            bar.set_position(writer.positions);
            self.folder.save_if_due()?;
            Ok(writer.positions < wanted && !self.is_out_of_time())
        })?;
        bar.finish_and_clear();
        if !progress::interrupted() {
            self.folder.state.phase = Phase::Train;
        }
        Ok(())
    }

    /// Its games are the first of the next round's.
    fn test(&mut self, pairs: Pairs) -> Result<()> {
        let (round, best) = (self.folder.state.round(), self.folder.state.best);
        let mut writer = Writer::append_to(&self.folder.games(round + 1))?;
        let test = self.duel(best, self.args.test_games, pairs, Some(&mut writer), Phase::Test)?;
        match test {
            Some(test) if lead(test) >= 0.0 => {
                self.folder.state.phase = Phase::Rate { test, rating: Pairs::default() };
                Ok(())
            }
            Some(test) => self.end_round(test, "kept back", self.folder.state.elo(best)),
            None => Ok(()),
        }
    }

    /// The leads that won promotions would add up their luck too, so the graph has games of its own.
    fn rate(&mut self, test: Pairs, pairs: Pairs) -> Result<()> {
        let (round, anchor) = (self.folder.state.round(), self.folder.state.anchor);
        let phase = |rating| Phase::Rate { test, rating };
        let Some(rating) = self.duel(anchor, self.args.test_games / 2, pairs, None, phase)? else {
            return Ok(());
        };
        self.folder.state.best = round;
        if lead(rating) >= NEW_ANCHOR {
            self.folder.state.anchor = round;
        }
        self.end_round(test, "promoted", self.folder.state.elo(anchor) + lead(rating))
    }

    /// Plays the candidate against `opponent` until the `pairs` have so many `games`.
    fn duel(
        &mut self,
        opponent: usize,
        games: u32,
        mut pairs: Pairs,
        mut writer: Option<&mut Writer>,
        phase: impl Fn(Pairs) -> Phase + Send + Sync,
    ) -> Result<Option<Pairs>> {
        let candidate = NetworkFile::read(&self.folder.network(self.folder.state.round()))?;
        let opponent = NetworkFile::read(&self.folder.network(opponent))?;
        let bar = progress::bar(tally(pairs).paired_games().into(), games.into(), "games");
        let (networks, nodes) = (&[Some(&candidate), Some(&opponent)], self.args.test_nodes);
        let rules = &Rules { nodes, strays: 0, ..self.args.rules.clone() };
        let arena = Arena { networks, classic: false, rules, tables: self.tables };
        arena.play(self.fresh_seed()?, |pair| {
            if let Some(writer) = &mut writer {
                pair.iter().try_for_each(|game| writer.write(game))?;
            }
            pairs[pair_score(pair)] += 1;
            bar.inc(2);
            self.folder.state.phase = phase(pairs);
            self.folder.save_if_due()?;
            Ok(tally(pairs).paired_games() < games)
        })?;
        bar.finish_and_clear();
        Ok((tally(pairs).paired_games() >= games).then_some(pairs))
    }

    fn end_round(&mut self, test: Pairs, verdict: &str, elo: f64) -> Result<()> {
        let state = &mut self.folder.state;
        let (round, core_hours) = (state.round(), state.core_hours);
        state.rounds.push(Round { core_hours, test, elo });
        state.phase = Phase::Play;
        self.folder.save()?;
        self.folder.publish()?;
        let test = tally(test).estimate();
        say!("round {round}, {core_hours:.2} core-hours: {test} Elo, {verdict}; {elo:+.0} in all")
    }
}

fn tally(pairs: Pairs) -> Tally {
    Tally { pairs, ..Tally::default() }
}

fn lead(pairs: Pairs) -> f64 {
    tally(pairs).estimate().elo().clamp(-WIDEST_LEAD, WIDEST_LEAD)
}
