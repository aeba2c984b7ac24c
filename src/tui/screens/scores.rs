//! Bests, progress and recent games, for each game, mode and board.

use crate::engine::Direction;
use crate::engine::record::Record;
use crate::games::{Measure, variant_of};
use crate::progress::{Contest, local_time};
use crate::settings::Action;
use crate::store::read_record;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::task::Task;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Bars, Button, Footer, LEFT_RIGHT, Picker, PickerRow, Tip, UP_DOWN, Value};
use jiff::tz::TimeZone;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::{Row, Table};

/// A contest, with the figures that take a pass over all its games.
struct Sheet {
    contest: Contest,
    figures: Vec<(&'static str, String)>,
}

pub struct Scores {
    sheets: Task<(Vec<Sheet>, TimeZone)>,
    current: usize,
    games: Picker,
}

impl Scores {
    pub fn new(context: &Context) -> Self {
        let sheets = context.fetch(|store| {
            if let Err(error) = store.check_readable() {
                store.tell(format!("Your games are out of reach: {error}."));
            }
            let sheets =
                Contest::all(store.history()).into_iter().map(|contest| Sheet { figures: contest.figures(), contest });
            (sheets.collect(), TimeZone::system())
        });
        Self { sheets, current: 0, games: Picker::default() }
    }

    fn sheets(&self) -> &[Sheet] {
        self.sheets.value.as_ref().map_or(&[], |(sheets, _)| sheets)
    }

    fn open_chosen(&self, context: &Context, route: fn(Record) -> Route) -> Nav {
        let games = self.sheets().get(self.current).map_or(&[][..], |sheet| &sheet.contest.games);
        let Some(game) = games.iter().nth_back(self.games.chosen) else { return Nav::Stay };
        read_record(&context.store.record_path(game)).map(|record| Nav::Go(route(record))).unwrap_or_else(|error| {
            context.store.tell(format!("That game cannot be replayed: {error}."));
            Nav::Stay
        })
    }

    fn draw_boards(&self, ui: &mut Ui, area: Rect) {
        let inside = ui.pane(area, "Boards");
        let first = (self.current + 1).saturating_sub(inside.height.into());
        for (row, (index, sheet)) in inside.rows().zip(self.sheets().iter().enumerate().skip(first)) {
            let (marker, style) = if index == self.current { ('●', ui.theme.accent) } else { (' ', ui.theme.muted) };
            ui.text(row, &format!("{marker} {}", sheet.contest.title()), style);
            ui.hit(row, Target::Tab(index));
        }
    }
}

impl Screen for Scores {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let count = self.sheets().len().max(1);
        let games = self.sheets().get(self.current).map_or(0, |sheet| sheet.contest.games.len());
        let tab = match (input, input.step()) {
            (Input::Act(Action::Back), _) => return Nav::Back,
            (Input::Act(Action::Review), _) => return self.open_chosen(context, Route::Review),
            (Input::Click(Target::Tab(index)), _) => index,
            (_, Some(towards)) => towards.cycle(self.current, count),
            // A click only chooses, so that the mouse can reach both buttons.
            _ if self.games.steer(input, games) && input == Input::Act(Action::Select) => {
                return self.open_chosen(context, |record| Route::Replay { record, made: None });
            }
            _ => return Nav::Stay,
        };
        self.current = tab % count;
        self.games = Picker::default();
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.sheets.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let theme = ui.theme;
        let tips = [
            Tip::new(LEFT_RIGHT, "board"),
            Tip::new(&[Action::Select], "replay"),
            Tip::new(&[Action::Review], "review"),
            Tip::new(UP_DOWN, "game"),
        ];
        let buttons = [Button::new("Replay", Action::Select), Button::new("Review", Action::Review), BACK];
        let mut content = Footer { tips: &tips, buttons: &buttons }.below_page(ui, area, Size::new(128, 46));
        let Some((sheets, zone)) = self.sheets.value.as_ref().filter(|(sheets, _)| !sheets.is_empty()) else {
            let inside = ui.pane(content, "Scores");
            let text =
                if self.sheets.value.is_some() { "No finished games yet. Play one!" } else { "Reading the history…" };
            ui.centred(inside.centered_vertically(Length(1)), text, theme.muted);
            return;
        };
        if content.width >= 110 {
            let [boards, rest] = Layout::horizontal([Length(36), Fill(1)]).areas(content);
            self.draw_boards(ui, boards);
            content = rest;
        }
        let Sheet { contest, figures } = &sheets[self.current];
        let rows = (figures.len() as u16).min(content.height.saturating_sub(8));
        let [top, mut content] = Layout::vertical([Length(rows + 3), Fill(1)]).areas(content);
        let inside = ui.pane(top, &format!("Scores · {} of {}", self.current + 1, sheets.len()));
        let [heading, table] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        let [previous, title, next] = Layout::horizontal([Length(3), Fill(1), Length(3)]).areas(heading);
        for (place, arrow, direction) in [(previous, "‹", Direction::Left), (next, "›", Direction::Right)] {
            ui.centred(place, arrow, theme.accent);
            ui.hit(place, Target::Action(Action::Move(direction)));
        }
        ui.centred(title, &contest.title(), theme.accent);
        let rows = figures
            .iter()
            .map(|(name, value)| Row::new([Span::styled(*name, theme.muted), Span::styled(value, theme.text.bold())]));
        ui.render(Table::new(rows, [Length(16), Fill(1)]), table.inner(PADDING));
        let trend = contest.trend(content.width.saturating_sub(10).into());
        if trend.len() > 1
            && content.height >= 12
            && let Some(setup) = contest.games.first().map(|game| game.setup())
        {
            let variant = variant_of(setup);
            let title = match variant.measure {
                Measure::HighestScore => "Progress: points".into(),
                Measure::FewestTurns => format!("Progress: {}s, fewer is better", variant.spec.turn),
            };
            let [chart, rest] = Layout::vertical([Length((content.height / 2).min(14)), Fill(1)]).areas(content);
            content = rest;
            let inside = ui.pane(chart, &title).inner(PADDING);
            Bars { values: &trend, marked: &[], current: None }.draw(ui, inside);
        }
        let inside = ui.pane(content, "Recent games");
        self.games.draw(ui, inside, contest.games.len(), 1, |index| {
            let game = &contest.games[contest.games.len() - 1 - index];
            PickerRow::new(
                game.marked_outcome(),
                if inside.width >= 56 { Value::Note(local_time(game.header.started, zone)) } else { Value::None },
            )
        });
    }
}
