//! Memory straight from the system: zeroed, aligned, and free of cost until it is touched.

use std::fs::File;
use std::io::Read;
use std::mem::MaybeUninit;
use std::path::Path;

use memmap2::MmapMut;

use super::files::{failure, ordinary_size};
use crate::status::{Fallible, refuse};
use crate::{INLAY_ERROR_FILE, INLAY_ERROR_MEMORY};

/// Many times the largest network that the full profile has room for.
const MAX_FILE_BYTES: u64 = 256 << 20;

pub struct Pages(MmapMut);

impl Pages {
    pub fn zeroed(bytes: usize) -> Fallible<Self> {
        // A system that promises more than it has would end the process once the table filled.
        let pages = (bytes < physical_memory()).then(|| MmapMut::map_anon(bytes).ok());
        let Some(pages) = pages.flatten() else {
            return refuse(INLAY_ERROR_MEMORY, "the system doesn't have that much memory to give");
        };
        // Only speed depends on the advice being taken.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages))
    }

    /// A copy of a file, which later changes to the file don't reach.
    pub fn read(path: &Path) -> Fallible<Self> {
        let size = ordinary_size(path)?;
        if size > MAX_FILE_BYTES {
            return refuse(INLAY_ERROR_FILE, "the file is larger than 256 MiB");
        }
        let mut pages = Self::zeroed(size as usize)?;
        File::open(path)
            .and_then(|mut file| file.read_exact(&mut pages.0))
            .map_err(failure("read"))?;
        Ok(pages)
    }

    /// Has the system supply every page now, and not in the first search, on the clock.
    pub fn populate(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.0.advise(memmap2::Advice::PopulateWrite);
        let _ = self;
    }

    /// # Safety
    /// The bytes must be lent once, and not be used after the pages are dropped.
    pub unsafe fn lend(&mut self) -> &'static mut [MaybeUninit<u8>] {
        // SAFETY: the mapping doesn't move with `self`, and the caller vouches for the rest.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), self.0.len()) }
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn physical_memory() -> usize {
    // SAFETY: `sysconf` has no preconditions.
    let ask = |name| usize::try_from(unsafe { libc::sysconf(name) }).unwrap_or(usize::MAX);
    ask(libc::_SC_PHYS_PAGES).saturating_mul(ask(libc::_SC_PAGESIZE))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn physical_memory() -> usize {
    usize::MAX
}
