//! Whether two runs of a suite differ by more than chance.

use anyhow::{Result, ensure};

use super::run_file::Run;
use crate::stats::{Table, escape};

const SIGNIFICANCE: f64 = 0.05;

pub fn print(old: &Run, new: &Run) -> Result<()> {
    let same_suite = old.header.suite_fingerprint == new.header.suite_fingerprint;
    ensure!(same_suite, "the runs are of different suites");
    let both =
        old.attempts.iter().filter_map(|(number, own)| Some((own, new.attempts.get(number)?)));
    let only = |is_new: bool| -> Vec<_> {
        let alone = both.clone().filter(|(old, new)| old.solved != is_new && new.solved == is_new);
        alone.map(|(attempt, _)| attempt.name()).collect()
    };
    let (lost, gained) = (only(false), only(true));
    let shared = both.clone().filter(|(old, new)| old.solved && new.solved).count();

    let mut table = Table::new(&["run", "positions", "solved", "by it alone"]);
    for (role, run, alone) in [("old", old, lost.len()), ("new", new, gained.len())] {
        let counts = [both.clone().count(), shared + alone, alone].map(|count| count.to_string());
        table.push([format!("{role}: {}", escape(&run.header.engine))].into_iter().chain(counts));
    }
    say!("{table}")?;
    for (label, names) in [("Lost", &lost), ("Gained", &gained)] {
        if !names.is_empty() {
            say!("{label}: {}.\n", names.join(", "))?;
        }
    }
    let p = p_value(lost.len(), gained.len());
    let verdict = match (p < SIGNIFICANCE, gained.len() > lost.len()) {
        (false, _) => "The difference is not significant",
        (true, true) => "The new run is significantly better",
        (true, false) => "The new run is significantly worse",
    };
    say!("{verdict} (McNemar's exact test, p = {p:.3}).")?;
    Ok(())
}

/// The chance of so uneven a split, either way, if each position that only one run solves were
/// as likely to fall to the other.
fn p_value(lost: usize, gained: usize) -> f64 {
    let total = lost + gained;
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    let chance = |count| {
        let ways = ln_factorial(total) - ln_factorial(count) - ln_factorial(total - count);
        (ways - total as f64 * std::f64::consts::LN_2).exp()
    };
    (2.0 * (0..=lost.min(gained)).map(chance).sum::<f64>()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p_values_are_the_binomial_tails() {
        for (lost, gained, p) in
            [(0, 0, 1.0), (0, 6, 2.0 / 64.0), (9, 1, 22.0 / 1024.0), (900, 900, 1.0)]
        {
            assert!((p_value(lost, gained) - p).abs() < 1e-9, "{lost} {gained}");
        }
    }
}
