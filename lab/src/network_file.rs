//! A network file in memory, aligned as the core needs it, and an engine to play with it.

use std::mem::MaybeUninit;
use std::path::Path;

use anyhow::{Context, Result};
use inlay_core::unstable::{Header, checksum};
use inlay_core::{Backend, Engine, Full, Network};

use crate::remainders;

/// The bytes of a valid network.
pub struct NetworkFile {
    padded: Vec<u8>,
    start: usize,
    /// One for each byte of the body, where they are known.
    pub remainders: Option<Vec<u8>>,
}

impl NetworkFile {
    fn aligned(bytes: &[u8]) -> Self {
        let mut padded = Vec::<u8>::with_capacity(bytes.len() + Network::ALIGNMENT);
        let start = padded.as_ptr().addr().wrapping_neg() % Network::ALIGNMENT;
        padded.resize(start, 0);
        padded.extend(bytes);
        Self { padded, start, remainders: None }
    }

    /// Joins a header, whose checksum it fills in, and the rest of the file.
    pub fn assemble(mut header: Header, body: &[u8]) -> Self {
        let join = |header: &Header| [bytemuck::bytes_of(header), body].concat();
        header.checksum = checksum(&join(&header));
        Self::aligned(&join(&header))
    }

    /// Without a `path`, the full profile's own.
    pub fn read_or_built_in(path: Option<&Path>) -> Result<Self> {
        path.map_or_else(|| Ok(Self::built_in()), Self::read)
    }

    fn built_in() -> Self {
        let file = Self::aligned(include_bytes!("../../core/nets/full.nnue"));
        let remainders = include_bytes!("../../core/nets/full.nnue.remainders");
        Self { remainders: remainders::decode(remainders, file.body()), ..file }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let cannot = || format!("can't use the network {}", path.display());
        let file = Self::aligned(&std::fs::read(path).with_context(cannot)?);
        file.network().with_context(cannot)?;
        Ok(Self { remainders: remainders::read(path, file.body())?, ..file })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        crate::files::replace(path, self.bytes())?;
        self.remainders.as_ref().map_or(Ok(()), |own| remainders::write(path, self.body(), own))
    }

    pub fn network(&self) -> Result<Network<'_>, inlay_core::Error> {
        Network::from_bytes(self.bytes())
    }

    pub fn header(&self) -> &Header {
        bytemuck::from_bytes(&self.bytes()[..size_of::<Header>()])
    }

    /// All that follows the header.
    pub fn body(&self) -> &[u8] {
        &self.bytes()[size_of::<Header>()..]
    }

    fn bytes(&self) -> &[u8] {
        &self.padded[self.start..]
    }
}

/// The memory for one [`engine`].
pub fn engine_block(table_bytes: usize) -> Box<[MaybeUninit<u8>]> {
    Box::new_uninit_slice(
        Engine::<Full>::memory_size(1, table_bytes).expect("the table is of a sane size"),
    )
}

/// An engine that evaluates with `network`, the built-in network, or the `classic` evaluation.
pub fn engine<'m>(
    block: &'m mut [MaybeUninit<u8>],
    network: Option<&'m NetworkFile>,
    classic: bool,
) -> Result<Engine<'m, Full>> {
    let mut engine = Engine::new(block, 1)?;
    engine.set_backend(Backend::detect());
    engine.set_network(network.map(NetworkFile::network).transpose()?)?;
    engine.set_option("Evaluation", if classic { "Classic" } else { "Network" })?;
    Ok(engine)
}
