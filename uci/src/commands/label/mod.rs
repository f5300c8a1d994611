//! `inlay analyse --file`: a row for each position of a file of any size.

mod games;
mod labeller;
mod lines;
mod output;
mod resume;
mod rows;
mod sieve;
mod source;
mod workers;

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use inlay::InlayLimits;

use self::labeller::{Labeller, Plan};
use self::output::Output;
use self::rows::{Layout, Tally};
use self::source::{Notation, Source};
use super::Settings;

#[derive(Args)]
#[command(next_help_heading = "Labelling a file")]
pub struct Label {
    /// Write a row of CSV, or with --json of JSON, for each position of a file of FENs, EPD or PGN,
    /// which may be packed as .gz, .bz2 or .zst; - is the standard input
    #[arg(long, value_name = "PATH", conflicts_with_all = ["fen", "moves"])]
    pub file: Option<PathBuf>,
    /// Write the rows here. After a kill, the same command goes on where it was
    #[arg(long, value_name = "PATH", requires = "file")]
    output: Option<PathBuf>,
    /// Begin anew, though the output exists
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Write CSV [default, unless the output's name ends in .tsv, .json, .jsonl or .ndjson]
    #[arg(long, requires = "file", conflicts_with = "json")]
    csv: bool,
    /// The positions to search at once, each with a table of its own [default: one for each core]
    #[arg(long, requires = "file", value_parser = value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
    /// The letters of king, queen, rook, bishop and knight in a PGN's language, such as KDTLS
    #[arg(long, requires = "file")]
    letters: Option<String>,
}

impl Label {
    pub(super) fn run(
        &self,
        file: &Path,
        mut settings: Settings,
        limits: &InlayLimits,
        chess960: Option<bool>,
        json: bool,
    ) -> Result<()> {
        let are_options = settings.options.iter().all(|option| option.contains('='));
        ensure!(are_options, "-o takes an option as NAME=VALUE, and --output names the output");
        let workers = self.workers(&mut settings)?;
        let engine = settings.worker()?;
        engine.notices().for_each(|notice| eprintln!("note: {notice}"));
        let chess960 = chess960.or(engine.is_on("UCI_Chess960")?.then_some(true));
        let mut source = Source::open(file, Notation { chess960, letters: self.letters.clone() })?;
        if let Some(line) = source.header_line() {
            eprintln!("note: line {line} is taken for the names of the columns");
        }
        let names_tsv = |path: &Path| has_extension(path, &["tsv", "tab"]);
        let is_tsv = !self.csv && self.output.as_deref().is_some_and(names_tsv);
        let layout = Layout {
            separator: if is_tsv { b'\t' } else { b',' },
            is_json: json || !self.csv && self.output.as_deref().is_some_and(names_json),
            is_pgn: source.is_pgn(),
            lines: engine.option("MultiPV")?.parse()?,
        };
        let plan = Plan { settings, limits: *limits, layout };
        let mut labeller = Labeller::new(engine, plan.clone());
        let mut output = match self.output.as_deref().filter(|&path| path != Path::new("-")) {
            Some(path) => Output::file(path, &source, self.overwrite)?,
            None => Output::standard(&source)?,
        };
        let mut tally = output.catch_up(&mut source, &mut labeller)?;

        let bar = progress_bar(&source, &output, tally)?;
        for rows in workers::start(source, labeller, &plan, workers)? {
            let rows = rows?;
            output.write(&rows.text)?;
            tally += rows.tally;
            bar.set_position(tally.rows);
        }
        let Tally { rows, bad } = tally;
        ensure!(bad == 0, "{bad} of {rows} rows have an error in place of a label");
        Ok(())
    }

    /// Each position gets one thread, so the option `Threads` can only mean workers.
    fn workers(&self, settings: &mut Settings) -> Result<usize> {
        let read = |text: String| text.parse().ok().filter(|count| (1..=1024).contains(count));
        let threads = settings.take("Threads").map(read);
        let threads = threads.map(|count| count.context("Threads is a number from 1 to 1024"));
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        Ok(self.workers.or(threads.transpose()?).map_or_else(cores, usize::from))
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

fn names_json(path: &Path) -> bool {
    has_extension(path, &["json", "jsonl", "ndjson"])
}

/// It is drawn on a terminal that doesn't get the rows too, and has an end once they are counted.
fn progress_bar(source: &Source, output: &Output, done: Tally) -> Result<ProgressBar> {
    if !io::stderr().is_terminal() || output.is_terminal() {
        return Ok(ProgressBar::hidden());
    }
    let open = ProgressStyle::with_template("{human_pos} positions in {elapsed}")?;
    let whole = "[{bar:30}] {human_pos} of {human_len} positions, {eta} left";
    let whole = ProgressStyle::with_template(whole)?.progress_chars("#-");
    let bar = ProgressBar::no_length().with_style(open).with_finish(ProgressFinish::Abandon);
    let bar = bar.with_position(done.rows);
    bar.reset_eta();
    if let Some(again) = source.again() {
        let bar = bar.downgrade();
        thread::Builder::new().spawn(move || {
            let total = again.take_while(Result::is_ok).count();
            if let Some(bar) = bar.upgrade() {
                bar.set_length(total as u64);
                bar.set_style(whole);
            }
        })?;
    }
    Ok(bar)
}
