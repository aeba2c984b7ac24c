//! A bot's turn on the game screen.

use super::state::{Phase, Play};
use crate::tui::context::Context;
use crate::tui::games::Playable;

impl<G: Playable> Play<G> {
    /// The bot thinks at once, and moves when the player's own move has been shown.
    pub(super) fn tick_opponent(&mut self, context: &Context) {
        if !self.session.awaits_bot() {
            return;
        }
        let state = self.session.state();
        let task = self.reply.get_or_insert_with(|| {
            let position = state.clone();
            context.spawn(move |_| position.reply())
        });
        task.collect();
        if let Some(Some(choice)) = task.value
            && !self.boards.is_busy()
            && !matches!(self.phase, Phase::Paused)
        {
            self.make_reply(choice, context);
        }
    }

    /// A player who is ready for the next move is not kept waiting for a picture.
    pub(super) fn hurry_opponent(&mut self, context: &Context) {
        if self.session.awaits_bot() {
            let ready = self.reply.take().and_then(|mut task| task.value.take().flatten());
            if let Some(choice) = ready.or_else(|| self.session.state().reply()) {
                self.make_reply(choice, context);
            }
        }
    }
}
