//! How long an engine may think.

use std::fmt::{self, Write};
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub clock: Option<Clock>,
    pub move_time: Option<Duration>,
    pub nodes: Option<NonZeroU64>,
    pub depth: Option<NonZeroU32>,
}

impl Limits {
    /// The arguments of `go` for all but the clock, each after a space.
    pub fn arguments(&self) -> String {
        let limits = [
            ("movetime", self.move_time.map(|time| time.as_millis() as u64)),
            ("nodes", self.nodes.map(NonZeroU64::get)),
            ("depth", self.depth.map(|depth| depth.get().into())),
        ];
        let mut text = String::new();
        for (name, limit) in limits {
            if let Some(limit) = limit {
                write!(text, " {name} {limit}").ok();
            }
        }
        text
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.clock {
            Some(clock) => write!(f, "{clock}{}", self.arguments()),
            None => f.write_str(self.arguments().trim_start()),
        }
    }
}

/// A time control: `base` for the game or for each `period` of moves, and an increment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub period: Option<NonZeroU32>,
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for Clock {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (period, rest) = text.split_once('/').map_or((None, text), |(a, b)| (Some(a), b));
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let base = 60 * seconds(minutes)? + seconds(base)?;
        ensure!(!base.is_zero(), "a clock must start with some time");
        Ok(Self {
            period: period.map(str::parse).transpose()?,
            base,
            increment: seconds(increment)?,
        })
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        if let Some(period) = self.period {
            write!(f, "{period}/")?;
        }
        write!(f, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}

/// Reads seconds, to the millisecond.
pub fn seconds(text: &str) -> Result<Duration> {
    const MOST: f64 = 1e7;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST).contains(seconds));
    let seconds: f64 = seconds.with_context(|| format!("{text:?} is no number of seconds"))?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_read_as_match_runners_write_them() {
        for (text, clock) in [("1+0.01", "1+0.01"), ("40/1:30", "40/90+0"), ("0.5+2", "0.5+2")] {
            assert_eq!(text.parse::<Clock>().unwrap().to_string(), clock);
        }
        for text in ["", "0", "-1", "1+", "0/5", "nan", "1e99", "3|2"] {
            assert!(text.parse::<Clock>().is_err(), "{text}");
        }
    }
}
