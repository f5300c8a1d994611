//! Extended Position Description: a position and its operations, on one line.

use core::{fmt, iter};

use super::fen::MAX_MOVE_NUMBER;
use super::words::number;
use crate::board::{Position, Variant};
use crate::{Error, ErrorKind};

/// A line of EPD. A plain FEN is one too, with no operations.
///
/// ```
/// use inlay_core::{Epd, Variant};
///
/// let epd = Epd::parse(r#"7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id "one; two"; fmvn 60;"#, Variant::Standard)?;
/// assert_eq!(epd.position().fullmove_number(), 60);
/// assert_eq!(epd.operands("id").unwrap().next().unwrap().as_ref(), b"one; two");
/// for best in epd.operands("bm").unwrap() {
///     assert_eq!(epd.position().parse_san(best)?.uci(Variant::Standard), "a1a8");
/// }
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Epd<'a> {
    position: Position,
    operations: &'a [u8],
}

/// An operand of an operation. As bytes it is what stands in the line, without its quotes.
///
/// ```
/// # use inlay_core::{Epd, Variant};
/// let epd = Epd::parse("7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id one;", Variant::Standard)?;
/// assert_eq!(epd.operands("id").unwrap().next().unwrap().as_ref(), b"one");
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand<'a>(&'a [u8]);

impl<'a> Epd<'a> {
    /// Reads a line. The operations `hmvc` and `fmvn` set the position's clocks.
    ///
    /// ```
    /// # use inlay_core::{Epd, Variant};
    /// let epd = Epd::parse("7k/8/6K1/8/8/8/8/R7 w - - hmvc 12;", Variant::Standard)?;
    /// assert_eq!(epd.position().halfmove_clock(), 12);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the position is refused as by [`Position::from_fen`], a quote isn't closed, a clock
    /// is no number, or moves stand in the place of operations.
    pub fn parse(line: &'a (impl AsRef<[u8]> + ?Sized), variant: Variant) -> Result<Self, Error> {
        let line = line.as_ref();
        let mut position = Position::empty(variant);
        let (_, end) = position.read_fen(line)?;
        let mut epd = Self { position, operations: &line[end..] };
        if Tokens(epd.operations).any(|token| token == Token::Unclosed) {
            return Err(Error::new(ErrorKind::Syntax, "a quoted operand isn't closed").at(end));
        }
        if epd.begins_with_moves() {
            let message = "moves follow the position, where only operations can";
            return Err(Error::new(ErrorKind::Syntax, message).at(end));
        }
        let clock = |opcode, most| epd.clock(opcode, most).map_err(|error| error.at(end));
        let halfmoves = clock("hmvc", u16::MAX.into())?.unwrap_or(epd.position.halfmove_clock());
        let number = clock("fmvn", MAX_MOVE_NUMBER)?.unwrap_or(epd.position.fullmove_number());
        epd.position.set_clocks(halfmoves as u16, number.max(1));
        Ok(epd)
    }

    /// `c4` is a move and an opcode, but an operation has a quote or a semicolon too.
    fn begins_with_moves(&self) -> bool {
        let is_bare = !self.operations.iter().any(|byte| b";\"".contains(byte));
        self.operations().next().is_some_and(|(first, _)| {
            first.eq_ignore_ascii_case(b"moves")
                || is_bare && self.position.parse_san(first).is_ok()
        })
    }

    fn clock(&self, opcode: &str, most: u32) -> Result<Option<u32>, Error> {
        let Some(mut operands) = self.operands(opcode) else { return Ok(None) };
        match (operands.next().and_then(|operand| number(operand.0)), operands.next()) {
            (Some(clock), None) if clock <= most => Ok(Some(clock)),
            (Some(_), None) => Err(Error::new(ErrorKind::Syntax, "a clock is too large")),
            _ => Err(Error::new(ErrorKind::Syntax, "hmvc and fmvn take one whole number")),
        }
    }

    /// The position.
    ///
    /// ```
    /// # use inlay_core::{Color, Epd, Square, Variant};
    /// let epd = Epd::parse("7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id one;", Variant::Standard)?;
    /// assert_eq!(epd.position().king(Color::Black), Square::H8);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Each operation in order: its opcode and its operands.
    ///
    /// ```
    /// # use inlay_core::{Epd, Variant};
    /// let epd = Epd::parse("7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id one;", Variant::Standard)?;
    /// assert!(epd.operations().map(|(opcode, _)| opcode).eq([b"bm", b"id"]));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn operations(
        &self,
    ) -> impl Iterator<Item = (&'a [u8], impl Iterator<Item = Operand<'a>> + use<'a>)> + use<'a>
    {
        let mut tokens = Tokens(self.operations);
        iter::from_fn(move || {
            let opcode = tokens.find_map(Token::word)?;
            let operands = tokens.clone().map_while(Token::word).map(Operand);
            tokens.find(|&token| token == Token::Semicolon);
            Some((opcode, operands))
        })
    }

    /// The operands of the first operation named `opcode`, in either letter case.
    ///
    /// ```
    /// # use inlay_core::{Epd, Variant};
    /// let epd = Epd::parse("7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id one;", Variant::Standard)?;
    /// assert_eq!(epd.operands("bm").unwrap().count(), 1);
    /// assert!(epd.operands("am").is_none());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn operands(&self, opcode: &str) -> Option<impl Iterator<Item = Operand<'a>> + use<'a>> {
        let mut operations = self.operations();
        Some(operations.find(|(name, _)| name.eq_ignore_ascii_case(opcode.as_bytes()))?.1)
    }
}

impl Operand<'_> {
    /// Its bytes, with `\"` and `\\` read as the characters that they stand for.
    ///
    /// ```
    /// # use inlay_core::{Epd, Variant};
    /// let epd = Epd::parse(r#"7k/8/6K1/8/8/8/8/R7 w - - id "a\\b";"#, Variant::Standard).unwrap();
    /// assert!(epd.operands("id").unwrap().next().unwrap().unescaped().eq(*br"a\b"));
    /// ```
    pub fn unescaped(self) -> impl Iterator<Item = u8> {
        let mut bytes = self.0.iter().copied().peekable();
        iter::from_fn(move || {
            let byte = bytes.next()?;
            Some(bytes.next_if(|next| byte == b'\\' && b"\"\\".contains(next)).unwrap_or(byte))
        })
    }
}

impl AsRef<[u8]> for Operand<'_> {
    fn as_ref(&self) -> &[u8] {
        self.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Word(&'a [u8]),
    Semicolon,
    Unclosed,
}

impl<'a> Token<'a> {
    fn word(self) -> Option<&'a [u8]> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

#[derive(Clone)]
struct Tokens<'a>(&'a [u8]);

/// The length of the gap that `text` begins with. Some suites put commas between moves.
fn gap(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r' | b',', ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        _ => 0,
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        while let length @ 1.. = gap(self.0) {
            self.0 = &self.0[length..];
        }
        let text = self.0;
        let (token, length) = match text.first()? {
            b';' => (Token::Semicolon, 1),
            b'"' => closing_quote(text)
                .map_or((Token::Unclosed, text.len()), |end| (Token::Word(&text[1..end]), end + 1)),
            _ => {
                let ends = |&at: &usize| gap(&text[at..]) > 0 || b";\"".contains(&text[at]);
                let end = (1..text.len()).find(ends).unwrap_or(text.len());
                (Token::Word(&text[..end]), end)
            }
        };
        self.0 = &text[length..];
        Some(token)
    }
}

fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *text.get(at)? != b'"' {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

impl Position {
    /// The position as a line of EPD, with `operations`: each an opcode and its operands.
    /// Operands are quoted where the standard or their own characters call for it. The clocks
    /// are left out, unless they are given as `hmvc` and `fmvn`.
    ///
    /// ```
    /// let position: inlay_core::Position = "7k/8/6K1/8/8/8/8/R7 w".parse()?;
    /// let line = position.epd(&[("bm", &["Ra8#"]), ("id", &["mate"])])?.to_string();
    /// assert_eq!(line, r#"7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id "mate";"#);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an opcode isn't a letter followed by letters, digits and underscores.
    pub fn epd(&self, operations: &[(&str, &[&str])]) -> Result<impl fmt::Display, Error> {
        let is_name = |opcode: &str| {
            super::fen::is_opcode(opcode.as_bytes())
                && opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        if !operations.iter().all(|(opcode, _)| is_name(opcode)) {
            let message = "an opcode is a letter followed by letters, digits and underscores";
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        let fen = self.fen();
        Ok(fmt::from_fn(move |f| {
            f.write_str(fen.rsplitn(3, ' ').last().unwrap_or_default())?;
            for (opcode, operands) in operations {
                write!(f, " {opcode}")?;
                operands.iter().try_for_each(|operand| write_operand(f, opcode, operand))?;
                f.write_str(";")?;
            }
            Ok(())
        }))
    }
}

fn write_operand(f: &mut fmt::Formatter<'_>, opcode: &str, operand: &str) -> fmt::Result {
    let takes_text = matches!(opcode.as_bytes(), b"id" | b"eco" | [b'c' | b'v', b'0'..=b'9']);
    let is_bare = |byte: u8| byte.is_ascii_graphic() && !b";,\"\\".contains(&byte);
    if !takes_text && !operand.is_empty() && operand.bytes().all(is_bare) {
        return write!(f, " {operand}");
    }
    f.write_str(" \"")?;
    operand.chars().try_for_each(|letter| match letter {
        '"' | '\\' => write!(f, "\\{letter}"),
        _ if letter.is_control() => f.write_str(" "),
        _ => write!(f, "{letter}"),
    })?;
    f.write_str("\"")
}
