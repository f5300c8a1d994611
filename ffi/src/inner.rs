//! What lies inside an engine's handle, and how that reads FENs and writes moves.

#[cfg(feature = "std")]
use inlay_chess::Engine;
use inlay_core::{OptionInfo, Position, Repairs, Variant};

use crate::INLAY_ERROR_AMBIGUOUS_VARIANT;
#[cfg(not(feature = "std"))]
use crate::bare::Engine;
use crate::board::{CHECKS_VARIANT, read_fen, read_fen_as};
use crate::status::{Failure, Fallible};

/// What only the call that is in may touch.
pub struct Inner {
    pub engine: Engine,
    /// The array is empty in a build of the tiny profile alone, and then takes its code with it.
    pub fens: [FenReading; CHECKS_VARIANT as usize],
    /// The handle came from a box.
    #[cfg(feature = "std")]
    pub is_boxed: bool,
}

#[derive(Clone, Copy, Default)]
pub struct FenReading {
    /// `UCI_Chess960` has been set, to either value.
    #[cfg(not(feature = "std"))]
    is_variant_stated: bool,
    /// Those of the last call that read FENs, until they are taken.
    repairs: Repairs,
}

impl Inner {
    /// How its moves are written. Castling that standard chess doesn't have has only one way.
    pub(crate) fn notation(&self) -> Variant {
        let chosen = self.engine.variant();
        #[cfg(feature = "std")]
        let chosen = chosen.unwrap_or_default();
        match chosen {
            Variant::Standard => self.engine.position().variant(),
            variant => variant,
        }
    }

    /// Reads a FEN in the engine's variant, and adds its repairs to those that are waiting.
    pub(crate) fn read_fen(&mut self, fen: Option<&[u8]>) -> Fallible<Position> {
        let variant = self.stated_variant();
        let Some(state) = self.fens.first_mut() else {
            return Ok(read_fen(fen, variant.unwrap_or_default())?.0);
        };
        let (position, repairs) = read_fen_as(fen, variant).map_err(name_the_option)?;
        state.repairs |= repairs;
        Ok(position)
    }

    pub(crate) fn take_repairs(&mut self) -> Repairs {
        let state = self.fens.first_mut();
        state.map(|state| core::mem::take(&mut state.repairs)).unwrap_or_default()
    }
}

#[cfg(feature = "std")]
impl Inner {
    fn stated_variant(&self) -> Option<Variant> {
        self.engine.variant()
    }

    pub(crate) fn repairs(&self) -> Repairs {
        self.fens.first().map(|state| state.repairs).unwrap_or_default()
    }

    pub(crate) fn set_option(&mut self, option: &OptionInfo, value: &[u8]) -> Fallible {
        Ok(self.engine.set_option(option.name(), value)?)
    }
}

#[cfg(not(feature = "std"))]
impl Inner {
    /// What the option `UCI_Chess960` says; `None` until it is set.
    fn stated_variant(&self) -> Option<Variant> {
        self.fens.iter().all(|state| state.is_variant_stated).then(|| self.engine.variant())
    }

    /// Sets an option, and notes whether that states the variant or takes the statement back.
    pub(crate) fn set_option(&mut self, option: &OptionInfo, value: &[u8]) -> Fallible {
        if !CHECKS_VARIANT || option.name() != "UCI_Chess960" {
            return self.pass_option(option, value);
        }
        let is_stated = !value.trim_ascii().is_empty();
        self.pass_option(option, if is_stated { value } else { b"false" })?;
        self.fens.iter_mut().for_each(|state| state.is_variant_stated = is_stated);
        Ok(())
    }

    fn pass_option(&mut self, option: &OptionInfo, value: &[u8]) -> Fallible {
        Ok(self.engine.set_option(option.name(), value)?)
    }
}

fn name_the_option(failure: Failure) -> Failure {
    if failure.status != INLAY_ERROR_AMBIGUOUS_VARIANT {
        return failure;
    }
    failure.worded(
        "the castling rights fit Chess960 and not standard chess, so set the option UCI_Chess960 \
         to true, or to false to drop them",
    )
}
