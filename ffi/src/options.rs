//! Options: listed, set and read by name.

use core::ffi::c_char;

use bytemuck::Zeroable;
use inlay_core::{OptionInfo, OptionKind, OptionScope};

use crate::handle::call_engine;
use crate::inner::Inner;
use crate::pointers::{self, Answer};
use crate::status::{Failure, Fallible, call};
use crate::text::{self, Buffer};
use crate::{INLAY_END, InlayEngine, InlayError, InlayStatus};

/// An option that is true or false.
pub const INLAY_OPTION_CHECK: u32 = 1;
/// An option that is a whole number.
pub const INLAY_OPTION_SPIN: u32 = 2;
/// An option that is one of a few words.
pub const INLAY_OPTION_COMBO: u32 = 3;
/// An option that is any text.
pub const INLAY_OPTION_TEXT: u32 = 4;
/// An action, with no value.
pub const INLAY_OPTION_BUTTON: u32 = 5;

/// Every engine takes the option.
pub const INLAY_SCOPE_ENGINE: u32 = 0;
/// The option takes a new block of memory, so only an engine of `inlay_engine_new` takes it.
pub const INLAY_SCOPE_MEMORY: u32 = 1;
/// The option names a file, so only a hosted build takes it.
pub const INLAY_SCOPE_FILE: u32 = 2;

/// One of the options.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayOption {
    /// `sizeof(InlayOption)`.
    pub size: u32,
    /// An `INLAY_OPTION_`.
    pub kind: u32,
    /// An `INLAY_SCOPE_`.
    pub scope: u32,
    /// The least value of a spin.
    pub min: i32,
    /// The most.
    pub max: i32,
    /// Its name, as UCI spells it.
    pub name: [c_char; 64],
    /// Its value until it is set.
    pub default_value: [c_char; 44],
    /// The words of a combo, parted by spaces.
    pub choices: [c_char; 128],
    /// What it does, for a person.
    pub description: [c_char; 512],
}

fn default_of(kind: OptionKind) -> i32 {
    match kind {
        OptionKind::Check { default } => default.into(),
        OptionKind::Spin { default, .. } => default,
        OptionKind::Combo { default, .. } => default as i32,
        _ => 0,
    }
}

fn spell(kind: OptionKind, value: i32, out: &mut Buffer) {
    match kind {
        OptionKind::Check { .. } => out.push(if value == 0 { "false" } else { "true" }),
        OptionKind::Spin { .. } => out.push_number(value),
        OptionKind::Combo { choices, .. } => out.push(choices.get(value as usize).unwrap_or(&"")),
        _ => {}
    }
}

fn describe(option: &OptionInfo) -> InlayOption {
    let mut described = InlayOption::zeroed();
    described.kind = match option.kind() {
        OptionKind::Check { .. } => INLAY_OPTION_CHECK,
        OptionKind::Spin { min, max, .. } => {
            (described.min, described.max) = (min, max);
            INLAY_OPTION_SPIN
        }
        OptionKind::Combo { choices, .. } => {
            let mut out = Buffer::field(&mut described.choices);
            for choice in choices {
                out.push_item(" ", choice);
            }
            INLAY_OPTION_COMBO
        }
        OptionKind::Button => INLAY_OPTION_BUTTON,
        _ => INLAY_OPTION_TEXT,
    };
    described.scope = match option.scope() {
        OptionScope::Memory => INLAY_SCOPE_MEMORY,
        OptionScope::File => INLAY_SCOPE_FILE,
        _ => INLAY_SCOPE_ENGINE,
    };
    text::fill(&mut described.name, option.name());
    text::fill(&mut described.description, option.description());
    let default = default_of(option.kind());
    spell(option.kind(), default, &mut Buffer::field(&mut described.default_value));
    described
}

/// Describes the option at `index`, counted from 0; past the last it returns `INLAY_END`.
/// The order may change from release to release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_option_info(
    index: u32,
    option: *mut InlayOption,
    error: *mut InlayError,
) -> InlayStatus {
    let end = || Failure::new(INLAY_END, "there are no more options");
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let answer = Answer::new(option)?;
            answer.give(&describe(&OptionInfo::all().nth(index as usize).ok_or_else(end)?));
            Ok(())
        })
    }
}

/// Sets an option. Letter case, spaces and underscores in its name don't matter, and a NULL value
/// is empty. Hash, Threads and Profile move the engine's contents to a new block, with its game,
/// its network and its other options; if that can't be had, the old one is kept. An empty
/// `UCI_Chess960` leaves the variant unstated again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_option(
    engine: *mut InlayEngine,
    name: *const c_char,
    value: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let option = OptionInfo::find(pointers::text(name)?)?;
            let value = pointers::optional_text(value).unwrap_or_default();
            inner.set_option(&option, value).map_err(Failure::in_second_input)
        })
    }
}

/// Writes an option's value as `inlay_engine_set_option` takes it. Hash is rounded down, and only
/// a hosted build keeps the values of text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_get_option(
    engine: *mut InlayEngine,
    name: *const c_char,
    value: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            pointers::answer_text(value, capacity, |out| {
                inner.write_option(&OptionInfo::find(pointers::text(name)?)?, out)
            })
        })
    }
}

impl Inner {
    #[cfg(feature = "std")]
    fn write_option(&self, option: &OptionInfo, out: &mut Buffer) -> Fallible {
        use inlay_chess::OptionValue;
        match self.engine.option(option.name())? {
            OptionValue::Check(is_on) => spell(option.kind(), is_on.into(), out),
            OptionValue::Spin(number) => out.push_number(number),
            OptionValue::Combo(word) => out.push(word),
            OptionValue::Text(text) => out.push_bytes(text),
        }
        Ok(())
    }

    #[cfg(not(feature = "std"))]
    fn write_option(&self, option: &OptionInfo, out: &mut Buffer) -> Fallible {
        if option.kind() == OptionKind::Text {
            return Err(Failure::new(crate::INLAY_ERROR_UNSUPPORTED, "this build keeps no text"));
        }
        let value = match option.name() {
            "Hash" => (self.engine.table_bytes() >> 20) as i32,
            "Threads" => self.engine.threads() as i32,
            "Profile" => (self.engine.profile() - crate::INLAY_PROFILE_FULL) as i32,
            _ => self.engine.option(option).unwrap_or(default_of(option.kind())),
        };
        spell(option.kind(), value, out);
        Ok(())
    }
}
