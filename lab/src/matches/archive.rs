//! The PGN file of a match, which is also all that is needed to resume it.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use inlay_core::pgn::Writer;

use super::referee::Played;
use crate::pgn_file::{self, Game};
use crate::player::Spec;
use crate::stats::{CANDIDATE_TAG, Record};

const EVENT: &str = "Inlay match";
/// The version of its own form, the seed, and a fingerprint of the engines and the rules.
const MATCH_TAG: &str = "InlayMatch";
const VERSION: &str = "1";

/// What makes two games part of one match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Identity {
    pub seed: u64,
    pub fingerprint: u32,
}

impl Identity {
    fn of(game: &Game) -> Option<Self> {
        match game.tag(MATCH_TAG)?.split(' ').collect::<Vec<_>>()[..] {
            [VERSION, seed, fingerprint] => Some(Self {
                seed: seed.parse().ok()?,
                fingerprint: u32::from_str_radix(fingerprint, 16).ok()?,
            }),
            _ => None,
        }
    }
}

pub struct Archive {
    file: File,
    /// Of the games that the file had when it was opened.
    pub identity: Option<Identity>,
    pub records: Vec<Record>,
}

impl Archive {
    /// Opens or creates the file, and drops a last game that was cut short. A file with anything
    /// else in it is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        file.try_lock().context("another process is writing it")?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let mut archive = Self { file, identity: None, records: Vec::new() };
        let whole = archive.take_in(&bytes)?;

        let (tail, opening) = (bytes[whole..].trim_ascii(), format!("[Event \"{EVENT}\"]"));
        let is_ours = tail.starts_with(opening.as_bytes()) || opening.as_bytes().starts_with(tail);
        let is_one_game = !tail.windows(7).any(|window| window == b"\n[Event");
        ensure!(is_ours && is_one_game, "it holds something other than the games of a match");
        if bytes[whole..] != *(if whole == 0 { "" } else { "\n\n" }).as_bytes() {
            archive.file.set_len(whole as u64)?;
            archive.file.write_all(if whole == 0 { b"" } else { b"\n\n" })?;
        }
        Ok(archive)
    }

    /// Notes the whole games among `bytes`, and says where the last of them ends.
    fn take_in(&mut self, bytes: &[u8]) -> Result<usize> {
        let (mut whole, mut fault) = (0, None);
        pgn_file::read(bytes, |game| {
            let Ok(game) = game.map_err(|error| fault = Some(error)) else { return Ok(()) };
            let text = bytes[..game.end.unwrap_or(0)].trim_ascii_end();
            let Some(end) = text.ends_with(game.result.as_str().as_bytes()).then_some(text.len())
            else {
                return Ok(());
            };
            fault.take().map_or(Ok(()), Err)?;
            let identity =
                Identity::of(&game).context("it holds games that this lab didn't play")?;
            ensure!(*self.identity.get_or_insert(identity) == identity, "it holds several matches");
            self.records.push(Record::of(&game)?);
            whole = end;
            Ok(())
        })?;
        Ok(whole)
    }

    /// Appends a game with one write, so that a kill can harm no other.
    pub fn append(&mut self, pgn: &str) -> Result<&Record> {
        self.file.write_all(pgn.as_bytes())?;
        self.take_in(pgn.as_bytes())?;
        self.records.last().context("the game can't be read back")
    }
}

pub struct Heading<'a> {
    pub identity: Identity,
    pub round: u32,
    pub candidate: &'a Spec,
    pub sides: [&'a Spec; 2],
}

pub fn to_pgn(heading: &Heading, game: &Played) -> Result<String> {
    let (mut writer, mut pgn) = (Writer::new(), String::new());
    for (name, value) in tags(heading, game) {
        writer.tag(&mut pgn, &name, &value)?;
    }
    writer.setup(&mut pgn, &game.start)?;
    for (mv, comment) in &game.moves {
        writer.play(&mut pgn, *mv)?;
        writer.comment(&mut pgn, comment)?;
    }
    writer.comment(&mut pgn, &game.ending.cause)?;
    writer.end_game(&mut pgn, game.ending.result)?;
    Ok(pgn)
}

fn tags(heading: &Heading, game: &Played) -> Vec<(String, String)> {
    let Heading { identity: Identity { seed, fingerprint }, round, candidate, sides } = heading;
    let mut tags = Vec::from(
        [
            ("Event", EVENT.into()),
            ("Site", "?".into()),
            ("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()),
            ("Round", round.to_string()),
            ("White", sides[0].name.clone()),
            ("Black", sides[1].name.clone()),
            ("Result", game.ending.result.to_string()),
            ("Termination", game.ending.termination.into()),
            ("PlyCount", game.moves.len().to_string()),
            (CANDIDATE_TAG, candidate.name.clone()),
            (MATCH_TAG, format!("{VERSION} {seed} {fingerprint:08x}")),
        ]
        .map(|(name, value): (&str, String)| (name.to_owned(), value)),
    );
    if let Some(clock) = sides[0].limits.clock.filter(|&own| sides[1].limits.clock == Some(own)) {
        tags.push(("TimeControl".into(), clock.to_string()));
    }
    for (side, spec) in ["White", "Black"].into_iter().zip(sides) {
        tags.push((format!("{side}Limits"), spec.limits.to_string()));
        tags.extend(spec.elo.map(|elo| (format!("{side}Elo"), elo.to_string())));
    }
    tags
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(round: u32) -> String {
        format!(
            "[Event \"{EVENT}\"]\n[Round \"{round}\"]\n[White \"é\"]\n[Black \"b 1/2-1/2\"]\n\
             [Result \"1/2-1/2\"]\n[{MATCH_TAG} \"1 7 0\"]\n\n1. Nf3 {{book}} 1/2-1/2\n\n"
        )
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_games_and_can_go_on() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (games, length) = (game(1) + &game(2), game(1).len());
        for kept in 0..=games.len() {
            std::fs::write(&file, &games.as_bytes()[..kept]).unwrap();
            let whole = (kept + "\n\n".len()) / length;
            let mut archive = Archive::open(file.path()).unwrap();
            assert_eq!(archive.records.len(), whole, "{kept}");
            archive.append(&game(3)).unwrap();
            let expected = games[..whole * length].to_owned() + &game(3);
            assert_eq!(std::fs::read_to_string(&file).unwrap(), expected);
        }
    }

    #[test]
    fn a_file_with_anything_else_is_refused_and_kept() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let damaged = game(1).replace("Nf3", "Nf4") + &game(2);
        for text in ["notes", "1. e4 e5", "1. e4 1-0", &damaged, &(game(1) + "notes")] {
            std::fs::write(&file, text).unwrap();
            assert!(Archive::open(file.path()).is_err(), "{text}");
            assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
        }
    }
}
