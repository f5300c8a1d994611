//! The symbols that stand for numeric annotation glyphs.

/// A symbol comes before any that it ends with. They are those of the Informant, Scid's spellings
/// in ASCII, and what is left of the chess fonts in plain text.
const SYMBOLS: &[(&str, u8)] = &[
    ("=/=", 11),
    ("=/∞", 44),
    ("∞/=", 44),
    ("=∞", 44),
    ("~/=", 44),
    ("=/~", 44),
    ("~=", 44),
    ("=/&", 44),
    ("&/=", 44),
    ("©", 44),
    ("⯹", 44),
    ("+--", 20),
    ("--+", 21),
    ("-++", 21),
    ("⨀", 22),
    ("⊙", 22),
    ("ʘ", 22),
    ("○", 26),
    ("⟳", 32),
    ("↻", 32),
    ("↑", 36),
    ("|^", 36),
    ("ƒ", 36),
    ("→", 40),
    ("‚", 40),
    ("<=>", 132),
    ("<->", 132),
    ("->", 40),
    ("⇆", 132),
    ("⇄", 132),
    ("„", 132),
    ("⊕", 138),
    ("∆", 140),
    ("Δ", 140),
    ("△", 140),
    ("/\\", 140),
    ("∇", 141),
    ("⌓", 142),
    ("≥", 142),
    (">=", 142),
    ("¹", 142),
    ("≤", 143),
    ("<=", 143),
    ("‹", 143),
    ("™", 7),
    ("~~", 13),
    ("~", 13),
    ("÷", 13),
    ("²", 14),
    ("³", 15),
    ("µ", 17),
    ("+/−", 16),
    ("+/–", 16),
    ("−/+", 17),
    ("–/+", 17),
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

const EDITORS_REMARK: u8 = 145;
const NOVELTY: u8 = 146;
/// Scid's number.
const DIAGRAM: u8 = 201;

/// Glyphs that are written before the move that they are about: "with the idea", "better is".
const LEADING: core::ops::RangeInclusive<u8> = 140..=143;

/// Splits off the symbol that `word` ends with.
pub fn split_last(word: &str) -> Option<(&str, u8)> {
    match word.as_bytes() {
        b"RR" => Some(("", EDITORS_REMARK)),
        [.., b'N' | b'D'] => {
            let mut letters = [("TN", NOVELTY), ("N", NOVELTY), ("D", DIAGRAM)].into_iter();
            let found = letters.find_map(|(symbol, nag)| Some((word.strip_suffix(symbol)?, nag)));
            found.filter(|(body, _)| may_precede_letter(body))
        }
        [.., last] if last.is_ascii_alphanumeric() => None,
        _ => SYMBOLS.iter().find_map(|&(symbol, nag)| Some((word.strip_suffix(symbol)?, nag))),
    }
}

/// Splits off the symbol that `word` begins with, if it is one that leads a move.
pub fn split_first(word: &str) -> Option<(u8, &str)> {
    if word.starts_with(|first: char| first.is_ascii_alphanumeric()) || word.starts_with("<=>") {
        return None;
    }
    let mut leading = SYMBOLS.iter().filter(|(_, nag)| LEADING.contains(nag));
    leading.find_map(|&(symbol, nag)| Some((nag, word.strip_prefix(symbol)?)))
}

/// Whether an `N` or `D` after `body` is a glyph, and neither a promotion nor the end of a word.
fn may_precede_letter(body: &str) -> bool {
    let is_piece_move = body.starts_with(|first: char| {
        first.is_uppercase() && first != 'P' || ('♔'..='♞').contains(&first) && first != '♙'
    }) && body.contains(char::is_lowercase);
    match body.trim_end_matches(['=', '/']).as_bytes() {
        [.., b'1' | b'8'] => is_piece_move,
        [.., b'-', b'O'] | [.., b'=' | b'1' | b'8', b'A'..=b'Z'] | [.., b'N'] | [] => true,
        [.., last] => !last.is_ascii_alphabetic(),
    }
}

/// Whether a symbol's glyph is one of a pair, White's and then Black's.
pub fn has_sides(nag: u8) -> bool {
    (22..140).contains(&nag)
}

/// The glyph of such a pair after a move of White's or Black's. Zugzwang befalls the other side.
pub fn for_mover(nag: u8, is_white: bool) -> u8 {
    nag + u8::from(is_white == (nag == 22))
}

/// Whether `letter` is a sign that can be no part of a move, and so is kept as a comment. Fonts
/// put their figurines in Latin-1 and in the private area.
pub fn is_remark(letter: char) -> bool {
    let is_sign =
        matches!(letter, '\u{2190}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f300}'..='\u{1f9ff}');
    is_sign && !matches!(letter, '♔'..='♟' | '−') || "«»•‖°<>^&@|".contains(letter)
}
