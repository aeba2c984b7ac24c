//! The menus of the game screen: in a pause, at a question, and after the game. Enter takes the first entry.

use jiff::civil::Date;
use ratatui::layout::Rect;

use super::end_card::FinishedGame;
use crate::progress::Outcome;
use crate::session::{Launch, MoveSource, Session};
use crate::settings::Action;
use crate::tui::input::Input;
use crate::tui::screen::Route;
use crate::tui::ui::Ui;
use crate::tui::widgets::{Picker, PickerRow, Value};

pub enum MenuChoice {
    Resume,
    Do(Action),
    /// An action that the player has been asked about already.
    Confirm(Action),
    Go(Box<Route>),
}

type MenuEntry = (String, MenuChoice);

fn action(label: &str, action: Action) -> MenuEntry {
    (label.into(), MenuChoice::Do(action))
}

fn link(label: &str, route: Route) -> MenuEntry {
    (label.into(), MenuChoice::Go(Box::new(route)))
}

/// The answers to whether help should be taken in a daily game.
pub fn question(help: Action) -> Vec<MenuEntry> {
    vec![("No, play on".into(), MenuChoice::Resume), ("Yes, take it".into(), MenuChoice::Confirm(help))]
}

pub fn paused(session: &Session) -> Vec<MenuEntry> {
    let mut entries = vec![
        ("Resume".into(), MenuChoice::Resume),
        action("Redo", Action::Redo),
        action("Retry this deal", Action::Retry),
    ];
    if session.variant().has_hints() {
        entries.push(action("Watch the coach", Action::Watch));
    }
    if session.variant().has_method() {
        entries.push(action("Switch the hints", Action::Switch));
    }
    if session.played().header.daily.is_none() && session.played().transcript().is_some() {
        entries.push(action("Copy the scramble", Action::Copy));
    }
    entries.extend([action("Help", Action::Help), action("Quit", Action::Quit)]);
    entries
}

pub fn after_game(finished: &FinishedGame) -> Vec<MenuEntry> {
    let result = &finished.result;
    let review = action("Review", Action::Review);
    let race_ghost = action("Race your ghost", Action::Race);
    let race_coach = action("Race the coach", Action::Watch);
    if let Some(race) = finished.session.race() {
        let onward = match result.header.daily {
            Some(date) => link("Calendar", Route::Calendar { date, chosen: None }),
            None => action("Play a new deal", Action::Reset),
        };
        let mut entries = vec![action("Race again", Action::Retry), onward, review];
        if race.source != MoveSource::Coach {
            entries.push(race_coach);
        }
        return entries;
    }
    let mut entries = Vec::new();
    if let Some((label, setup)) = result.next_challenge() {
        entries.push(link(&label, Route::Game(Launch::deal(setup))));
    }
    match result.outcome() {
        Outcome::Match { .. } => entries.extend([
            action("Rematch", Action::Reset),
            review,
            link("Opponents", Route::Ladder(finished.session.variant())),
        ]),
        Outcome::LevelPassed { level, .. } | Outcome::LevelFailed { level } => {
            let again = action(if result.won { "Play again" } else { "Try again" }, Action::Reset);
            entries.extend([
                again,
                review,
                race_ghost,
                race_coach,
                link("Map", Route::Levels { chosen: level.number, seed: None }),
            ]);
        }
        Outcome::PuzzleSolved { .. } | Outcome::PuzzleStuck { .. } => {
            entries.extend([
                action("Retry", Action::Retry),
                review,
                link("Puzzle map", Route::Puzzles(result.setup().game)),
            ]);
        }
        Outcome::Finished { .. } | Outcome::Unsolved => match result.header.daily {
            Some(date) => {
                entries.extend(next_daily(finished, date));
                let calendar = link("Calendar", Route::Calendar { date, chosen: None });
                entries.extend([calendar, action("Copy the day's card", Action::Copy), review, race_coach]);
            }
            None => entries.extend([action("Play again", Action::Reset), review, race_ghost, race_coach]),
        },
    }
    entries
}

/// The way to another game of that day which is yet to be played.
fn next_daily(finished: &FinishedGame, date: Date) -> Option<MenuEntry> {
    let daily =
        finished.past?.overview.dailies.unplayed(date).find(|daily| daily.game() != finished.result.setup().game)?;
    Some(link(&format!("Next: {}", daily.name()), Route::Daily(daily, date)))
}

/// The cursor in whichever menu is up.
#[derive(Default)]
pub struct GameMenu(Picker);

impl GameMenu {
    /// Moves the cursor, and returns the entry that this input chooses.
    pub fn choose(&mut self, input: Input, mut entries: Vec<MenuEntry>) -> Option<MenuChoice> {
        self.0.handle_input(input, entries.len()).then(|| entries.swap_remove(self.0.chosen).1)
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect, entries: &[MenuEntry]) {
        let keys = ui.keys;
        self.0.draw(ui, area, entries.len(), 1, |index| match &entries[index] {
            (label, MenuChoice::Do(action)) => PickerRow::new(label, Value::Note(keys.label(*action))),
            (label, _) => PickerRow::new(label, Value::None),
        });
    }
}
