//! One thread's share of a search: its memory, and the entry point that picks a back end.

use core::any::Any;

use bytemuck::Zeroable;

use super::node::NodeMemory;
use super::root::{Chooser, Driver, RootMemory};
use super::{Host, Seat, Setup};
use crate::backend::dispatch;
use crate::board::Compact;
use crate::eval::nnue::Simd;
use crate::profile::{Class, Full, Profile, Small, Tiny};

/// A thread's large data. All zeros is a valid fresh one, so it is built in place.
#[derive(Zeroable)]
pub struct Memory<P: Profile> {
    pub root: RootMemory<P>,
    pub node: NodeMemory<P>,
}

impl<P: Profile> Memory<P> {
    /// Forgets what earlier searches have learned.
    pub fn clear(&mut self) {
        self.root.clear();
        self.node.clear();
    }
}

/// Does one worker's share of a search.
///
/// The search is compiled here, once for each profile, and not again in every crate that names
/// an engine. The linker keeps only the profiles that are used.
pub fn work<'a, P: Profile>(
    memory: &'a mut Memory<P>,
    setup: &'a Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
    chooser: Option<Chooser>,
) {
    let memory: &mut dyn Any = memory;
    if const { matches!(P::CLASS, Class::Full) } {
        if let Some(memory) = memory.downcast_mut() {
            work_full(memory, setup, seat, host, chooser);
        }
    } else if const { matches!(P::CLASS, Class::Small) } {
        if let Some(memory) = memory.downcast_mut() {
            work_small(memory, setup, seat, host, chooser);
        }
    } else if let Some(memory) = memory.downcast_mut() {
        work_tiny(memory, setup, seat, host, chooser);
    }
}

/// The one place where a search chooses its back end.
#[inline(never)]
fn work_full<'a>(
    memory: &'a mut Memory<Full>,
    setup: &'a Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
    chooser: Option<Chooser>,
) {
    dispatch!(setup.backend, |cpu| work_on(cpu, memory, setup, seat, host, chooser));
}

#[inline(never)]
fn work_small<'a>(
    memory: &'a mut Memory<Small>,
    setup: &'a Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
    chooser: Option<Chooser>,
) {
    work_on(Compact, memory, setup, seat, host, chooser);
}

#[inline(never)]
fn work_tiny<'a>(
    memory: &'a mut Memory<Tiny>,
    setup: &'a Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
    chooser: Option<Chooser>,
) {
    work_on(Compact, memory, setup, seat, host, chooser);
}

fn work_on<'a, P: Profile>(
    cpu: impl Simd,
    memory: &'a mut Memory<P>,
    setup: &'a Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
    chooser: Option<Chooser>,
) {
    Driver::new(cpu, &mut memory.root, &mut memory.node, setup, seat, host).run(chooser);
}
