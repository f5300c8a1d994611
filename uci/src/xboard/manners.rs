//! Resigning and draws: what the engine decides, in the protocol's words.

use anyhow::{Result, bail};
use bytemuck::Zeroable;
use inlay::{InlayBot, InlayDecision};

use crate::api::Engine;
use crate::console::say;

/// The options that only this protocol has. Both are on at first.
pub const OPTIONS: [&str; 2] = ["Resign", "DrawOffers"];

pub struct Manners {
    /// One for each side, since `go` can make the engine play both.
    bots: [InlayBot; 2],
    resigns: bool,
    agrees_draws: bool,
    /// What it decided with the game's last move, if that was its own.
    last: Option<InlayDecision>,
    /// An offer waits for the engine to think.
    has_offer: bool,
}

impl Manners {
    pub fn new() -> Self {
        let bots = Zeroable::zeroed();
        Self { bots, resigns: true, agrees_draws: true, last: None, has_offer: false }
    }

    /// Sets one of [`OPTIONS`], and says whether `name` is one.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<bool> {
        let mut switches = OPTIONS.into_iter().zip([&mut self.resigns, &mut self.agrees_draws]);
        let Some((name, switch)) = switches.find(|(own, _)| own.eq_ignore_ascii_case(name.trim()))
        else {
            return Ok(false);
        };
        *switch = match value.trim().to_ascii_lowercase().as_str() {
            "1" | "true" => true,
            "0" | "false" => false,
            _ => bail!("option '{name}': the value must be 1 or 0"),
        };
        Ok(true)
    }

    /// The game has been replaced, taken back or ended.
    pub fn forget(&mut self) {
        (self.bots, self.last, self.has_offer) = (Zeroable::zeroed(), None, false);
    }

    pub fn note_client_s_move(&mut self) {
        self.last = None;
    }

    /// The opponent offers a draw. Offering one back accepts it, and silence declines.
    pub fn hear_offer(&mut self) {
        match self.last {
            Some(last) if self.agrees_draws && last.accepts_draw != 0 => say!("offer draw"),
            Some(_) => {}
            None => self.has_offer = true,
        }
    }

    /// Says what comes before the move that `engine` has found for `side`; false if it resigns.
    pub fn plays_on(&mut self, engine: &mut Engine, side: u32) -> Result<bool> {
        let decision = engine.decide(&mut self.bots[side as usize])?;
        let accepts = std::mem::take(&mut self.has_offer) && decision.accepts_draw != 0;
        let wants_draw = self.agrees_draws && (accepts || decision.offers_draw != 0);
        // This is also the protocol's way to claim a draw that the move brings about.
        if wants_draw || decision.claims_draw != 0 {
            say!("offer draw");
        } else if self.resigns && decision.resigns != 0 {
            say!("resign");
            return Ok(false);
        }
        self.last = Some(decision);
        Ok(true)
    }
}
