//! What a rated or a daily puzzle adds to the game screen: its stakes, and the menu after a try.

use ratatui::style::Style;

use super::end_card::FinishedGame;
use super::menu::{MenuChoice, MenuEntry, action, link, next_daily};
use super::{Play, Tone};
use crate::clock::Now;
use crate::games::puzzles;
use crate::progress::{PuzzleStakes, next_puzzle_in_words};
use crate::route::Route;
use crate::session::{Command, Drill, Launch};
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::context::Context;
use crate::tui::ui::Ui;

impl Play {
    pub(super) fn stakes(&self) -> Option<&PuzzleStakes> {
        self.past.value.as_ref()?.stakes_of(&self.session().played().header)
    }

    /// Gives an undo or a restart, and says what it has cost if it ends a try that counts.
    pub(super) fn go_back(&mut self, command: Command, context: &Context) {
        let stakes = self.stakes().filter(|_| self.session().has_try_under_way());
        let cost = stakes.and_then(|stakes| stakes.verdict(&Summary::of(self.session().played())).figure);
        self.command(command, context);
        if let Some((number, caption)) = cost {
            self.say(format!("That ends the try: {number} {caption}"), Tone::Remark);
        }
    }

    /// Says what the keys in the footer would cost, or the way on once par is out of reach.
    pub(super) fn stakes_status(&self, ui: &Ui) -> Option<(String, Style)> {
        let session = self.session();
        let stakes = self.stakes().filter(|stakes| !stakes.is_practice() && !session.is_over())?;
        let reset = ui.keys.label(Action::Reset);
        let is_at_start = session.round().steps().is_empty();
        let words = if !is_at_start && !session.has_try_under_way() {
            format!("This is a new try. Until you move, {reset} goes back to the start at no cost.")
        } else if session.aim()?.moves_left? <= 0 {
            return Some((format!("Par is out of reach. {reset} ends this try, and starts again."), ui.theme.warning));
        } else if stakes.is_daily() {
            "Undo or Reset ends a try.".into()
        } else {
            "Only this try counts: Undo, Reset or a hint loses it.".into()
        };
        Some((words, ui.theme.muted))
    }

    /// Whether this is a daily puzzle that is not known to be settled.
    pub(super) fn keeps_solution_secret(&self) -> bool {
        let result = Summary::of(self.session().played());
        result.header.is_daily_puzzle() && self.stakes().is_none_or(|stakes| stakes.has_tries_left(&result))
    }

    pub(super) fn next_puzzle_in_words(&self, now: Now) -> Option<String> {
        let header = &self.session().played().header;
        let date = header.daily.filter(|_| header.is_daily_puzzle() && !self.keeps_solution_secret())?;
        next_puzzle_in_words(date, now)
    }
}

/// The entries after a try. The solution, its lesson and the review wait until no more tries count.
pub fn after_try(finished: &FinishedGame, shows_all: bool) -> Vec<MenuEntry> {
    let result = &finished.result;
    let game = result.setup().game;
    let mut entries = Vec::new();
    let way_back = match result.header.daily {
        Some(date) => link("The day's table", Route::Daily { date, chosen: None }),
        None => link("Puzzle map", Route::Puzzles(game)),
    };
    if let Some(date) = result.header.daily {
        if finished.stakes.is_none_or(|stakes| stakes.has_tries_left(result)) {
            return vec![action("Try again", Action::Retry), way_back];
        }
        entries.extend(next_daily(finished, date));
        entries.push(action("Share my day", Action::Copy));
    } else {
        entries.push(link("Next puzzle", Route::Game(Launch::rated(game))));
    }
    let solution = puzzles::solved(&result.header).map(|solved| Route::Replay { record: solved.record(), made: None });
    entries.extend(solution.map(|route| link("Play the solution", route)));
    let retry = action("Retry", Action::Retry);
    if !shows_all {
        entries.extend(result.header.daily.is_none().then_some(retry));
        entries.push(("More".into(), MenuChoice::More));
        return entries;
    }
    let lesson = puzzles::appraisal(result.setup()).and_then(|puzzle| puzzle.theme.lesson(game));
    entries.push(retry);
    entries.extend(lesson.map(|lesson| link("Lesson on this idea", Route::Drill(Drill::lesson(lesson)))));
    entries.extend([action("Review", Action::Review), way_back]);
    entries
}
