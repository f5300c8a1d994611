//! Learning the intuition: a softmax over each position's quiet moves, fitted to the one played.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use inlay_core::unstable::Random;
use inlay_core::unstable::intuition::{self, HABITS, HUNCH_ONE, LANES, ROW_ONE, ROWS};
use inlay_core::{Move, Position};

use crate::files::{self, Kind};
use crate::games::{Game, read_all};
use crate::progress;

/// Learns which quiet moves are likely to be the best, from those that self-play chose.
#[derive(clap::Args)]
pub struct Args {
    /// Files of games from `datagen`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The file to write; the engine is built with `core/nets/intuition.bin`
    #[arg(short, long)]
    output: PathBuf,
    /// The millions of positions to go through, repeats included
    #[arg(long, default_value_t = 40.0)]
    millions: f64,
    /// Chooses the first weights and the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Beyond these scores, almost any move does.
const UNDECIDED: RangeInclusive<i16> = -700..=700;
/// The first rates of learning, which fall to nothing. A position's many rows share one step.
const HABIT_RATE: f32 = 0.004;
const MOVE_RATE: f32 = 0.02;
const POSITION_RATE: f32 = 0.003;
/// The hunches' exponentials are drawn towards adding up to this, so that the search can read one
/// without knowing the others. Zero is then the hunch of a move that is best once in so many times.
const ORDINARY_ODDS: f32 = 32.0;
const PULL: f32 = 0.2;

type Row = [f32; LANES];

pub fn run(args: &Args) -> Result<()> {
    files::check_output(&args.output, Kind::Policy, &args.games)?;
    let games = read_all(&args.games)?;
    let (mut random, total) = (Random::new(args.seed), (args.millions * 1e6) as u64);
    let (mut model, mut marks) = (Model::new(&mut random), Marks::default());
    let teaches = |game: &Game| game.moves.iter().any(|(_, score)| UNDECIDED.contains(score));
    ensure!(games.iter().any(teaches), "the files hold no undecided position");

    let bar = progress::bar(0, total, "positions");
    while bar.position() < total {
        let (pace, mut count) = (1.0 - bar.position() as f32 / total as f32, 0);
        games[random.below(games.len() as u32) as usize].replay(|position, played, score| {
            if UNDECIDED.contains(&score) {
                model.learn(position, played, pace, &mut marks);
                count += 1;
            }
        })?;
        bar.inc(count);
        // Only the last tenth of the run is marked.
        if pace > 0.1 {
            marks = Marks::default();
        }
    }
    bar.finish_and_clear();
    let Marks { moves, by_habit, in_full } = marks;
    ensure!(moves > 0, "no quiet move was learned from: give more games, or more --millions");
    ensure!(model.rows.as_flattened().iter().all(|weight| weight.is_finite()), "the run diverged");
    let share = |right| 100.0 * f64::from(right) / f64::from(moves);
    say!(
        "Of the last {moves} quiet moves, {:.1}% were guessed by habit and {:.1}% in full.",
        share(by_habit),
        share(in_full)
    )?;
    files::replace(&args.output, &model.quantised())
}

/// The moves that were guessed before they were learned from.
#[derive(Default)]
struct Marks {
    moves: u32,
    by_habit: u32,
    in_full: u32,
}

/// The weights that both ends of a move call on.
struct Cues {
    habits: [usize; 4],
    rows: [usize; 2],
}

struct Model {
    habits: Vec<f32>,
    rows: Vec<Row>,
}

impl Model {
    fn new(random: &mut Random) -> Self {
        let mut small = |_| (random.below(2001) as f32 - 1000.0) / 20_000.0;
        let rows = (0..ROWS).map(|_| std::array::from_fn(&mut small)).collect();
        Self { habits: vec![0.0; HABITS], rows }
    }

    /// One step of gradient descent. The habits learn as if they were alone, since in the tiny
    /// profile they are, and the rows learn what the habits leave.
    fn learn(&mut self, position: &Position, played: Move, pace: f32, marks: &mut Marks) {
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&mv| position.captured_by(mv).is_none() && mv.promotion().is_none());
        let Some(best) = moves.iter().position(|&mv| mv == played) else { return };
        let scene = intuition::scene(position);
        let cues_of = |mv: &Move| {
            let traveller = scene.traveller(position.piece_on(mv.from())?.kind(), mv.from());
            let (leaving, arriving) = (traveller.departure(), traveller.arrival(mv.to()));
            let ([a], [b, c, d]) = (leaving.habits, arriving.habits);
            Some(Cues { habits: [a, b, c, d], rows: [leaving.row, arriving.row] })
        };
        let cues: Vec<Cues> = moves.iter().filter_map(cues_of).collect();

        let mut impression = [0.0; LANES];
        scene.for_each_row(|row| add(&mut impression, &self.rows[row], 1.0));
        impression = impression.map(|sum| sum.clamp(-1.0, 1.0));
        let of_habits = |cues: &Cues| cues.habits.iter().map(|&habit| self.habits[habit]).sum();
        let of_rows = |cues: &Cues| -> f32 {
            cues.rows.iter().map(|&row| dot(&self.rows[row], &impression)).sum()
        };
        let mut by_habit: Vec<f32> = cues.iter().map(of_habits).collect();
        let mut in_full: Vec<f32> =
            cues.iter().zip(&by_habit).map(|(cues, hunch)| hunch + of_rows(cues)).collect();

        let leads = |hunches: &[f32]| hunches.iter().all(|&hunch| hunch <= hunches[best]);
        marks.moves += 1;
        marks.by_habit += u32::from(leads(&by_habit));
        marks.in_full += u32::from(leads(&in_full));

        into_slopes(&mut by_habit, best);
        into_slopes(&mut in_full, best);
        let mut slopes = [0.0; LANES];
        for ((cues, of_habit), of_full) in cues.iter().zip(by_habit).zip(in_full) {
            for habit in cues.habits {
                self.habits[habit] -= pace * HABIT_RATE * of_habit;
            }
            for row in cues.rows {
                add(&mut slopes, &self.rows[row], of_full);
                add(&mut self.rows[row], &impression, -pace * MOVE_RATE * of_full);
            }
        }
        for (slope, lane) in slopes.iter_mut().zip(impression) {
            *slope *= f32::from(lane.abs() < 1.0);
        }
        scene.for_each_row(|row| add(&mut self.rows[row], &slopes, -pace * POSITION_RATE));
    }

    fn quantised(&self) -> Vec<u8> {
        let byte = |one: i32| move |weight: &f32| (weight * one as f32).round() as i8 as u8;
        let rows = self.rows.as_flattened().iter().map(byte(ROW_ONE));
        self.habits.iter().map(byte(HUNCH_ONE)).chain(rows).collect()
    }
}

/// Replaces each hunch by the slope of the loss along it, given that `best` was played.
fn into_slopes(hunches: &mut [f32], best: usize) {
    let mut sum = 0.0;
    for hunch in &mut *hunches {
        *hunch = hunch.exp();
        sum += *hunch;
    }
    let scale = (1.0 + PULL * (sum / ORDINARY_ODDS).ln()) / sum;
    for odds in &mut *hunches {
        *odds *= scale;
    }
    hunches[best] -= 1.0;
}

fn add(sum: &mut Row, row: &Row, times: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += times * weight);
}

fn dot(first: &Row, second: &Row) -> f32 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slopes_are_those_of_the_loss() {
        let loss = |hunches: [f32; 3]| {
            let log_sum = hunches.iter().map(|hunch| hunch.exp()).sum::<f32>().ln();
            log_sum - hunches[1] + PULL / 2.0 * (log_sum - ORDINARY_ODDS.ln()).powi(2)
        };
        let hunches = [0.5, -1.0, 2.0];
        let mut slopes = hunches;
        into_slopes(&mut slopes, 1);
        for (index, slope) in slopes.into_iter().enumerate() {
            let mut moved = hunches;
            moved[index] += 0.001;
            assert!(((loss(moved) - loss(hunches)) / 0.001 - slope).abs() < 0.01);
        }
    }

    #[test]
    fn only_the_rows_can_learn_a_move_that_depends_on_the_position() {
        let lessons =
            [("k7/8/8/8/8/8/4P3/K7 w - -", "e2e4"), ("7k/8/8/8/8/8/4P3/K7 w - -", "a1b1")];
        let (mut model, mut marks) = (Model::new(&mut Random::new(1)), Marks::default());
        for _ in 0..3000 {
            marks = Marks::default();
            for (fen, mv) in lessons {
                let position: Position = fen.parse().unwrap();
                model.learn(&position, position.parse_uci(mv).unwrap(), 1.0, &mut marks);
            }
        }
        assert!(marks.by_habit < 2);
        assert_eq!(marks.in_full, 2);
    }
}
