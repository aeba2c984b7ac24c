//! Hints on the game screen, and the coach playing on.

use std::time::{Duration, Instant};

use super::state::{Coaching, Phase, Play, Tone};
use crate::coach::HintStyle;
use crate::engine::Rules;
use crate::games::variant_of;
use crate::settings::Action;
use crate::tui::board::Tempo;
use crate::tui::context::Context;

/// How long the coach shows a move before making it.
const COACH_PAUSE: Duration = Duration::from_millis(260);
/// On a larger board, a marked tile can be out of view.
const MOST_CELLS_IN_SIGHT: usize = 100;

impl Play {
    pub(super) fn think(&mut self, context: &Context) {
        self.boards.view_mut().follows_hint = true;
        if matches!(self.coaching, Coaching::NotAsked) && !self.session.is_over() && !self.session.is_rivals_turn() {
            self.session.note_hint(context.now);
            let (state, coach, style) = (self.session.state().clone(), context.coach.clone(), context.settings().hints);
            self.coaching = Coaching::Thinking(context.spawn(move |job| coach.hint(&state, style, job)));
        }
    }

    pub(super) fn switch_hints(&mut self, context: &mut Context) {
        let mut settings = context.settings().clone();
        let (style, words) = match settings.hints {
            HintStyle::Shortest => (HintStyle::Method, "Hints now teach the method: a line at a time."),
            HintStyle::Method => (HintStyle::Shortest, "Hints now take the shortest way."),
        };
        settings.hints = style;
        context.change_settings(settings);
        self.knows_of_method = true;
        if matches!(self.coaching, Coaching::NotAsked) {
            return self.say(words, Tone::Remark);
        }
        self.forget_advice();
        self.think(context);
    }

    /// What the first hint adds, for a player who has yet to solve this board unaided.
    fn offer_method(&mut self, context: &Context) -> Option<String> {
        let is_newcomer = self.past.value.as_ref().is_none_or(|past| past.bests.best.is_none());
        if !variant_of(self.session.setup()).has_method()
            || !is_newcomer
            || self.is_watching()
            || self.session.setup().is_puzzle()
            || std::mem::replace(&mut self.knows_of_method, true)
        {
            return None;
        }
        let [switch, learn] = [Action::Switch, Action::Learn].map(|action| context.settings().keys.label(action));
        Some(match context.settings().hints {
            HintStyle::Shortest => {
                format!(" New to this? Press {switch} for hints that teach a method, or {learn} for its lessons.")
            }
            HintStyle::Method => format!(" Press {learn} for the lessons on this method."),
        })
    }

    pub(super) fn stop_watching(&mut self) {
        if self.is_watching() {
            self.phase = Phase::Playing;
        }
    }

    /// When the coach, who is playing, makes the move on show.
    pub(super) fn coach_due(&self, context: &Context) -> Option<Instant> {
        match self.coaching {
            Coaching::Shown { since, .. } if self.is_watching() && !self.boards.is_behind() => {
                Some(since + COACH_PAUSE.mul_f32(Tempo::from(context.settings().speed).stretch.max(0.5)))
            }
            _ => None,
        }
    }

    /// Shows a hint that has come, once the board is at rest.
    fn collect_hint(&mut self, context: &Context) {
        let Coaching::Thinking(task) = &mut self.coaching else { return };
        task.collect();
        if self.boards.view().is_behind() {
            return;
        }
        match task.value.take() {
            Some(Ok(hint)) => {
                let mut text = hint.words(self.session.state());
                if let Some(tile_target) = hint.tile_target
                    && self.session.state().board().size().cells() > MOST_CELLS_IN_SIGHT
                {
                    text += &format!(" {}", tile_target.in_words());
                }
                text.extend(self.offer_method(context));
                self.coaching = Coaching::Shown { choice: hint.choice, text, since: context.now };
                self.boards.view_mut().tile_target = hint.tile_target;
                self.boards.view_mut().show_hint(hint.choice, &hint.cells);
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
        self.collect_hint(context);
        if self.coach_due(context).is_some_and(|due| due <= context.now)
            && let Coaching::Shown { choice, ref text, .. } = self.coaching
        {
            self.phase = Phase::Watching { last_advice: text.clone() };
            self.message = None;
            self.boards.view_mut().cursor.aim(choice);
            self.make_move(choice, context);
        }
        if self.is_watching() {
            self.think(context);
        }
    }
}
