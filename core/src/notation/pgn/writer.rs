//! Writing games in the standard's export format.

use core::fmt::{self, Write};

use super::layout::{self, Layout};
use super::tags::{self, Tags};
use super::tree::Tree;
use super::{GameResult, LONG_TAG, MAX_TEXT, syntax};
use crate::{Color, Error, ErrorKind, Move, Position, Text, Variant};

const NO_ROOM: Error = Error::new(ErrorKind::Memory, "the output has no room for the text");

/// The tags that would change a game, or split it, if they came again.
const ONCE: [&str; 3] = ["Event", "Result", "FEN"];

/// Writes games one after another, each from its tags to [`Self::end_game`].
///
/// Each call sends its text to the `out` that it is given. If a call fails the writer is as it
/// was, so one whose `out` ran full can be made again with a larger one.
///
/// ```
/// use inlay_core::pgn::{GameResult, Writer};
///
/// let (mut writer, mut pgn) = (Writer::new(), String::new());
/// writer.tag(&mut pgn, "White", "A \"B\"")?;
/// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
/// writer.comment(&mut pgn, "best by test")?;
/// writer.play(&mut pgn, writer.position().parse_san("e5")?)?;
/// writer.end_game(&mut pgn, GameResult::Unknown)?;
/// assert_eq!(pgn, "[White \"A \\\"B\\\"\"]\n\n1. e4 {best by test} 1... e5 *\n\n");
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Writer {
    tree: Tree,
    tags: Tags,
    layout: Layout,
    has_moves: bool,
    /// Whether a move of Black's would come straight after White's, and so need no number.
    follows_move: bool,
}

impl Writer {
    /// A writer at the start of a game.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// # use inlay_core::pgn::Writer;
    /// assert_eq!(*Writer::new().position(), Position::start());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// The position in which the next move is played.
    ///
    /// ```
    /// # use inlay_core::Color;
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// assert_eq!(writer.position().side_to_move(), Color::Black);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn position(&self) -> &Position {
        self.tree.position()
    }

    /// Writes a tag, with its value escaped and on one line. `FEN` and `Variant` set the position
    /// from which the game starts. A letter of the name that isn't ASCII is written like `u00e9`.
    ///
    /// ```
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.tag(&mut pgn, "Event", "Club night")?;
    /// assert!(pgn.starts_with("[Event \"Club night\"]"));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the moves have begun, the name is none, `Event`, `Result` or `FEN` comes again, the
    /// tag is too long, its `FEN` or `Variant` can't be played, or `out` fails.
    pub fn tag(&mut self, out: &mut dyn Write, name: &str, value: &str) -> Result<(), Error> {
        self.write_tags(out, &[(name, value)])
    }

    /// Writes the tags that a game from `start` still needs: none for the usual position.
    ///
    /// ```
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.setup(&mut pgn, &"4k3/8/8/8/8/8/8/4K2R w K".parse()?)?;
    /// assert!(pgn.contains("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]"));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::tag`], and if a `FEN` or `Variant` was written that gives another position.
    pub fn setup(&mut self, out: &mut dyn Write, start: &Position) -> Result<(), Error> {
        let (fen, is_chess960) = (start.fen(), start.variant() == Variant::Chess960);
        let mut pairs = heapless::Vec::<_, 3>::new();
        if !self.tags.has_variant() && (is_chess960 || self.tags.start(None).is_err()) {
            pairs.extend([("Variant", if is_chess960 { "Chess960" } else { "Standard" })]);
        }
        if !self.tags.has_fen() && start != self.position() {
            pairs.extend([("SetUp", "1"), ("FEN", &*fen)]);
        }
        let mut tags = self.tags.clone();
        pairs.iter().try_for_each(|(name, value)| tags.note(name, value))?;
        if tags.start(None)?.0 != *start {
            return Err(syntax("the game's FEN and Variant tags give another start"));
        }
        self.write_tags(out, &pairs)
    }

    fn write_tags(&mut self, out: &mut dyn Write, pairs: &[(&str, &str)]) -> Result<(), Error> {
        if self.has_moves {
            return Err(syntax("tags must come before the moves"));
        }
        let mut tags = self.tags.clone();
        for (name, value) in pairs {
            if !tags::is_name(name) {
                return Err(syntax("a tag's name is made of letters, digits and underscores"));
            } else if tags.repeats(name) && ONCE.iter().any(|once| once.eq_ignore_ascii_case(name))
            {
                return Err(syntax("the game has that tag already"));
            }
            let length: usize = layout::escape(value).map(char::len_utf8).sum();
            if layout::spell(name).count() + " \"\"".len() + length > MAX_TEXT {
                return Err(LONG_TAG);
            }
            tags.note(name, value)?;
        }
        self.lay_out(|page| pairs.iter().try_for_each(|(name, value)| page.tag(out, name, value)))?;
        // A `Variant` may yet come.
        self.tree.restart(tags.start(Some(Variant::Standard))?.0);
        self.tags = tags;
        Ok(())
    }

    /// Writes a move, with its number where one is due.
    ///
    /// ```
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// assert_eq!(pgn, "1. e4");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal, the `FEN` needs a `Variant` that it lacks, or `out` fails.
    pub fn play(&mut self, out: &mut dyn Write, mv: Move) -> Result<(), Error> {
        let san = self.position().san(mv)?;
        self.write_move(out, &san, Some(mv))
    }

    /// Writes a null move, `--`.
    ///
    /// ```
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// writer.pass(&mut pgn)?;
    /// assert_eq!(pgn, "1. e4 --");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the side to move is in check, or `out` fails.
    pub fn pass(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        self.position().clone().pass()?;
        self.write_move(out, "--", None)
    }

    fn write_move(
        &mut self,
        out: &mut dyn Write,
        san: &str,
        mv: Option<Move>,
    ) -> Result<(), Error> {
        if !self.has_moves {
            self.tags.start(None)?;
        }
        let dots = match self.position().side_to_move() {
            Color::White => ". ",
            Color::Black if self.follows_move => "",
            Color::Black => "... ",
        };
        let mut number = Text::<10>::default();
        if !dots.is_empty() {
            number.push_number(self.position().fullmove_number());
        }
        self.lay_out(|page| page.word(out, number.chars().chain(dots.chars()).chain(san.chars())))?;
        (self.has_moves, self.follows_move) = (true, true);
        self.tree.play(mv)
    }

    /// Writes a numeric annotation glyph for the last move: 1 for `!`, 2 for `?`, and so on.
    ///
    /// ```
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// writer.nag(&mut pgn, 1)?;
    /// assert_eq!(pgn, "1. e4 $1");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no move was written yet, or `out` fails.
    pub fn nag(&mut self, out: &mut dyn Write, nag: u8) -> Result<(), Error> {
        if !self.has_moves {
            return Err(syntax("an annotation glyph must follow a move"));
        }
        let mut text = Text::<4>::default();
        text.push(b'$');
        text.push_number(nag.into());
        self.lay_out(|page| page.word(out, text.chars()))
    }

    /// Writes a comment. Its words are set in lines anew, and its braces become parentheses, so
    /// that no text can end it early.
    ///
    /// ```
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// writer.comment(&mut pgn, "a {bold} start")?;
    /// assert_eq!(pgn, "1. e4 {a (bold) start}");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `out` fails.
    pub fn comment(&mut self, out: &mut dyn Write, text: &str) -> Result<(), Error> {
        self.lay_out(|page| page.comment(out, text))?;
        self.follows_move = false;
        Ok(())
    }

    /// Takes the last move back, to begin an alternative to it. Its `(` is written with what
    /// follows.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// writer.start_variation()?;
    /// assert_eq!(*writer.position(), Position::start());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the line has no move yet, or is [`MAX_DEPTH`](super::MAX_DEPTH) variations deep.
    pub fn start_variation(&mut self) -> Result<(), Error> {
        self.tree.open()?;
        self.layout.open();
        self.follows_move = false;
        Ok(())
    }

    /// Goes back to the line that the variation left.
    ///
    /// ```
    /// # use inlay_core::pgn::Writer;
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// writer.start_variation()?;
    /// writer.play(&mut pgn, writer.position().parse_san("d4")?)?;
    /// writer.end_variation(&mut pgn)?;
    /// assert_eq!(pgn, "1. e4 (1. d4)");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no variation is open, or `out` fails.
    pub fn end_variation(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        if self.tree.depth() > 0 {
            self.lay_out(|page| page.close(out))?;
            self.follows_move = false;
        }
        self.tree.close()
    }

    /// Writes the result and a blank line, and is then ready for the next game.
    ///
    /// ```
    /// # use inlay_core::pgn::{GameResult, Writer};
    /// let (mut writer, mut pgn) = (Writer::new(), String::new());
    /// writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
    /// writer.end_game(&mut pgn, GameResult::Draw)?;
    /// assert_eq!(pgn, "1. e4 1/2-1/2\n\n");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a variation is open, the `Result` tag gave another result, mate or stalemate rules it
    /// out, or `out` fails.
    pub fn end_game(&mut self, out: &mut dyn Write, result: GameResult) -> Result<(), Error> {
        if self.tree.depth() > 0 {
            return Err(syntax("a variation is still open"));
        } else if ![GameResult::Unknown, result].contains(&self.tags.result.unwrap_or_default()) {
            return Err(syntax("the result isn't the one in the Result tag"));
        } else if result.is_overruled_by(self.position()) {
            return Err(syntax("the game ends in mate or stalemate, and has another result"));
        }
        self.tags.start(None)?;
        self.lay_out(|page| page.end(out, result.as_str()))?;
        self.tree.restart(Position::start());
        (self.tags, self.has_moves, self.follows_move) = (Tags::default(), false, false);
        Ok(())
    }

    fn lay_out(&mut self, write: impl FnOnce(&mut Layout) -> fmt::Result) -> Result<(), Error> {
        let mut layout = self.layout;
        write(&mut layout).or(Err(NO_ROOM))?;
        self.layout = layout;
        Ok(())
    }
}
