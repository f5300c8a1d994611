//! The numbers to tune, in the form of `OpenBench`'s SPSA input.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::list_file;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// That of its UCI option.
    pub name: String,
    pub is_whole: bool,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    /// How far it is perturbed in the last pair of games.
    pub step: f64,
    /// The share of that by which a net win in the last pair moves it.
    pub rate: f64,
}

impl Parameter {
    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }
}

impl FromStr for Parameter {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let cells = line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"'));
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        let &[name, kind, value, min, max, step, rate] = &cells[..] else {
            bail!("it must be `name, int, value, min, max, c, r`, with decimal points");
        };
        let is_whole = match kind.to_lowercase().as_str() {
            "int" => true,
            "float" => false,
            _ => bail!("the type is int or float, not {kind}"),
        };
        let [value, min, max, step, rate] = [value, min, max, step, rate].map(|cell| {
            let number = cell.replace('−', "-").parse().ok().filter(|x: &f64| x.is_finite());
            number.with_context(|| format!("{cell} is no number"))
        });
        let (value, min, max, step, rate) = (value?, min?, max?, step?, rate?);
        ensure!((min..=max).contains(&value), "{value} isn't from {min} to {max}");
        ensure!(step > 0.0 && rate > 0.0, "c and r must be above 0");
        Ok(Self { name: name.into(), is_whole, value, min, max, step, rate })
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, is_whole, value, min, max, step, rate } = self;
        let (kind, decimals) = if *is_whole { ("int", 0) } else { ("float", 6) };
        write!(f, "{name}, {kind}, {value:.decimals$}, {min}, {max}, {step}, {rate}")
    }
}

pub fn load(path: &Path) -> Result<Vec<Parameter>> {
    let (mut parameters, mut names) = (Vec::new(), HashSet::new());
    for (number, line) in list_file::entries(path)? {
        let place = format!("{}, line {number}", path.display());
        let parameter: Parameter = line.parse().context(place.clone())?;
        ensure!(names.insert(parameter.name.to_lowercase()), "{place}: it is listed twice");
        parameters.push(parameter);
    }
    ensure!(!parameters.is_empty(), "{} has no parameters", path.display());
    Ok(parameters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_reads_alike_from_a_spreadsheet_and_a_slip_is_named() {
        let clean = "margin, int, -3, -50, 120, 8.5, 0.002";
        for line in [clean, "\"margin\";INT;−3;-50;120;8.5;2e-3;;"] {
            assert_eq!(line.parse::<Parameter>().unwrap().to_string(), clean);
        }
        for (line, cause) in [
            ("margin;int;3;0;9;0,5;0,002", "decimal points"),
            ("margin, long, 3, 0, 9, 1, 1", "not long"),
            ("margin, int, NaN, 0, 9, 1, 1", "NaN is no number"),
            ("margin, int, 3, 9, 0, 1, 1", "3 isn't from 9 to 0"),
            ("margin, int, 3, 0, 9, 0, 1", "above 0"),
        ] {
            assert!(line.parse::<Parameter>().unwrap_err().to_string().contains(cause), "{line}");
        }
    }
}
