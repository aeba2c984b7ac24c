//! A day's games, with a row for the player and for each friend. `grid.rs` draws that table, and `calendar.rs` the month.

mod calendar;
mod grid;

use std::time::{Duration, Instant};

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;

use crate::engine::{Direction, PlayerId, Towards};
use crate::friend::{Chat, SharedGame};
use crate::games::Daily;
use crate::jobs::Task;
use crate::progress::{Dailies, Friends, Table};
use crate::route::{FriendMenu, RecordPurpose, Route};
use crate::session::{Launch, Services, take_in_chat};
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target, TextInput};
use crate::tui::paste::follow_paste;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;

/// How often the shared folders are looked at while the table is on show.
const FOLDER_INTERVAL: Duration = Duration::from_secs(10);

/// All that is read for the screen.
struct Day {
    table: Table,
    dailies: Dailies,
    /// The dailies whose first attempt is unfinished.
    under_way: Vec<Daily>,
    has_folders: bool,
}

impl Day {
    fn read(date: Date, context: &Context) -> Task<Self> {
        let now = context.now;
        context.load(move |services| {
            let view = services.store.refresh_with_friends();
            let attempts = view.saves().map(|save| &save.header).filter(|header| header.is_first_daily_attempt());
            // A puzzle is also under way between two tries.
            let attempts =
                attempts.chain(view.history.iter().map(|game| &game.header).filter(|header| header.is_daily_puzzle()));
            Self {
                table: Table::of(&Friends::read(&view), date, now),
                dailies: Dailies::of(&view.history, now),
                under_way: attempts
                    .filter(|header| header.daily == Some(date))
                    .map(|header| Daily::of(&header.setup))
                    .collect(),
                has_folders: !view.shared_folders().is_empty(),
            }
        })
    }
}

pub struct DailyScreen {
    today: Date,
    /// The day on show.
    date: Date,
    day: Task<Day>,
    /// Whose row the cursor is on, since the rows change places. Without one, it is the player's own.
    row: Option<PlayerId>,
    /// Without one, the cursor is on a name.
    column: Option<Daily>,
    shows_calendar: bool,
    /// Another screen has been on top, and may have changed the table.
    is_stale: bool,
    /// The taking in of a chat or of the folders, after which the day is read again. Its result is news to tell.
    intake: Option<Task<Vec<String>>>,
    news: Vec<String>,
    next_exchange: Instant,
}

impl DailyScreen {
    pub fn new(date: Date, chosen: Option<Daily>, context: &Context) -> Self {
        let day = Day::read(date, context);
        let is_unplayed = |&daily: &Daily| day.value.as_ref().is_some_and(|day| day.table.own_entry(daily).is_none());
        Self {
            today: context.now.today(),
            date,
            column: chosen.or(Daily::all().find(is_unplayed)).or(Some(Daily::Puzzle)),
            day,
            row: None,
            shows_calendar: false,
            is_stale: false,
            intake: None,
            news: Vec::new(),
            next_exchange: context.now.instant,
        }
    }

    /// Today's table, with the results in a chat.
    pub fn after_taking_in(chat: Chat, context: &Context) -> Self {
        let now = context.now;
        let take_in = move |services: &Services| vec![take_in_chat(&chat, &services.store, now).to_string()];
        let intake = Some(context.load(take_in));
        Self { intake, ..Self::new(now.today(), None, context) }
    }

    fn table(&self) -> Option<&Table> {
        self.day.value.as_ref().map(|day| &day.table)
    }

    fn chosen_row(&self, table: &Table) -> usize {
        table.rows.iter().position(|row| Some(row.id) == self.row).unwrap_or(table.own_row())
    }

    /// Moves to `date`, but not on into days that have not come yet.
    fn go_to(&mut self, date: Date, context: &Context) {
        self.date = date.min(self.today.max(self.date));
        self.day.renew(Day::read(self.date, context));
    }

    fn step(&mut self, direction: Direction) {
        let Some(table) = self.table() else { return };
        let towards =
            if matches!(direction, Direction::Left | Direction::Up) { Towards::Previous } else { Towards::Next };
        if matches!(direction, Direction::Up | Direction::Down) {
            let index = towards.cycle(self.chosen_row(table), table.rows.len());
            self.row = Some(table.rows[index].id);
        } else {
            let names = table.has_friends().then_some(None);
            let columns: Vec<_> = names.into_iter().chain(Daily::all().map(Some)).collect();
            self.column = towards.neighbour(&self.column, &columns);
        }
    }

    /// Where the chosen cell leads. A friend's board stays hidden until the player has played, so theirs leads to play.
    fn open(&self, purpose: RecordPurpose) -> Option<Route> {
        let table = self.table()?;
        let row = &table.rows[self.chosen_row(table)];
        let Some(daily) = self.column else {
            return Some(Route::Menu(if row.is_you { FriendMenu::All } else { FriendMenu::Friend(row.id) }));
        };
        if !row.is_you && !row.entries.contains_key(&daily) {
            return None;
        }
        let is_review = matches!(purpose, RecordPurpose::Review);
        if table.own_entry(daily).is_none() || (row.is_you && !is_review) {
            return (!is_review).then_some(Route::Game(Launch::Daily(daily, self.date)));
        }
        let entry = row.entries.get(&daily)?;
        Some(match &entry.sent {
            Some(game) => purpose.route(SharedGame::record_of(game).ok()?),
            None => Route::Filed(Box::new(entry.result.clone()), purpose),
        })
    }

    fn calendar_input(&mut self, input: Input, context: &Context) {
        let span = match input {
            Input::Act(Action::Move(Direction::Left)) => -1.day(),
            Input::Act(Action::Move(Direction::Right)) => 1.day(),
            Input::Act(Action::Move(Direction::Up)) => -1.week(),
            Input::Act(Action::Move(Direction::Down)) => 1.week(),
            Input::Act(Action::ScrollUp) => -1.month(),
            Input::Act(Action::ScrollDown) => 1.month(),
            Input::Click(Target::Tab(day)) => (day as i8 - self.date.day()).days(),
            _ => 0.days(),
        };
        self.go_to(self.date.saturating_add(span), context);
        let closes = matches!(input, Input::Act(Action::Select | Action::Back | Action::Switch) | Input::Click(_));
        self.shows_calendar = !closes;
    }
}

impl Screen for DailyScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        self.news.clear();
        match input {
            Input::Act(Action::Help) => return Nav::Go(Route::DailyHelp),
            _ if self.shows_calendar => self.calendar_input(input, context),
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Copy) => return Nav::Go(Route::WriteDay(self.date)),
            Input::Act(Action::Share) => return Nav::Go(Route::Menu(FriendMenu::All)),
            Input::Act(Action::Invite) => return Nav::Go(Route::Menu(FriendMenu::Invite)),
            Input::Act(Action::Switch) => self.shows_calendar = true,
            Input::Act(Action::ScrollUp) => self.go_to(self.date.saturating_sub(1.day()), context),
            Input::Act(Action::ScrollDown) => self.go_to(self.date.saturating_add(1.day()), context),
            Input::Act(Action::Move(direction)) => self.step(direction),
            Input::Act(Action::Select) => return self.open(RecordPurpose::Replay).map_or(Nav::Stay, Nav::Go),
            Input::Act(Action::Review) => return self.open(RecordPurpose::Review).map_or(Nav::Stay, Nav::Go),
            Input::Click(Target::Item(row) | Target::Choice { entry: row, .. }) => {
                self.row = self.table().and_then(|table| table.rows.get(row)).map(|row| row.id);
                self.column =
                    if let Input::Click(Target::Choice { nth, .. }) = input { Daily::all().nth(nth) } else { None };
                return self.open(RecordPurpose::Replay).map_or(Nav::Stay, Nav::Go);
            }
            _ => {}
        }
        Nav::Stay
    }

    fn text_input(&mut self, text_input: TextInput, context: &mut Context) -> Option<Nav> {
        follow_paste(text_input, context)
    }

    fn tick(&mut self, context: &mut Context) {
        self.day.collect();
        let today = context.now.today();
        if std::mem::replace(&mut self.today, today) == self.date && self.date != today {
            self.date = today;
            self.go_to(today, context);
        }
        if let Some(news) = self.intake.as_mut().and_then(Task::take) {
            self.intake = None;
            if !news.is_empty() {
                self.news = news;
            }
            self.go_to(self.date, context);
        }
        let has_folders = self.day.value.as_ref().is_some_and(|day| day.has_folders);
        if has_folders && self.intake.is_none() && self.next_exchange <= context.now.instant {
            self.next_exchange = context.now.instant + FOLDER_INTERVAL;
            self.intake = Some(context.services.exchange_with_folders(context.settings().name, context.now));
        }
        if self.table().is_some_and(|table| !table.has_friends()) {
            self.column = self.column.or(Some(Daily::Puzzle));
        }
    }

    fn hidden(&mut self, _: &mut Context) {
        self.is_stale = true;
    }

    fn shown(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_stale) {
            self.go_to(self.date, context);
        }
        self.next_exchange = context.now.instant;
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let awaits_folders = self.day.value.as_ref().is_some_and(|day| day.has_folders) && self.intake.is_none();
        context.now.end_of_day(self.today).into_iter().chain(awaits_folders.then_some(self.next_exchange)).min()
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        match &self.day.value {
            Some(day) if self.shows_calendar => calendar::draw(ui, area, self.date, self.today, &day.dailies),
            Some(day) => self.draw_table(ui, area, day, context.now),
            None => _ = ui.centred(area.centered_vertically(Length(1)), "Reading the day…", ui.theme.muted),
        }
    }
}
