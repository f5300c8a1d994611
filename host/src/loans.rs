//! The core's engine together with all that it borrows.
//!
//! The core owns no memory, so this is a struct that refers to itself. Its `'static` is a fiction,
//! which holds because each owner here keeps its bytes in place when it moves, is never touched,
//! and is dropped only after the core has let go of it. So the rest of the crate gives the core
//! its network, book, learning and tablebases only through this file, and hands out nothing of the
//! core's for longer than a borrow.

use std::mem::MaybeUninit;
use std::slice;
use std::sync::{Arc, LazyLock};

use inlay_core::{Backend, Network, Tablebases};
#[cfg(feature = "book")]
use inlay_core::{Book, Learning};
use inlay_syzygy::Syzygy;
use memmap2::MmapMut;

use crate::config::Config;
use crate::error::{ErrorKind, Result, refuse};
use crate::pages;
use crate::profiles::{AnyEngine, choose, each};

pub struct Loans {
    /// First, so that it is dropped before what it borrows.
    pub core: AnyEngine,
    config: Config,
    /// `None` in the caller's memory.
    block: Option<MmapMut>,
    /// `None` for the built-in one.
    network: Option<Network<'static>>,
    network_file: Option<MmapMut>,
    #[cfg(feature = "book")]
    book_file: Vec<u8>,
    #[cfg(feature = "book")]
    learning_file: Vec<u8>,
    tablebases: Option<Arc<Syzygy>>,
}

/// An engine, and the pages that must be dropped after it.
fn allocate(config: Config) -> Result<(AnyEngine, MmapMut)> {
    let mut pages = pages::zeroed(config.memory_size()?)?;
    // SAFETY: both callers keep the pages as `block`.
    let block = unsafe { slice::from_raw_parts_mut(pages.as_mut_ptr().cast(), pages.len()) };
    let core = choose!(config.profile, |Core, wrap| {
        // SAFETY: new pages are zeros.
        Result::<_>::Ok(wrap(unsafe { Core::new_zeroed(block, config.threads) }?))
    })?;
    Ok((core, pages))
}

impl Loans {
    pub fn allocate(config: Config) -> Result<Self> {
        let (core, block) = allocate(config)?;
        Ok(Self::around(core, config, Some(block)))
    }

    pub fn in_block(config: Config, block: &'static mut [MaybeUninit<u8>]) -> Result<Self> {
        let needed = config.memory_size()?;
        let used = if config.table_bytes.is_some() { needed } else { block.len() };
        let Some(block) = block.get_mut(..used) else {
            return refuse(ErrorKind::Memory, "the block of memory is too small");
        };
        let core = choose!(config.profile, |Core, wrap| {
            Result::<_>::Ok(wrap(Core::new(block, config.threads)?))
        })?;
        Ok(Self::around(core, config, None))
    }

    fn around(mut core: AnyEngine, config: Config, block: Option<MmapMut>) -> Self {
        static FASTEST: LazyLock<Backend> = LazyLock::new(Backend::detect);
        each!(&mut core, |core| core.set_backend(*FASTEST));
        Self {
            core,
            config,
            block,
            network: None,
            network_file: None,
            #[cfg(feature = "book")]
            book_file: Vec::new(),
            #[cfg(feature = "book")]
            learning_file: Vec::new(),
            tablebases: None,
        }
    }

    /// With the size of table that the engine has, if none was asked for.
    pub fn config(&self) -> Config {
        let actual = each!(&self.core, |core| core.table_bytes());
        self.config.table_bytes(self.config.table_bytes.unwrap_or(actual))
    }

    pub fn owns_block(&self) -> bool {
        self.block.is_some()
    }

    /// Moves the game, the options and every loan to a new block.
    pub fn reshape(&mut self, config: Config) -> Result {
        if !self.owns_block() {
            return refuse(ErrorKind::Unsupported, "this option takes a new block of memory");
        }
        if config != self.config() {
            let (mut core, block) = allocate(config)?;
            each!(&mut core, |new| {
                new.set_network(self.network)?;
                each!(&mut self.core, |old| {
                    new.take_over(old);
                    #[cfg(feature = "book")]
                    {
                        new.set_book(Some(old.book()));
                        new.set_learning(old.set_learning(None));
                    }
                });
            });
            self.core = core;
            (self.block, self.config) = (Some(block), config);
            self.lend_tablebases(self.tablebases.clone());
        }
        // Only now that the old block is gone, so that the two never take memory together.
        // The table ends the block, and each thread touches its own part of the rest.
        let table_bytes = each!(&self.core, |core| core.table_bytes());
        self.block.iter().for_each(|block| pages::populate(block, table_bytes));
        Ok(())
    }

    pub fn set_network(&mut self, network: Option<Network<'static>>) -> Result {
        each!(&mut self.core, |core| core.set_network(network))?;
        (self.network, self.network_file) = (network, None);
        Ok(())
    }

    pub fn lend_network(&mut self, file: MmapMut) -> Result {
        // SAFETY: the pages are kept if the core takes the network.
        let bytes = unsafe { slice::from_raw_parts(file.as_ptr(), file.len()) };
        self.set_network(Some(Network::from_bytes(bytes)?))?;
        self.network_file = Some(file);
        Ok(())
    }

    pub fn tablebases(&self) -> Option<&Syzygy> {
        self.tablebases.as_deref()
    }

    pub fn lend_tablebases(&mut self, tables: Option<Arc<Syzygy>>) {
        // SAFETY: the `Arc` is kept.
        let lent = tables.as_ref().map(|kept| unsafe { &*Arc::as_ptr(kept) } as &dyn Tablebases);
        // A profile that refuses them never had any. They are kept for when it changes.
        let _ = each!(&mut self.core, |core| core.set_tablebases(lent));
        self.tablebases = tables;
    }
}

#[cfg(feature = "book")]
impl Loans {
    pub fn set_book(&mut self, book: Option<Book<'static>>) {
        each!(&mut self.core, |core| core.set_book(book));
        self.book_file = Vec::new();
    }

    /// `explain` gets the fault of a book that is refused, and its bytes.
    pub fn lend_book(
        &mut self,
        file: Vec<u8>,
        explain: fn(inlay_core::Error, &[u8]) -> crate::error::Error,
    ) -> Result {
        // SAFETY: the vector is kept if the core takes the book.
        let bytes = unsafe { slice::from_raw_parts(file.as_ptr(), file.len()) };
        self.set_book(Some(Book::new(bytes).map_err(|error| explain(error, &file))?));
        self.book_file = file;
        Ok(())
    }

    pub fn set_learning(&mut self, learning: Option<Learning<'static>>) {
        each!(&mut self.core, |core| core.set_learning(learning));
        self.learning_file = Vec::new();
    }

    /// Has the core go on learning from `saved`, which may be empty, with room to grow.
    pub fn lend_learning(&mut self, mut saved: Vec<u8>) -> Result {
        let length = saved.len();
        if length > 0 && Learning::restore(&mut saved)?.as_bytes().len() != length {
            return refuse(ErrorKind::BadData, "the learning file goes on after its end");
        }
        saved.resize(length + length / 2 + Learning::memory_size(Learning::MOVES_PER_GAME), 0);
        // SAFETY: the vector is kept if the core takes the learning.
        let memory = unsafe { slice::from_raw_parts_mut(saved.as_mut_ptr(), saved.len()) };
        let begin = if length > 0 { Learning::restore } else { Learning::new };
        self.set_learning(Some(begin(memory)?));
        self.learning_file = saved;
        Ok(())
    }
}
