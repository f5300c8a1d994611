//! Playing the games of a match that its file doesn't have yet.

use std::collections::{HashMap, HashSet};
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use inlay_core::Variant;

use super::Rules;
use super::archive::{self, Archive, Heading, Identity};
use super::openings::Openings;
use super::referee::{Ending, Referee};
use super::seat::Seat;
use crate::player::{Player, Spec};
use crate::pool::{self, Halt};
use crate::progress::Status;
use crate::stats::{Record, Sprt, Tally};

pub struct Match<'a> {
    /// The first plays each of the others.
    pub engines: &'a [Spec],
    pub rules: &'a Rules,
    /// Against each opponent.
    pub games: u32,
    pub sprt: Option<Sprt>,
}

/// A game to be played: the indices of White and Black, and its round, counted from 1.
#[derive(Clone, Copy)]
struct Fixture {
    sides: [usize; 2],
    round: u32,
}

/// What the threads that play share.
struct Hall<'a> {
    engines: &'a [Spec],
    rules: &'a Rules,
    openings: Openings,
    identity: Identity,
    log: File,
}

impl Match<'_> {
    /// Plays until the match is over or interrupted, and gives all the games in `pgn`.
    pub fn play(&self, pgn: &Path) -> Result<Vec<Record>> {
        let (hall, mut archive) = self.prepare(pgn)?;
        let mut score = Score::new(&self.engines[0].name, self.sprt);
        archive.records.iter().for_each(|record| score.add(record));
        let rounds = if score.is_decided() { 0 } else { self.rounds(&hall.openings) };
        let fixtures = self.fixtures(rounds, &archive.records);

        let (done, seed) = (archive.records.len(), hall.identity.seed);
        hall.log(&format!("{:?}", std::env::args_os().collect::<Vec<_>>()))?;
        let mut status = Status::new(done, done + fixtures.len(), "games");
        status.say(&format!("{}: seed {seed}, {done} games so far", pgn.display()));
        let work = |players: &mut _, fixture, halt: &_| hall.play(players, fixture, halt);
        pool::run(fixtures.into_iter(), self.rules.concurrency, work, |(game, ending)| {
            let record = archive.append(&game).with_context(|| pgn.display().to_string())?;
            score.add(record);
            let ([white, black], Ending { result, cause, .. }) = (&record.players, &ending);
            let line = format!("round {}, {white} v {black}: {result}, {cause}", record.round);
            hall.log(&format!("{line}; {score}"))?;
            if let Some((_, request)) = &ending.culprit {
                status.say(&line);
                hall.log(&format!("its last search was:\n{request}"))?;
            }
            status.advance(score.to_string());
            Ok(if score.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(archive.records)
    }

    /// Checks all that can be checked before a file is made.
    fn prepare(&self, pgn: &Path) -> Result<(Hall<'_>, Archive)> {
        let (engines, rules, name) = (self.engines, self.rules, pgn.display());
        let open = || Archive::open(pgn).with_context(|| format!("can't write to {name}"));
        let archive = pgn.exists().then(open).transpose()?;
        let earlier = archive.as_ref().and_then(|archive| archive.identity);
        let seed = rules.seed(earlier.map(|earlier| earlier.seed));
        let openings = Openings::load(&rules.openings, seed)?;

        let mut parts = format!("{} {:?}", openings.fingerprint(), rules.adjudication).into_bytes();
        for spec in engines {
            let mut player = Player::start(spec, None, &Halt::default())?;
            if openings.has_chess960() {
                player.set_variant(Variant::Chess960).with_context(|| spec.name.clone())?;
            }
            parts.extend(spec.fingerprint()?.to_le_bytes());
        }
        let identity = Identity { seed, fingerprint: crc32fast::hash(&parts) };
        ensure!(
            earlier.is_none_or(|earlier| earlier == identity),
            "{name} has a match with other programs, options, limits, openings, adjudication or \
             seed: name another file"
        );

        let (archive, log) = (archive.map_or_else(open, Ok)?, pgn.with_extension("log"));
        ensure!(log != pgn, "{name} is the name that its log would get: end it in .pgn");
        let opened = OpenOptions::new().append(true).create(true).open(&log);
        let log = opened.with_context(|| format!("can't write {}", log.display()))?;
        Ok((Hall { engines, rules, openings, identity, log }, archive))
    }

    /// Without a clock a repeated opening repeats its games, which a test would count as evidence.
    fn rounds(&self, openings: &Openings) -> u32 {
        let wanted = self.games.div_ceil(2);
        let Some(count) = openings.count().filter(|count| count.get() < wanted) else {
            return wanted;
        };
        let is_timed = |spec: &Spec| spec.limits.clock.is_some() || spec.limits.move_time.is_some();
        if self.sprt.is_some() && !self.engines.iter().any(is_timed) {
            tell!("warning: the test will end when its {count} openings are used up");
            return count.get();
        }
        tell!("warning: after {count} pairs the openings will repeat, and perhaps the games");
        wanted
    }

    fn fixtures(&self, rounds: u32, played: &[Record]) -> Vec<Fixture> {
        let played: HashSet<_> =
            played.iter().map(|game| (game.round.parse().ok(), game.players.each_ref())).collect();
        let mut fixtures = Vec::new();
        for round in 1..=rounds {
            for sides in (1..self.engines.len()).flat_map(|opponent| [[0, opponent], [opponent, 0]])
            {
                if !played.contains(&(Some(round), sides.map(|side| &self.engines[side].name))) {
                    fixtures.push(Fixture { sides, round });
                }
            }
        }
        fixtures
    }
}

impl Hall<'_> {
    /// Plays a game with a thread's `players`, which it starts as they are needed, and gives its
    /// PGN.
    fn play(
        &self,
        players: &mut HashMap<usize, Player>,
        Fixture { sides, round }: Fixture,
        halt: &Halt,
    ) -> Result<Option<(String, Ending)>> {
        let (opening, specs) =
            (self.openings.get(round - 1), sides.map(|side| &self.engines[side]));
        let mut fetch = |side: usize| {
            let start = || Player::start(&self.engines[side], Some(&self.log), halt);
            let mut player = players.remove(&side).map_or_else(start, Ok)?;
            player.set_variant(opening.start.variant()).map(|()| player)
        };
        let (mut white, mut black) = match (fetch(sides[0]), fetch(sides[1])) {
            _ if halt.is_due() => return Ok(None),
            (white, black) => (white?, black?),
        };
        let seats = [Seat::new(specs[0], &mut white), Seat::new(specs[1], &mut black)];
        let Some(game) = Referee::play(seats, &opening, &self.rules.adjudication, halt)? else {
            return Ok(None);
        };
        // After a forfeit either engine may be in the middle of a search, so both start afresh.
        if game.ending.culprit.is_none() {
            players.extend(sides.into_iter().zip([white, black]));
        }
        let heading =
            Heading { identity: self.identity, round, candidate: &self.engines[0], sides: specs };
        Ok(Some((archive::to_pgn(&heading, &game)?, game.ending)))
    }

    fn log(&self, text: &str) -> Result<()> {
        let line = format!("{:.0} {text}\n", jiff::Timestamp::now());
        (&self.log).write_all(line.as_bytes()).context("can't write the log")
    }
}

/// The first engine's results as they come in.
struct Score<'a> {
    candidate: &'a str,
    sprt: Option<Sprt>,
    tally: Tally,
    /// Its half points in the pairs that lack their second game, by round and opponent.
    halves: HashMap<(String, String), u8>,
}

impl<'a> Score<'a> {
    fn new(candidate: &'a str, sprt: Option<Sprt>) -> Self {
        Self { candidate, sprt, tally: Tally::default(), halves: HashMap::new() }
    }

    fn add(&mut self, record: &Record) {
        let Some((opponent, points)) = record.seen_by(self.candidate) else { return };
        self.tally.games[usize::from(points)] += 1;
        let pair = (record.round.clone(), opponent.to_owned());
        match self.halves.remove(&pair) {
            Some(first) => self.tally.pairs[usize::from(first + points)] += 1,
            None => drop(self.halves.insert(pair, points)),
        }
    }

    fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(sprt.llr(&self.tally.pairs)).is_some())
    }
}

impl std::fmt::Display for Score<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [losses, draws, wins] = self.tally.games;
        write!(f, "+{wins} ={draws} -{losses}, Elo {}", self.tally.estimate())?;
        self.sprt.map_or(Ok(()), |sprt| write!(f, ", LLR {:.2}", sprt.llr(&self.tally.pairs)))
    }
}
