//! How an engine reads FENs, and tells what it had to mend in them.

use inlay_core::{OptionInfo, Position, Repairs, Variant};

use crate::board::{CHECKS_VARIANT, read_fen, read_fen_as};
use crate::handle::{Inner, call_engine};
use crate::profiles::each;
use crate::status::{Failure, Fallible};
use crate::{INLAY_ERROR_AMBIGUOUS_VARIANT, InlayEngine, InlayError, InlayStatus, pointers};

#[derive(Clone, Copy, Default)]
struct State {
    /// `UCI_Chess960` has been set, to either value.
    is_variant_stated: bool,
    /// Those of the last call that read FENs, until they are taken.
    repairs: Repairs,
}

/// The array is empty in a build of the tiny profile alone, and then takes its code with it.
#[derive(Default)]
pub struct FenReading([State; CHECKS_VARIANT as usize]);

impl Inner {
    /// What the option `UCI_Chess960` says; `None` until it is set.
    pub(crate) fn stated_variant(&self) -> Option<Variant> {
        let is_stated = self.fens.0.iter().all(|state| state.is_variant_stated);
        is_stated.then(|| each!(&self.engine, |engine| engine.variant()))
    }

    /// Reads a FEN in the engine's variant, and adds its repairs to those that are waiting.
    pub(crate) fn read_fen(&mut self, fen: Option<&[u8]>) -> Fallible<Position> {
        let variant = self.stated_variant();
        let Some(state) = self.fens.0.first_mut() else {
            return Ok(read_fen(fen, variant.unwrap_or_default())?.0);
        };
        let (position, repairs) = read_fen_as(fen, variant).map_err(name_the_option)?;
        state.repairs |= repairs;
        Ok(position)
    }

    pub(crate) fn take_repairs(&mut self) -> Repairs {
        let state = self.fens.0.first_mut();
        state.map(|state| core::mem::take(&mut state.repairs)).unwrap_or_default()
    }

    /// Sets an option, and notes whether that states the variant or takes the statement back.
    pub(crate) fn choose_option(&mut self, option: &OptionInfo, value: &[u8]) -> Fallible {
        if !CHECKS_VARIANT || option.name() != "UCI_Chess960" {
            return self.set_option(option, value);
        }
        let is_stated = !value.trim_ascii().is_empty();
        self.set_option(option, if is_stated { value } else { b"false" })?;
        self.fens.0.iter_mut().for_each(|state| state.is_variant_stated = is_stated);
        Ok(())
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

/// Takes the `INLAY_REPAIR_` bits of the last call that gave the engine FENs: for a batch, those
/// of all its positions together. Unless they are taken, a hosted build has a notice of them. A
/// build of the tiny profile alone keeps none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_take_repairs(
    engine: *mut InlayEngine,
    repairs: *mut u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            pointers::output(repairs)?.write(inner.take_repairs().bits());
            Ok(())
        })
    }
}
