//! Raw bytes into each reader of text and files.

use inlay_core::pgn::{Event, Reader, Writer};
use inlay_core::{Book, Epd, Learning, Network, Position, Variant};

use crate::abi::Block;

/// Gives `bytes` to every reader. What one accepts must be usable, and survive being written.
pub fn check(bytes: &[u8]) {
    for variant in [Variant::Standard, Variant::Chess960] {
        fen(bytes, variant);
        epd(bytes, variant);
    }
    pgn(&Reader::new(), bytes);
    pgn(&reader_with_options(bytes), bytes);
    book(bytes);
    learning(bytes);
    learning(&as_lessons(bytes));
    // Random bytes have no checksum to speak of; the target `search` tries sound files.
    let _ = Network::from_bytes(Block::holding(bytes).bytes());
}

fn fen(bytes: &[u8], variant: Variant) {
    let position = match Position::from_fen(bytes, variant) {
        Ok((position, _)) => position,
        Err(error) => return assert!(error.offset() <= bytes.len()),
    };
    let (again, repairs) = Position::from_fen(position.fen(), variant).unwrap();
    assert!(again == position && repairs.is_empty(), "{position:?}");
    // Moves are read from the words that follow, as they stand.
    for word in bytes.split(u8::is_ascii_whitespace).rev().take(4) {
        let read = [position.parse_san(word), position.parse_uci(word)];
        assert!(read.into_iter().flatten().all(|mv| position.legal_moves().contains(&mv)));
    }
    for &mv in &position.legal_moves() {
        position.clone().play(mv).unwrap();
    }
}

fn epd(bytes: &[u8], variant: Variant) {
    let Ok(epd) = Epd::parse(bytes, variant) else { return };
    for (_, operands) in epd.operations() {
        assert!(operands.flat_map(inlay_core::Operand::unescaped).count() <= bytes.len());
    }
    let comment = String::from_utf8_lossy(bytes).replace(char::is_control, " ");
    let line = epd.position().epd(&[("c0", &[&comment])]).unwrap().to_string();
    let again = Epd::parse(&line, variant).unwrap();
    assert_eq!(again.position().key(), epd.position().key());
    let read = again.operands("c0").unwrap().flat_map(inlay_core::Operand::unescaped);
    assert!(read.eq(comment.bytes()), "{line}");
}

/// Its variant follows the file's length, and its letters are the first line if that names any.
fn reader_with_options(bytes: &[u8]) -> Reader {
    let mut reader = Reader::new();
    reader.set_variant(Some([Variant::Standard, Variant::Chess960][bytes.len() % 2]));
    let text = String::from_utf8_lossy(bytes);
    if reader.set_letters(text.lines().next().unwrap_or_default().trim_start_matches('%')).is_err()
    {
        reader.set_letters(["KDTLS", "RDTFC", "Кр Ф Л С К"][bytes.len() % 3]).unwrap();
    }
    reader
}

fn read_pgn(reader: &Reader, bytes: &[u8], chunk_size: usize, mut visit: impl FnMut(Event)) {
    let mut reader = reader.clone();
    for mut chunk in bytes.chunks(chunk_size) {
        while let Some(event) = reader.read(&mut chunk) {
            visit(event);
        }
    }
    while let Some(event) = reader.finish() {
        visit(event);
    }
}

fn pgn(reader: &Reader, bytes: &[u8]) {
    let [whole, cut] = [usize::MAX, 1 + bytes.len() % 5].map(|chunk_size| {
        let mut events = Vec::new();
        read_pgn(reader, bytes, chunk_size, |event| events.push(format!("{event:?}")));
        events
    });
    assert_eq!(whole, cut);

    let (written, games) = rewrite(reader, bytes);
    assert_eq!(rewrite(&Reader::new(), written.as_bytes()).1, games, "{written}");
}

/// The whole games of a file as the writer sets them, and the moves and result of each.
fn rewrite(reader: &Reader, bytes: &[u8]) -> (String, Vec<Vec<String>>) {
    let (mut file, mut games) = (String::new(), Vec::new());
    let (mut writer, mut text, mut game) = (Writer::new(), String::new(), Vec::new());
    read_pgn(reader, bytes, usize::MAX, |event| {
        if matches!(event, Event::Move { .. } | Event::NullMove | Event::GameEnd(_)) {
            game.push(format!("{event:?}"));
        }
        match event {
            Event::GameStart => (writer, text, game) = Default::default(),
            Event::Setup(start) => writer.setup(&mut text, start).unwrap(),
            Event::Move { mv, .. } => writer.play(&mut text, mv).unwrap(),
            Event::NullMove => writer.pass(&mut text).unwrap(),
            Event::Comment { text: comment, .. } if !game.is_empty() => {
                writer.comment(&mut text, comment).unwrap();
            }
            Event::VariationStart => writer.start_variation().unwrap(),
            Event::VariationEnd => writer.end_variation(&mut text).unwrap(),
            Event::GameEnd(result) => {
                writer.end_game(&mut text, result).unwrap();
                file += &text;
                games.push(std::mem::take(&mut game));
            }
            _ => {}
        }
    });
    (file, games)
}

fn book(bytes: &[u8]) {
    let start = Position::start();
    // As they are, and as Polyglot entries for the start position.
    let key = Book::key(&start, None).to_be_bytes();
    let keyed: Vec<u8> = bytes.chunks_exact(8).flat_map(|rest| [&key, rest].concat()).collect();
    for book in [bytes, &keyed].into_iter().flat_map(Book::new) {
        assert!(book.moves(&start).all(|found| start.is_legal(found.mv)));
    }
}

/// A learning file with a sound header, and any records for the start position.
fn as_lessons(bytes: &[u8]) -> Vec<u8> {
    let key = Book::key(&Position::start(), None).to_be_bytes();
    let records: Vec<_> = bytes.chunks_exact(20).map(|rest| [&key, rest].concat()).collect();
    let checksum = records.iter().map(|record| crc32fast::hash(record)).fold(0, u32::wrapping_add);
    let header = [1, records.len() as u32, checksum].map(u32::to_be_bytes).concat();
    [b"InlayLrn", &header[..], &records.concat()].concat()
}

fn learning(bytes: &[u8]) {
    let mut memory = bytes.to_vec();
    if let Ok(learning) = Learning::restore(&mut memory) {
        assert!(bytes.starts_with(learning.as_bytes()));
        let start = Position::start();
        assert!(
            start.legal_moves().iter().all(|&mv| learning.lesson(&start, mv).q.abs() <= 1_000_000)
        );
    }
}
