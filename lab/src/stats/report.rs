//! The results of a match or a tournament, in Markdown.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use anyhow::{Context, Result, ensure};

use super::record::{self, Forfeit, Record};
use super::sprt::{Sprt, Verdict};
use super::{Table, Tally, escape};

/// Beyond this, a table of each player against each is too wide to read.
const MAX_CROSS_TABLE: usize = 20;

pub struct Report<'a> {
    pub groups: Vec<Vec<&'a Record>>,
    /// From whose side the results are seen.
    pub player: &'a str,
    /// Everyone, the best score first.
    standings: Vec<(&'a str, Tally)>,
    sprt: Option<Sprt>,
}

impl<'a> Report<'a> {
    /// Without a `player`, it is the games' candidate, or else the best of those with most games.
    pub fn new(records: &'a [Record], player: Option<&'a str>, sprt: Option<Sprt>) -> Result<Self> {
        let groups = record::group(records);
        let mut tallies = BTreeMap::<&str, Tally>::new();
        for group in &groups {
            for name in &group[0].players {
                tallies.entry(name).or_default().add(name, group);
            }
        }
        let mut standings = Vec::from_iter(tallies);
        standings.sort_by(|(_, a), (_, b)| b.score().total_cmp(&a.score()));
        let busiest = standings.iter().min_by_key(|(_, tally)| Reverse(tally.game_count()));
        let (busiest, _) =
            busiest.context("there are no finished games between two named players")?;
        let player = player.or(records[0].candidate.as_deref()).unwrap_or(busiest);
        let names: Vec<_> = standings.iter().map(|(name, _)| *name).collect();
        ensure!(names.contains(&player), "{player} isn't among the players: {}", names.join(", "));
        Ok(Self { groups, player, standings, sprt })
    }

    /// The results of `player` against each opponent.
    fn encounters(&self, player: &str, with_forfeits: bool) -> BTreeMap<&'a str, Tally> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for group in self.groups(with_forfeits) {
            if let Some((opponent, _)) = group[0].seen_by(player) {
                tallies.entry(opponent).or_default().add(player, group);
            }
        }
        tallies
    }

    fn groups(&self, with_forfeits: bool) -> impl Iterator<Item = &Vec<&'a Record>> {
        let is_clean = |group: &[&Record]| group.iter().all(|game| game.forfeit.is_none());
        self.groups.iter().filter(move |group| with_forfeits || is_clean(group))
    }

    /// The player's results against everyone.
    pub fn total(&self, with_forfeits: bool) -> Tally {
        let mut tally = Tally::default();
        self.groups(with_forfeits).for_each(|group| tally.add(self.player, group));
        tally
    }

    /// The mean rating of the player's opponents, game by game, if all are known.
    pub fn opposition(&self, with_forfeits: bool) -> Option<f64> {
        let own =
            self.groups(with_forfeits).flatten().filter(|game| game.seen_by(self.player).is_some());
        let ratings: Option<Vec<_>> =
            own.map(|game| game.ratings[usize::from(game.players[0] == self.player)]).collect();
        ratings.filter(|all| !all.is_empty()).map(|all| all.iter().sum::<f64>() / all.len() as f64)
    }

    fn write_results(&self, f: &mut Formatter, with_forfeits: bool) -> fmt::Result {
        let heading = format!("{} against", escape(self.player));
        let mut table = Table::new(&[
            &heading,
            "games",
            "wins",
            "draws",
            "losses",
            "score",
            "drawn",
            "Elo (95%)",
            "LOS",
            "pairs with 0 to 2 points",
        ]);
        let (encounters, total) =
            (self.encounters(self.player, with_forfeits), self.total(with_forfeits));
        for (opponent, tally) in &encounters {
            table.push(result_row(escape(opponent), tally));
        }
        if encounters.len() > 1 {
            table.push(result_row("**all**".into(), &total));
        }
        write!(f, "{table}")?;
        match total.game_count() - total.paired_games() {
            0 => {}
            single if total.is_paired() => {
                writeln!(
                    f,
                    "\nGames that lack their pair, and are left out of Elo and LOS: {single}."
                )?;
            }
            _ => writeln!(f, "\nToo few games are in pairs, so Elo and LOS rest on single games.")?,
        }
        if let Some(mean) = self.opposition(with_forfeits) {
            let rating = total.estimate().above(mean);
            writeln!(f, "\nPerformance: {rating}, against opponents rated {mean:.0} on average.")?;
        }
        Ok(())
    }

    fn write_test(&self, f: &mut Formatter, sprt: Sprt) -> fmt::Result {
        // A match of this lab stops on its pairs, however many games still lacked theirs.
        let (total, is_ours) = (self.total(true), self.groups[0][0].candidate.is_some());
        let llr = sprt.llr(if is_ours { &total.pairs } else { total.sample() });
        let [lower, upper] = sprt.bounds();
        let verdict = match sprt.verdict(llr) {
            Some(Verdict::H1) => "passed (H1 accepted)",
            Some(Verdict::H0) => "failed (H0 accepted)",
            None => "undecided",
        };
        writeln!(f, "\nSPRT {sprt}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}.")
    }

    fn write_forfeits(&self, f: &mut Formatter) -> fmt::Result {
        let games = self.groups.iter().flatten();
        let forfeits: Vec<_> = games.filter(|game| game.forfeit.is_some()).collect();
        if forfeits.is_empty() {
            return writeln!(f, "\nNo forfeits.");
        }
        let mut table = Table::new(&["forfeits", "illegal move", "crash", "hang", "time"]);
        for (name, _) in &self.standings {
            let lost = forfeits.iter().filter(|game| matches!(game.seen_by(name), Some((_, 0))));
            let counts = Forfeit::ALL
                .map(|kind| lost.clone().filter(|game| game.forfeit == Some(kind)).count());
            if counts != [0; 4] {
                table.push([escape(name)].into_iter().chain(counts.map(|count| count.to_string())));
            }
        }
        write!(f, "\n{table}")?;
        if self.total(false).game_count() > 0 {
            writeln!(f, "\nWithout the pairs that have a forfeit:\n")?;
            self.write_results(f, false)?;
        }
        Ok(())
    }

    /// Everyone's score, and the likelihood that each is stronger than each that it met.
    fn write_standings(&self, f: &mut Formatter) -> fmt::Result {
        let columns =
            if self.standings.len() <= MAX_CROSS_TABLE { &self.standings[..] } else { &[] };
        let rivals: Vec<_> =
            columns.iter().map(|(name, _)| format!("LOS v {}", escape(name))).collect();
        let mut headings = vec!["player", "games", "score", "Elo v its opponents"];
        headings.extend(rivals.iter().map(String::as_str));
        let mut table = Table::new(&headings);
        for (name, tally) in &self.standings {
            let met = columns.first().map(|_| self.encounters(name, true)).unwrap_or_default();
            let chance =
                |(rival, _): &(&str, _)| percent(met.get(rival)?.estimate().superiority()?).into();
            let (games, score) = (tally.game_count().to_string(), percent(tally.score()));
            let own = [escape(name), games, score, tally.estimate().to_string()];
            table.push(
                own.into_iter().chain(columns.iter().map(chance).map(Option::unwrap_or_default)),
            );
        }
        write!(f, "\n{table}")
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write_results(f, true)?;
        match self.sprt {
            _ if self.standings.len() > 2 => self.write_standings(f)?,
            Some(sprt) => self.write_test(f, sprt)?,
            None => {}
        }
        self.write_forfeits(f)
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn result_row(opponent: String, tally: &Tally) -> [String; 10] {
    let ([losses, draws, wins], games) = (tally.games, tally.game_count());
    [
        opponent,
        games.to_string(),
        wins.to_string(),
        draws.to_string(),
        losses.to_string(),
        percent(tally.score()),
        percent(f64::from(draws) / f64::from(games)),
        tally.estimate().to_string(),
        tally.estimate().superiority().map_or("?".into(), percent),
        format!("{:?}", tally.pairs),
    ]
}
