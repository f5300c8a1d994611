//! Move generation against published counts.

mod common;

use inlay_core::{Backend, Position, Variant};

fn check_published_counts(max_depth: u32) {
    let backend = Backend::detect();
    for (name, variant) in [("standard", Variant::Standard), ("chess960", Variant::Chess960)] {
        let Some(path) = common::shared(&format!("perft/{name}.epd")) else { return };
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let (position, _) = Position::from_fen(line, variant).unwrap();
            for field in line.split(";D").skip(1) {
                let (depth, leaves) = field.trim().split_once(' ').unwrap();
                let depth = depth.parse().unwrap();
                if depth <= max_depth {
                    assert_eq!(position.perft(depth, backend).to_string(), leaves, "{line}");
                }
            }
        }
    }
}

#[test]
fn published_counts_to_depth_4() {
    check_published_counts(4);
}

#[test]
#[ignore = "takes half a minute"]
fn published_counts_to_depth_5() {
    check_published_counts(5);
}

#[test]
fn start_position_to_depth_6() {
    assert_eq!(Position::start().perft(6, Backend::detect()), 119_060_324);
}

/// The counts are python-chess's.
#[test]
fn every_back_end_counts_the_awkward_cases() {
    for (fen, depth, leaves) in [
        // En passant would bare the king along the rank.
        ("8/8/8/K2pP2r/8/8/8/7k w - d6 0 1", 4, 8_288),
        // En passant takes the checking pawn.
        ("8/8/8/3pP3/4K3/8/8/7k w - d6 0 1", 4, 1_095),
        // A pinned pawn promotes by taking its pinner.
        ("b6k/1P6/2K5/8/8/8/6p1/8 w - - 0 1", 4, 10_769),
        // The castling rook shields its king.
        ("4k3/8/8/8/8/8/8/qRK5 w B - 0 1", 4, 19_079),
        // The hemmed-in king and its rook change places.
        ("4k3/8/8/8/8/8/4PPP1/4BKR1 w G - 0 1", 4, 5_508),
        // The king castles without moving.
        ("r5kr/8/8/8/8/8/8/R5KR b HAha - 0 1", 4, 242_097),
        // A double check that no game reaches.
        ("4k3/8/3N1N2/8/8/8/7r/K7 b - - 0 1", 4, 10_132),
    ] {
        let (position, _) = Position::from_fen(fen, Variant::Chess960).unwrap();
        assert_eq!(position.perft_compact(depth), leaves, "{fen}");
        for backend in Backend::supported() {
            assert_eq!(position.perft(depth, backend), leaves, "{fen} on {}", backend.name());
        }
    }
}
