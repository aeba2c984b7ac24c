//! The opponents of a match, from the weakest up, with the record against each.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::engine::{Opponent, Seed, Setup, SetupKind};
use crate::games::drop::versus::{advice_against, style_in_words};
use crate::games::{Variant, titles};
use crate::progress::Ladder;
use crate::session::Launch;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::task::Task;
use crate::tui::ui::{PADDING, Ui, split, split_top, wrap};
use crate::tui::widgets::{BACK, Footer, Picker, PickerRow, Tip, UP_DOWN, Value, draw_tile_word};

pub struct LadderScreen {
    variant: &'static Variant,
    ladder: Task<Ladder>,
    list: Picker,
    /// Until the player has chosen, the next to beat is.
    has_chosen: bool,
}

impl LadderScreen {
    pub fn new(variant: &'static Variant, context: &Context) -> Self {
        let mut list = Picker::default();
        list.gap_before = Some(Opponent::LADDER.len());
        Self { variant, ladder: context.fetch(|store| Ladder::of(&store.history())), list, has_chosen: false }
    }

    fn row(&self, opponent: Opponent) -> PickerRow {
        let tally = self.ladder.value.as_ref().map(|ladder| ladder.against(opponent)).unwrap_or_default();
        let (label, record) = match opponent {
            Opponent::Human => (format!("    {opponent}"), format!("{} to {}", tally.won, tally.lost)),
            bot => (format!("{} {} {bot}", if tally.won > 0 { '✓' } else { ' ' }, bot.number()), tally.to_string()),
        };
        PickerRow::new(label, if tally.won + tally.lost > 0 { Value::Note(record) } else { Value::None })
    }

    fn draw_about(&self, ui: &mut Ui, area: Rect, setup: &Setup) {
        let (opponent, theme) = (Opponent::ALL[self.list.chosen], ui.theme);
        let mut inside = ui.pane(area, "").inner(PADDING);
        if inside.height >= 12 {
            let name;
            (name, inside) = split_top(inside, 6);
            let word = if opponent == Opponent::Human { "DUEL".into() } else { opponent.to_string().to_uppercase() };
            draw_tile_word(ui, name, &word, 4);
        }
        let is_standard = self.variant.difficulty_of(setup).is_some();
        let counts =
            if is_standard { "Unassisted matches count." } else { "Only the standard board counts for the ladder." };
        let paragraphs = [
            (style_in_words(opponent).to_owned(), theme.text.bold()),
            (advice_against(opponent).to_owned(), theme.text),
            (format!("{}. {counts}", titles::board(setup)), theme.muted),
        ];
        let lines = paragraphs.map(|(text, style)| wrap(&text, inside.width, style)).join(&Line::default());
        ui.render(Paragraph::new(lines), inside);
    }
}

impl Screen for LadderScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        self.has_chosen = true;
        match input {
            Input::Act(Action::Back) => Nav::Back,
            Input::Act(Action::Help) => Nav::Go(Route::Help(self.variant)),
            Input::Act(Action::Board) => Nav::Go(Route::Board(self.variant)),
            _ if self.list.steer(input, Opponent::ALL.len()) => {
                let setup =
                    Setup { kind: SetupKind::Match(Opponent::ALL[self.list.chosen]), ..context.board(self.variant) };
                Nav::Go(Route::Game(Launch::deal(setup.with_seed(Seed::fresh()))))
            }
            _ => Nav::Stay,
        }
    }

    fn tick(&mut self, _: &mut Context) {
        self.ladder.collect();
        if let Some(ladder) = self.ladder.value.as_ref().filter(|_| !self.has_chosen) {
            self.list.chosen = ladder.next().number() as usize - 1;
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let tips = [
            Tip::new(&[Action::Select], "play"),
            Tip::new(UP_DOWN, "select"),
            Tip::new(&[Action::Board], "board"),
            Tip::new(&[Action::Help], "help"),
        ];
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(104, 20));
        let (list, about) = if page.width >= 72 { split(page, 36) } else { split_top(page, 8) };
        if about.height >= 3 {
            self.draw_about(ui, about, &context.board(self.variant));
        }
        let inside = ui.pane(list, &self.variant.title());
        let (rows, spacing) =
            (Opponent::ALL.map(|opponent| self.row(opponent)), if inside.height >= 13 { 2 } else { 1 });
        self.list.draw(ui, inside.centered_vertically(Length(7 * spacing)), rows.len(), spacing, |index| {
            rows[index].clone()
        });
    }
}
