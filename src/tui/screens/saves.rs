//! The unfinished games.

use super::menu::preview;
use super::{launch, page};
use crate::engine::text::counted;
use crate::games::spec;
use crate::progress::local_time;
use crate::session::{Launch, Unfinished};
use crate::settings::Action;
use crate::store::Save;
use crate::tui::canvas::{Canvas, padded, take_right};
use crate::tui::context::{Context, Fetched};
use crate::tui::screen::{Input, Nav, Screen};
use crate::tui::widgets::{Entry, List, Value};
use jiff::tz::TimeZone;
use ratatui::layout::Rect;

struct Row {
    save: Save,
    unfinished: Unfinished,
    started: String,
}

pub struct SavesScreen {
    rows: Fetched<Vec<Row>>,
    list: List,
    /// Discarding takes a second press.
    asked_to_discard: bool,
}

impl SavesScreen {
    pub fn new(context: &mut Context) -> Self {
        // The parked game is among the saves too, and holds its file.
        context.parked = None;
        let rows = context.fetch(|store, _| {
            let zone = TimeZone::system();
            let row = |save| {
                Some(Row {
                    unfinished: Unfinished::of_save(&save, store)?,
                    started: local_time(save.header.started, &zone),
                    save,
                })
            };
            store.saves().filter_map(row).collect()
        });
        Self { rows, list: List::default(), asked_to_discard: false }
    }
}

impl Screen for SavesScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let confirms = std::mem::take(&mut self.asked_to_discard);
        let mut none = Vec::new();
        let rows = self.rows.value.as_mut().unwrap_or(&mut none);
        let is_chosen = self.list.steer(input, rows.len());
        match (input, rows.get(self.list.chosen)) {
            (Input::Act(Action::Back), _) => return Nav::Close,
            (Input::Act(Action::Reset), Some(row)) if row.save.header.is_first_daily_attempt() => {
                context.store.tell("The first attempt at a daily game counts, so it cannot be discarded.".into());
            }
            (Input::Act(Action::Reset), Some(_)) if confirms => {
                let save = rows.remove(self.list.chosen).save;
                context.store.discard(save);
            }
            (Input::Act(Action::Reset), Some(_)) => self.asked_to_discard = true,
            // A click only chooses, so that the mouse can reach both buttons.
            (Input::Act(_), Some(row)) if is_chosen => return launch(&Launch::Resume(row.save.clone()), context),
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.rows.collect();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let tips = [(canvas.keys.label(Action::Select), "continue"), (canvas.keys.label(Action::Reset), "discard")];
        let buttons = [("Continue", Action::Select), ("Discard", Action::Reset), ("Back", Action::Back)];
        let mut content = page(canvas, area, (128, 40), &tips, &buttons);
        let rows = self.rows.value.as_deref().unwrap_or_default();
        if let Some(Row { unfinished, started, .. }) = rows.get(self.list.chosen).filter(|_| content.width >= 76) {
            let side = (content.width - 46).min(content.width * 3 / 5);
            let board = unfinished.board();
            preview(
                canvas,
                take_right(&mut content, side),
                &format!("Started {started}"),
                &unfinished.header.setup,
                board,
                "",
            );
        }
        let inside = canvas.pane(content, "Saved games");
        if self.rows.value.as_ref().is_some_and(Vec::is_empty) {
            canvas.wrapped(padded(inside), "There is no unfinished game.", canvas.theme.muted);
        }
        if self.asked_to_discard {
            canvas.caption(content, "Discard again to confirm", canvas.theme.warning);
        }
        self.list.draw(canvas, inside, rows.len(), 1, |index| {
            let (header, turns) = (&rows[index].unfinished.header, rows[index].unfinished.turns());
            let turns = turns.map(|turns| counted(turns, spec(header.setup.game).turn));
            Entry::new(header.title(), Value::Note(turns.unwrap_or_default()))
        });
    }
}
