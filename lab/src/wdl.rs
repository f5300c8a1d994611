//! Fitting the model that turns scores into the chances of a win, a draw and a loss.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use inlay_core::unstable::{Header, WdlModel};

use crate::games::{Game, read_all};
use crate::network_file::NetworkFile;

/// Fits the win, draw and loss model on self-play, by maximum likelihood.
#[derive(clap::Args)]
pub struct Args {
    /// Files of games from `datagen`, played with the evaluation that the model is for
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// A network file to write the model into
    #[arg(long)]
    network: Option<PathBuf>,
}

/// Scores are counted in bins this wide, and no further out than this.
const BIN: i32 = 8;
const MOST: i32 = 1000;

/// For each material and score, the games that White lost, drew and won.
type Counts = BTreeMap<(i32, i32), [u32; 3]>;

pub fn run(args: &Args) -> Result<()> {
    let wdl = fit(&read_all(&args.games)?)?;
    say!("{wdl:?}")?;
    if let Some(path) = &args.network {
        let file = NetworkFile::read(path)?;
        NetworkFile::assemble(Header { wdl, ..*file.header() }, file.body()).write(path)?;
    }
    Ok(())
}

fn fit(games: &[Game]) -> Result<WdlModel> {
    let mut counts = Counts::new();
    for game in games {
        game.check_plain()?;
        game.replay(|position, _, score| {
            if i32::from(score).abs() < MOST {
                let bin = (i32::from(score) + BIN / 2).div_euclid(BIN) * BIN;
                counts.entry((WdlModel::material(position), bin)).or_default()
                    [usize::from(game.half_points)] += 1;
            }
        })?;
    }
    Ok(likeliest(&counts))
}

/// Six whole numbers on a smooth surface need no more than a search along each in turn.
fn likeliest(counts: &Counts) -> WdlModel {
    let mut best = WdlModel::CLASSIC;
    let mut least = surprise(&best, counts);
    for stride in [32, 8, 2, 1] {
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (number, step) in (0..6).flat_map(|number| [(number, stride), (number, -stride)]) {
                let mut trial = best;
                let value = &mut bytemuck::cast_mut::<_, [u16; 6]>(&mut trial)[number];
                *value = value.saturating_add_signed(step).clamp(4, MOST as u16);
                let found = surprise(&trial, counts);
                if found < least {
                    (best, least, improved) = (trial, found, true);
                }
            }
        }
    }
    best
}

/// The chances of a loss, a draw and a win: the core's curve, without its rounding.
fn chances(model: &WdlModel, material: i32, score: i32) -> [f64; 3] {
    let past_half = 2.0 * f64::from(material) / f64::from(WdlModel::ALL_MATERIAL) - 1.0;
    let between = |knots: [u16; 3]| {
        let [none, half, all] = knots.map(f64::from);
        half + past_half.abs() * (if past_half < 0.0 { none } else { all } - half)
    };
    let wins = |score: i32| {
        1.0 / (1.0 + ((between(model.even) - f64::from(score)) / between(model.doubling)).exp2())
    };
    [wins(-score), 1.0 - wins(score) - wins(-score), wins(score)]
}

fn surprise(model: &WdlModel, counts: &Counts) -> f64 {
    let of_bin = |(&(material, score), games): (&(i32, i32), &[u32; 3])| -> f64 {
        let chances = chances(model, material, score);
        games
            .iter()
            .zip(chances)
            .map(|(&games, chance)| -f64::from(games) * chance.max(1e-6).ln())
            .sum()
    };
    counts.iter().map(of_bin).sum()
}

#[cfg(test)]
mod tests {
    use inlay_core::Position;
    use inlay_core::unstable::Score;

    use super::*;

    const KNOWN: WdlModel = WdlModel { even: [260, 190, 120], doubling: [30, 45, 70] };

    #[test]
    fn the_fit_recovers_a_known_model() {
        let bins = (0..=78)
            .step_by(6)
            .flat_map(|material| (-40..=40).map(move |bin| (material, 16 * bin)));
        let games = |(material, score)| {
            chances(&KNOWN, material, score).map(|chance| (chance * 1e6) as u32)
        };
        let fitted = likeliest(&bins.map(|bin| (bin, games(bin))).collect());
        let [fitted, known] = [fitted, KNOWN].map(bytemuck::cast::<_, [u16; 6]>);
        assert!(
            fitted.iter().zip(known).all(|(fitted, known)| fitted.abs_diff(known) <= 1),
            "{fitted:?}"
        );
    }

    #[test]
    fn the_fitted_curve_is_the_engines() {
        let ending: Position = "r3k3/pp6/8/8/8/8/PPP5/R3K3 w".parse().unwrap();
        for score in (-600..600).step_by(25) {
            let wins = 1000.0 * chances(&KNOWN, WdlModel::material(&ending), score)[2];
            assert!((f64::from(KNOWN.curve(&ending).chances(Score(score)).win) - wins).abs() < 8.0);
        }
    }
}
