//! The daily games of one day, with a calendar that leads to other days and shows the streak.

use std::time::Instant;

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Offset, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::engine::text::counted;
use crate::engine::{Game, Towards};
use crate::games::Daily;
use crate::games::record::Header;
use crate::progress::Dailies;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::context::Context;
use crate::tui::context::Task;
use crate::tui::input::{Input, Target};
use crate::tui::panes::draw_status;
use crate::tui::screen::Screen;
use crate::tui::screen::{Nav, Route};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{
    BACK, Button, Footer, LEFT_RIGHT, PAGES, Picker, PickerRow, Plaque, PlaqueGrid, Tip, UP_DOWN, Value,
};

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

/// Returns a result in a few words: its figure, and its medal if it has one.
fn brief(result: &Summary) -> String {
    let figure = counted(result.figure(), result.unit());
    match result.medal() {
        Some(medal) => format!("{figure}, {}", medal.to_string().to_lowercase()),
        None => figure,
    }
}

impl DailyScreen {
    pub fn new(date: Date, chosen: Option<Game>, context: &Context) -> Self {
        let dailies = context.fetch(|store| {
            let attempts = store.saves().map(|save| save.header).filter(Header::is_first_daily_attempt);
            let under_way = attempts.filter_map(|header| Some((header.daily?, header.setup.game))).collect();
            (Dailies::local(&store.history()), under_way)
        });
        let mut games = Picker::default();
        games.chosen = Daily::all().position(|daily| Some(daily.game()) == chosen).unwrap_or(0);
        Self { today: context.today(), date, dailies, on_offer: Daily::all().collect(), games, message: None }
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

    /// Draws the day's results side by side, in the colours of their medals.
    fn draw_card(&self, ui: &mut Ui, area: Rect, dailies: &Dailies) {
        let grid = PlaqueGrid::new(area, (self.on_offer.len() as u16, 1), (16, area.height));
        for (nth, daily) in (0..).zip(&self.on_offer) {
            let result = dailies.result(self.date, daily.game());
            let (paint, verdict) = match result.map(Summary::medal) {
                Some(Some(medal)) => (ui.theme.medal(medal), medal.to_string()),
                Some(None) => (ui.theme.tile(3), "Played".into()),
                None => (ui.theme.dull, "To play".into()),
            };
            let lines = [&*daily.game().title(), &verdict];
            Plaque { paint, lines: &lines, is_chosen: false }.draw(ui, grid.cell(nth, 0));
            ui.hit(grid.cell(nth, 0), Target::Item(nth.into()));
        }
    }

    /// Draws what playing the chosen game would mean, and its line for friends if it has been played.
    fn draw_notes(&self, ui: &mut Ui, area: Rect, dailies: &Dailies) {
        let share_line = dailies.share_line(self.date, self.chosen().game());
        let remark = if share_line.is_some() {
            "Playing it again is practice. This line for your friends is printed when you quit:"
        } else {
            "Everyone gets the same deals on the same date, and your first attempt is the one that counts."
        };
        let mut lines = wrap(remark, area.width, ui.theme.muted);
        lines.push(Line::default());
        lines.extend(wrap(&share_line.unwrap_or_default(), area.width, ui.theme.accent));
        ui.render(Paragraph::new(lines), area);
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
                        return Nav::Go(Route::Daily(self.chosen(), self.date));
                    }
                }
            },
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
        context.end_of_day(self.today)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let theme = ui.theme;
        let tips = [
            Tip::new(&[Action::Select], "play"),
            Tip::new(LEFT_RIGHT, "day"),
            Tip::new(UP_DOWN, "game"),
            Tip::new(&[Action::Copy], "copy"),
            Tip::new(PAGES, "month"),
            Tip::new(&[Action::Help], "help"),
        ];
        let buttons = [Button::new("Copy", Action::Copy), BACK];
        let content = Footer { tips: &tips, buttons: &buttons }.below_page(ui, area, Size::new(128, 28));
        let none = Default::default();
        let (dailies, under_way) = self.dailies.value.as_ref().unwrap_or(&none);
        let [games, calendar] = if content.width >= 72 {
            Layout::horizontal([Length(content.width / 2 + 1), Fill(1)]).areas(content)
        } else {
            Layout::vertical([Length(self.on_offer.len() as u16 + 2), Fill(1)]).areas(content)
        };
        if calendar.height >= 8 {
            draw_month(ui, calendar, self.date, self.today, dailies);
        }
        let inside = ui.pane(games, &format!("Daily · {}", self.date.strftime("%A %Y-%m-%d")));
        let spacing = if inside.height >= 12 { 2 } else { 1 };
        let card_rows = if inside.height >= 18 { 5 } else { 0 };
        let rows = [Length(spacing - 1), Length(card_rows), Length(self.on_offer.len() as u16 * spacing), Fill(1)];
        let [_, card, list, notes] = Layout::vertical(rows).areas(inside);
        if card_rows > 0 {
            self.draw_card(ui, Rect { height: card_rows - 1, ..card }.inner(PADDING), dailies);
        }
        self.games.draw(ui, list, self.on_offer.len(), spacing, |index| {
            let daily = self.on_offer[index];
            let state = match dailies.result(self.date, daily.game()) {
                Some(result) => brief(result),
                None if under_way.contains(&(self.date, daily.game())) => "under way".into(),
                None => "not played".into(),
            };
            PickerRow::new(daily.name(), Value::Note(state))
        });
        self.draw_notes(ui, notes.inner(PADDING), dailies);
        if let Some(message) = &self.message
            && let Some(row) = content.rows().next_back()
        {
            draw_status(ui, row, message, theme.accent);
        }
    }
}

const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/// Draws the month of `chosen` as plaques. A day that has been played lights up, in the colour of its best medal.
fn draw_month(ui: &mut Ui, area: Rect, chosen: Date, today: Date, dailies: &Dailies) {
    let theme = ui.theme;
    let inside = ui.pane(area, &chosen.strftime("%B %Y").to_string());
    let first = chosen.first_of_month();
    let offset = first.weekday().to_monday_zero_offset() as u16;
    let weeks = (offset + first.days_in_month() as u16).div_ceil(7);
    let [_, days] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    let tallest = if days.width >= 50 { 4 } else { 3 };
    let grid = PlaqueGrid::new(days, (7, weeks), (8, tallest));
    for (col, name) in (0..).zip(WEEKDAYS) {
        ui.centred(grid.cell(col, 0) + Offset::new(0, -1), name, theme.muted);
    }
    for (nth, day) in (offset..).zip(first.series(1.day()).take(first.days_in_month() as usize)) {
        let cell = grid.cell(nth % 7, nth / 7);
        let mark = |daily: Daily| if dailies.result(day, daily.game()).is_some() { '●' } else { '·' };
        let marks: String = if day <= today { Daily::all().map(mark).collect() } else { String::new() };
        let is_played = dailies.played(day) > 0;
        let best_medal = Daily::all().filter_map(|daily| dailies.result(day, daily.game())?.medal()).max();
        let paint = match best_medal {
            Some(medal) => theme.medal(medal),
            None if is_played => theme.tile(3),
            None => theme.dim_tile(3),
        };
        let tick = if is_played && cell.height < 3 && day != chosen { "●" } else { "" };
        let number = format!("{}{tick}", day.day());
        if day > today && day != chosen {
            ui.centred(cell, &number, theme.muted);
        } else {
            Plaque { paint, lines: &[&number, &marks], is_chosen: day == chosen }.draw(ui, cell);
        }
        ui.hit(cell, Target::Tab(day.day() as usize));
    }
    ui.caption(area, &format!("Streak: {}", counted(dailies.streak(today), "day")), theme.accent);
}
