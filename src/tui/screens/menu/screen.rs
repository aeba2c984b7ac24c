//! The title screen.

use super::choice::{Choice, Field, Kind};
use crate::engine::text::counted;
use crate::engine::{Seed, Setup};
use crate::games::daily::Daily;
use crate::games::{puzzles, spec, variant_of, variants};
use crate::session::{Launch, Unfinished};
use crate::settings::Action;
use crate::store::Store;
use crate::tui::context::Context;
use crate::tui::games::{art, sample_board};
use crate::tui::input::{Input, Target};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::task::Task;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{Footer, LEFT_RIGHT, Picker, PickerRow, Preview, Tip, UP_DOWN, Value, logo, logo_height};
use jiff::ZonedDateTime;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

const FORM_WIDTH: u16 = 35;
const DAILY_PITCH: &str = "A Marathon, an Arcade and a Slide each day, the same for everyone.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    Continue,
    Field(Field),
    Play,
    Keep,
    Saves,
    Scores,
    Settings,
    Help,
    Quit,
}

pub struct Menu {
    choice: Choice,
    row: Row,
    list: Picker,
    /// The latest of the saves.
    saved: Option<Unfinished>,
    lookup: Option<Task<Option<Unfinished>>>,
    /// The form as it was when last kept as the default.
    kept: Option<Setup>,
    /// The form as the settings would have it, to notice when they change.
    configured: [Setup; 2],
}

fn latest_save(store: &Store) -> Option<Unfinished> {
    store.saves().find_map(|save| Unfinished::of_save(&save, store))
}

impl Menu {
    pub fn new(context: &Context) -> Self {
        let choice = Choice::configured(context.settings());
        let configured = Self::configured(&choice, context);
        Self {
            choice,
            row: Row::Field(Field::Game),
            list: Picker::default(),
            saved: None,
            lookup: None,
            kept: None,
            configured,
        }
    }

    fn configured(choice: &Choice, context: &Context) -> [Setup; 2] {
        [Choice::configured(context.settings()).setup, context.settings().setup(choice.setup.game, choice.setup.mode)]
    }

    /// At start-up, so that the very first Enter already continues.
    pub fn look_for_saves(&mut self, context: &Context) {
        self.saved = latest_save(&context.store);
        if self.saved.is_some() {
            self.row = Row::Continue;
        }
    }

    fn unfinished(&self, context: &Context) -> Option<Unfinished> {
        context.parked.clone().or_else(|| self.saved.clone())
    }

    /// The rows on offer. It also moves the list's cursor to the current one.
    fn rows(&mut self, context: &Context) -> Vec<Row> {
        let mut rows = Vec::from_iter((context.parked.is_some() || self.saved.is_some()).then_some(Row::Continue));
        rows.extend(self.choice.fields().into_iter().map(Row::Field));
        rows.push(Row::Play);
        rows.extend(matches!(self.choice.kind, Kind::Dealt(_)).then_some(Row::Keep));
        if self.saved.is_some() || context.store.has_shelf() {
            rows.push(Row::Saves);
        }
        rows.extend([Row::Scores, Row::Settings, Row::Help, Row::Quit]);
        if !rows.contains(&self.row) {
            self.row = Row::Field(Field::Game);
        }
        self.list.chosen = rows.iter().position(|&row| row == self.row).unwrap_or(0);
        rows
    }

    fn entry(&self, row: Row, unfinished: Option<&Unfinished>) -> PickerRow {
        let plain = |label| PickerRow::new(label, Value::None);
        match row {
            Row::Continue => PickerRow::new(
                "Continue",
                Value::Note(unfinished.map(|game| game.header.setup.game.title()).unwrap_or_default()),
            ),
            Row::Field(field) => self.choice.entry(field),
            Row::Play => plain("Play"),
            Row::Keep if self.kept.as_ref() == Some(&self.choice.setup) => {
                PickerRow::new("Keep as default", Value::Note("✓ kept".into()))
            }
            Row::Keep => plain("Keep as default"),
            Row::Saves => plain("Saved games"),
            Row::Scores => plain("Scores"),
            Row::Settings => plain("Settings"),
            Row::Help => plain("Help"),
            Row::Quit => plain("Quit"),
        }
    }

    /// A game of the chosen kind.
    fn sample(&self) -> Setup {
        let game = self.choice.setup.game;
        let sample = match self.choice.kind {
            Kind::Dealt(_) => None,
            Kind::Puzzles => puzzles::setup(game, 15).ok(),
            Kind::Daily => Daily::of(game).map(|daily| daily.setup(Default::default())),
        };
        sample.unwrap_or_else(|| self.choice.setup.clone())
    }

    fn activate(&mut self, row: Row, context: &mut Context) -> Nav {
        let game = self.choice.setup.game;
        match (row, self.choice.kind) {
            (Row::Continue, _) => Nav::Go(Route::Continue),
            (Row::Field(_) | Row::Play, Kind::Dealt(_)) => {
                Nav::Go(Route::Game(Launch::deal(self.choice.setup.clone().with_seed(Seed::fresh()))))
            }
            (Row::Field(_) | Row::Play, Kind::Puzzles) => Nav::Go(Route::Puzzles(game)),
            (Row::Field(_) | Row::Play, Kind::Daily) => {
                Nav::Go(Route::Calendar { date: ZonedDateTime::now().date(), chosen: Some(game) })
            }
            (Row::Keep, _) => {
                let mut settings = context.settings().clone();
                settings.prefer(&self.choice.setup);
                context.change_settings(settings);
                self.kept = Some(self.choice.setup.clone());
                Nav::Stay
            }
            (Row::Saves, _) => Nav::Go(Route::Saves),
            (Row::Scores, _) => Nav::Go(Route::Scores),
            (Row::Settings, _) => Nav::Go(Route::Settings),
            (Row::Help, _) => Nav::Go(Route::Help(variant_of(&self.sample()))),
            (Row::Quit, _) => Nav::Quit,
        }
    }

    fn draw_preview(&self, ui: &mut Ui, area: Rect, unfinished: Option<&Unfinished>) {
        let game = self.choice.setup.game;
        if let Some(game) = unfinished.filter(|_| self.row == Row::Continue) {
            let setup = &game.header.setup;
            let words = match game.turns() {
                Some(turns @ 1..) => format!("Carry on after {}.", counted(turns, spec(setup.game).turn)),
                _ => "Carry on.".into(),
            };
            return Preview {
                title: &game.header.title(),
                art: art(setup),
                board: game.board(),
                is_face_down: game.is_face_down(),
                words: &words,
            }
            .draw(ui, area);
        }
        let setup = self.sample();
        let title = match self.choice.kind {
            Kind::Dealt(_) => setup.title(),
            Kind::Puzzles => format!("{} · Puzzles", game.title()),
            Kind::Daily => format!("{} · Daily", game.title()),
        };
        let board = sample_board(&setup);
        Preview { title: &title, art: art(&setup), board: board.as_ref(), is_face_down: false, words: self.pitch() }
            .draw(ui, area);
    }

    fn pitch(&self) -> &'static str {
        if self.choice.kind == Kind::Daily { DAILY_PITCH } else { variant_of(&self.sample()).pitch }
    }
}

impl Screen for Menu {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let rows = self.rows(context);
        let is_chosen = self.list.steer(input, rows.len());
        self.row = rows[self.list.chosen];
        match (input, self.row, input.step()) {
            (Input::Act(Action::Help), ..) => return self.activate(Row::Help, context),
            (Input::Click(Target::Choice { nth, .. }), ..) if let Some(game) = variants::games().nth(nth) => {
                self.choice.choose_game(game, context.settings())
            }
            (_, Row::Field(field), Some(towards)) => self.choice.step(field, towards, context.settings()),
            (Input::Click(Target::Item(_)), Row::Field(_), _) => {}
            (_, row, _) if is_chosen => return self.activate(row, context),
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        if let Some(lookup) = &mut self.lookup {
            lookup.collect();
            if let Some(saved) = lookup.value.take() {
                self.saved = saved;
            }
        }
    }

    fn hidden(&mut self, context: &mut Context) {
        self.configured = Self::configured(&self.choice, context);
    }

    fn shown(&mut self, context: &mut Context) {
        if self.configured != Self::configured(&self.choice, context) {
            self.choice = Choice::configured(context.settings());
        }
        if context.parked.is_some() && matches!(self.row, Row::Field(_) | Row::Play | Row::Saves) {
            self.row = Row::Continue;
        }
        // The save on show may be the game that has just been finished.
        self.saved.take_if(|_| context.parked.is_none() && self.row == Row::Continue);
        self.lookup = Some(context.fetch(latest_save));
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let tips = [
            Tip::new(&[Action::Select], if matches!(self.row, Row::Field(_)) { "play" } else { "choose" }),
            Tip::new(UP_DOWN, "select"),
            Tip::new(LEFT_RIGHT, "change"),
            Tip::new(&[Action::Help], "help"),
            Tip::new(&[Action::Quit], "quit"),
        ];
        let page = Footer { tips: &tips, buttons: &[] }.below_page(ui, area, Size::new(128, 50));
        let [top, content] =
            Layout::vertical([Length(logo_height(area)), Fill(1)]).spacing(u16::from(area.height > 26)).areas(page);
        logo(ui, top, area);
        let (rows, unfinished) = (self.rows(context), self.unfinished(context));
        let form = if content.width >= FORM_WIDTH + 28 {
            let [form, preview] =
                Layout::horizontal([Length(FORM_WIDTH.max(content.width / 3)), Fill(1)]).areas(content);
            self.draw_preview(ui, preview, unfinished.as_ref());
            form
        } else {
            let [form, pitch] =
                Layout::vertical([Fill(1), Length(if area.height >= 14 { 3 } else { 0 })]).areas(content);
            ui.paragraph(pitch.inner(PADDING), self.pitch(), ui.theme.muted);
            form
        };
        let inside = ui.pane(form, "");
        let spacing = if inside.height >= 30 { 2 } else { 1 };
        let inside = inside.centered_vertically(Length(15 * spacing));
        let entries: Vec<PickerRow> = rows.iter().map(|&row| self.entry(row, unfinished.as_ref())).collect();
        self.list.gap_before = rows.iter().position(|row| matches!(row, Row::Saves | Row::Scores));
        self.list.draw(ui, inside, rows.len(), spacing, |index| entries[index].clone());
    }
}
