//! The menus of the game screen: in a pause, at a question, and after the game. Enter takes the first entry.

use jiff::civil::Date;
use ratatui::layout::Rect;

use super::drill::after_exercise;
use super::end_card::FinishedGame;
use super::puzzle::after_try;
use crate::friend::LineState;
use crate::games::{Daily, puzzles};
use crate::progress::Outcome;
use crate::route::Route;
use crate::session::{Command, Launch, Racer, Session, check_raceable};
use crate::settings::Action;
use crate::tui::input::Input;
use crate::tui::ui::Ui;
use crate::tui::widgets::{Picker, PickerRow, Value};

const CHALLENGE: &str = "Challenge a friend";

pub enum MenuChoice {
    Resume,
    /// Shows the entries that are seldom needed.
    More,
    Do(Action),
    /// An action that the player has been asked about already.
    Confirm(Action),
    Command(Command),
    Go(Box<Route>),
}

pub type MenuEntry = (String, MenuChoice);

pub fn action(label: &str, action: Action) -> MenuEntry {
    (label.into(), MenuChoice::Do(action))
}

pub fn link(label: &str, route: Route) -> MenuEntry {
    (label.into(), MenuChoice::Go(Box::new(route)))
}

fn command(label: &str, command: Command) -> MenuEntry {
    (label.into(), MenuChoice::Command(command))
}

/// The answers to whether help should be taken in a daily game, or a live game be resigned with Reset.
pub fn question(asked: Action) -> Vec<MenuEntry> {
    let yes = match asked {
        Action::Reset => command("Yes, resign", Command::Resign),
        help => ("Yes, take it".into(), MenuChoice::Confirm(help)),
    };
    vec![("No, play on".into(), MenuChoice::Resume), yes]
}

pub fn paused(session: &Session) -> Vec<MenuEntry> {
    if session.live().is_some() {
        let mut entries = vec![("Resume".into(), MenuChoice::Resume)];
        entries.extend(session.can_claim().then(|| command("Claim the win", Command::Claim)));
        entries.extend(session.can_call_off().then(|| command("Call it off", Command::CallOff)));
        let (leave, quit) = if session.would_resign_by_leaving() && session.played().header.forfeit.is_none() {
            ("Resign and leave", "Resign and quit")
        } else {
            ("Leave the game", "Quit")
        };
        entries.extend([link(leave, Route::Home), action(quit, Action::Quit)]);
        return entries;
    }
    let mut entries = vec![
        ("Resume".into(), MenuChoice::Resume),
        action("Redo", Action::Redo),
        action("Retry this deal", Action::Retry),
    ];
    if puzzles::is_rated(session.setup()) {
        entries.push(command("Give up", Command::GiveUp));
    }
    if session.variant().has_hints() {
        entries.push(action("Watch the coach", Action::Watch));
    }
    if session.variant().has_method() {
        entries.push(action("Switch the hints", Action::Switch));
    }
    if session.played().header.daily.is_none() && session.played().transcript().is_some() {
        entries.push(action("Copy the scramble", Action::Copy));
    }
    entries.extend([action("Lessons", Action::Learn), link("Menu", Route::Home), action("Quit", Action::Quit)]);
    entries
}

/// The few likely next steps, and then either "More" or all the rest.
pub fn after_game(finished: &FinishedGame, shows_all: bool) -> Vec<MenuEntry> {
    let session = finished.session;
    if let Some(live) = session.live() {
        return after_live_game(session, &live.peer.line);
    }
    if let Some(position) = session.drill() {
        return after_exercise(position);
    }
    if session.counts_tries() {
        return after_try(finished, shows_all);
    }
    let mut entries = next_steps(finished);
    let is_challenge_offered = entries.iter().any(|(_, choice)| matches!(choice, MenuChoice::Do(Action::Challenge)));
    if !shows_all {
        entries.push(("More".into(), MenuChoice::More));
        return entries;
    }
    let is_daily = finished.result.header.daily.is_some();
    if session.race().is_none() && !is_daily && !session.setup().is_puzzle() {
        entries.push(action("Retry this deal", Action::Retry));
    }
    if check_raceable(session.setup()).is_ok() {
        if !is_challenge_offered {
            entries.push(action(CHALLENGE, Action::Challenge));
        }
        entries.push(action("Race your ghost", Action::Race));
        if session.race().is_none_or(|race| race.racer != Racer::Coach) {
            entries.push(action("Race the coach", Action::Watch));
        }
    }
    entries.push(action("Save as a file", Action::Share));
    if !is_daily && session.played().transcript().is_some() {
        entries.push(action("Copy the scramble", Action::Copy));
    }
    entries
}

fn after_live_game(session: &Session, line: &LineState) -> Vec<MenuEntry> {
    let review = action("Review", Action::Review);
    if *line != LineState::Up {
        let challenge = session.race().map(|_| action(CHALLENGE, Action::Challenge));
        let claim = session.can_claim().then(|| command("Claim the win", Command::Claim));
        [review].into_iter().chain(claim).chain(challenge).chain([link("Menu", Route::Home)]).collect()
    } else {
        let is_undecided = session.race().is_some_and(|race| race.result(session.played()).is_none());
        vec![
            action("Rematch", Action::Reset),
            review,
            link(if is_undecided { "Leave with no result" } else { "Leave" }, Route::Home),
        ]
    }
}

/// Whether an entry starts the game afresh, so that a Reset button would be a second way to do it.
pub fn offers_new_game(entries: &[MenuEntry]) -> bool {
    entries.iter().any(|(_, choice)| matches!(choice, MenuChoice::Do(Action::Reset | Action::Retry)))
}

fn next_steps(finished: &FinishedGame) -> Vec<MenuEntry> {
    let result = &finished.result;
    let review = action("Review", Action::Review);
    let table = |date| link("The day's table", Route::Daily { date, chosen: None });
    if finished.session.race().is_some() {
        let onward = result.header.daily.map_or(action("Play a new deal", Action::Reset), table);
        return match result.header.friend() {
            Some(friend) => vec![
                action(&format!("Answer {friend}"), Action::Challenge),
                action("Race again", Action::Retry),
                review,
            ],
            None => vec![action("Race again", Action::Retry), onward, review],
        };
    }
    let mut entries = Vec::new();
    if let Some((label, setup)) = result.next_challenge() {
        entries.push(link(&label, Route::deal(setup)));
    }
    match result.outcome() {
        Outcome::Match { .. } => entries.extend([
            action("Rematch", Action::Reset),
            review,
            link("Opponents", Route::Ladder(finished.session.variant())),
        ]),
        Outcome::LevelPassed { level, .. } | Outcome::LevelFailed { level } => entries.extend([
            action(if result.won { "Play again" } else { "Try again" }, Action::Reset),
            review,
            link("Map", Route::Levels { chosen: level.number, seed: None }),
        ]),
        Outcome::PuzzleSolved { .. } | Outcome::PuzzleStuck { .. } => entries.extend([
            action("Retry", Action::Retry),
            review,
            link("Puzzle map", Route::Puzzles(result.setup().game)),
        ]),
        Outcome::Finished { .. } | Outcome::Unsolved => match result.header.daily {
            Some(date) => {
                entries.extend(next_daily(finished, date));
                entries.extend([table(date), action("Share my day", Action::Copy), review]);
            }
            None => entries.extend([action("Play again", Action::Reset), review, action(CHALLENGE, Action::Challenge)]),
        },
    }
    entries
}

/// The way to another game of that day which is yet to be played.
pub fn next_daily(finished: &FinishedGame, date: Date) -> Option<MenuEntry> {
    let daily = finished.past?.dailies.unplayed(date).find(|&daily| daily != Daily::of(finished.result.setup()))?;
    Some(link(&format!("Next: {}", daily.name()), Route::Game(Launch::Daily(daily, date))))
}

/// The cursor in whichever menu is up.
#[derive(Default)]
pub struct GameMenu {
    picker: Picker,
    /// "More" has been chosen.
    pub shows_all: bool,
}

impl GameMenu {
    /// Moves the cursor, and returns the entry that this input chooses.
    pub fn choose(&mut self, input: Input, mut entries: Vec<MenuEntry>) -> Option<MenuChoice> {
        self.picker.handle_input(input, entries.len()).then(|| entries.swap_remove(self.picker.chosen).1)
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect, entries: &[MenuEntry]) {
        let keys = ui.keys;
        self.picker.draw(ui, area, entries.len(), 1, |index| match &entries[index] {
            (label, MenuChoice::Do(action)) => PickerRow::new(label, Value::Note(keys.label(*action))),
            (label, _) => PickerRow::new(label, Value::None),
        });
    }
}
