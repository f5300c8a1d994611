//! An engine as the command line describes it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::limits::{Limits, seconds};

const COUNT: &str = "it takes a whole number above 0";

pub const KEYS_HELP: &str = "\
An engine is its program and then any of these words:
  name=TEXT         what reports call it [default: the program's file name]
  tc=[N/]S[+I]      a clock: S seconds for the game or for N moves, and I more for each move
  st=S              S seconds a move
  nodes=N, depth=N  limits for each move
  option.NAME=VALUE a UCI option
  ponder            think on the opponent's time
  grace=MS          how far it may overstep its time [default: 0 with tc, 1000 with st]
  timeout=S         how long it may take to get ready, over a move that has no time
                    limit, or (10 at most) to stop, before it counts as hung [default: 60]
  elo=N             its known rating, which anchors a gauntlet
  arg=TEXT, dir=DIR an argument of the program, and the folder to run it in";

#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub options: Vec<(String, String)>,
    pub limits: Limits,
    grace: Option<Duration>,
    pub timeout: Duration,
    pub ponders: bool,
    pub elo: Option<i32>,
}

impl Spec {
    /// Reads layers of words, each of which overrides those before it. A layer that has a limit
    /// replaces all the earlier limits.
    pub fn parse(layers: &[&[String]]) -> Result<Self> {
        let mut spec = Self { timeout: Duration::from_mins(1), ..Self::default() };
        for words in layers {
            let earlier = std::mem::take(&mut spec.limits);
            let mut programs = words.iter().filter(|word| matches!(split(word), ("cmd", _)));
            if let Some(second) = programs.nth(1) {
                bail!("{second:?} is no KEY=VALUE, and the engine has its program already");
            }
            for word in *words {
                spec.set(word).with_context(|| format!("in {word:?}"))?;
            }
            if spec.limits == Limits::default() {
                spec.limits = earlier;
            }
        }
        let file_name = spec.program.file_name().context("an engine needs a program")?;
        if spec.name.is_empty() {
            spec.name = file_name.to_string_lossy().into();
        }
        spec.name = spec.name.replace(char::is_control, " ").trim().into();
        spec.program = locate(&spec.program)?;
        ensure!(!spec.ponders || spec.limits.clock.is_some(), "pondering needs a clock (tc=)");
        Ok(spec)
    }

    fn set(&mut self, word: &str) -> Result<()> {
        ensure!(!word.contains(['\n', '\r']), "it has a line break");
        let (key, value) = split(word);
        let some_time = || seconds(value).ok().filter(|time| !time.is_zero());
        match key {
            "cmd" => self.program = value.into(),
            "name" => self.name = value.into(),
            "arg" => self.arguments.push(value.into()),
            "dir" => self.folder = Some(value.into()),
            "tc" => self.limits.clock = Some(value.parse()?),
            "st" => self.limits.move_time = Some(some_time().context("it takes seconds")?),
            "nodes" => {
                self.limits.nodes =
                    Some(value.replace([',', '_'], "").parse().ok().context(COUNT)?);
            }
            "depth" => self.limits.depth = Some(value.parse().ok().context(COUNT)?),
            "grace" | "timemargin" => {
                self.grace = Some(Duration::from_millis(value.parse::<u32>()?.into()));
            }
            "timeout" => self.timeout = some_time().context("it takes seconds")?,
            "ponder" => self.ponders = value.parse()?,
            "elo" => self.elo = Some(value.parse()?),
            "proto" => ensure!(value == "uci", "only UCI is spoken"),
            _ => {
                let name = key.strip_prefix("option.");
                let name = name.with_context(|| format!("there is no key {key}\n\n{KEYS_HELP}"))?;
                self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
                self.options.push((name.into(), value.into()));
            }
        }
        Ok(())
    }

    /// Engines take a time for each move as the time to stop, and so always overstep it a little.
    pub fn grace(&self) -> Duration {
        self.grace.unwrap_or(Duration::from_secs(self.limits.clock.is_none().into()))
    }

    /// Changes with the program's bytes and with whatever else decides how the engine plays.
    pub fn fingerprint(&self) -> Result<u32> {
        let Self { name, program, arguments, options, limits, ponders, .. } = self;
        let mut bytes =
            std::fs::read(program).with_context(|| format!("can't read {}", program.display()))?;
        let grace = self.grace().as_millis();
        bytes
            .extend(format!("{name} {arguments:?} {options:?} {limits} {ponders} {grace}").bytes());
        Ok(crc32fast::hash(&bytes))
    }
}

fn split(word: &str) -> (&str, &str) {
    match word.split_once('=') {
        Some(pair) => pair,
        None if word == "ponder" => (word, "true"),
        None => ("cmd", word),
    }
}

/// Looks in the current folder, on the `PATH`, and where Debian keeps its engines.
fn locate(program: &Path) -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = [".".into()].into_iter().chain(std::env::split_paths(&path));
    let with_suffix = format!("{}{}", program.display(), std::env::consts::EXE_SUFFIX);
    let mut places = folders
        .chain(["/usr/games".into()])
        .take(if program.components().count() > 1 { 1 } else { usize::MAX })
        .flat_map(|folder| [folder.join(program), folder.join(&with_suffix)]);
    let found = places.find(|place| place.is_file());
    Ok(std::path::absolute(found.with_context(|| format!("can't find {}", program.display()))?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(shared: &str, own: &str) -> Result<Spec> {
        let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        Spec::parse(&[&words(shared), &words(own)])
    }

    #[test]
    fn an_engine_overrides_what_is_shared() {
        let spec = parse("tc=3 option.Hash=16", "Cargo.toml nodes=5,000 option.hash=1").unwrap();
        assert_eq!(spec.limits.to_string(), "nodes 5000");
        assert_eq!(spec.options, [("hash".into(), "1".into())]);
        assert_eq!(parse("tc=3", "Cargo.toml ponder").unwrap().limits.to_string(), "3+0");
    }

    #[test]
    fn a_slip_is_named() {
        for (own, cause) in [
            ("Cargo.toml node=5", "no key node"),
            ("Cargo.toml 5000", "no KEY=VALUE"),
            ("Cargo.toml st=0", "takes seconds"),
            ("Cargo.toml depth=1 ponder", "needs a clock"),
            ("name=x", "needs a program"),
            ("./absent", "can't find ./absent"),
        ] {
            assert!(format!("{:#}", parse("tc=1", own).unwrap_err()).contains(cause), "{own}");
        }
    }
}
