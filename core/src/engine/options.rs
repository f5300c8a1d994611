//! Finding options by name, and reading and keeping their values.

use super::option_table::{COUNT, DESCRIPTIONS, Id, OptionInfo, OptionKind, OptionScope, TABLE};
use crate::notation::words::number;
use crate::search::Techniques;
use crate::{Error, ErrorKind};

impl OptionInfo {
    /// Every option. Later releases may add more.
    ///
    /// ```
    /// # use inlay_core::OptionInfo;
    /// assert!(OptionInfo::all().any(|option| option.name() == "Threads"));
    /// ```
    pub fn all() -> impl Iterator<Item = Self> {
        let options = TABLE.iter().copied();
        #[cfg(feature = "tune")]
        let options = options.chain(crate::search::Params::RANGES.iter().zip(COUNT..).map(
            |(&(name, default, min, max), index)| {
                let kind = OptionKind::Spin { default, min, max };
                Self { index, name, kind, scope: OptionScope::Engine }
            },
        ));
        options
    }

    /// The option called `name`. Letter case, spaces and underscores don't matter.
    ///
    /// ```
    /// # use inlay_core::OptionInfo;
    /// assert_eq!(OptionInfo::find("uci chess960")?.name(), "UCI_Chess960");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is none.
    pub fn find(name: impl AsRef<[u8]>) -> Result<Self, Error> {
        let found = Self::all().find(|option| same_word(option.name, name.as_ref()));
        found.ok_or(Error::new(ErrorKind::UnknownOption, "there is no such option"))
    }

    /// Its name, as UCI spells it.
    ///
    /// ```
    /// # use inlay_core::OptionInfo;
    /// assert_eq!(OptionInfo::find("hash")?.name(), "Hash");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The values that it takes.
    ///
    /// ```
    /// # use inlay_core::{OptionInfo, OptionKind};
    /// assert!(matches!(OptionInfo::find("Threads")?.kind(), OptionKind::Spin { min: 1, .. }));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn kind(&self) -> OptionKind {
        self.kind
    }

    /// Who carries it out.
    ///
    /// ```
    /// # use inlay_core::{OptionInfo, OptionScope};
    /// assert_eq!(OptionInfo::find("MultiPV")?.scope(), OptionScope::Engine);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn scope(&self) -> OptionScope {
        self.scope
    }

    /// What it does, for a person.
    ///
    /// ```
    /// # use inlay_core::OptionInfo;
    /// assert!(OptionInfo::all().all(|option| !option.description().is_empty()));
    /// ```
    pub fn description(&self) -> &'static str {
        DESCRIPTIONS.get(self.index).unwrap_or(&"A parameter of the search, for tuning.")
    }

    /// Reads `value` as a number: 0 or 1 for a check, the index for a combo, and 0 for text or a
    /// button. The order of a combo's choices may change in any release.
    ///
    /// ```
    /// # use inlay_core::OptionInfo;
    /// assert_eq!(OptionInfo::find("Ponder")?.parse("true")?, 1);
    /// assert!(OptionInfo::find("MultiPV")?.parse("0").is_err());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the option doesn't take that value.
    pub fn parse(&self, value: impl AsRef<[u8]>) -> Result<i32, Error> {
        let value = value.as_ref().trim_ascii();
        let (parsed, message) = match self.kind {
            OptionKind::Check { .. } => {
                (choice(&["false", "true"], value, true), "the value must be true or false")
            }
            OptionKind::Combo { choices, .. } => {
                // Only these choices are degrees, with an order that will stay.
                let numbered = self.is(Id::Variety);
                (choice(choices, value, numbered), "the value is none of the option's choices")
            }
            OptionKind::Spin { min, max, .. } => match integer(value) {
                None => (None, "the value must be a whole number"),
                number => (
                    number.filter(|number| (min..=max).contains(number)),
                    "the value is outside the option's range",
                ),
            },
            OptionKind::Text | OptionKind::Button => return Ok(0),
        };
        parsed.ok_or(Error::new(ErrorKind::InvalidValue, message))
    }

    pub(super) fn is(&self, id: Id) -> bool {
        self.index == id as usize
    }
}

fn same_word(word: &str, typed: &[u8]) -> bool {
    fn letters(text: &[u8]) -> impl Iterator<Item = u8> {
        text.iter().filter(|&&byte| byte > b' ' && byte != b'_').map(u8::to_ascii_lowercase)
    }
    letters(word.as_bytes()).eq(letters(typed))
}

fn choice(choices: &[&str], value: &[u8], numbered: bool) -> Option<i32> {
    let by_name = choices.iter().position(|choice| same_word(choice, value));
    let index = by_name.or(number(value).filter(|_| numbered).map(|index| index as usize))?;
    (index < choices.len()).then_some(index as i32)
}

fn integer(value: &[u8]) -> Option<i32> {
    let (sign, digits) = match value {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    Some(sign * number(digits)?.min(i32::MAX as u32) as i32)
}

/// The options' values.
#[derive(Clone)]
pub struct Options {
    values: [i32; COUNT],
    pub techniques: Techniques,
    #[cfg(feature = "tune")]
    pub params: crate::search::Params,
}

impl Options {
    pub const DEFAULT: Self = {
        let mut values = [0; COUNT];
        let mut index = 0;
        while index < COUNT {
            values[index] = match TABLE[index].kind {
                OptionKind::Check { default } => default as i32,
                OptionKind::Spin { default, .. } => default,
                OptionKind::Combo { default, .. } => default as i32,
                OptionKind::Text | OptionKind::Button => 0,
            };
            index += 1;
        }
        Self {
            values,
            techniques: Techniques::DEFAULT,
            #[cfg(feature = "tune")]
            params: crate::search::Params::DEFAULT,
        }
    };

    pub fn get(&self, id: Id) -> i32 {
        self.values[id as usize]
    }

    /// Sets a value that is known to be in range.
    pub fn put(&mut self, id: Id, value: i32) {
        self.values[id as usize] = value;
    }

    pub fn is_on(&self, id: Id) -> bool {
        self.get(id) != 0
    }

    pub fn value_of(&self, option: &OptionInfo) -> Option<i32> {
        self.values.get(option.index).copied()
    }

    pub fn set(&mut self, option: &OptionInfo, text: &[u8]) -> Result<(), Error> {
        let refuse = |message| Err(Error::new(ErrorKind::Unsupported, message));
        let value = match option.scope {
            OptionScope::Engine => option.parse(text)?,
            OptionScope::Memory => return refuse("this option takes a new block of memory"),
            OptionScope::File => return refuse("this option needs a file system"),
        };
        if option.is(Id::Techniques) {
            self.techniques = Techniques::parse(text)?;
        }
        if let Some(slot) = self.values.get_mut(option.index) {
            *slot = value;
        }
        #[cfg(feature = "tune")]
        if let Some(param) = option.index.checked_sub(COUNT) {
            *self.params.fields()[param] = value;
        }
        Ok(())
    }
}
