//! Shashin's zones.

use core::ffi::{CStr, c_char};

use inlay_core::Wdl;

/// An expected score under 25%: defend.
pub const INLAY_ZONE_PETROSIAN: u32 = 1;
/// From 25% to under 45%: the mixed, chaotic zone between defence and manoeuvre.
pub const INLAY_ZONE_CAPABLANCA_PETROSIAN: u32 = 2;
/// From 45% to 55%: manoeuvre.
pub const INLAY_ZONE_CAPABLANCA: u32 = 3;
/// Over 55% and up to 75%: the mixed, chaotic zone between manoeuvre and attack.
pub const INLAY_ZONE_CAPABLANCA_TAL: u32 = 4;
/// Over 75%: attack.
pub const INLAY_ZONE_TAL: u32 = 5;

const NAMES: [&CStr; 5] =
    [c"Petrosian", c"Capablanca-Petrosian", c"Capablanca", c"Capablanca-Tal", c"Tal"];

/// The `INLAY_ZONE_` of a side that wins and draws so many games of a thousand, as `wdl[0]` and
/// `wdl[1]` of a result or an evaluation say.
#[unsafe(no_mangle)]
pub extern "C" fn inlay_zone(win: u32, draw: u32) -> u32 {
    let loss = 1000u32.saturating_sub(win).saturating_sub(draw);
    INLAY_ZONE_PETROSIAN + Wdl { win, draw, loss }.zone() as u32
}

/// The name of an `INLAY_ZONE_`, such as "Capablanca-Tal"; empty for any other number.
#[unsafe(no_mangle)]
pub extern "C" fn inlay_zone_name(zone: u32) -> *const c_char {
    NAMES.get(zone.wrapping_sub(INLAY_ZONE_PETROSIAN) as usize).unwrap_or(&c"").as_ptr()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_names_agree_with_the_core() {
        // SAFETY: a name is static text that ends with a NUL.
        let name = |zone| unsafe { CStr::from_ptr(inlay_zone_name(zone)) }.to_bytes();
        for (win, zone) in [
            (0, INLAY_ZONE_PETROSIAN),
            (300, INLAY_ZONE_CAPABLANCA_PETROSIAN),
            (500, INLAY_ZONE_CAPABLANCA),
            (700, INLAY_ZONE_CAPABLANCA_TAL),
            (u32::MAX, INLAY_ZONE_TAL),
        ] {
            assert_eq!(inlay_zone(win, 0), zone);
            assert_eq!(name(zone), Wdl { win, draw: 0, loss: 0 }.zone().name().as_bytes());
        }
        assert!(name(0).is_empty() && name(6).is_empty());
    }
}
