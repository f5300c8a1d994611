//! The process of an engine, and its pipes.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use super::reply::{Listener, Reply};
use super::{Silence, Spec};
use crate::pool::Halt;

/// How often a wait looks up to see whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(100);
/// How long an engine has to obey `quit`.
const FAREWELL: Duration = Duration::from_millis(500);
/// With these, an engine that babbles can't fill the memory.
const MAX_LINE: u64 = 1 << 16;
const MAX_WAITING_REPLIES: usize = 256;

pub struct Process {
    child: Child,
    input: ChildStdin,
    replies: Receiver<Reply>,
}

impl Process {
    pub fn spawn(spec: &Spec, log: Option<&File>) -> Result<Self> {
        let mut command = Command::new(&spec.program);
        command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        if let Some(log) = log {
            command.stderr(log.try_clone()?);
        }
        if let Some(folder) = &spec.folder {
            command.current_dir(folder);
        }
        // Out of the terminal's reach, or Ctrl-C would look like a crash of every engine.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (sender, replies) = mpsc::sync_channel(MAX_WAITING_REPLIES);
        std::thread::spawn(move || listen(output, &sender));
        Ok(Self { child, input, replies })
    }

    /// A pipe that has broken shows as a crash at the next [`Self::receive`].
    pub fn send(&mut self, lines: &str) {
        self.input.write_all(format!("{lines}\n").as_bytes()).ok();
    }

    pub fn receive(&mut self, deadline: Instant, halt: &Halt) -> Result<Reply, Silence> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.replies.recv_timeout(left.min(GLANCE)) {
                _ if halt.is_due() => return Err(Silence::Halted),
                Ok(reply) if !left.is_zero() || matches!(reply, Reply::BestMove(_)) => {
                    return Ok(reply);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Crashed),
                _ if left.is_zero() => return Err(Silence::TimedOut),
                _ => {}
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("stop\nquit");
        let deadline = Instant::now() + FAREWELL;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        // The whole group, since the engine may be the child of a script.
        #[cfg(unix)]
        kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Lines of `info` end here, so that the referee wakes once a move.
fn listen(output: ChildStdout, replies: &SyncSender<Reply>) {
    let (mut output, mut listener, mut line) =
        (BufReader::new(output), Listener::default(), Vec::new());
    while matches!(output.by_ref().take(MAX_LINE).read_until(b'\n', &mut line), Ok(1..)) {
        if let Some(reply) = listener.hear(&String::from_utf8_lossy(&line))
            && replies.send(reply).is_err()
        {
            return;
        }
        line.clear();
    }
}
