//! The options that take a new block of memory or name a file.

use std::path::Path;

use inlay_core::{Network, OptionInfo, OptionKind, OptionScope};

use super::files::path_of;
use super::{Pages, allocate};
use crate::handle::Inner;
use crate::profiles::{Shape, each};
use crate::status::{Fallible, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, INLAY_ERROR_UNSUPPORTED, INLAY_PROFILE_FULL};

impl Inner {
    pub fn set_option(&mut self, option: &OptionInfo, value: &[u8]) -> Fallible {
        let text = value.trim_ascii();
        let path = || (!text.is_empty()).then(|| path_of(text)).transpose();
        match (option.scope(), option.name()) {
            (OptionScope::Memory, _) => self.reshape(option, option.parse(value)?)?,
            (OptionScope::File, "EvalFile") => self.load_network(path()?)?,
            #[cfg(feature = "book")]
            (OptionScope::File, "BookFile") => self.load_book(path()?)?,
            #[cfg(feature = "book")]
            (OptionScope::File, "BookLearningFile") => self.load_learning(path()?)?,
            (OptionScope::File, "SyzygyPath") => match str::from_utf8(text) {
                Ok(folders) => self.load_tablebases(folders)?,
                Err(_) => return refuse(INLAY_ERROR_INVALID_VALUE, "the path isn't UTF-8"),
            },
            _ => each!(&mut self.engine, |engine| engine.set_option(option.name(), value))?,
        }
        let is_kept = option.scope() == OptionScope::Memory
            || each!(&self.engine, |engine| engine.option(option)).is_some();
        if option.kind() == OptionKind::Text || !is_kept {
            self.hosted.texts.retain(|(other, _)| other != option);
            self.hosted.texts.push((*option, text.to_owned()));
        }
        Ok(())
    }

    /// The value that was set, of an option whose value the core doesn't keep.
    pub fn option_text(&self, option: &OptionInfo) -> Option<&[u8]> {
        self.hosted.texts.iter().find(|(other, _)| other == option).map(|(_, text)| &text[..])
    }

    /// Notes the network in use, with the pages that hold it if they are ours.
    pub fn keep_network(&mut self, network: Option<Network<'static>>, pages: Option<Pages>) {
        self.hosted.network = network.map(|network| (network, pages));
        self.hosted.texts.retain(|(option, _)| option.name() != "EvalFile");
    }

    fn load_network(&mut self, path: Option<&Path>) -> Fallible {
        let mut pages = path.map(Pages::read).transpose()?;
        // SAFETY: the file has filled the pages, which are kept for as long as the network is.
        let bytes = pages.as_mut().map(|pages| unsafe { &*pages.lend().assume_init_mut() });
        let network = bytes.map(Network::from_bytes).transpose()?;
        each!(&mut self.engine, |engine| engine.set_network(network))?;
        self.keep_network(network, pages);
        Ok(())
    }

    fn reshape(&mut self, option: &OptionInfo, value: i32) -> Fallible {
        let Some((_, old)) = self.hosted.block else {
            return refuse(INLAY_ERROR_UNSUPPORTED, "this option takes a new block of memory");
        };
        let table_bytes =
            old.table_bytes.or(Some(each!(&self.engine, |engine| engine.table_bytes())));
        let old = Shape { table_bytes, ..old };
        let new = match option.name() {
            "Hash" => Shape { table_bytes: Some((value as usize).saturating_mul(1 << 20)), ..old },
            "Threads" => Shape { threads: value as usize, ..old },
            _ => Shape { profile: INLAY_PROFILE_FULL + value as u32, ..old },
        };
        if new != old {
            self.move_to(new)?;
        }
        // Only now that the old block is gone, so that the two never take memory together.
        self.hosted.block.iter().for_each(|(pages, _)| pages.populate());
        Ok(())
    }

    fn move_to(&mut self, shape: Shape) -> Fallible {
        let (mut engine, pages) = allocate(shape)?;
        let network = self.hosted.network.as_ref().map(|(network, _)| *network);
        each!(&mut engine, |new| {
            new.set_network(network)?;
            each!(&self.engine, |old| new.take_over(old));
        });
        #[cfg(feature = "book")]
        self.hand_over_book(&mut engine);
        self.engine = engine;
        self.lend_tablebases();
        self.hosted.block = Some((pages, shape));
        Ok(())
    }
}
