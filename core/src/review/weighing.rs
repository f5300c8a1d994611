//! Weighing each move of a game against the best, with most of the nodes where that is in doubt.

use core::borrow::BorrowMut;

use super::analyst::{Analyst, Choice, Effort, Halt, Variation};
use super::game::{Entry, Findings};
use super::merit;
use super::scale::{Judgement, POINT, Standing, VISIBLE_MATE};
use super::verdict::{FAR_HORIZON_PLIES, HORIZON_PLIES};
use crate::board::Move;

/// Two searches of one line that differ by so much can't both be right.
const DISAGREEMENT: u32 = 6 * POINT;
/// A loss so near to a mark's limit may fall on its other side with more nodes.
const DOUBT: u32 = 3 * POINT;
const DOUBT_CENTIPAWNS: i32 = 25;

fn disagree(one: Standing, other: Standing) -> bool {
    let short_mate = |standing: Standing| {
        standing.mates_in().or(standing.mated_in()).is_some_and(|moves| moves <= VISIBLE_MATE)
    };
    one.chances().abs_diff(other.chances()) >= DISAGREEMENT
        || one != other && (short_mate(one) || short_mate(other))
}

impl Findings {
    /// The played move wins a tie, but for one between tablebase results: there the search's
    /// choice makes progress, and the other may have given a piece away.
    fn new(played: Choice, rival: Option<Choice>) -> Self {
        let is_better = |rival: &Choice| {
            let (ours, theirs) = (played.standing, rival.standing);
            theirs.rank() > ours.rank() || theirs == ours && ours.from_tablebases && ours.rank() > 0
        };
        let best = rival.filter(is_better).unwrap_or_else(|| played.clone());
        Self { played, best, runner_up: None }
    }
}

impl Analyst<'_> {
    /// Reviews what hasn't been, and then squares each move with the next, from the end backwards.
    pub fn review(&mut self, game: &mut [impl BorrowMut<Entry>]) -> Result<(), Halt> {
        game.iter_mut().try_for_each(|entry| self.review_move(entry.borrow_mut()))?;
        let mut next: Option<&mut Entry> = None;
        for entry in game.iter_mut().rev().map(BorrowMut::borrow_mut) {
            if !entry.is_reconciled {
                self.reconcile(entry, next)?;
                entry.is_reconciled = true;
            }
            next = Some(entry);
        }
        Ok(())
    }

    pub fn review_move(&mut self, entry: &mut Entry) -> Result<(), Halt> {
        if entry.findings.is_some() {
            return Ok(());
        }
        self.clear();
        entry.findings = Some(if let Some(mv) = entry.mv {
            let findings = self.look(entry, mv)?;
            self.round_off(entry, findings)?
        } else {
            let mut after = entry.spot.clone();
            after.play(None)?;
            let standing = self.best(&after, Effort::Usual)?.standing.a_ply_earlier();
            Findings::new(Choice { line: Variation::default(), standing }, None)
        });
        Ok(())
    }

    fn look(&mut self, entry: &Entry, mv: Move) -> Result<Findings, Halt> {
        let spot = &entry.spot;
        let best = self.best(spot, Effort::Usual)?;
        if best.first() == Some(mv) && spot.after(&[mv])?.outcome().is_none() {
            return Ok(Findings::new(best, None));
        }
        let played = self.weigh(spot, mv, Effort::Usual)?;
        let is_harmless = best.standing.lead_over(played.standing) + DOUBT / 2
            < Judgement::Inaccuracy.least_loss();
        let other = best.first().filter(|&first| first != mv);
        let Some(rival) = other.filter(|_| !is_harmless) else {
            return Ok(Findings::new(played, other.and(Some(best))));
        };
        let rival = self.weigh(spot, rival, Effort::Usual)?;
        let loss = rival.standing.lead_over(played.standing);
        let fall = rival.standing.rank() - played.standing.rank();
        let is_in_doubt = loss + DOUBT >= Judgement::Mistake.least_loss()
            && (loss <= Judgement::Blunder.least_loss() + DOUBT
                || fall <= Judgement::Blunder.least_fall() + DOUBT_CENTIPAWNS);
        if !is_in_doubt && !disagree(rival.standing, best.standing) {
            return Ok(Findings::new(played, Some(rival)));
        }
        let played = self.weigh(spot, mv, Effort::Double)?;
        let rival = self.rival(entry, mv, Effort::Double)?;
        Ok(Findings::new(played, rival))
    }

    /// The best of the other moves, weighed as the played one is: by the position after it.
    fn rival(&mut self, entry: &Entry, mv: Move, effort: Effort) -> Result<Option<Choice>, Halt> {
        let mut best: Option<Choice> = None;
        // If the weighing refutes the search's choice, a second search knows that from the TT.
        for _ in 0..2 {
            let Some(found) = self.best_but(&entry.spot, mv, effort)? else { break };
            let Some(first) = found.first() else { break };
            let weighed = self.weigh(&entry.spot, first, effort)?;
            let is_refuted = found.standing.lead_over(weighed.standing) >= DISAGREEMENT;
            let stands = |old: &Choice| {
                old.first() != Some(first) && old.standing.rank() > weighed.standing.rank()
            };
            best = best.filter(stands).or(Some(weighed));
            if !is_refuted {
                break;
            }
        }
        Ok(best)
    }

    /// Gives the lines their full length, and asks whether a best move was the only one.
    fn round_off(&mut self, entry: &Entry, mut findings: Findings) -> Result<Findings, Halt> {
        let spot = &entry.spot;
        let is_grave = findings.loss() >= Judgement::Mistake.least_loss();
        // Two more leave room to see whether the material at the horizon has settled.
        let plies = 2 + if is_grave { FAR_HORIZON_PLIES } else { HORIZON_PLIES };
        self.complete(spot, &mut findings.played.line, plies)?;
        if !findings.is_best_played() {
            self.complete(spot, &mut findings.best.line, plies)?;
            return Ok(findings);
        }
        findings.best = findings.played.clone();
        let standing = findings.played.standing;
        if let Some(mv) = entry.mv.filter(|_| merit::could_be_only_move(entry, standing)) {
            let glance = self.best_but(spot, mv, Effort::Glance)?;
            let gap = glance.map_or(0, |other| standing.lead_over(other.standing));
            if gap >= Judgement::Mistake.least_loss() {
                let other = self.best_but(spot, mv, Effort::Usual)?;
                findings.runner_up = other.map(|other| other.standing);
            }
        }
        Ok(findings)
    }

    /// A move is worth what the best reply leaves of it. Where the review of the reply says
    /// otherwise, both are looked at again.
    fn reconcile(&mut self, entry: &mut Entry, next: Option<&mut Entry>) -> Result<(), Halt> {
        let (Some(mv), Some(findings)) = (entry.mv, &entry.findings) else { return Ok(()) };
        if entry.spot.after(&[mv])?.outcome().is_some() {
            return Ok(());
        }
        // The next move's findings are stored with this one's, so that a stop changes neither.
        let mut revised = None;
        let next = next.filter(|next| next.mv.is_some());
        let mut heard = match next.as_ref().and_then(|next| next.findings.as_ref()) {
            Some(reply) => reply.best.after(mv),
            None if findings.is_best_played() => {
                self.clear();
                self.weigh(&entry.spot, mv, Effort::Usual)?
            }
            None => return Ok(()),
        };
        if !disagree(findings.played.standing, heard.standing) {
            return Ok(());
        }
        self.clear();
        if let Some(next) = &next
            && findings.played.standing.rank() < heard.standing.rank()
        {
            revised = self.reconsider(next, findings.played.line.get(1).copied())?;
            heard = revised.as_ref().map_or(heard, |reply: &Findings| reply.best.after(mv));
        }
        let rival = if heard.standing.rank() >= findings.best.standing.rank() {
            None
        } else if findings.is_best_played() {
            self.rival(entry, mv, Effort::Quadruple)?
        } else {
            self.rival(entry, mv, Effort::Double)?
        };
        entry.findings = Some(self.round_off(entry, Findings::new(heard, rival))?);
        if let Some((next, revised)) = next.zip(revised) {
            next.findings = Some(revised);
        }
        Ok(())
    }

    /// Tries a move that the review of the one before thinks more of, and gives new findings if
    /// it is indeed better than the best that was known.
    fn reconsider(
        &mut self,
        entry: &Entry,
        candidate: Option<Move>,
    ) -> Result<Option<Findings>, Halt> {
        let candidate = candidate.filter(|_| candidate != entry.mv);
        let Some((findings, candidate)) = entry.findings.as_ref().zip(candidate) else {
            return Ok(None);
        };
        let rival = self.weigh(&entry.spot, candidate, Effort::Quadruple)?;
        if rival.standing.rank() <= findings.best.standing.rank() {
            return Ok(None);
        }
        self.round_off(entry, Findings::new(findings.played.clone(), Some(rival))).map(Some)
    }
}
