//! The unfinished games.

use super::menu::preview;
use super::{launch, page};
use crate::engine::text::counted;
use crate::games::spec;
use crate::store::settings::Action;
use crate::store::{Launch, Save};
use crate::tui::canvas::{Canvas, padded, take_right};
use crate::tui::context::{Context, Fetched};
use crate::tui::screen::{Glimpse, Input, Nav, Screen};
use crate::tui::widgets::{Entry, List, Value};
use ratatui::layout::Rect;

pub struct SavesScreen {
    saves: Fetched<Vec<(Save, Glimpse)>>,
    list: List,
}

impl SavesScreen {
    pub fn new(context: &Context) -> Self {
        let saves = context.fetch(|store, _| {
            store.saves().filter_map(|save| Glimpse::of_save(&save, store).map(|seen| (save, seen))).collect()
        });
        Self { saves, list: List::default() }
    }
}

impl Screen for SavesScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let saves = self.saves.value.as_deref().unwrap_or_default();
        match input {
            Input::Act(Action::Back) => Nav::Close,
            _ if self.list.steer(input, saves.len()) => {
                launch(&Launch::Resume(saves[self.list.chosen].0.clone()), context)
            }
            _ => Nav::Stay,
        }
    }

    fn tick(&mut self, _: &mut Context) {
        self.saves.collect();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let tips = [(canvas.keys.label(Action::Select), "continue")];
        let mut content = page(canvas, area, (128, 40), &tips, &[("Back", Action::Back)]);
        let saves = self.saves.value.as_deref().unwrap_or_default();
        if let Some((_, Glimpse { setup, position })) = saves.get(self.list.chosen).filter(|_| content.width >= 76) {
            let side = (content.width - 46).min(content.width * 3 / 5);
            preview(canvas, take_right(&mut content, side), "", setup, position.as_ref().map(|(board, _)| board), "");
        }
        let inside = canvas.pane(content, "Saved games");
        if self.saves.value.as_ref().is_some_and(Vec::is_empty) {
            canvas.wrapped(padded(inside), "There is no unfinished game.", canvas.theme.muted);
        }
        self.list.draw(canvas, inside, saves.len(), 1, |index| {
            let (save, Glimpse { setup, position }) = &saves[index];
            let title = save
                .header
                .daily
                .map_or_else(|| setup.title(), |date| format!("{} · Daily · {date}", setup.game.title()));
            Entry::new(
                title,
                Value::Note(
                    position.as_ref().map_or(String::new(), |(_, turns)| counted(turns, spec(setup.game).turn)),
                ),
            )
        });
    }
}
