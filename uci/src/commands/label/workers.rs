//! Labelling on many threads, in the input's order and in bounded memory.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use inlay::InlayLimits;

use super::labeller::{Labeller, Plan};
use super::rows::Rows;
use super::source::{Item, Source};
use crate::spawn_searcher;

const ITEMS_READ_AHEAD: usize = 2048;
/// So many chunks for each worker may wait for a slow one before them.
const CHUNKS_DONE_AHEAD: usize = 32;
const LARGEST_CHUNK: u64 = 128;
/// Some hundredths of a second, which hide what handing a chunk over costs.
const NODES_IN_A_CHUNK: u64 = 20_000;

/// Whoever takes a chunk also takes the next place in the output.
struct Queue {
    items: Receiver<Result<Item>>,
    places: SyncSender<Receiver<Result<Rows>>>,
    chunk_size: usize,
    /// The engine that checked the options, for the first worker to come.
    spare: Option<Labeller>,
}

impl Queue {
    /// It waits only for the first item, so a slow pipe gets each answer at once.
    fn take(&mut self) -> Option<(Vec<Item>, Sender<Result<Rows>>)> {
        let mut next = Some(self.items.recv().ok()?);
        let (mut items, mut fault) = (Vec::new(), None);
        while let Some(item) = next {
            match item {
                Ok(item) => items.push(item),
                Err(error) => fault = Some(error),
            }
            next = (items.len() < self.chunk_size).then(|| self.items.try_recv().ok()).flatten();
        }
        let place = self.next_place()?;
        if let Some(fault) = fault {
            self.next_place()?.send(Err(fault)).ok()?;
        }
        Some((items, place))
    }

    fn next_place(&self) -> Option<Sender<Result<Rows>>> {
        let (place, rows) = mpsc::channel();
        self.places.send(rows).ok().map(|()| place)
    }
}

/// Gives the rows in order. No thread is waited for, since one may be reading a silent pipe.
pub fn start(
    source: Source,
    first: Labeller,
    plan: &Plan,
    workers: usize,
) -> Result<impl Iterator<Item = Result<Rows>> + use<>> {
    let (read, items) = mpsc::sync_channel(ITEMS_READ_AHEAD);
    thread::Builder::new().spawn(move || {
        for item in source {
            let is_last = item.is_err();
            if read.send(item).is_err() || is_last {
                return;
            }
        }
    })?;
    let (places, in_order) = mpsc::sync_channel(CHUNKS_DONE_AHEAD * workers);
    let queue = Queue { items, places, chunk_size: chunk_size(&plan.limits), spare: Some(first) };
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..workers {
        let (queue, plan) = (Arc::clone(&queue), plan.clone());
        spawn_searcher(move || work(&queue, &plan))?;
    }
    Ok(in_order.into_iter().map(|rows| rows.recv().context("a worker has failed")?))
}

/// An engine is made only once there is work for it.
fn work(queue: &Mutex<Queue>, plan: &Plan) -> Option<()> {
    let mut own: Option<Labeller> = None;
    loop {
        let mut queue = queue.lock().ok()?;
        let (items, place) = queue.take()?;
        let ready = own.take().or_else(|| queue.spare.take());
        drop(queue);
        let ready = ready.map_or_else(|| Labeller::another(plan), Ok);
        let rows = ready.and_then(|ready| own.insert(ready).label(items));
        place.send(rows).ok()?;
    }
}

/// Many for the smallest searches, and one for any that takes a while.
fn chunk_size(limits: &InlayLimits) -> usize {
    let by_nodes = NODES_IN_A_CHUNK.checked_div(limits.nodes);
    let by_depth = limits.depth.checked_sub(1).and_then(|plies| LARGEST_CHUNK.checked_shr(plies));
    by_nodes.max(by_depth).unwrap_or(1).clamp(1, LARGEST_CHUNK) as usize
}
