//! The unfinished games, and below them those on the shelf.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::engine::text::counted;
use crate::games::{info, titles};
use crate::jobs::Task;
use crate::progress::local_time;
use crate::route::Route;
use crate::session::{Launch, Unfinished};
use crate::settings::Action;
use crate::store::Save;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::Input;
use crate::tui::screen::Nav;
use crate::tui::screen::Screen;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Button, Footer, Picker, PickerRow, Preview, Value};

const MOST_SHELVED: usize = 200;

struct SavedGame {
    save: Save,
    unfinished: Unfinished,
    /// When the game was started, in local time.
    started: String,
}

impl SavedGame {
    fn picker_row(&self) -> PickerRow {
        let header = &self.unfinished.header;
        let note = if self.save.is_shelved {
            "shelved".to_owned()
        } else if let Some(turns) = self.unfinished.turns() {
            counted(turns, info(header.setup.game).turn)
        } else {
            String::new()
        };
        let friend = header.friend().filter(|_| !header.setup.is_match());
        let against = friend.map_or(String::new(), |friend| format!(" · {friend}"));
        PickerRow::new(titles::game(header) + &against, Value::Note(note))
    }
}

pub struct SavesScreen {
    rows: Task<Vec<SavedGame>>,
    list: Picker,
    /// Whether Discard has been pressed once. It takes a second press.
    asked_to_discard: bool,
}

impl SavesScreen {
    pub fn new(context: &Context) -> Self {
        let now = context.now;
        let store = context.services.store.clone();
        let rows = context.fetch(move |view| {
            let row = |save: &Save| {
                Some(SavedGame {
                    unfinished: Unfinished::of_save(save, view)?,
                    started: local_time(save.header.started, now),
                    save: save.clone(),
                })
            };
            if let Err(error) = store.check_readable() {
                store.tell(format!("Your games are out of reach: {error}."));
            }
            view.saves().chain(view.shelved().take(MOST_SHELVED)).filter_map(row).collect()
        });
        Self { rows, list: Picker::default(), asked_to_discard: false }
    }
}

/// Moves a save to the shelf. It keeps its place in the list, so that the cursor stays on it.
fn discard(save: &mut Save, context: &Context) {
    let store = context.services.store.clone();
    let listed = save.clone();
    let mut discarding = context.load(move |_| {
        store.discard(listed).map_err(|error| store.tell(format!("That game cannot be discarded: {error}.")))
    });
    if let Some(Ok(shelved)) = discarding.take() {
        *save = shelved;
    }
}

impl Screen for SavesScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let is_confirmed = std::mem::take(&mut self.asked_to_discard);
        if input == Input::Act(Action::Back) {
            return Nav::Back;
        }
        let rows = self.rows.value.as_deref_mut().unwrap_or_default();
        self.list.handle_input(input, rows.len());
        let Some(SavedGame { save, .. }) = rows.get_mut(self.list.chosen) else { return Nav::Stay };
        match input {
            // A click only chooses, so that the mouse can reach both buttons.
            Input::Act(Action::Select) => return Nav::Go(Route::Game(Launch::Resume(Box::new(save.clone())))),
            Input::Act(Action::Reset) if save.header.is_first_daily_attempt() => {
                context.tell("The first attempt at a daily game counts, so it cannot be discarded.".into());
            }
            Input::Act(Action::Reset) if !save.is_shelved => {
                if !is_confirmed {
                    self.asked_to_discard = true;
                } else {
                    discard(save, context);
                }
            }
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.rows.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let buttons = [Button::new("Continue", Action::Select), Button::new("Discard", Action::Reset), BACK];
        let has_games = self.rows.value.as_ref().is_some_and(|rows| !rows.is_empty());
        let mut content = Footer { tips: &[], buttons: if has_games { &buttons } else { &[BACK] } }.below_page(
            ui,
            area,
            Size::new(96, 24),
        );
        let rows = self.rows.value.as_deref().unwrap_or_default();
        if content.width >= 76
            && let Some(SavedGame { unfinished, started, .. }) = rows.get(self.list.chosen)
        {
            let side = (content.width - 46).min(content.width * 3 / 5);
            let [list, side] = Layout::horizontal([Fill(1), Length(side)]).areas(content);
            let title = format!("Started {started}");
            Preview {
                title: &title,
                art: art(&unfinished.header.setup),
                board: unfinished.board(),
                is_face_down: unfinished.is_face_down(),
                words: "",
            }
            .draw(ui, side);
            content = list;
        }
        let inside = ui.pane(content, "Saved games");
        if self.rows.value.as_ref().is_some_and(Vec::is_empty) {
            ui.paragraph(inside.inner(PADDING), "A game that you leave unfinished waits here.", ui.theme.muted);
        }
        if self.asked_to_discard {
            ui.caption(content, "Discard again to confirm", ui.theme.warning);
        } else if rows.get(self.list.chosen).is_some_and(|row| row.save.is_shelved) {
            ui.caption(content, "Continue to get it back", ui.theme.accent);
        }
        self.list.draw(ui, inside, rows.len(), 1, |index| rows[index].picker_row());
    }
}
