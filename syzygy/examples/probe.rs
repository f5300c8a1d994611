//! Prints the verdict, from -2 to 2, and the distance of each FEN on standard input, by the tables
//! in the folders that the arguments name.

use inlay_core::{Position, Tablebases};
use inlay_syzygy::Syzygy;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = Syzygy::open(std::env::args_os().skip(1))?;
    for fen in std::io::stdin().lines() {
        let position: Position = fen?.parse()?;
        match tables.verdict(&position).zip(tables.distance(&position)) {
            Some((verdict, distance)) => println!("{} {distance}", verdict as i32 - 2),
            None => println!("unknown"),
        }
    }
    while let Some(notice) = tables.take_notice() {
        eprintln!("{notice}");
    }
    Ok(())
}
