//! The engine's evaluation: which network it has, and what that says without a search.

use super::{Engine, Id};
use crate::backend::dispatch;
use crate::board::{Compact, Position};
use crate::eval::nnue::{Accumulators, Network, Simd};
use crate::eval::{self, Score, Value, Wdl, WdlModel, WinCurve};
use crate::profile::Profile;
use crate::search::NodeMemory;
use crate::{Error, ErrorKind};

impl<'m, P: Profile> Engine<'m, P> {
    /// Evaluates with `network` from now on, or with the built-in one, and clears the engine.
    ///
    /// ```
    /// # use inlay_core::{Engine, Position, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let built_in = engine.evaluate(&Position::start());
    /// engine.set_network(None)?;
    /// assert_eq!(engine.evaluate(&Position::start()), built_in);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the network is too large for the profile; the old one is kept.
    pub fn set_network(&mut self, network: Option<Network<'m>>) -> Result<(), Error> {
        self.adopt_network(network)?;
        self.clear();
        Ok(())
    }

    pub(super) fn adopt_network(&mut self, network: Option<Network<'m>>) -> Result<(), Error> {
        let network = network.or(Network::embedded::<P>());
        if let Some(network) = &network {
            if !Accumulators::<P>::fit(network) {
                return Err(Error::new(
                    ErrorKind::Unsupported,
                    "the network is too large for this profile",
                ));
            }
            self.memory.node.accumulators.adopt(network);
            self.reset_helpers();
        }
        self.network = network;
        Ok(())
    }

    /// What `position` is worth to the side to move, without a search.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let (value, chances) = engine.evaluate(&"4k3/8/8/8/8/8/8/Q3K3 w".parse()?);
    /// assert!(value.number() > 100 && chances.win > chances.loss);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn evaluate(&mut self, position: &Position) -> (Value, Wdl) {
        let (score, curve) = (self.static_score(position), self.curve_for(position));
        (curve.value(score), curve.chances(score))
    }

    /// [`Self::evaluate`] in the evaluation's own units. It may change in any release.
    #[cfg(feature = "unstable")]
    pub fn score(&mut self, position: &Position) -> Score {
        self.static_score(position)
    }

    fn static_score(&mut self, position: &Position) -> Score {
        fn on<P: Profile>(
            cpu: impl Simd,
            network: Option<&Network>,
            memory: &mut NodeMemory<P>,
            position: &Position,
        ) -> Score {
            if let Some(network) = network {
                memory.accumulators.start(cpu, network, position);
            }
            eval::evaluate(cpu, network, &mut memory.accumulators, position).score
        }
        let network = self.active_network();
        if const { P::BIG_TABLES } {
            dispatch!(self.backend, |cpu| on(
                cpu,
                network.as_ref(),
                &mut self.memory.node,
                position
            ))
        } else {
            on(Compact, network.as_ref(), &mut self.memory.node, position)
        }
    }

    pub(super) fn active_network(&self) -> Option<Network<'m>> {
        self.network.filter(|_| P::NETWORK_RUNS > 0 && !self.options.is_on(Id::Evaluation))
    }

    pub(super) fn curve_for(&self, position: &Position) -> WinCurve {
        self.active_network().map_or(WdlModel::CLASSIC, |network| *network.wdl()).curve(position)
    }
}
