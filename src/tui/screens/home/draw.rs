//! The picture of the home screen: the logo, the cards or an open group, the advice, and the links.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Style;

use super::menu::{LINKS, Menu, MenuGroup, MenuItem};
use super::{Home, words};
use crate::engine::{Game, Towards};
use crate::games::variants;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::Target;
use crate::tui::ui::{PADDING, Ui, width};
use crate::tui::widgets::{BACK, Button, Footer, PickerRow, Tip, Value, draw_logo, logo_height};

const NARROWEST_CARD: u16 = 26;
/// The rows of a card's list.
const MODES: u16 = 3;
/// With fewer rows, a preview says too little.
const SMALLEST_PREVIEW: u16 = 3;

impl Home {
    pub(super) fn draw_page(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let logo_rows = if area.height >= 13 { logo_height(area) } else { 0 };
        let page = area.centered(Length(114), Length(logo_rows + 25));
        let gap = Length(u16::from(page.height >= 22));
        let link_rows = if page.width >= 40 { 1 } else { 2 };
        let spare_gap = Length(u16::from(page.height >= 26));
        let rows = [Length(logo_rows), gap, Fill(1), spare_gap, Length(1), gap, Length(link_rows), gap, Length(1)];
        let [logo, _, cards, _, advice, _, links, _, footer] = Layout::vertical(rows).areas(page);
        draw_logo(ui, logo, area);

        self.draw_advice(ui, advice.inner(PADDING), context);
        for (row, items) in links.rows().zip(LINKS.chunks(LINKS.len().div_ceil(link_rows.into()))) {
            let widths = items.iter().map(|item| width(&item.name()) + 2);
            let places =
                Layout::horizontal(widths).flex(Flex::Center).spacing((row.width / 20).saturating_sub(1)).split(row);
            for (&item, &place) in items.iter().zip(&*places) {
                self.draw_item(ui, place, item, &item.name(), ui.theme.text, context);
            }
        }
        match &self.group {
            Some(open) => {
                ui.shield(area);
                self.draw_group(ui, cards, open.group, context);
            }
            None => self.draw_cards(ui, cards, context),
        }
        self.draw_footer(ui, footer, context);
    }

    /// Draws an item on one row, and returns the rest of that row.
    fn draw_item(&self, ui: &mut Ui, row: Rect, item: MenuItem, name: &str, style: Style, context: &Context) -> Rect {
        let is_chosen = item == self.cursor && self.group.is_none();
        let (marker, style) = if is_chosen { ('▶', ui.theme.selected) } else { (' ', style) };
        ui.fill(row, ' ', style);
        if is_chosen {
            ui.rest_cursor(row.as_position());
        }
        let gap = if row.width > width(name) + 2 { " " } else { "" };
        let used = ui.text(row, &format!("{marker}{gap}{name}"), style);
        if let Some(nth) = Menu::of(context).all().iter().position(|&other| other == item) {
            ui.hit(row, Target::Item(nth));
        }
        Rect { x: used.right(), width: row.width - used.width, ..row }
    }

    /// Draws as many cards as fit, with arrows to the others.
    fn draw_cards(&self, ui: &mut Ui, area: Rect, context: &Context) {
        let games: Vec<_> = variants::games().collect();
        let count = usize::from(area.width / NARROWEST_CARD).clamp(1, games.len());
        let current = games.iter().position(|&game| game == self.variant.game()).unwrap_or(0);
        // The last card gives way where the width does not divide, since its board is the narrowest.
        let widths = std::iter::repeat_n(Length(area.width.div_ceil(count as u16)), count - 1).chain([Fill(1)]);
        let places = Layout::horizontal(widths).split(area);
        for ((nth, &game), &place) in games.iter().enumerate().skip((current + 1).saturating_sub(count)).zip(&*places) {
            self.draw_card(ui, place, nth, game, context);
        }
        if count < games.len() {
            let before = Towards::Previous.cycle(current, games.len());
            let after = Towards::Next.cycle(current, games.len());
            let name = |nth: usize| if area.width >= 34 { games[nth].title() } else { String::new() };
            let left = ui.text(area.inner(PADDING), &format!("‹ {} ", name(before)), ui.theme.accent);
            ui.hit(left, Target::Tab(before));
            let right = ui.right(area.inner(PADDING), &format!(" {} ›", name(after)), ui.theme.accent);
            ui.hit(right, Target::Tab(after));
        }
    }

    fn draw_card(&self, ui: &mut Ui, area: Rect, nth: usize, game: Game, context: &Context) {
        let inside = ui.pane(area, "");
        ui.centred(area.inner(PADDING), &format!("  {}  ", game.title().to_uppercase()), ui.theme.tile(2 * nth).label);
        let [above, list] = Layout::vertical([Fill(1), Length(MODES)]).areas(inside);
        // A board keeps a gap on each side, which here can lie on the frame.
        let picture = Rect { y: above.y, height: above.height.saturating_sub(1), ..area };
        if let Some(preview) = self.previews.get(&game)
            && picture.height >= SMALLEST_PREVIEW
        {
            preview.draw(ui, picture);
            ui.hit(picture, Target::Tab(nth));
        }
        for (row, item) in list.rows().zip(Menu::of(context).card(game)) {
            let rest = self.draw_item(ui, row, item, &item.name(), ui.theme.text.bold(), context);
            let Some(variant) = item.variant() else { continue };
            let is_chosen = item == self.cursor;
            if is_chosen {
                ui.caption(area, variant.tagline, ui.theme.muted);
            }
            if let Some(standing) = self.standing(item, context).filter(|words| width(words) < rest.width) {
                let words = if width(&standing) + 2 <= rest.width { standing + " " } else { standing };
                ui.right(rest, &words, if is_chosen { ui.theme.selected } else { ui.theme.muted });
            }
        }
    }

    fn standing(&self, item: MenuItem, context: &Context) -> Option<String> {
        let variant = item.variant()?;
        words::standing(variant, &context.board(variant), self.progress()?.0)
    }

    fn draw_advice(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let advice = self.advice(context).map(|advice| words::advice(advice, self.unfinished(context)));
        let (mut line, detail) = advice.unwrap_or_default();
        if width(&line) + width(&detail) + 3 <= row.width {
            line += &detail;
        }
        let place = row.centered_horizontally(Length(width(&line) + 4));
        self.draw_item(ui, place, MenuItem::Advice, &line, ui.theme.accent, context);
    }

    /// Draws the open group in place of the cards.
    fn draw_group(&mut self, ui: &mut Ui, area: Rect, group: MenuGroup, context: &Context) {
        let row = |item: MenuItem| {
            let note = match group {
                MenuGroup::Variations => item.variant().map(|variant| variant.tagline.into()),
                MenuGroup::Puzzles | MenuGroup::More => self.standing(item, context),
            };
            PickerRow::new(item.name(), note.map_or(Value::None, Value::Note))
        };
        let rows: Vec<PickerRow> = group.items().into_iter().map(row).collect();
        let inside = ui.pane(area.centered(Length(40), Length(rows.len() as u16 + 2)), &group.to_string());
        if let Some(open) = &mut self.group {
            open.list.draw(ui, inside, rows.len(), 1, |index| rows[index].clone());
        }
    }

    fn draw_footer(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let item = self.selection();
        let tips = [Tip::new(&[Action::Select], words::on_select(item, self.advice(context)))];
        let mut buttons = Vec::new();
        if let Some(variant) = item.variant().filter(|variant| variant.is_dealt()) {
            let name = if row.width >= 60 { words::board(&context.board(variant)) } else { "Board" };
            buttons.push(Button::new(name, Action::Board));
        }
        buttons.push(Button::new("Help", Action::Help));
        if self.group.is_some() {
            buttons.push(BACK);
        } else {
            buttons.push(Button::new("Quit", Action::Quit));
        }
        Footer { tips: &tips, buttons: &buttons }.draw(ui, row);
    }
}
