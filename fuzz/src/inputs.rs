//! Inputs that raw bytes would seldom spell: playable positions, options and sound networks.

use arbitrary::{Result, Unstructured};
use inlay_core::unstable::{Header, Random, checksum};
use inlay_core::{Move, OptionInfo, OptionKind, OptionScope, Position, Variant};

use crate::abi::Block;

/// Castling and pins, the most moves, en passant on a pin, promotions, and the fiftieth move.
const AWKWARD: [&str; 7] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq",
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b",
    "qqqqkqqq/2qqr3/8/8/8/8/2QQR3/QQQQKQQQ w",
    "6k1/8/6K1/8/8/8/8/1R6 w - - 97 130",
    "1r2k1r1/8/8/8/8/8/8/qRK3R1 w BGbg",
];

pub fn position(input: &mut Unstructured) -> Result<Position> {
    Ok(match input.int_in_range(0..=4)? {
        0 => Position::start(),
        1 => Position::chess960(input.int_in_range(0..=959)?).unwrap(),
        2 => input.choose(&AWKWARD)?.parse().unwrap(),
        _ => scattered(input)?.unwrap_or_default(),
    })
}

/// Pieces anywhere, with every right that the reader of FEN will grant them.
fn scattered(input: &mut Unstructured) -> Result<Option<Position>> {
    let mut squares = ['1'; 64];
    for _ in 0..input.int_in_range(0..=30)? {
        let (square, piece) = (input.choose_index(64)?, *input.choose(b"PPPNBRRQpppnbrrq")?);
        if (8..56).contains(&square) || !piece.eq_ignore_ascii_case(&b'p') {
            squares[square] = piece.into();
        }
    }
    squares[input.choose_index(64)?] = 'k';
    squares[63 - input.choose_index(64)?] = 'K';
    let rank = |rank: &[char]| {
        let full: String = rank.iter().collect();
        (2..=8).rev().fold(full, |rank, run| rank.replace(&"1".repeat(run), &run.to_string()))
    };
    let board = squares.chunks(8).map(rank).collect::<Vec<_>>().join("/");
    let (side, passed_rank) = *input.choose(&[('w', 6), ('b', 3)])?;
    let file = char::from(input.int_in_range(b'a'..=b'h')?);
    let fen = format!("{board} {side} KQkq {file}{passed_rank} 0 1");
    Ok(Position::from_fen(fen, Variant::Chess960).ok().map(|(position, _)| position))
}

pub fn legal_move(input: &mut Unstructured, position: &Position) -> Option<Move> {
    input.choose(&position.legal_moves()).ok().copied()
}

/// A position, and some moves from it as UCI lists them.
pub fn game(input: &mut Unstructured) -> Result<(Position, String, Position)> {
    let start = position(input)?;
    let (mut end, mut moves) = (start.clone(), Vec::new());
    for _ in 0..input.int_in_range(0..=24)? {
        let Some(mv) = legal_move(input, &end) else { break };
        moves.push(mv.uci(Variant::Chess960).to_string());
        end.play(mv).unwrap();
    }
    Ok((start, moves.join(" "), end))
}

/// An option that names no file and takes no memory, with a value that it takes.
pub fn option(input: &mut Unstructured) -> Result<(&'static str, String)> {
    const TECHNIQUES: [&str; 10] = [
        "-null_move",
        "-late_move_reductions",
        "-table_move",
        "-mate_distance",
        "-aspiration",
        "-see_ordering",
        "+quiet_checks",
        "+limited_razoring",
        "+fail_high_reductions",
        "+passed_pawn_extension",
    ];
    let options: Vec<_> =
        OptionInfo::all().filter(|option| option.scope() == OptionScope::Engine).collect();
    let option = input.choose(&options)?;
    let value = match option.kind() {
        OptionKind::Check { .. } => input.arbitrary::<bool>()?.to_string(),
        OptionKind::Spin { min, max, .. } => {
            let any = input.int_in_range(min..=max)?;
            input.choose(&[min, min + 2, any, max])?.to_string()
        }
        OptionKind::Combo { choices, .. } => (*input.choose(choices)?).into(),
        OptionKind::Text => {
            format!("{} {}", input.choose(&TECHNIQUES)?, input.choose(&TECHNIQUES)?)
        }
        _ => String::new(),
    };
    Ok((option.name(), value))
}

/// A narrow network of the right length and checksum, and any weights and constants.
pub fn network(input: &mut Unstructured) -> Result<Block> {
    let mut header: Header = bytemuck::Zeroable::zeroed();
    input.fill_buffer(bytemuck::bytes_of_mut(&mut header.wdl))?;
    header.magic = Header::MAGIC;
    (header.version, header.width, header.motif_width) = *input.choose(&[
        (Header::VERSION, 32, 0),
        (Header::VERSION, 64, 64),
        (Header::VERSION_WITH_ALL_MOTIFS, 64, 0),
        (Header::VERSION_WITH_ALL_MOTIFS, 128, 64),
    ])?;
    (header.output_buckets, header.scale) = (input.int_in_range(1..=16)?, input.arbitrary()?);
    header.output_biases = [input.arbitrary()?; 16];
    header.king_buckets[input.choose_index(32)?] = input.int_in_range(0..=1)?;

    let (mut random, spread) = (Random::new(input.arbitrary()?), input.arbitrary::<u8>()?);
    let length: usize = header.lengths().expect("the shape is possible").iter().sum();
    let mut weight = || (random.below(u32::from(spread) + 1) as u8).wrapping_sub(spread / 2);
    // Drawing every weight would take longer than the search.
    let weights: [u8; 1009] = std::array::from_fn(|_| weight());
    let mut file = bytemuck::bytes_of(&header).to_vec();
    file.extend(&weights.repeat(length / weights.len() + 1)[..length]);
    header.checksum = checksum(&file);
    file[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    let block = Block::holding(&file);
    assert!(inlay_core::Network::from_bytes(block.bytes()).is_ok());
    Ok(block)
}
