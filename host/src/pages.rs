//! Memory straight from the system: zeroed, aligned, and free of cost until it is touched.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use memmap2::MmapMut;

use crate::error::{ErrorKind, Result, refuse};
use crate::files::{failure, ordinary_size};

/// Many times the largest network that the full profile has room for.
const MAX_FILE_BYTES: u64 = 256 << 20;

pub fn zeroed(bytes: usize) -> Result<MmapMut> {
    // A system that promises more than it has would end the process once the table filled.
    let pages = (bytes < physical_memory()).then(|| MmapMut::map_anon(bytes).ok());
    let Some(pages) = pages.flatten() else {
        return refuse(ErrorKind::Memory, "the system doesn't have that much memory to give");
    };
    // Only speed depends on the advice being taken.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// A copy of a file, which later changes to the file don't reach.
pub fn read(path: &Path) -> Result<MmapMut> {
    let size = ordinary_size(path)?;
    if size > MAX_FILE_BYTES {
        return refuse(ErrorKind::File, "the file is larger than 256 MiB");
    }
    let mut pages = zeroed(size as usize)?;
    File::open(path).and_then(|mut file| file.read_exact(&mut pages)).map_err(failure("read"))?;
    Ok(pages)
}

/// Has the system supply the last `bytes` now, and not in the first search, on the clock.
pub fn populate(pages: &MmapMut, bytes: usize) {
    #[cfg(target_os = "linux")]
    let _ = pages.advise_range(memmap2::Advice::PopulateWrite, pages.len() - bytes, bytes);
    let _ = (pages, bytes);
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
#[expect(unsafe_code, reason = "`std` doesn't know the size of the memory")]
fn physical_memory() -> usize {
    // SAFETY: `sysconf` has no preconditions.
    let ask = |name| usize::try_from(unsafe { libc::sysconf(name) }).unwrap_or(usize::MAX);
    ask(libc::_SC_PHYS_PAGES).saturating_mul(ask(libc::_SC_PAGESIZE))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn physical_memory() -> usize {
    usize::MAX
}
