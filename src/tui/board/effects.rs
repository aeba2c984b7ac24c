//! What plays on over a board after the move that caused it, so that fast play does not cut it short.

use super::CallOut;
use super::burst::Burst;
use std::time::{Duration, Instant};

const CALL_OUT_TIME: Duration = Duration::from_millis(1400);
/// Nothing may flash more than three times a second.
const BETWEEN_FLASHES: Duration = Duration::from_millis(340);

#[derive(Default)]
pub struct Effects {
    pub(super) bursts: Vec<Burst>,
    call_out: Option<(CallOut, Instant)>,
    last_flash: Option<Instant>,
}

impl Effects {
    /// Tells whether something may flash now, and counts it if so.
    pub(super) fn allow_flash(&mut self, now: Instant) -> bool {
        let is_allowed = self.last_flash.is_none_or(|last| now >= last + BETWEEN_FLASHES);
        if is_allowed {
            self.last_flash = Some(now);
        }
        is_allowed
    }

    pub(super) fn call(&mut self, call_out: CallOut, now: Instant) {
        self.call_out = Some((call_out, now + CALL_OUT_TIME));
    }

    pub fn call_out(&self) -> Option<&CallOut> {
        self.call_out.as_ref().map(|(call_out, _)| call_out)
    }

    pub fn advance(&mut self, now: Instant) {
        self.bursts.retain(|burst| !burst.is_over(now));
        self.call_out.take_if(|(_, until)| now >= *until);
    }

    pub fn is_moving(&self) -> bool {
        !self.bursts.is_empty()
    }

    /// When the call-out goes.
    pub fn next_change(&self) -> Option<Instant> {
        self.call_out.as_ref().map(|&(_, until)| until)
    }
}
