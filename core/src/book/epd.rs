//! Books as lines of EPD, in any order. Each mention of a move gives it a weight of 1.

use crate::board::{Move, Position, Variant};
use crate::notation::{Epd, Operand, Words};
use crate::{Error, ErrorKind};

/// What DOS programs end a file with.
pub const END: u8 = 0x1a;

/// The lines that aren't blank or comments, each with its offset and its first word.
fn records(text: &[u8]) -> impl Iterator<Item = (usize, &[u8], &[u8])> {
    let mut next = 0;
    text.split(|&byte| matches!(byte, b'\n' | b'\r' | END)).filter_map(move |line| {
        let offset = next;
        next += line.len() + 1;
        let (_, word) = Words::new(line).next()?;
        let is_comment = matches!(word, [b'#' | b';' | b'%', ..] | [b'/', b'/', ..]);
        (!is_comment).then_some((offset, line, word))
    })
}

/// The best moves; failing those the supplied move, or the predicted one.
fn operands<'a>(epd: &Epd<'a>) -> impl Iterator<Item = Operand<'a>> + use<'a> {
    ["bm", "sm", "pm"].into_iter().find_map(|opcode| epd.operands(opcode)).into_iter().flatten()
}

fn count_moves(line: &[u8], variant: Variant) -> Result<usize, Error> {
    let epd = Epd::parse(line, variant)?;
    operands(&epd).try_fold(0, |count, mv| epd.position().parse_san(mv).map(|_| count + 1))
}

pub fn check(text: &[u8]) -> Result<(), Error> {
    let mut moves = 0;
    for (offset, line, _) in records(text) {
        moves += count_moves(line, Variant::Standard)
            .or_else(|error| count_moves(line, Variant::Chess960).map_err(|_| error.at(offset)))?;
    }
    if moves == 0 {
        return Err(Error::new(ErrorKind::BadData, "no line of the EPD book has a move (bm)"));
    }
    Ok(())
}

pub fn for_each_move(text: &[u8], position: &Position, add: &mut dyn FnMut(Move, u32)) {
    fn letters(board: &[u8]) -> impl Iterator<Item = &u8> {
        board.iter().take_while(|&&byte| byte != b' ').filter(|byte| byte.is_ascii_alphabetic())
    }
    // Comparing the pieces' letters spares all but a few lines the parser.
    let fen = position.fen();
    let alike = records(text).filter(|(_, _, board)| letters(board).eq(letters(fen.as_bytes())));
    for epd in alike.filter_map(|(_, line, _)| Epd::parse(line, position.variant()).ok()) {
        if epd.position().key() == position.key() {
            operands(&epd).filter_map(|mv| position.parse_san(mv).ok()).for_each(|mv| add(mv, 1));
        }
    }
}
