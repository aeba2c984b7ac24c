//! The opponents of a match, from the weakest up, with the record against each.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::engine::{Opponent, Seed, Setup, SetupKind};
use crate::games::drop::versus::{advice_against, style_in_words};
use crate::games::{Variant, titles};
use crate::progress::Ladder;
use crate::session::Launch;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::context::Task;
use crate::tui::input::Input;
use crate::tui::screen::Screen;
use crate::tui::screen::{Nav, Route};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Footer, Picker, PickerRow, Tip, UP_DOWN, Value, draw_tile_word};

pub struct LadderScreen {
    variant: &'static Variant,
    ladder: Task<Ladder>,
    list: Picker,
    /// Until the player has chosen an opponent, the cursor goes to the next one to beat.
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
        let is_human = opponent == Opponent::Human;
        let tick = if tally.won > 0 { '✓' } else { ' ' };
        let label =
            if is_human { format!("    {opponent}") } else { format!("{tick} {} {opponent}", opponent.number()) };
        let record = if is_human { format!("{} to {}", tally.won, tally.lost) } else { tally.to_string() };
        let has_played = tally.won + tally.lost > 0;
        PickerRow::new(label, if has_played { Value::Note(record) } else { Value::None })
    }

    /// Draws the chosen opponent's name and style, and advice on beating it.
    fn draw_about(&self, ui: &mut Ui, area: Rect, setup: &Setup) {
        let opponent = Opponent::ALL[self.list.chosen];
        let theme = ui.theme;
        let mut inside = ui.pane(area, "").inner(PADDING);
        if inside.height >= 12 {
            let [name, below] = Layout::vertical([Length(6), Fill(1)]).areas(inside);
            let word = if opponent == Opponent::Human { "DUEL".into() } else { opponent.to_string().to_uppercase() };
            draw_tile_word(ui, name, &word, 4);
            inside = below;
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
            _ => {
                if !self.list.handle_input(input, Opponent::ALL.len()) {
                    return Nav::Stay;
                }
                let setup =
                    Setup { kind: SetupKind::Match(Opponent::ALL[self.list.chosen]), ..context.board(self.variant) };
                Nav::Go(Route::Game(Launch::deal(setup.with_seed(Seed::fresh()))))
            }
        }
    }

    fn tick(&mut self, _: &mut Context) {
        self.ladder.collect();
        if let Some(ladder) = &self.ladder.value
            && !self.has_chosen
        {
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
        let layout = if page.width >= 72 {
            Layout::horizontal([Length(36), Fill(1)])
        } else {
            Layout::vertical([Length(8), Fill(1)])
        };
        let [list, about] = layout.areas(page);
        if about.height >= 3 {
            self.draw_about(ui, about, &context.board(self.variant));
        }
        let inside = ui.pane(list, &self.variant.title());
        let rows = Opponent::ALL.map(|opponent| self.row(opponent));
        let spacing = if inside.height >= 13 { 2 } else { 1 };
        let place = inside.centered_vertically(Length(7 * spacing));
        self.list.draw(ui, place, rows.len(), spacing, |index| rows[index].clone());
    }
}
