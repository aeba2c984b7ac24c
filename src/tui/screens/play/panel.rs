//! The choices that a paused or finished game offers.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::state::{Phase, Play};
use crate::engine::{Opponent, Rules, Status};
use crate::games::daily::Daily;
use crate::games::swap::journey::levels;
use crate::games::{puzzles, variant_of};
use crate::session::MoveSource;
use crate::settings::Action;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{PickerRow, Value};

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Resume,
    Do(Action),
    /// The same, after the player has been asked.
    Confirm(Action),
    NextPuzzle(u16),
    PuzzleMap,
    NextOpponent(Opponent),
    Ladder,
    NextLevel(u16),
    LevelMap(Option<u16>),
    Calendar(Date),
    Daily(Daily, Date),
}

impl Play {
    /// The entries of the panel that is up. The first is the one that Enter takes.
    pub(super) fn choices(&self) -> Vec<(String, Choice)> {
        let next =
            self.next_daily().map(|(daily, date)| (format!("Next: {}", daily.name()), Choice::Daily(daily, date)));
        let above = self
            .session
            .setup()
            .opponent()
            .and_then(Opponent::above)
            .filter(|_| self.session.state().status() == Status::Won);
        let next = next.or(above.map(|opponent| (format!("Next: {opponent}"), Choice::NextOpponent(opponent))));
        next.into_iter().chain(self.fixed_choices().into_iter().map(|(name, choice)| (name.into(), choice))).collect()
    }

    /// After a daily game, another of that day which is yet to be played.
    fn next_daily(&self) -> Option<(Daily, Date)> {
        let header = &self.session.played().header;
        let (date, past) = (header.daily.filter(|_| self.session.is_over())?, self.past.value.as_ref()?);
        let daily = past.overview.dailies.unplayed(date).find(|daily| daily.game() != header.setup.game)?;
        Some((daily, date))
    }

    fn pause_choices(&self) -> Vec<(&'static str, Choice)> {
        let can_copy = self.session.played().header.daily.is_none() && self.session.played().transcript().is_some();
        let mut actions = vec![("Redo", Action::Redo), ("Retry this deal", Action::Retry)];
        actions.extend(variant_of(self.session.setup()).has_hints().then_some(("Watch the coach", Action::Watch)));
        actions.extend(variant_of(self.session.setup()).has_method().then_some(("Switch the hints", Action::Switch)));
        actions.extend(can_copy.then_some(("Copy the scramble", Action::Copy)));
        actions.extend([("Help", Action::Help), ("Quit", Action::Quit)]);
        let entries = actions.into_iter().map(|(name, action)| (name, Choice::Do(action)));
        std::iter::once(("Resume", Choice::Resume)).chain(entries).collect()
    }

    fn fixed_choices(&self) -> Vec<(&'static str, Choice)> {
        let (header, won) = (&self.session.played().header, self.session.state().status() == Status::Won);
        let review = ("Review", Choice::Do(Action::Review));
        let (ghost, coach) =
            (("Race your ghost", Choice::Do(Action::Race)), ("Race the coach", Choice::Do(Action::Watch)));
        let retry = |name| (name, Choice::Do(Action::Retry));
        match (header.setup.puzzle(), header.daily) {
            _ if let Phase::Asking(action) = self.phase => {
                vec![("No, play on", Choice::Resume), ("Yes, take it", Choice::Confirm(action))]
            }
            _ if !self.session.is_over() => self.pause_choices(),
            _ if header.setup.is_match() => {
                vec![("Rematch", Choice::Do(Action::Reset)), review, ("Opponents", Choice::Ladder)]
            }
            _ if let Some(race) = self.session.race() => {
                [retry("Race again"), ("Play a new deal", Choice::Do(Action::Reset)), review]
                    .into_iter()
                    .chain((race.source != MoveSource::Coach).then_some(coach))
                    .collect()
            }
            _ if let Some(level) = header.setup.level() => {
                let next = level.number.filter(|&number| won && number < levels::COUNT);
                let next = next.map(|number| ("Next level", Choice::NextLevel(number + 1)));
                let again = (if won { "Play again" } else { "Try again" }, Choice::Do(Action::Reset));
                next.into_iter().chain([again, review, ghost, coach, ("Map", Choice::LevelMap(level.number))]).collect()
            }
            (Some(puzzle), _) => {
                let next =
                    puzzle.number.checked_add(1).filter(|&next| won && puzzles::get(header.setup.game, next).is_some());
                let next = next.map(|number| ("Next puzzle", Choice::NextPuzzle(number)));
                next.into_iter().chain([retry("Retry"), review, ("Puzzle map", Choice::PuzzleMap)]).collect()
            }
            (_, Some(date)) => vec![
                ("Calendar", Choice::Calendar(date)),
                ("Copy the day's card", Choice::Do(Action::Copy)),
                review,
                coach,
            ],
            _ => vec![("Play again", Choice::Do(Action::Reset)), review, ghost, coach],
        }
    }

    pub(super) fn draw_choices(&mut self, ui: &mut Ui, area: Rect) {
        let (choices, keys) = (self.choices(), ui.keys);
        self.panel.draw(ui, area, choices.len(), 1, |index| match &choices[index] {
            (name, Choice::Do(action)) => PickerRow::new(name, Value::Note(keys.label(*action))),
            (name, _) => PickerRow::new(name, Value::None),
        });
    }

    pub(super) fn draw_pause(&mut self, ui: &mut Ui, area: Rect) {
        let inside = ui.overlay(area, "Paused");
        self.draw_choices(ui, inside);
    }

    pub(super) fn draw_question(&mut self, ui: &mut Ui, area: Rect) {
        let inside = ui.overlay(area, "Take help?");
        let [words, choices] = Layout::vertical([Fill(1), Length(2)]).areas(inside);
        ui.paragraph(
            words.inner(PADDING),
            "This attempt is the one that counts. Help marks it as assisted.",
            ui.theme.text,
        );
        self.draw_choices(ui, choices);
    }
}
