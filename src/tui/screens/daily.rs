//! The daily games, with the calendar and the streak.

use crate::engine::record::Header;
use crate::engine::text::counted;
use crate::engine::{Game, Towards};
use crate::games::daily::Daily;
use crate::progress::Dailies;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::task::Task;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Footer, LEFT_RIGHT, PAGES, Picker, PickerRow, Tip, UP_DOWN, Value};
use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use std::time::Instant;

const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

pub struct DailyScreen {
    today: Date,
    date: Date,
    /// The results, and the first attempts that are under way.
    dailies: Task<(Dailies, Vec<(Date, Game)>)>,
    on_offer: Vec<Daily>,
    games: Picker,
}

impl DailyScreen {
    pub fn new(date: Date, chosen: Option<Game>, context: &Context) -> Self {
        let dailies = context.fetch(|store| {
            let attempts = store.saves().map(|save| save.header).filter(Header::is_first_daily_attempt);
            let under_way = attempts.filter_map(|header| Some((header.daily?, header.setup.game))).collect();
            (Dailies::of(&store.history(), &TimeZone::system()), under_way)
        });
        let mut games = Picker::default();
        games.chosen = Daily::all().position(|daily| Some(daily.game()) == chosen).unwrap_or(0);
        Self { today: context.today(), date, dailies, on_offer: Daily::all().collect(), games }
    }

    fn chosen(&self) -> Daily {
        self.on_offer[self.games.chosen]
    }

    /// The calendar does not lead to days that have not come yet.
    fn go_to(&mut self, date: Result<Date, jiff::Error>) {
        self.date = date.map_or(self.date, |date| date.min(self.today.max(self.date)));
    }

    fn draw_calendar(&self, ui: &mut Ui, area: Rect, dailies: &Dailies) {
        let theme = ui.theme;
        let inside = ui.pane(area, &self.date.strftime("%B %Y").to_string());
        let (cell_width, cell_height) = ((inside.width / 7).min(9), (inside.height.saturating_sub(1) / 6).clamp(1, 4));
        let place = inside.centered(Length(7 * cell_width), Length(1 + 6 * cell_height));
        let cell = |row: u16, col: u16| {
            Rect::new(place.x + col * cell_width, place.y + row, cell_width, 1).intersection(place)
        };
        for (col, name) in (0..).zip(WEEKDAYS) {
            ui.centred(cell(0, col), name, theme.muted);
        }
        let first = self.date.first_of_month();
        for (nth, day) in (first.weekday().to_monday_zero_offset() as u16..)
            .zip(first.series(1.day()).take(first.days_in_month() as usize))
        {
            let top = 1 + nth / 7 * cell_height;
            let marks: String =
                Daily::all().map(|daily| if dailies.result(day, daily.game()).is_some() { '●' } else { '·' }).collect();
            let is_played = marks.contains('●');
            let style = match (day == self.date, is_played) {
                (true, _) => theme.selected,
                (_, true) => theme.good,
                _ if day > self.today => theme.muted,
                _ => theme.text,
            };
            let (open, close) = if day == self.date {
                ('[', ']')
            } else {
                (' ', if is_played && cell_height == 1 { '●' } else { ' ' })
            };
            let number = cell(top, nth % 7);
            ui.centred(number, &format!("{open}{:>2}{close}", day.day()), style);
            if cell_height > 1 && (is_played || day <= self.today) {
                ui.centred(cell(top + 1, nth % 7), &marks, if is_played { theme.good } else { theme.border });
            }
            ui.hit(Rect { height: cell_height, ..number }.intersection(place), Target::Tab(day.day() as usize));
        }
        ui.caption(area, &format!("Streak: {}", counted(dailies.streak(self.today), "day")), theme.accent);
    }
}

impl Screen for DailyScreen {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        match (input, input.step()) {
            (Input::Act(Action::Back), _) => return Nav::Back,
            (Input::Act(Action::Help), _) => return Nav::Go(Route::DailyHelp),
            (Input::Act(Action::ScrollUp), _) => self.go_to(self.date.checked_sub(1.month())),
            (Input::Act(Action::ScrollDown), _) => self.go_to(self.date.checked_add(1.month())),
            (Input::Click(Target::Tab(day)), _) => self.go_to(self.date.with().day(day as i8).build()),
            (_, Some(Towards::Next)) => self.go_to(self.date.tomorrow()),
            (_, Some(Towards::Previous)) => self.go_to(self.date.yesterday()),
            _ if self.games.steer(input, self.on_offer.len()) => {
                return Nav::Go(Route::Daily(self.chosen(), self.date));
            }
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.dailies.collect();
        let today = context.today();
        if self.date == self.today {
            self.date = today;
        }
        self.today = today;
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        context.next_midnight()
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let theme = ui.theme;
        let tips = [
            Tip::new(&[Action::Select], "play"),
            Tip::new(LEFT_RIGHT, "day"),
            Tip::new(UP_DOWN, "game"),
            Tip::new(PAGES, "month"),
            Tip::new(&[Action::Help], "help"),
        ];
        let content = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(116, 28));
        let none = Default::default();
        let (dailies, under_way) = self.dailies.value.as_ref().unwrap_or(&none);
        let [games, calendar] = if content.width >= 72 {
            Layout::horizontal([Length(content.width / 2 + 3), Fill(1)]).areas(content)
        } else {
            Layout::vertical([Length(self.on_offer.len() as u16 + 2), Fill(1)]).areas(content)
        };
        if calendar.height >= 8 {
            self.draw_calendar(ui, calendar, dailies);
        }
        let inside = ui.pane(games, &format!("Daily · {}", self.date.strftime("%A %Y-%m-%d")));
        let spacing = if inside.height >= 12 { 2 } else { 1 };
        let rows = [Length(spacing - 1), Length(self.on_offer.len() as u16 * spacing), Fill(1)];
        let [_, list, notes] = Layout::vertical(rows).areas(inside);
        let date = self.date;
        self.games.draw(ui, list, self.on_offer.len(), spacing, |index| {
            let state =
                if under_way.contains(&(date, self.on_offer[index].game())) { "under way" } else { "not played" };
            let result =
                dailies.result(date, self.on_offer[index].game()).map_or(state.into(), |result| result.outcome());
            PickerRow::new(self.on_offer[index].name(), Value::Note(result))
        });
        let (remark, share_line) = match dailies.share_line(self.date, self.chosen().game()) {
            Some(line) => ("Playing it again is practice. This line for your friends is printed when you quit:", line),
            None => (
                "Everyone gets the same deals on the same date, and your first attempt is the one that counts.",
                String::new(),
            ),
        };
        let notes = notes.inner(PADDING);
        let lines = [
            wrap(remark, notes.width, theme.muted),
            vec![Line::default()],
            wrap(&share_line, notes.width, theme.accent),
        ];
        ui.render(Paragraph::new(lines.concat()), notes);
    }
}
