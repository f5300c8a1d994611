//! The folder of a run, and the state from which it goes on.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use crate::network_file::NetworkFile;
use crate::{files, graph};

const VERSION: u32 = 1;
const STATE: &str = "state.json";
const LOCK: &str = "lock";
/// A kill loses the count of no more time or test games than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// Pairs of games by their half points.
pub type Pairs = [u32; 5];

/// What the round in hand is doing.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Play,
    Train,
    /// The candidate plays the best network.
    Test(Pairs),
    /// It has won, and plays the anchor.
    Rate {
        test: Pairs,
        rating: Pairs,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub core_hours: f64,
    pub test: Pairs,
    /// That of the best network after it, over the first.
    pub elo: f64,
}

/// Networks are known by the round that made them, and the first is 0.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// Makes the games unlike those of any other run.
    pub seed: u64,
    pub core_hours: f64,
    /// The checksum of the network that `--from` last named.
    pub origin: u32,
    pub best: usize,
    pub anchor: usize,
    pub phase: Phase,
    pub rounds: Vec<Round>,
}

impl State {
    /// The round in hand, from 1.
    pub fn round(&self) -> usize {
        self.rounds.len() + 1
    }

    pub fn elo(&self, network: usize) -> f64 {
        self.rounds[..network].last().map_or(0.0, |round| round.elo)
    }
}

pub struct Folder {
    path: PathBuf,
    _lock: File,
    /// Up to when the state counts the time.
    counted: ProcessTime,
    pub state: State,
}

impl Folder {
    /// Opens the run in `path`, or begins one from the `first` network.
    pub fn open(path: &Path, first: &NetworkFile) -> Result<Self> {
        let saved = match std::fs::read(path.join(STATE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(serde_json::from_slice::<State>(&read?).context("its state is damaged")?),
        };
        std::fs::create_dir_all(path)?;
        let is_empty =
            std::fs::read_dir(path)?.all(|entry| entry.is_ok_and(|at| at.file_name() == LOCK));
        ensure!(saved.is_some() || is_empty, "it holds other files: name a new or an empty folder");
        let lock = File::create(path.join(LOCK))?;
        lock.try_lock().context("another process is using it")?;

        let state = saved.unwrap_or_else(|| State {
            version: VERSION,
            seed: jiff::Timestamp::now().as_nanosecond() as u64,
            origin: first.header().checksum,
            ..State::default()
        });
        ensure!(state.version == VERSION, "its state has version {}", state.version);
        let mut folder =
            Self { path: path.into(), _lock: lock, counted: ProcessTime::now(), state };
        folder.save()?;
        for part in ["games", "networks"] {
            std::fs::create_dir_all(path.join(part))?;
        }
        if !folder.network(0).exists() {
            first.write(&folder.network(0))?;
        }
        folder.publish()?;
        Ok(folder)
    }

    pub fn games(&self, round: usize) -> PathBuf {
        self.path.join(format!("games/{round:04}.games"))
    }

    pub fn network(&self, round: usize) -> PathBuf {
        self.path.join(format!("networks/{round:04}.nnue"))
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.path.join("trainer.checkpoint")
    }

    pub fn best(&self) -> PathBuf {
        self.path.join("best.nnue")
    }

    /// Brings the count of core-hours up to date, and writes the state.
    pub fn save(&mut self) -> Result<()> {
        let last = std::mem::replace(&mut self.counted, ProcessTime::now());
        self.state.core_hours += self.counted.duration_since(last).as_secs_f64() / 3600.0;
        files::replace(&self.path.join(STATE), &serde_json::to_vec_pretty(&self.state)?)
    }

    pub fn save_if_due(&mut self) -> Result<()> {
        if self.counted.elapsed() >= SAVE_INTERVAL { self.save() } else { Ok(()) }
    }

    /// Writes what people take from the folder: the best network, and the graph.
    pub fn publish(&self) -> Result<()> {
        NetworkFile::read(&self.network(self.state.best))?.write(&self.best())?;
        let points = self.state.rounds.iter().map(|round| (round.core_hours, round.elo));
        let line = ("the best network", [(0.0, 0.0)].into_iter().chain(points).collect());
        let svg = graph::draw(&[line], ["core-hours", "Elo over the first network"])?;
        files::replace(&self.path.join("elo.svg"), svg.as_bytes())
    }
}
