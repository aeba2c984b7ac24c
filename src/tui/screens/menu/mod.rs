//! The title screen.

mod choice;
mod preview;

pub(super) use preview::{preview, sample_board};

use super::help::Help;
use super::saves::SavesScreen;
use super::scores::Scores;
use super::settings::SettingsScreen;
use super::{DailyScreen, PuzzleMap, launch, page, resume_latest};
use crate::engine::text::counted;
use crate::engine::{Direction, Mode, Seed, Setup};
use crate::games::daily::Daily;
use crate::games::{puzzles, spec, variants};
use crate::session::{Launch, Unfinished};
use crate::settings::Action;
use crate::store::Store;
use crate::tui::canvas::{Canvas, centre, padded, take_bottom, take_left, take_top};
use crate::tui::context::{Context, Fetched};
use crate::tui::games::key_names;
use crate::tui::screen::{Input, Nav, Screen, Target};
use crate::tui::widgets::{Entry, List, Value, logo, logo_height};
use choice::{Choice, Field, Kind};
use jiff::ZonedDateTime;
use ratatui::layout::Rect;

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
    list: List,
    /// The latest of the saves.
    saved: Option<Unfinished>,
    lookup: Option<Fetched<Option<Unfinished>>>,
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
            list: List::default(),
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
        context.parked.as_ref().and_then(|screen| screen.unfinished()).or_else(|| self.saved.clone())
    }

    /// The rows on offer. It also moves the list's cursor to the current one.
    fn rows(&mut self, context: &Context) -> Vec<Row> {
        let mut rows = Vec::from_iter((context.parked.is_some() || self.saved.is_some()).then_some(Row::Continue));
        rows.extend(self.choice.fields().into_iter().map(Row::Field));
        rows.push(Row::Play);
        rows.extend(matches!(self.choice.kind, Kind::Dealt(_)).then_some(Row::Keep));
        rows.extend(self.saved.as_ref().map(|_| Row::Saves));
        rows.extend([Row::Scores, Row::Settings, Row::Help, Row::Quit]);
        if !rows.contains(&self.row) {
            self.row = Row::Field(Field::Game);
        }
        self.list.chosen = rows.iter().position(|&row| row == self.row).unwrap_or(0);
        rows
    }

    fn entry(&self, row: Row, unfinished: Option<&Unfinished>) -> Entry {
        let plain = |label| Entry::new(label, Value::None);
        match row {
            Row::Continue => Entry::new(
                "Continue",
                Value::Note(unfinished.map(|game| game.header.setup.game.title()).unwrap_or_default()),
            ),
            Row::Field(field) => self.choice.entry(field),
            Row::Play => plain("Play"),
            Row::Keep if self.kept.as_ref() == Some(&self.choice.setup) => {
                Entry::new("Keep as default", Value::Note("✓ kept".into()))
            }
            Row::Keep => plain("Keep as default"),
            Row::Saves => plain("Saved games"),
            Row::Scores => plain("Scores"),
            Row::Settings => plain("Settings"),
            Row::Help => plain("Help"),
            Row::Quit => plain("Quit"),
        }
    }

    fn mode(&self) -> Mode {
        self.sample().mode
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
            (Row::Continue, _) => resume_latest(context),
            (Row::Field(_) | Row::Play, Kind::Dealt(_)) => {
                launch(&Launch::deal(self.choice.setup.clone().with_seed(Seed::fresh())), context)
            }
            (Row::Field(_) | Row::Play, Kind::Puzzles) => Nav::open(PuzzleMap::new(game, context)),
            (Row::Field(_) | Row::Play, Kind::Daily) => {
                Nav::open(DailyScreen::new(ZonedDateTime::now().date(), context).starting_at(game))
            }
            (Row::Keep, _) => {
                let mut settings = context.settings().clone();
                settings.prefer(&self.choice.setup);
                context.change_settings(settings);
                self.kept = Some(self.choice.setup.clone());
                Nav::Stay
            }
            (Row::Saves, _) => Nav::open(SavesScreen::new(context)),
            (Row::Scores, _) => Nav::open(Scores::new(context)),
            (Row::Settings, _) => Nav::open(SettingsScreen::new(context)),
            (Row::Help, _) => Nav::open(Help::new(game, self.mode())),
            (Row::Quit, _) => Nav::Quit,
        }
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect, unfinished: Option<&Unfinished>) {
        let game = self.choice.setup.game;
        if let Some(game) = unfinished.filter(|_| self.row == Row::Continue) {
            let setup = &game.header.setup;
            let words = match game.turns() {
                Some(turns @ 1..) => format!("Carry on after {}.", counted(turns, spec(setup.game).turn)),
                _ => "Carry on.".into(),
            };
            return preview(canvas, area, &game.header.title(), setup, game.board(), &words);
        }
        let setup = self.sample();
        let title = match self.choice.kind {
            Kind::Dealt(_) => setup.title(),
            Kind::Puzzles => format!("{} · Puzzles", game.title()),
            Kind::Daily => format!("{} · Daily", game.title()),
        };
        let board = sample_board(&setup);
        preview(canvas, area, &title, &setup, board.as_ref(), self.pitch());
    }

    fn pitch(&self) -> &'static str {
        if self.choice.kind == Kind::Daily {
            DAILY_PITCH
        } else {
            variants::find(self.choice.setup.game, self.mode()).pitch
        }
    }
}

impl Screen for Menu {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let rows = self.rows(context);
        let is_chosen = self.list.steer(input, rows.len());
        self.row = rows[self.list.chosen];
        match (input, self.row, List::step_of(input)) {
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
        if let Some(saved) = self.lookup.as_ref().and_then(|lookup| lookup.task.poll()) {
            self.saved = saved;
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
        self.lookup = Some(context.fetch(|store, _| latest_save(store)));
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let keys = canvas.keys;
        let tips = [
            (keys.label(Action::Select), if matches!(self.row, Row::Field(_)) { "play" } else { "choose" }),
            (key_names(keys, [Direction::Up, Direction::Down].map(Action::Move)), "select"),
            (key_names(keys, [Direction::Left, Direction::Right].map(Action::Move)), "change"),
            (keys.label(Action::Help), "help"),
            (keys.label(Action::Quit), "quit"),
        ];
        let mut content = page(canvas, area, (128, 50), &tips, &[]);
        logo(canvas, take_top(&mut content, logo_height(area)), area);
        take_top(&mut content, u16::from(area.height > 26));
        let (rows, unfinished) = (self.rows(context), self.unfinished(context));
        let form = if content.width >= FORM_WIDTH + 28 {
            let form_width = FORM_WIDTH.max(content.width / 3);
            let form = take_left(&mut content, form_width);
            self.draw_preview(canvas, content, unfinished.as_ref());
            form
        } else {
            canvas.wrapped(
                padded(take_bottom(&mut content, if area.height >= 14 { 3 } else { 0 })),
                self.pitch(),
                canvas.theme.muted,
            );
            content
        };
        let inside = canvas.pane(form, "");
        let spacing = if inside.height >= 30 { 2 } else { 1 };
        let inside = centre(inside, inside.width, inside.height.min(15 * spacing));
        let entries: Vec<Entry> = rows.iter().map(|&row| self.entry(row, unfinished.as_ref())).collect();
        self.list.gap_before = rows.iter().position(|row| matches!(row, Row::Saves | Row::Scores));
        self.list.draw(canvas, inside, rows.len(), spacing, |index| entries[index].clone());
    }
}
