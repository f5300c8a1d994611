//! Move generation against two oracles, play and undo, and the round trips of notation.

use std::collections::BTreeMap;

use arbitrary::Unstructured;
use inlay_core::{Backend, Move, Position, Variant};

use crate::inputs;
use crate::mailbox::Mailbox;

const MAX_PLIES: usize = 64;

/// Plays the game that `bytes` choose, checking each position, and takes it back.
pub fn check(bytes: &[u8]) {
    let mut input = Unstructured::new(bytes);
    let Ok(mut position) = inputs::position(&mut input) else { return };
    let (mut mailbox, mut played) = (Mailbox::new(&position.shredder_fen()), Vec::new());
    loop {
        let mut followers = agrees_with_oracles(&position, &mailbox);
        survives_notation(&position);
        let goes_on = !input.is_empty() && played.len() < MAX_PLIES;
        let Some(mv) = inputs::legal_move(&mut input, &position).filter(|_| goes_on) else { break };
        played.push((position.clone(), position.play(mv).unwrap()));
        mailbox = followers.remove(&*mv.uci(Variant::Chess960)).unwrap();
    }
    judges_every_encoding(&position);
    back_ends_agree(&position);
    for (before, undo) in played.iter().rev() {
        position.undo(undo).unwrap();
        assert_eq!(position, *before);
    }
}

/// Gives the mailbox's board after each move.
fn agrees_with_oracles(position: &Position, mailbox: &Mailbox) -> BTreeMap<String, Mailbox> {
    let fen = position.shredder_fen();
    let mut ours: Vec<_> =
        position.legal_moves().iter().map(|mv| mv.uci(Variant::Chess960).to_string()).collect();
    ours.sort();

    assert!(mailbox.matches(&Mailbox::new(&fen)), "{fen}");
    let followers: BTreeMap<_, _> = mailbox.moves().into_iter().collect();
    assert!(ours.iter().eq(followers.keys()), "{fen}: {ours:?}");

    // It refuses some positions that are playable, though no game reaches them.
    if let Ok(cozy) = cozy_chess::Board::from_fen(&fen, true) {
        let mut theirs = Vec::new();
        cozy.generate_moves(|moves| {
            theirs.extend(moves.into_iter().map(|mv| mv.to_string()));
            false
        });
        theirs.sort();
        assert_eq!(ours, theirs, "{fen}");
    }
    followers
}

/// A position that is read anew has a fresh key, checkers and pins, so this checks those too.
fn survives_notation(position: &Position) {
    for fen in [position.fen(), position.shredder_fen()] {
        let (read, repairs) = Position::from_fen(&fen, position.variant()).unwrap();
        assert!(repairs.is_empty(), "{fen}");
        assert_eq!((read.key(), read.checkers()), (position.key(), position.checkers()), "{fen}");
        assert_eq!((read.fen(), &*read.legal_moves()), (position.fen(), &*position.legal_moves()));
    }
    for &mv in &position.legal_moves() {
        assert_eq!(position.parse_san(position.san(mv).unwrap()), Ok(mv), "{position:?}");
        assert_eq!(position.parse_uci(mv.uci(position.variant())), Ok(mv), "{position:?}");
    }
}

fn judges_every_encoding(position: &Position) {
    let mut generated: Vec<_> = position.legal_moves().iter().map(|mv| mv.to_bits()).collect();
    generated.sort_unstable();
    let is_legal = |&bits: &u16| Move::from_bits(bits).is_some_and(|mv| position.is_legal(mv));
    assert!((0..=u16::MAX).filter(is_legal).eq(generated), "{position:?}");
}

fn back_ends_agree(position: &Position) {
    let leaves = position.perft_compact(2);
    for backend in Backend::supported() {
        assert_eq!(position.perft(2, backend), leaves, "{position:?} on {}", backend.name());
    }
}
