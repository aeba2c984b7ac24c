//! A bot's turn on the game screen.

use super::state::{Phase, Play};
use crate::coach::versus::choose;
use crate::games::{GameState, Move};
use crate::tui::context::Context;

impl Play {
    /// The bot thinks at once, and moves when the player's own move has been shown.
    pub(super) fn tick_opponent(&mut self, context: &Context) {
        if !self.session.awaits_bot() {
            return;
        }
        let state = self.session.state();
        let task = self.reply.get_or_insert_with(|| {
            let position = state.clone();
            context.spawn(move |_| bot_move(&position))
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
            if let Some(choice) = ready.or_else(|| bot_move(self.session.state())) {
                self.make_reply(choice, context);
            }
        }
    }
}

fn bot_move(state: &GameState) -> Option<Move> {
    let game = state.as_match()?;
    choose(game.opponent(), game).map(Move::Drop)
}
