//! Reviews of any game, stopped at any time, and the themes of any line.

use std::ops::ControlFlow;

use arbitrary::{Result, Unstructured};
use inlay_core::review::{Entry, MoveReview, ReasonKind, Themes, lay_out};
use inlay_core::{Control, Engine, Host, Limits, Move, Outcome, Position, Small};

use crate::inputs;

/// A review must have legal lines that bear its reasons out, and a stop must change nothing.
pub fn check(bytes: &[u8]) {
    let _ = session(&mut Unstructured::new(bytes));
}

struct Impatient(u32);

impl Host for Impatient {
    fn poll(&mut self) -> ControlFlow<()> {
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn session(input: &mut Unstructured) -> Result<()> {
    let start = inputs::position(input)?;
    let (mut end, mut moves) = (start.clone(), Vec::new());
    for _ in 0..input.int_in_range(0..=10)? {
        let Some(mv) = inputs::legal_move(input, &end) else { break };
        let passes = input.ratio(1, 20)? && end.pass().is_ok();
        moves.push((!passes).then(|| end.play(mv).map(|_| mv).unwrap()));
    }
    check_themes(&start, &moves.iter().map_while(|mv| *mv).collect::<Vec<_>>());

    let mut block = Box::new_uninit_slice(1 << 17);
    let mut engine = Engine::<Small>::new(&mut block, 1).unwrap();
    let (limits, control) = (Limits::nodes(input.int_in_range(1..=300)?), Control::new());
    let mut whole: Vec<Entry> = lay_out(&start, moves).map(|entry| entry.unwrap()).collect();
    let mut broken = whole.clone();
    assert_eq!(engine.review(&mut whole, &limits, &control, &mut ()), Ok(true));
    engine
        .review(&mut broken, &limits, &control, &mut Impatient(input.int_in_range(1..=200)?))
        .unwrap();
    assert_eq!(engine.review(&mut broken, &limits, &control, &mut ()), Ok(true));
    for (whole, broken) in whole.iter().zip(&broken) {
        assert_eq!(whole.review(), broken.review());
        check_review(&whole.review().unwrap());
    }
    Ok(())
}

fn ends_in_mate(start: &Position, line: impl IntoIterator<Item = Move>) -> bool {
    let mut position = start.clone();
    for mv in line {
        position.play(mv).unwrap();
    }
    matches!(position.outcome(&[]), Some(Outcome::Checkmate { .. }))
}

fn check_themes(start: &Position, line: &[Move]) {
    let mates = !line.is_empty() && ends_in_mate(start, line.iter().copied());
    assert_eq!(start.themes(line).unwrap().contains(Themes::MATE), mates);
    start.themes_of_reply(line).unwrap();
}

fn check_review(review: &MoveReview) {
    let best_mates = ends_in_mate(&review.position, review.best_line.iter().copied());
    let played = review.played.iter().chain(review.refutation.iter()).copied();
    let is_mated = ends_in_mate(&review.position, played);
    assert!(review.score.chances() <= review.best_score.chances());
    if review.best_line.first() == review.played.as_ref() {
        assert_eq!((review.judgement, review.penalty), (None, 0));
    }
    let Some(reason) = &review.reason else { return };
    assert!(review.judgement.is_some() && !reason.sentence.is_empty());
    let plies = (2 * reason.mate as usize).saturating_sub(1);
    match reason.kind {
        ReasonKind::MissesMate => assert!(best_mates && review.best_line.len() == plies),
        ReasonKind::AllowsMate => assert!(is_mated && review.refutation.len() == plies),
        _ => {}
    }
}
