//! Any of the menus about friends, such as a friend's page.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::engine::Invalid;
use crate::jobs::Task;
use crate::route::{FriendMenu, MenuPage};
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::{Input, TextInput};
use crate::tui::paste::follow_paste;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Footer, Picker, PickerRow, Tip, Value};

const WIDEST: u16 = 72;

pub struct FriendMenuScreen {
    menu: FriendMenu,
    page: Task<Result<MenuPage, Invalid>>,
    list: Picker,
}

fn read(menu: &FriendMenu, context: &Context) -> Task<Result<MenuPage, Invalid>> {
    let menu = menu.clone();
    let settings = context.settings().clone();
    context.load(move |services| menu.read(&services.store, &settings))
}

impl FriendMenuScreen {
    pub fn new(menu: FriendMenu, context: &Context) -> Self {
        Self { page: read(&menu, context), menu, list: Picker::default() }
    }
}

impl Screen for FriendMenuScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        if input == Input::Act(Action::Back) {
            return Nav::Back;
        }
        let Some(Ok(page)) = &mut self.page.value else { return Nav::Stay };
        if !self.list.handle_input(input, page.entries.len()) {
            return Nav::Stay;
        }
        // The page is read again whenever the screen comes back to the top.
        let step = page.entries.remove(self.list.chosen).step;
        step.take(&context.services.store, context.now).map_or(Nav::Back, Nav::Go)
    }

    fn text_input(&mut self, text_input: TextInput, context: &mut Context) -> Option<Nav> {
        follow_paste(text_input, context)
    }

    fn tick(&mut self, _: &mut Context) {
        self.page.collect();
    }

    fn shown(&mut self, context: &mut Context) {
        self.page = read(&self.menu, context);
    }

    fn is_spent(&mut self) -> bool {
        self.page.collect();
        matches!(self.page.value, Some(Err(_))) && matches!(self.menu, FriendMenu::Friend(_))
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let footer = Footer { tips: &[Tip::new(&[Action::Select], "choose")], buttons: &[BACK] };
        let (title, introduction, entries) = match &self.page.value {
            Some(Ok(page)) => (&*page.title, page.introduction.clone(), &page.entries[..]),
            Some(Err(cause)) => ("", cause.sentence(), &[][..]),
            None => ("", "Reading…".into(), &[][..]),
        };
        self.list.gap_before = self.page.value.iter().flatten().find_map(|page| page.second_group);
        let word_rows = wrap(&introduction, area.width.min(WIDEST).saturating_sub(4), ui.theme.text).len() as u16 + 1;
        let word_rows = word_rows.min(area.height / 3);
        let pane = footer.below_page(ui, area, Size::new(WIDEST, word_rows + entries.len() as u16 + 4));
        let [words, list] = Layout::vertical([Length(word_rows), Fill(1)]).areas(ui.pane(pane, title));
        ui.paragraph(words.inner(PADDING), &introduction, ui.theme.accent);
        ui.rest_cursor(words.as_position());
        self.list.draw(ui, list, entries.len(), 1, |index| {
            PickerRow::new(&entries[index].label, Value::Note(entries[index].remark.clone()))
        });
    }
}
