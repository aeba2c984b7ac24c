//! Copying from the game screen, and pasting into it.

use super::state::{Play, Tone};
use crate::games::slide::Transcript;
use crate::games::{on_scramble, variant_of};
use crate::session::Launch;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::route::{Nav, Route};

impl Play {
    /// A daily game gives the day's card. Any other gives its scramble and its solution in turn.
    pub(super) fn copy(&mut self, context: &mut Context) {
        if let (Some(past), Some(date)) = (&self.past.value, self.session.played().header.daily) {
            let words = context.copy_card(&past.overview.dailies, date);
            return self.say(words, Tone::Remark);
        }
        let Some(Transcript { scramble, solution }) = self.session.played().transcript() else {
            return self.say("There is nothing to copy now.", Tone::Remark);
        };
        let key = context.settings().keys.label(Action::Copy);
        let (text, words) = match self.has_copied_scramble {
            _ if solution.is_empty() => (scramble, "The scramble is copied, if your terminal allows it.".into()),
            false => {
                (scramble, format!("The scramble is copied, if your terminal allows it. {key} again: your moves."))
            }
            true => (solution, "Your moves are copied.".into()),
        };
        context.copied = Some(text);
        self.has_copied_scramble = !self.has_copied_scramble;
        self.say(words, Tone::Remark);
    }

    /// Plays a pasted board in this mode.
    pub(super) fn paste(&mut self, text: &str) -> Option<Nav> {
        if !variant_of(self.session.setup()).info.takes_scrambles {
            return None;
        }
        Some(match on_scramble(self.session.setup(), text) {
            Ok(setup) => Nav::Go(Route::Game(Launch::deal(setup))),
            Err(cause) => {
                self.say(format!("That cannot be played: {cause}."), Tone::Warning);
                Nav::Stay
            }
        })
    }
}
