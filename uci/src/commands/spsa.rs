//! `inlay spsa`: the search's parameters, in the form that `OpenBench` takes for a tune.

use anyhow::{Result, ensure};
use inlay::InlayOption;

use crate::api::{self, text};
use crate::console::say;

/// The final step is this part of a parameter's range, and the final learning rate is this.
const STEPS_IN_RANGE: f64 = 20.0;
const LEARNING_RATE: f64 = 0.002;
/// A smaller step would be rounded away, since the values are whole numbers.
const LEAST_STEP: f64 = 0.5;

pub fn print_input() -> Result<()> {
    let lines: Vec<_> = api::options()?.iter().filter_map(line_of).collect();
    ensure!(!lines.is_empty(), "this build has no parameters to tune; try make FEATURES=tune");
    say!("{}", lines.join("\n"));
    Ok(())
}

/// `name, int, value, min, max, c, r`. Only the parameters have names in lower case.
fn line_of(option: &InlayOption) -> Option<String> {
    let (name, value, min, max) =
        (text(&option.name), text(&option.default_value), option.min, option.max);
    let step = (f64::from(max - min) / STEPS_IN_RANGE).max(LEAST_STEP);
    name.starts_with(char::is_lowercase)
        .then(|| format!("{name}, int, {value}, {min}, {max}, {step}, {LEARNING_RATE}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_gets_a_line_and_an_option_none() {
        let mut option = api::options().unwrap()[0];
        assert_eq!((text(&option.name), line_of(&option)), ("Hash", None));
        (option.name[0], option.min, option.max) = (b'h' as _, 5, 40);
        assert_eq!(line_of(&option).unwrap(), "hash, int, 16, 5, 40, 1.75, 0.002");
        option.max = 8;
        assert_eq!(line_of(&option).unwrap(), "hash, int, 16, 5, 8, 0.5, 0.002");
    }
}
