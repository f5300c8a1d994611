//! `docs/options.md` has a row for each option in the engine's table, and no other.

use std::ffi::{CStr, c_char};

use bytemuck::Zeroable;
use inlay::{INLAY_OK, INLAY_OPTION_BUTTON, INLAY_OPTION_CHECK, INLAY_OPTION_COMBO};
use inlay::{INLAY_OPTION_SPIN, InlayOption};

fn text(field: &[c_char]) -> &str {
    CStr::from_bytes_until_nul(bytemuck::cast_slice(field)).unwrap().to_str().unwrap()
}

fn row(index: u32) -> Option<String> {
    let mut option = InlayOption { size: size_of::<InlayOption>() as u32, ..Zeroable::zeroed() };
    // SAFETY: every pointer is null or to a live value.
    let status = unsafe { inlay::inlay_option_info(index, &raw mut option, std::ptr::null_mut()) };
    let values = match option.kind {
        INLAY_OPTION_CHECK => "true, false".to_owned(),
        INLAY_OPTION_SPIN => format!("{} to {}", option.min, option.max),
        INLAY_OPTION_COMBO => text(&option.choices).replace(' ', ", "),
        INLAY_OPTION_BUTTON => "a button".to_owned(),
        _ => "text".to_owned(),
    };
    let [name, default, description] =
        [&option.name[..], &option.default_value, &option.description].map(text);
    (status == INLAY_OK).then(|| format!("| `{name}` | {values} | {default} | {description} |"))
}

#[test]
#[cfg_attr(feature = "tune", ignore = "the page leaves the search's parameters out")]
fn the_page_lists_the_table() {
    let rows: Vec<String> = (0..).map_while(row).collect();
    let page = include_str!("../../docs/options.md").lines();
    let table = page.skip_while(|line| !line.starts_with("|---")).skip(1);
    let listed: Vec<&str> = table.take_while(|line| line.starts_with('|')).collect();
    assert!(listed == rows, "the table of docs/options.md should be:\n{}", rows.join("\n"));
}
