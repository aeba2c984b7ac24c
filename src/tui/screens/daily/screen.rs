//! The games of one day, and the way to other days.

use super::calendar::draw_month;
use crate::engine::text::counted;
use crate::engine::{Game, Towards};
use crate::games::daily::Daily;
use crate::games::record::Header;
use crate::progress::Dailies;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target};
use crate::tui::panes::draw_status;
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::task::Task;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{
    BACK, Button, Footer, LEFT_RIGHT, PAGES, Picker, PickerRow, Plaque, PlaqueGrid, Tip, UP_DOWN, Value,
};
use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use std::time::Instant;

pub struct DailyScreen {
    today: Date,
    date: Date,
    /// The results, and the first attempts that are under way.
    dailies: Task<(Dailies, Vec<(Date, Game)>)>,
    on_offer: Vec<Daily>,
    games: Picker,
    message: Option<&'static str>,
}

fn brief(result: &Summary) -> String {
    let figure = counted(result.figure(), result.unit());
    result.medal().map_or(figure.clone(), |medal| format!("{figure}, {}", medal.to_string().to_lowercase()))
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

    /// The calendar does not lead to days that have not come yet.
    fn go_to(&mut self, date: Result<Date, jiff::Error>) {
        self.date = date.map_or(self.date, |date| date.min(self.today.max(self.date)));
    }

    /// The day's results side by side, in the colours of their medals.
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
}

impl Screen for DailyScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        self.message = None;
        match (input, input.step()) {
            (Input::Act(Action::Back), _) => return Nav::Back,
            (Input::Act(Action::Help), _) => return Nav::Go(Route::DailyHelp),
            (Input::Act(Action::Copy), _) if let Some((dailies, _)) = &self.dailies.value => {
                self.message = Some(context.copy_card(dailies, self.date))
            }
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
            Tip::new(&[Action::Copy], "copy"),
            Tip::new(PAGES, "month"),
            Tip::new(&[Action::Help], "help"),
        ];
        let content = Footer { tips: &tips, buttons: &[Button::new("Copy", Action::Copy), BACK] }.below_page(
            ui,
            area,
            Size::new(128, 28),
        );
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
        let date = self.date;
        self.games.draw(ui, list, self.on_offer.len(), spacing, |index| {
            let state =
                if under_way.contains(&(date, self.on_offer[index].game())) { "under way" } else { "not played" };
            let result = dailies.result(date, self.on_offer[index].game()).map_or(state.into(), brief);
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
        if let (Some(message), Some(row)) = (self.message, content.rows().next_back()) {
            draw_status(ui, row, message, theme.accent);
        }
    }
}
