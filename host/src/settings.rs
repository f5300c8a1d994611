//! Setting and reading options, by type or by name.

use inlay_core::{OptionInfo, OptionKind, OptionScope};

use crate::engine::Engine;
use crate::error::{ErrorKind, Result, refuse};
use crate::files::path_of;
use crate::options::{Chess960, HashMb, OptionValue, Profile, Setting, Threads};
use crate::profiles::each;

/// In the order of the option's choices.
const PROFILES: [Profile; 3] = [Profile::Full, Profile::Small, Profile::Tiny];

impl Engine {
    /// Sets one of the [`options`](crate::options), and gives the engine back for the next.
    /// [`HashMb`], [`Threads`] and [`Profile`] move it to new memory, with its game, its files and
    /// its other options.
    ///
    /// ```
    /// use inlay_chess::{Engine, options::{HashMb, Threads}};
    ///
    /// let mut engine = Engine::new()?;
    /// engine.set(HashMb(8))?.set(Threads(2))?;
    /// assert!(engine.set(Threads(0)).is_err());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the value is out of range, or the memory can't be had.
    #[expect(clippy::needless_pass_by_value, reason = "a setting is made in the call")]
    pub fn set<S: Setting>(&mut self, setting: S) -> Result<&mut Self> {
        self.set_option(S::NAME, setting.spell())?;
        Ok(self)
    }

    /// The value of one of the [`options`](crate::options).
    ///
    /// ```
    /// use inlay_chess::{Engine, options::Elo};
    ///
    /// let Elo(rating) = Engine::new()?.get();
    /// assert_eq!(rating, 1500);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    #[expect(clippy::missing_panics_doc, reason = "each setting's example shows that it can't")]
    pub fn get<S: Setting>(&self) -> S {
        let text = self.option(S::NAME).map(|value| value.to_string());
        text.ok().and_then(|text| S::read(&text)).expect("every setting is an option")
    }

    /// Sets any option from text, as a protocol or a file of settings gives it. Letter case, spaces
    /// and underscores in its name don't matter. Empty text lets go of a file, and leaves
    /// `UCI_Chess960` unstated again.
    ///
    /// ```
    /// # use inlay_chess::{Engine, options::MoveOverheadMs};
    /// let mut engine = Engine::new()?;
    /// engine.set_option("move_overhead", "50")?;
    /// assert_eq!(engine.get::<MoveOverheadMs>().0, 50);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, it doesn't take the value, or its file or memory can't be had.
    pub fn set_option(&mut self, name: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Result {
        self.apply(&OptionInfo::find(name)?, value.as_ref())
    }

    fn apply(&mut self, option: &OptionInfo, value: &[u8]) -> Result {
        let (name, text) = (option.name(), value.trim_ascii());
        match option.scope() {
            OptionScope::Memory => self.reshape(name, option.parse(value)? as usize),
            OptionScope::File => self.open(name, text),
            _ if name == Chess960::NAME => {
                let value = if text.is_empty() { b"false" } else { text };
                each!(&mut self.loans.core, |core| core.set_option(name, value))?;
                self.is_variant_stated = !text.is_empty();
                Ok(())
            }
            _ => {
                each!(&mut self.loans.core, |core| core.set_option(name, value))?;
                let is_kept = each!(&self.loans.core, |core| core.option(option)).is_some();
                if option.kind() == OptionKind::Text || !is_kept {
                    self.keep_text(name, text);
                }
                Ok(())
            }
        }
    }

    fn open(&mut self, name: &str, text: &[u8]) -> Result {
        match (name, text) {
            ("EvalFile", []) => self.set_network(None)?,
            ("EvalFile", path) => self.load_network(path_of(path)?)?,
            #[cfg(feature = "book")]
            ("BookFile", []) => self.set_book(None),
            #[cfg(feature = "book")]
            ("BookFile", path) => self.load_book(path_of(path)?)?,
            #[cfg(feature = "book")]
            ("BookLearningFile", []) => self.set_learning(None),
            #[cfg(feature = "book")]
            ("BookLearningFile", path) => self.load_learning(path_of(path)?)?,
            ("SyzygyPath", []) => self.close_tablebases(),
            ("SyzygyPath", list) => self.load_listed_tablebases(list)?,
            _ => return refuse(ErrorKind::Unsupported, "this build doesn't open that file"),
        }
        Ok(())
    }

    fn reshape(&mut self, name: &str, value: usize) -> Result {
        let old = self.loans.config();
        let new = match name {
            HashMb::NAME => old.table_bytes(value.saturating_mul(1 << 20)),
            Threads::NAME => old.threads(value),
            _ => old.profile(PROFILES[value]),
        };
        self.loans.reshape(new)?;
        if new.threads < old.threads {
            self.pool = None;
        }
        if new.profile != old.profile {
            self.tell_of_unused_tablebases();
        }
        Ok(())
    }

    /// The value of any option, by its name. `Hash` is rounded down.
    ///
    /// ```
    /// assert_eq!(inlay_chess::Engine::new()?.option("hash")?.to_string(), "16");
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option.
    pub fn option(&self, name: impl AsRef<[u8]>) -> Result<OptionValue<'_>> {
        Ok(self.value_of(&OptionInfo::find(name)?))
    }

    fn value_of(&self, option: &OptionInfo) -> OptionValue<'_> {
        let text = self.texts.iter().find(|(name, _)| *name == option.name());
        let text = text.map_or(&[][..], |(_, text)| text);
        let number = each!(&self.loans.core, |core| match option.name() {
            HashMb::NAME => Some((core.table_bytes() >> 20) as i32),
            Threads::NAME => Some(core.threads() as i32),
            Profile::NAME => Some(self.loans.config().profile as i32),
            _ => core.option(option).or_else(|| option.parse(text).ok()),
        });
        match option.kind() {
            OptionKind::Check { default } => OptionValue::Check(number.map_or(default, |n| n != 0)),
            OptionKind::Spin { default, .. } => OptionValue::Spin(number.unwrap_or(default)),
            OptionKind::Combo { default, choices } => {
                OptionValue::Combo(choices[number.map_or(default, |index| index as usize)])
            }
            _ => OptionValue::Text(text),
        }
    }
}
