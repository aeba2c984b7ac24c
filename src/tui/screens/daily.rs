//! The daily games, with the calendar and the streak.

use super::help::Help;
use super::{launch, page};
use crate::engine::record::Header;
use crate::engine::text::counted;
use crate::engine::{Direction, Game, Towards};
use crate::games::daily::Daily;
use crate::progress::Dailies;
use crate::session::Launch;
use crate::settings::Action;
use crate::tui::canvas::{Canvas, below, centre, line, padded, take_left, take_top};
use crate::tui::context::{Context, Fetched};
use crate::tui::games::key_names;
use crate::tui::screen::{Input, Nav, Screen, Target};
use crate::tui::widgets::{Entry, List, Value};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{ToSpan, ZonedDateTime};
use ratatui::layout::Rect;

const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

pub struct DailyScreen {
    today: Date,
    date: Date,
    /// The results, and the first attempts that are under way.
    dailies: Fetched<(Dailies, Vec<(Date, Game)>)>,
    on_offer: Vec<Daily>,
    games: List,
}

impl DailyScreen {
    pub fn new(date: Date, context: &Context) -> Self {
        let dailies = context.fetch(|store, _| {
            let attempts = store.saves().map(|save| save.header).filter(Header::is_first_daily_attempt);
            let under_way = attempts.filter_map(|header| Some((header.daily?, header.setup.game))).collect();
            (Dailies::of(&store.history(), &TimeZone::system()), under_way)
        });
        Self {
            today: ZonedDateTime::now().date(),
            date,
            dailies,
            on_offer: Daily::all().collect(),
            games: List::default(),
        }
    }

    pub fn starting_at(mut self, game: Game) -> Self {
        self.games.chosen = Daily::all().position(|daily| daily.game() == game).unwrap_or(0);
        self
    }

    fn chosen(&self) -> Daily {
        self.on_offer[self.games.chosen]
    }

    /// The calendar does not lead to days that have not come yet.
    fn go_to(&mut self, date: Result<Date, jiff::Error>) {
        self.date = date.map_or(self.date, |date| date.min(self.today.max(self.date)));
    }

    fn draw_calendar(&self, canvas: &mut Canvas, area: Rect, dailies: &Dailies) {
        let theme = canvas.theme;
        let inside = canvas.pane(area, &self.date.strftime("%B %Y").to_string());
        let (cell_width, cell_height) = ((inside.width / 7).min(9), (inside.height.saturating_sub(1) / 6).clamp(1, 4));
        let place = centre(inside, 7 * cell_width, 1 + 6 * cell_height);
        let cell = |row: Rect, col: u16| Rect { x: row.x + col * cell_width, width: cell_width, ..row };
        (0..).zip(WEEKDAYS).for_each(|(col, name)| _ = canvas.centred(cell(line(place, 0), col), name, theme.muted));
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
            let number = cell(line(place, top), nth % 7);
            canvas.centred(number, &format!("{open}{:>2}{close}", day.day()), style);
            if cell_height > 1 && (is_played || day <= self.today) {
                canvas.centred(
                    cell(line(place, top + 1), nth % 7),
                    &marks,
                    if is_played { theme.good } else { theme.border },
                );
            }
            canvas.hit(Rect { height: cell_height, ..number }.intersection(place), Target::Tab(day.day() as usize));
        }
        canvas.caption(area, &format!("Streak: {}", counted(dailies.streak(self.today), "day")), theme.accent);
    }
}

impl Screen for DailyScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        match (input, List::step_of(input)) {
            (Input::Act(Action::Back), _) => return Nav::Close,
            (Input::Act(Action::Help), _) => return Nav::open(Help::daily()),
            (Input::Act(Action::ScrollUp), _) => self.go_to(self.date.checked_sub(1.month())),
            (Input::Act(Action::ScrollDown), _) => self.go_to(self.date.checked_add(1.month())),
            (Input::Click(Target::Tab(day)), _) => self.go_to(self.date.with().day(day as i8).build()),
            (_, Some(Towards::Next)) => self.go_to(self.date.tomorrow()),
            (_, Some(Towards::Previous)) => self.go_to(self.date.yesterday()),
            _ if self.games.steer(input, self.on_offer.len()) => {
                return launch(&Launch::daily(self.chosen(), self.date, &context.store), context);
            }
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.dailies.collect();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (theme, keys) = (canvas.theme, canvas.keys);
        let tips = [
            (keys.label(Action::Select), "play"),
            (key_names(keys, [Direction::Left, Direction::Right].map(Action::Move)), "day"),
            (key_names(keys, [Direction::Up, Direction::Down].map(Action::Move)), "game"),
            (key_names(keys, [Action::ScrollUp, Action::ScrollDown]), "month"),
            (keys.label(Action::Help), "help"),
        ];
        let mut content = page(canvas, area, (116, 28), &tips, &[("Back", Action::Back)]);
        let none = Default::default();
        let (dailies, under_way) = self.dailies.value.as_ref().unwrap_or(&none);
        let half = content.width / 2 - 2;
        let games = if content.width >= 72 { take_left(&mut content, half + 5) } else { take_top(&mut content, 5) };
        if content.height >= 8 {
            self.draw_calendar(canvas, content, dailies);
        }
        let inside = canvas.pane(games, &format!("Daily · {}", self.date.strftime("%A %Y-%m-%d")));
        let spacing = if inside.height >= 12 { 2 } else { 1 };
        let mut inside = below(inside, spacing - 1);
        let date = self.date;
        self.games.draw(
            canvas,
            take_top(&mut inside, self.on_offer.len() as u16 * spacing),
            self.on_offer.len(),
            spacing,
            |index| {
                let state =
                    if under_way.contains(&(date, self.on_offer[index].game())) { "under way" } else { "not played" };
                let result =
                    dailies.result(date, self.on_offer[index].game()).map_or(state.into(), |result| result.outcome());
                Entry::new(self.on_offer[index].name(), Value::Note(result))
            },
        );
        let (remark, share_line) = match dailies.share_line(self.date, self.chosen().game()) {
            Some(line) => ("Playing it again is practice. This line for your friends is printed when you quit:", line),
            None => (
                "Everyone gets the same deals on the same date, and your first attempt is the one that counts.",
                String::new(),
            ),
        };
        let rest = canvas.wrapped(padded(inside), remark, theme.muted);
        canvas.wrapped(below(rest, 1), &share_line, theme.accent);
    }
}
