//! The daily games of one day, with a calendar that leads to other days and shows the streak.

use std::time::Instant;

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Offset, Rect, Size};

use crate::engine::text::counted;
use crate::engine::{Game, Towards};
use crate::games::{Daily, Medal};
use crate::jobs::Task;
use crate::progress::Dailies;
use crate::session::Launch;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target};

use crate::route::Route;
use crate::tui::screen::Nav;
use crate::tui::screen::Screen;
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Button, Footer, LEFT_RIGHT, PAGES, Picker, PickerRow, Plaque, PlaqueGrid, Tip, Value};

pub struct DailyScreen {
    today: Date,
    /// The day on show.
    date: Date,
    /// The results, and the first attempts that are under way.
    dailies: Task<(Dailies, Vec<(Date, Game)>)>,
    on_offer: Vec<Daily>,
    games: Picker,
    message: Option<String>,
}

/// Returns a result in a few words: its figure, and its medal or why it has none.
fn brief(result: &Summary) -> String {
    let verdict = match result.medal() {
        Some(medal) => medal.to_string().to_lowercase(),
        None if result.assisted => "assisted".into(),
        None => "no medal".into(),
    };
    format!("{}, {verdict}", counted(result.figure(), result.unit()))
}

impl DailyScreen {
    pub fn new(date: Date, chosen: Option<Game>, context: &Context) -> Self {
        let now = context.now;
        let dailies = context.fetch(move |view| {
            let attempts = view.saves().map(|save| &save.header).filter(|header| header.is_first_daily_attempt());
            let under_way = attempts.filter_map(|header| Some((header.daily?, header.setup.game))).collect();
            (Dailies::of(&view.history, now), under_way)
        });
        let mut games = Picker::default();
        games.chosen = Daily::all().position(|daily| Some(daily.game()) == chosen).unwrap_or(0);
        Self { today: context.now.today(), date, dailies, on_offer: Daily::all().collect(), games, message: None }
    }

    fn chosen(&self) -> Daily {
        self.on_offer[self.games.chosen]
    }

    /// Moves to `date`, but not on into days that have not come yet.
    fn go_to(&mut self, date: Result<Date, jiff::Error>) {
        if let Ok(date) = date {
            let latest = self.today.max(self.date);
            self.date = date.min(latest);
        }
    }

    /// Returns what playing the chosen game would mean.
    fn remark(&self, dailies: &Dailies) -> &'static str {
        if dailies.result(self.date, self.chosen().game()).is_some() {
            "Playing it again is practice."
        } else {
            "One deal for all. The first try counts."
        }
    }
}

impl Screen for DailyScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        self.message = None;
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) => return Nav::Go(Route::DailyHelp),
            Input::Act(Action::Copy) => {
                if let Some((dailies, _)) = &self.dailies.value {
                    self.message = Some(context.copy_card(dailies, self.date));
                }
            }
            Input::Act(Action::ScrollUp) => self.go_to(self.date.checked_sub(1.month())),
            Input::Act(Action::ScrollDown) => self.go_to(self.date.checked_add(1.month())),
            Input::Click(Target::Tab(day)) => self.go_to(self.date.with().day(day as i8).build()),
            _ => match input.step() {
                Some(Towards::Next) => self.go_to(self.date.tomorrow()),
                Some(Towards::Previous) => self.go_to(self.date.yesterday()),
                None => {
                    if self.games.handle_input(input, self.on_offer.len()) {
                        return Nav::Go(Route::Game(Launch::Daily(self.chosen(), self.date)));
                    }
                }
            },
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.dailies.collect();
        let today = context.now.today();
        if self.date == self.today {
            self.date = today;
        }
        self.today = today;
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        context.now.end_of_day(self.today)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let theme = ui.theme;
        let tips = [
            Tip::new(&[Action::Select], "play"),
            Tip::new(LEFT_RIGHT, "day"),
            Tip::new(PAGES, "month"),
            Tip::new(&[Action::Help], "help"),
        ];
        let buttons = [Button::new("Copy", Action::Copy), BACK];
        let content = Footer { tips: &tips, buttons: &buttons }.below_page(ui, area, Size::new(66, 21));
        let none = Default::default();
        let (dailies, under_way) = self.dailies.value.as_ref().unwrap_or(&none);
        let rows = [Length(self.on_offer.len() as u16 + 2), Length(1), Fill(1)];
        let [games, note, calendar] = Layout::vertical(rows).areas(content);
        if calendar.height >= 8 {
            draw_month(ui, calendar, self.date, self.today, dailies);
        }
        let inside = ui.pane(games, &format!("Daily · {}", self.date.strftime("%A %-d %B")));
        self.games.draw(ui, inside, self.on_offer.len(), 1, |index| {
            let daily = self.on_offer[index];
            let state = match dailies.result(self.date, daily.game()) {
                Some(result) => brief(result),
                None if under_way.contains(&(self.date, daily.game())) => "under way".into(),
                None => String::new(),
            };
            PickerRow::new(daily.name(), Value::Note(state))
        });
        match &self.message {
            Some(message) => ui.centred(note, message, theme.accent),
            None => ui.centred(note, self.remark(dailies), theme.muted),
        };
    }
}

const MOST_WEEKS: u16 = 6;
const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/// Draws the month of `chosen`. A day that has been played is a plaque, in the colour of its best medal or else grey.
fn draw_month(ui: &mut Ui, area: Rect, chosen: Date, today: Date, dailies: &Dailies) {
    let theme = ui.theme;
    let inside = ui.pane(area, &chosen.strftime("%B %Y").to_string());
    let first = chosen.first_of_month();
    let offset = first.weekday().to_monday_zero_offset() as u16;
    let [_, days] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    let grid = PlaqueGrid::new(days, (7, MOST_WEEKS), (8, 2));
    for (col, name) in (0..).zip(WEEKDAYS) {
        ui.centred(grid.cell(col, 0) + Offset::new(0, -1), name, theme.muted);
    }
    for (nth, day) in (offset..).zip(first.series(1.day()).take(first.days_in_month() as usize)) {
        let cell = grid.cell(nth % 7, nth / 7);
        let results = Daily::all().filter_map(|daily| dailies.result(day, daily.game()));
        let medals: Vec<Option<Medal>> = results.map(Summary::medal).collect();
        let best = medals.iter().max();
        let mark = |medal: &Option<Medal>| if medal.is_some() { '★' } else { '●' };
        let marks: String =
            if cell.width >= 8 { medals.iter().map(mark).collect() } else { best.map(mark).into_iter().collect() };
        let label = format!("{}{}{marks}", day.day(), if cell.width >= 8 && best.is_some() { " " } else { "" });
        if best.is_some() || day == chosen {
            let paint = best.copied().flatten().map_or(theme.dull, |medal| theme.medal(medal));
            Plaque { paint, lines: &[&label], is_chosen: day == chosen }.draw(ui, cell);
        } else {
            ui.centred(cell, &label, if day > today { theme.muted } else { theme.text });
        }
        ui.hit(cell, Target::Tab(day.day() as usize));
    }
    let mut streaks = format!("Streak: {}", counted(dailies.streak(today), "day"));
    if dailies.best_streak() > 0 {
        streaks += &format!(" · best {}", counted(dailies.best_streak(), "day"));
    }
    ui.caption(area, &streaks, theme.accent);
}
