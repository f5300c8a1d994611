//! The symbols that stand for numeric annotation glyphs.

/// A symbol comes before any that it ends with.
const SYMBOLS: &[(&str, u8)] = &[
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("∞", 13),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("=/+", 15),
    ("=+", 15),
    ("⩱", 15),
    ("=", 10),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("+−", 18),
    ("+–", 18),
    ("-+", 19),
    ("−+", 19),
    ("–+", 19),
];

const NOVELTY: u8 = 146;

/// Splits off the symbol that `word` ends with.
pub fn split_last(word: &str) -> Option<(&str, u8)> {
    match word {
        "N" | "TN" => Some(("", NOVELTY)),
        _ if word.ends_with(|last: char| last.is_ascii_alphanumeric()) => None,
        _ => SYMBOLS.iter().find_map(|&(symbol, nag)| Some((word.strip_suffix(symbol)?, nag))),
    }
}
