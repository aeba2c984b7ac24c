//! Hints on the game screen, and the coach playing on.

use super::{Play, Tone};
use crate::engine::text::capitalised;
use crate::tui::animation::Tempo;
use crate::tui::context::{Context, Task};
use crate::tui::games::Playable;
use std::time::{Duration, Instant};

/// How long the coach shows a move before making it.
const COACH_PAUSE: Duration = Duration::from_millis(260);

impl<G: Playable> Play<G> {
    pub(super) fn think(&mut self, context: &Context) {
        self.hint_in_view = true;
        if self.thinking.is_none() && self.hint.is_none() && !self.session.is_over() {
            self.session.note_hint(context.now);
            let (state, coach) = (self.session.state().clone(), context.coach.clone());
            self.thinking = Some(context.spawn(move |progress| state.hint(&coach, progress)));
        }
    }

    pub(super) fn hint_text(&self) -> Option<String> {
        let (hint, _) = self.hint.as_ref()?;
        Some(format!("{}. {}.", self.session.state().describe(hint.choice), capitalised(&hint.why)))
    }

    /// When the coach, who is playing, makes the move on show.
    pub(super) fn coach_due(&self, context: &Context) -> Option<Instant> {
        let (_, since) = self.hint.as_ref().filter(|_| self.watching && !self.stage.is_behind())?;
        Some(*since + COACH_PAUSE.mul_f32(Tempo::from(context.settings().speed).0.max(0.5)))
    }

    /// Shows a hint that has come, and makes the coach's move when it is due.
    pub(super) fn tick_coach(&mut self, context: &Context) {
        if !self.stage.is_behind()
            && let Some(advice) = self.thinking.as_ref().and_then(Task::poll)
        {
            self.thinking = None;
            match advice {
                Ok(hint) => self.hint = Some((hint, context.now)),
                Err(why) => (self.message, self.watching) = (Some((why, Tone::Warning)), false),
            }
        }
        if let Some((hint, _)) =
            self.hint.as_ref().filter(|_| self.coach_due(context).is_some_and(|due| due <= context.now))
        {
            let choice = hint.choice;
            self.last_advice = self.hint_text().unwrap_or_default();
            G::aim(&mut self.cursor, choice);
            self.message = None;
            self.make_move(choice, context);
        }
        if self.watching {
            self.think(context);
        }
    }
}
