//! Hints on the game screen, and the coach playing on.

use super::state::{Coaching, Phase, Play, Tone};
use crate::tui::board::Tempo;
use crate::tui::context::Context;
use crate::tui::games::Playable;
use std::time::{Duration, Instant};

/// How long the coach shows a move before making it.
const COACH_PAUSE: Duration = Duration::from_millis(260);

impl<G: Playable> Play<G> {
    pub(super) fn think(&mut self, context: &Context) {
        self.table.view_mut().follows_hint = true;
        if matches!(self.coaching, Coaching::NotAsked) && !self.session.is_over() && !self.session.awaits_bot() {
            self.session.note_hint(context.now);
            let (state, coach) = (self.session.state().clone(), context.coach.clone());
            self.coaching = Coaching::Thinking(context.spawn(move |progress| state.hint(&coach, progress)));
        }
    }

    pub(super) fn stop_watching(&mut self) {
        if self.is_watching() {
            self.phase = Phase::Playing;
        }
    }

    /// When the coach, who is playing, makes the move on show.
    pub(super) fn coach_due(&self, context: &Context) -> Option<Instant> {
        match self.coaching {
            Coaching::Shown { since, .. } if self.is_watching() && !self.table.is_behind() => {
                Some(since + COACH_PAUSE.mul_f32(Tempo::from(context.settings().speed).stretch.max(0.5)))
            }
            _ => None,
        }
    }

    /// Shows a hint that has come, once the board is at rest.
    fn collect_hint(&mut self, now: Instant) {
        let Coaching::Thinking(task) = &mut self.coaching else { return };
        task.collect();
        if self.table.view().is_behind() {
            return;
        }
        match task.value.take() {
            Some(Ok(hint)) => {
                self.coaching =
                    Coaching::Shown { choice: hint.choice, text: hint.words(self.session.state()), since: now };
                self.table.view_mut().show_hint(hint.choice, &hint.cells);
            }
            Some(Err(why_none)) => {
                self.coaching = Coaching::NotAsked;
                self.say(why_none, Tone::Warning);
                self.stop_watching();
            }
            None => {}
        }
    }

    pub(super) fn tick_coach(&mut self, context: &Context) {
        self.collect_hint(context.now);
        if self.coach_due(context).is_some_and(|due| due <= context.now)
            && let Coaching::Shown { choice, ref text, .. } = self.coaching
        {
            self.phase = Phase::Watching { last_advice: text.clone() };
            self.message = None;
            G::aim(&mut self.table.view_mut().cursor, choice);
            self.make_move(choice, context);
        }
        if self.is_watching() {
            self.think(context);
        }
    }
}
