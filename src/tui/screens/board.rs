//! The form that chooses the difficulty and the size of a board, with a preview.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use strum::VariantArray;

use crate::engine::text::{capitalised, counted};
use crate::engine::{Game, Seed, Setup, Towards};
use crate::games::{Difficulty, Dimension, Medal, Variant, titles, variant_of, variants};
use crate::route::Route;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::{art, sample_board};
use crate::tui::input::{Input, Target};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Footer, INVITE, LEFT_RIGHT, Picker, PickerRow, Preview, Tip, UP_DOWN, Value};

const FORM_WIDTH: u16 = 37;

/// A row of the form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FormRow {
    Game,
    Mode,
    Difficulty,
    Number(Dimension),
    Keep,
}

pub struct BoardScreen {
    setup: Setup,
    list: Picker,
    /// The setup that was last kept as the default.
    kept: Option<Setup>,
}

impl BoardScreen {
    /// Opens the form on `variant`. Puzzles have no board to choose, so they lead to their game's default mode.
    pub fn new(variant: &Variant, context: &Context) -> Self {
        let variant = if variant.is_dealt() { variant } else { variants::default_of(variant.game()) };
        let mut screen = Self { setup: context.board(variant), list: Picker::default(), kept: None };
        screen.list.chosen =
            screen.rows().iter().position(|&row| !matches!(row, FormRow::Game | FormRow::Mode)).unwrap_or(0);
        screen
    }

    fn variant(&self) -> &'static Variant {
        variant_of(&self.setup)
    }

    fn rows(&self) -> Vec<FormRow> {
        let mut rows = vec![FormRow::Game, FormRow::Mode];
        if self.variant().has_difficulties() {
            rows.push(FormRow::Difficulty);
        }
        if self.variant().info.square {
            rows.push(FormRow::Number(Dimension::Side));
        }
        rows.extend(self.variant().parameters.iter().copied().map(FormRow::Number));
        rows.push(FormRow::Keep);
        rows
    }

    fn picker_row(&self, row: FormRow) -> PickerRow {
        let stepper = |label: &str, value| PickerRow::new(capitalised(label), Value::Stepper(value));
        match row {
            FormRow::Game => {
                let current = variants::games().position(|game| game == self.setup.game).unwrap_or(0);
                PickerRow::new("Game", Value::Choices(variants::games().map(Game::title).collect(), current))
            }
            FormRow::Mode => stepper("Mode", self.variant().name()),
            FormRow::Difficulty => stepper("Difficulty", titles::difficulty(&self.setup)),
            FormRow::Number(Dimension::Opponent) => stepper("Opponent", titles::difficulty(&self.setup)),
            FormRow::Number(Dimension::Side) => stepper("Size", self.setup.size.to_string()),
            FormRow::Number(Dimension::Types) if let Some(types) = &self.variant().info.types => {
                stepper(&format!("{}s", types.noun), self.setup.types.to_string())
            }
            FormRow::Number(dimension) => stepper(dimension.name(), dimension.get(&self.setup).to_string()),

            FormRow::Keep if self.kept.as_ref() == Some(&self.setup) => {
                PickerRow::new("Keep as default", Value::Note("✓ kept".into()))
            }
            FormRow::Keep => PickerRow::new("Keep as default", Value::None),
        }
    }

    fn choose_game(&mut self, game: Game, context: &Context) {
        self.setup = context.board(variants::find(game, self.setup.mode));
    }

    fn step(&mut self, row: FormRow, towards: Towards, context: &Context) {
        let game = self.setup.game;
        let variant = self.variant();
        match row {
            FormRow::Game => {
                let games: Vec<Game> = variants::games().collect();
                self.choose_game(towards.neighbour(&game, &games), context);
            }
            FormRow::Mode => {
                let modes: Vec<_> = variants::dealt(game).map(|variant| variant.mode).collect();
                self.setup = context.board(variants::find(game, towards.neighbour(&variant.mode, &modes)));
            }
            FormRow::Difficulty => {
                let level = variant.difficulty_of(&self.setup);
                let level = level.map_or(Difficulty::Normal, |level| towards.neighbour(&level, Difficulty::VARIANTS));
                if let Some(preset) = variant.preset(level) {
                    self.setup = Setup { full_column: self.setup.full_column, ..preset };
                }
            }
            FormRow::Number(dimension) => dimension.step(variant.info, &mut self.setup, towards),
            FormRow::Keep => {}
        }
    }

    fn play(&self) -> Nav {
        let setup = self.setup.clone().with_seed(Seed::fresh());
        Nav::Go(Route::deal(setup))
    }

    fn keep_as_default(&mut self, context: &mut Context) {
        let mut settings = context.settings().clone();
        settings.prefer(&self.setup);
        context.change_settings(settings);
        self.kept = Some(self.setup.clone());
    }

    /// Returns what the medals take on this board, or nothing in a mode without them.
    fn medals_in_words(&self) -> String {
        let variant = self.variant();
        match variant.medals(&self.setup) {
            Some(medals) => {
                let [bronze, silver, gold] =
                    [Medal::Bronze, Medal::Silver, Medal::Gold].map(|medal| medals.mark(medal));
                format!("Bronze {bronze}, silver {silver}, gold {}", counted(gold, variant.unit()))
            }
            None if variant.has_difficulties() => "A custom board has no medals".into(),
            None => String::new(),
        }
    }
}

impl Screen for BoardScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let rows = self.rows();
        self.list.handle_input(input, rows.len());
        let row = rows[self.list.chosen];
        if let Some(towards) = input.step() {
            self.step(row, towards, context);
            return Nav::Stay;
        }
        match input {
            Input::Act(Action::Back | Action::Board) => return Nav::Back,
            Input::Act(Action::Help) => return Nav::Go(Route::Help(self.variant())),
            Input::Click(Target::Choice { nth, .. }) if let Some(game) = variants::games().nth(nth) => {
                self.choose_game(game, context);
            }
            Input::Act(Action::Select) | Input::Click(Target::Item(_)) if row == FormRow::Keep => {
                self.keep_as_default(context);
            }
            Input::Act(Action::Select) => return self.play(),
            Input::Act(Action::Invite) => return Nav::Go(Route::invite(self.setup.clone())),
            _ => {}
        }
        Nav::Stay
    }

    fn hidden(&mut self, context: &mut Context) {
        context.remember(self.variant(), Some(self.setup.clone()));
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let rows = self.rows();
        let is_on_keep = rows.get(self.list.chosen) == Some(&FormRow::Keep);
        let tips = [
            Tip::new(&[Action::Select], if is_on_keep { "choose" } else { "play" }),
            Tip::new(LEFT_RIGHT, "change"),
            Tip::new(UP_DOWN, "select"),
            Tip::new(&[Action::Help], "help"),
        ];
        let mut form = Footer { tips: &tips, buttons: &[INVITE, BACK] }.below_page(ui, area, Size::new(96, 28));
        if form.width >= FORM_WIDTH + 28 {
            let [left, preview] = Layout::horizontal([Length(FORM_WIDTH), Fill(1)]).areas(form);
            let words = self.medals_in_words();
            let board = sample_board(&self.setup);
            let art = art(&self.setup);
            Preview { title: "", art, board: board.as_ref(), is_face_down: false, words: &words }.draw(ui, preview);
            form = left;
        }

        let inside = ui.pane(form, "Board");
        let [list, pitch] = Layout::vertical([Length(10), Fill(1)]).spacing(1).areas(inside);
        if pitch.height >= 4 {
            ui.paragraph(pitch.inner(Margin::new(2, 0)), self.variant().pitch, ui.theme.muted);
        }
        let entries: Vec<PickerRow> = rows.iter().map(|&row| self.picker_row(row)).collect();
        self.list.gap_before = rows.iter().position(|&row| row == FormRow::Keep);
        self.list.draw(ui, list, rows.len(), 1, |index| entries[index].clone());
    }
}
