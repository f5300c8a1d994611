//! The reader and the writer of PGN.

#![cfg(feature = "pgn")]

#[path = "../common/mod.rs"]
mod common;
mod reading;
mod writing;

use std::fmt::Write;

use inlay_core::pgn::{Event, Reader};

fn read(bytes: &[u8], chunk_size: usize, visit: impl FnMut(Event)) {
    read_with(Reader::new(), bytes, chunk_size, visit);
}

fn read_with(mut reader: Reader, bytes: &[u8], chunk_size: usize, mut visit: impl FnMut(Event)) {
    for mut chunk in bytes.chunks(chunk_size) {
        while let Some(event) = reader.read(&mut chunk) {
            visit(event);
        }
        assert!(chunk.is_empty());
    }
    while let Some(event) = reader.finish() {
        visit(event);
    }
}

/// The events in brief, which must not depend on where the chunks are cut.
fn events(bytes: impl AsRef<[u8]>) -> String {
    events_with(&Reader::new(), bytes)
}

fn events_with(reader: &Reader, bytes: impl AsRef<[u8]>) -> String {
    let [whole, by_byte, by_three] = [usize::MAX, 1, 3].map(|chunk_size| {
        let mut brief = String::new();
        read_with(reader.clone(), bytes.as_ref(), chunk_size, |event| {
            match event {
                Event::GameStart => write!(brief, "<"),
                Event::Tag { name, value } => write!(brief, "[{name}={value}]"),
                Event::Setup(_) | Event::Result(_) | Event::Notice { .. } => Ok(()),
                Event::Move { mv, before } => write!(brief, "{} ", before.san(mv).unwrap()),
                Event::NullMove => write!(brief, "-- "),
                Event::Comment { text, last } => {
                    write!(brief, "{text}{}", ["", "}"][usize::from(last)])
                }
                Event::Nag(nag) => write!(brief, "${nag} "),
                Event::VariationStart => write!(brief, "("),
                Event::VariationEnd => write!(brief, ")"),
                Event::GameEnd(result) => write!(brief, "{result}>"),
                Event::Error { line, error, text } => write!(brief, "!{line}:{text}:{error}!"),
                _ => unreachable!(),
            }
            .unwrap();
        });
        brief
    });
    assert!(whole == by_byte && whole == by_three, "{whole}\n{by_byte}\n{by_three}");
    whole
}
