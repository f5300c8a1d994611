//! The option `Variety`: how much noise the search adds to its leaves, so that games differ.

/// Too little to cost any strength that a match can measure.
const STANDARD: u16 = 13;
const PSYCHOLOGICAL: u16 = 309;

/// The most noise in centipawns, by the index of the option's choice.
pub fn noise(choice: i32) -> u16 {
    match choice {
        0 => 0,
        1 => STANDARD,
        _ => PSYCHOLOGICAL,
    }
}
