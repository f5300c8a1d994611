//! For each term, a position made for it and a near twin.

use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::listing::Role;
use super::terms::{Term, Term as T};
use super::tests::{mirror, position};
use super::{Tally, scaling, survey};
use crate::board::{Color, Compact, Position};

/// A term, an index in its table, the men of both positions, those only of the position in which
/// it fires for White, and those only of the twin. See [`set_up`] for the notation.
type Case = (Term, usize, &'static str, &'static str, &'static str);

const CASES: &[Case] = &[
    (T::Material, 3, "", "Ra1", "Na1"),
    (T::BishopPair, 0, "Bc1", "Bd1", "Be1"),
    (T::Twins, 0, "Nc3", "Nf3", "Bf3"),
    (T::PieceWithPawns, 0, "Nc3", "Pa2", "pa7"),
    (T::PawnSquare, 2 * 8 + 4, "Pe4", "Kg1", "Kb1"),
    (T::KnightSquare, 2 * 8 + 5, "", "Nf3", "Ne3"),
    (T::BishopSquare, 8 + 6, "Kb1", "Bb2", "Bg2"),
    (T::RookSquare, 3, "", "Rd1", "Rc1"),
    (T::QueenSquare, 4 + 3, "", "Qe2", "Qc2"),
    (T::KingSquare, 2, "", "Kb1", "Kc1"),
    (T::Tempo, 0, "", "", "..."),
    (T::KnightMobility, 1, "Na1", "pa4", "pa5"),
    (T::KnightMobility, 0, "Ng3", "rg6", "rh6"),
    (T::BishopMobility, 0, "Ba1", "Pb2", "Pa2"),
    (T::RookMobility, 0, "Rh1", "Ph2", "Pg2"),
    (T::QueenMobility, 7, "Qh1 Pg2", "", "Ph2"),
    (T::Pinned, 0, "Pf2", "bc5", "bc6"),
    (T::Connectivity, 1, "", "Nb3", "Na1"),
    (T::Connectivity, 3, "Rb1 Pb2 Bc1", "Pc3", "Pc2"),
    (T::Threat, 1, "nd5 pe6", "Pe4", "Pe3"),
    (T::ThreatOnWeak, 3 * 5 + 1, "nd5 Rd1", "pe7", "pe6"),
    (T::Hanging, 1, "nd5 Rd1", "re8", "rd8"),
    (T::Initiative, 3, "nd5 Pe4", "nf5", "nh5"),
    (T::PushThreat, 1, "nd5 Pe2", "pf6", "pf5"),
    (T::PawnFork, 1, "nd5 Pe2", "rf5", "rg5"),
    (T::KnightFork, 1, "Nd5", "rc8", "rb8"),
    (T::PinExploited, 0, "Rg2 ng6", "Ph5", "Ph4"),
    (T::Ambush, 3 + 2, "Rg2", "Ng4", "Pg4"),
    (T::CheckToPlay, 2, "Rd1", "", "..."),
    (T::ScalePassers, 0, "Pd5", "pe5", "pe6"),
    (T::QueenHunt, 0, "qd8", "Nb4", "Nb3"),
    (T::Contested, 0, "Nb1", "nb5", "nb6"),
    (T::Isolated, 0, "Pd4 pd6", "Pb2", "Pc2"),
    (T::Backward, 1, "Pd3 Pe4", "pe5", "pe6"),
    (T::Doubled, 0, "Pc2", "Pc3", "Pb3"),
    (T::Island, 0, "", "Pa2", "pa7"),
    (T::Chain, 2, "Pe5", "Pd4", "Pd3"),
    (T::ChainRoot, 0, "Pe5", "Pd4", "Pd5"),
    (T::ChainLead, 0, "Pe5", "Pf4", "Pf5"),
    (T::Phalanx, 2, "Pe4", "Pd4", "Pc4"),
    (T::Blocked, 0, "Pe4", "pe5", "pe6"),
    (T::Fixing, 0, "Pa5 pb7", "pa6", "pa7"),
    (T::Unopposed, 0, "Pc4", "pb7", "pc7"),
    (T::CentreControl, 0, "", "Pc4", "Pb4"),
    (T::AdvancedPawn, 0, "Pe5", "Pd4", "Pd3"),
    (T::WeakSquare, 0, "Pd2", "Pe3", "Pe2"),
    (T::Space, 0, "Pd5 Na1", "", "rd2"),
    (T::Passed, 3, "Pd5", "pe5", "pe6"),
    (T::Candidate, 2, "Pc4 pb6", "Pb4", "Pa4"),
    (T::PasserSupported, 3, "Pd5", "Pc4", "Pc3"),
    (T::PasserBlocked, 3, "Pd5", "nd6", "nd7"),
    (T::PasserCanAdvance, 6 + 3, "Pd5", "bc8", "bb8"),
    (T::PasserFreePath, 3, "Pd5", "ra5", "ra8"),
    (T::PasserEscorted, 3, "Pd5", "Ne4", "Ne3"),
    (T::PasserOwnKing, 3, "Pd5", "Kd4", "Kd6"),
    (T::PasserEnemyKing, 3, "Pd5", "kd7", "kd6"),
    (T::PasserFile, 0, "", "Ph4", "Pg4"),
    (T::PasserOutruns, 1, "Pb5 kf7", "", "..."),
    (T::Outpost, 1, "Nd5 Pe4", "pc5", "pc7"),
    (T::OutpostInReach, 0, "Nc3 Pe4", "pc5", "pc7"),
    (T::BehindPawn, 0, "Nc3", "Pc4", "Pc5"),
    (T::BishopPawns, 0, "Bc1", "Pd4", "Pe4"),
    (T::LongDiagonal, 0, "Bg2", "Pe3", "Pe4"),
    (T::RookOpenFile, 0, "Rd1", "pe6", "pd6"),
    (T::RookHalfOpenFile, 0, "Rd1 pd6", "Pe4", "Pd4"),
    (T::RookSeventh, 0, "Ra7", "kg8", "kg6"),
    (T::RookEighth, 0, "Ra8 bf8", "kg8", "kg7"),
    (T::RooksConnected, 0, "Ra1 Rf1", "Bd2", "Bc1"),
    (T::RookBehindPasser, 0, "Pa5", "Ra1", "Ra7"),
    (T::RookBehindPasser, 1, "pa4", "Ra7", "Ra1"),
    (T::EarlyQueen, 0, "Qh5 Nb1", "Bc1", "Bd2"),
    (T::DevelopmentLag, 0, "Nb1", "nc6", "nb8"),
    (T::Castled, 0, "", "Rf1", "Rh1"),
    (T::CastlingRights, 0, "Ke1 Rh1", "=H", ""),
    (T::CastlingLost, 1, "Ke1 Rh1", "", "=H"),
    (T::Shelter, 7 + 1, "", "Pg2", "Pg3"),
    (T::Shelter, 7, "", "Pf2", "Pg2"),
    (T::Storm, 3, "", "ph4", "ph5"),
    (T::StormBlocked, 0, "ph3", "Ph2", "Pg2"),
    (T::ShelterDoubled, 0, "Pf2", "Pf3", "Pg3"),
    (T::KingFile, 2, "", "pf7", "pg7"),
    (T::KingMobility, 2, "", "ra2", "ra3"),
    (T::KingToPawns, 0, "", "Pe2", "Pf2"),
    (T::DangerBase, 1, "", "Qd1", "Rd1"),
    (T::ZoneAttacker, 0, "", "Ng5", "Ng3"),
    (T::ZoneAttack, 1, "", "Bd3", "Be2"),
    (T::ZoneWeak, 0, "Bc2", "", "nf8"),
    (T::SafeCheck, 2, "Rd1", "bb7", "bc7"),
    (T::UnsafeCheck, 2, "Rd1", "bc7", "bb7"),
    (T::Flank, 0, "", "Ra4", "Ra3"),
    (T::ZoneGuard, 1, "", "nf8", "nb8"),
    (T::ShelterGap, 0, "pf7 pg7", "ph4", "ph6"),
    (T::Exposure, 0, "kh8 rg8 pg7", "ph6", "ph7"),
    (T::Flight, 0, "kh8 rg8 pg7", "ph6", "ph7"),
    (T::PinnedDefender, 0, "nf7", "Bc4", "Bc3"),
    (T::AttackTempo, 0, "", "", "..."),
    (T::ScalePawns, 1, "Pa2", "", "Pb2"),
    (T::ScaleBothWings, 0, "Pg2", "Pb2", "Pf2"),
    (T::ScaleOppositeBishops, 0, "Bc1 Pa2", "bc8", "bf8"),
    (T::ScaleSmallLead, 0, "nb8", "Ra1", "Qa1"),
    (T::ScalePawnEnding, 0, "Pa2", "pb7", "nb7"),
    (T::ScaleRookEnding, 0, "Ra1 rb8 Pg2 Ph2", "ph7", ""),
    (T::ScaleNoMate, 0, "Nb1", "Nc1", "Bc1"),
    (T::ScaleWrongCorner, 0, "Ph5", "Bd1", "Bc1"),
    (T::ScaleLonePawn, 1, "Pe4 ke8", "Ke6", "Ke5"),
];

/// Distances are never zero, so their twins only have less of them.
const DISTANCES: &[Case] =
    &[(T::OwnKingDistance, 0, "", "Nc3", "Nf3"), (T::EnemyKingDistance, 3, "", "Qd1", "Qd4")];

/// The position of words such as `Nf3` and, for Black, `nf6`. `...` gives
/// Black the move and `=H` gives a castling right. Kings that aren't named stand on g1 and g8.
fn set_up(words: &str) -> Position {
    let (mut board, mut side, mut rights) = ([['1'; 8]; 8], "w", "-");
    let kings = ["Kg1", "kg8"].into_iter().filter(|king| !words.contains(&king[..1]));
    for word in kings.chain(words.split_whitespace()) {
        match *word.as_bytes() {
            [b'.', ..] => side = "b",
            [b'=', _] => rights = &word[1..],
            [man, file, rank] => {
                board[usize::from(b'8' - rank)][usize::from(file - b'a')] = man.into();
            }
            _ => panic!("{word}"),
        }
    }
    let mut board = board.map(String::from_iter).join("/");
    for gap in (2..=8).rev() {
        board = board.replace(&"1".repeat(gap), &format!("{gap}"));
    }
    position(&format!("{board} {side} {rights} -"))
}

/// Counts the uses of one slot, for the side being scored and for the other.
struct Probe(usize, [i32; 2]);

impl Tally for Probe {
    fn record(&mut self, _: Role, slot: usize, times: i32) {
        self.1[0] += if slot == self.0 { times } else { 0 };
    }

    fn change_sides(&mut self) {
        self.1.reverse();
    }
}

fn uses(slot: usize, position: &Position, color: Color) -> i32 {
    let mut probe = Probe(slot, [0; 2]);
    survey(Compact, position, &mut probe);
    if color == Color::Black {
        probe.change_sides();
    }
    scaling::score(position, color, &mut probe);
    probe.1[0]
}

/// How often the case's weight is used in its position and in the twin, for either colour.
fn measure(&(term, index, common, firing, twin): &Case) -> [i32; 2] {
    let slot = term.slots().nth(index).unwrap();
    [firing, twin].map(|men| {
        let position = set_up(&format!("{common} {men}"));
        let times = uses(slot, &position, Color::White);
        assert_eq!(uses(slot, &mirror(&position), Color::Black), times, "{term:?}");
        times
    })
}

#[test]
fn each_term_fires_on_its_position_and_not_on_the_twin() {
    let mut failures = vec![];
    for case in CASES {
        let [firing, twin] = measure(case);
        if firing <= 0 || twin != 0 {
            failures.push(format!("{case:?}: {firing} and {twin}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    for case in DISTANCES {
        let [far, near] = measure(case);
        assert!(far > near, "{case:?}");
    }
}

#[test]
fn every_term_has_a_case() {
    let has_case = |term: &&Term| CASES.iter().chain(DISTANCES).any(|case| case.0 == **term);
    let missing: Vec<_> = Term::ALL.iter().filter(|term| !has_case(term)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
