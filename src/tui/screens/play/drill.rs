//! What a lesson or practice adds to the game screen: the coach's words, and other meanings for some keys.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::Play;
use super::menu::{MenuEntry, action, link};
use crate::engine::text::counted;
use crate::games::Seat;
use crate::games::lessons::ExerciseAim;
use crate::route::Route;
use crate::session::{Command, DrillPosition, Launch};
use crate::settings::Action;
use crate::tui::board::Look;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::panes::{Panes, draw_aim, draw_goals_pane, draw_meter, draw_next};
use crate::tui::screen::Nav;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Button};

/// The rows of the Next pane, a meter and the frame of the coach's pane.
const OTHER_ROWS: u16 = 7;

impl Play {
    /// Takes an action that means something else in a drill, or nothing. Any other gives `None`.
    pub(super) fn act_in_drill(&mut self, action: Action, context: &mut Context) -> Option<Nav> {
        let position = self.session().drill()?;
        match action {
            Action::Back if !self.boards.view().cursor.is_holding => Some(Nav::Back),
            Action::Learn if self.session().ungraded().is_none() => {
                let next = position.next().or_else(|| position.next_lesson());
                Some(next.map_or(Nav::Back, |drill| Nav::Replace(Route::Drill(drill))))
            }
            Action::Help => Some(Nav::Go(Route::Help(self.session().variant()))),
            Action::Hint => {
                // From a dead end, this goes back to the start.
                self.command(Command::Hint, context);
                None
            }
            Action::Undo | Action::Redo | Action::Retry | Action::Reset | Action::Back | Action::Quit => None,
            _ => Some(Nav::Stay),
        }
    }

    pub(super) fn draw_drill_side(&self, ui: &mut Ui, side: Rect, position: &DrillPosition, panes: &Panes) {
        let setup = self.session().setup();
        let cols = side.width.saturating_sub(4);
        let step = position.guidance.as_ref().map(|step| wrap(&format!("Now {}.", step.why), cols, ui.theme.accent));
        let mut words = wrap(&position.introduction(), cols, ui.theme.text);
        let mut rest = side;
        let mut tiles = self.session().state().next_tiles(Seat::First);
        let exercise = position.exercise();
        if let Some(aim) = &panes.aim {
            let is_for_points = exercise.is_some_and(|exercise| matches!(exercise.aim, ExerciseAim::Points(_)));
            let score = if is_for_points { counted(panes.score, "point") } else { String::new() };
            rest = draw_aim(ui, rest, aim, self.session().variant().info.turn, &score, words.len() as u16 + OTHER_ROWS);
            // An exercise shows only the tiles that it lets the player drop.
            tiles = &tiles[..aim.moves_left.map_or(tiles.len(), |left| tiles.len().min(left as usize))];
        }
        rest = draw_next(ui, rest, art(setup), setup.size, tiles, Look::Plain);
        rest = draw_goals_pane(ui, rest, art(setup), &panes.goals, "");
        rest =
            draw_meter(ui, rest, panes.meter().filter(|_| exercise.is_none_or(|exercise| exercise.rise_in.is_some())));
        let inside = ui.pane(rest, "Coach").inner(PADDING);
        if let Some(step) = step {
            words.push(Line::default());
            if words.len() + step.len() > inside.height.into() {
                words.clear();
            }
            words.extend(step);
        }
        ui.render(Paragraph::new(words), inside);
    }

    /// The task or its next step, for a screen without a side.
    pub(super) fn task_in_words(&self) -> Option<String> {
        match &self.session().drill()?.guidance {
            Some(step) => Some(format!("Now {}.", step.why)),
            None => Some(format!("{}.", self.session().aim()?.task)),
        }
    }
}

pub fn after_exercise(position: &DrillPosition) -> Vec<MenuEntry> {
    if !position.is_solved() {
        return vec![action("Try again", Action::Retry), action("Skip", Action::Learn)];
    }
    if position.next().is_some() {
        return vec![action("Next", Action::Learn), again(position)];
    }
    let onward = if position.next_lesson().is_some() { "Next lesson" } else { "Finish" };
    let mut entries = vec![action(onward, Action::Learn), again(position)];
    let puzzles = position.lesson().and_then(Launch::rated_on);
    entries.extend(puzzles.map(|launch| link("Puzzles on this idea", Route::Game(launch))));
    entries
}

fn again(position: &DrillPosition) -> MenuEntry {
    if position.is_guided() { action("Another case", Action::Reset) } else { action("Retry", Action::Retry) }
}

/// The footer's buttons during a try.
pub fn buttons(position: &DrillPosition) -> Vec<Button> {
    let again =
        if position.is_guided() { Button::new("Another", Action::Reset) } else { Button::new("Retry", Action::Retry) };
    vec![Button::new("Hint", Action::Hint), again, Button::new("Skip", Action::Learn), BACK]
}
