//! The stack of screens. It takes time as an argument and knows no real terminal.

use std::collections::BTreeSet;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::context::Context;
use super::input::{Input, Target, UserEvent};
use super::screen::{Closing, Nav, Screen};
use super::screens;
use super::ui::{Hits, Ui};
use super::widgets::NoticeBar;
use crate::clock::Now;
use crate::engine::Direction;
use crate::progress::{Dailies, Emoji};
use crate::route::Route;
use crate::session::{BRIEF_WAIT, Launch};
use crate::settings::{Action, Key};

const SMALLEST: Size = Size::new(24, 10);

pub struct App {
    /// The menu is always at the bottom, until the player quits.
    screens: Vec<Box<dyn Screen>>,
    /// The unfinished game that the player left for the menu.
    parked: Option<Box<dyn Screen>>,
    pub(super) context: Context,
    hits: Hits,
    cursor: Option<Position>,
    hovered: Option<Target>,
    notices: NoticeBar,
    too_small: bool,
    suspend_requested: bool,
}

impl App {
    pub fn new(route: Route, context: Context) -> Self {
        let starts_at_home = matches!(route, Route::Home);
        let mut app = Self {
            screens: vec![screens::home(starts_at_home, &context)],
            parked: None,
            context,
            hits: Hits::default(),
            cursor: None,
            hovered: None,
            notices: NoticeBar::default(),
            too_small: false,
            suspend_requested: false,
        };
        if !starts_at_home {
            app.navigate(Nav::Go(route));
        }
        app
    }

    /// Handles an event. Returns whether it can have changed the picture.
    pub fn update(&mut self, event: UserEvent, now: Now) -> bool {
        self.context.now = now;
        if let UserEvent::Hover(at) = event {
            return self.hover(at);
        }
        if let UserEvent::Pass(at) | UserEvent::Press(at) | UserEvent::Drag(at) = event {
            self.hovered = self.hits.at(at);
        }
        if let Some(text_input) = event.as_text_input()
            && let Some(screen) = self.screens.last_mut()
            && let Some(nav) = screen.text_input(text_input, &mut self.context)
        {
            self.navigate(nav);
            return true;
        }
        if matches!(event, UserEvent::Paste(_)) {
            self.notices.remark("Pasted text is ignored here.".into());
            return true;
        }
        let Some(input) = self.interpret(event) else { return false };
        self.notices.dismiss_read(now.instant);
        let Some(screen) = self.screens.last_mut() else { return false };
        screen.tick(&mut self.context);
        let nav = if input == Input::Act(Action::Quit) {
            if !self.too_small && screen.holds_quit_back(&mut self.context) { Nav::Stay } else { Nav::Quit }
        } else if self.too_small {
            Nav::Stay
        } else {
            screen.input(input, &mut self.context)
        };
        self.navigate(nav);
        true
    }

    fn hover(&mut self, at: Position) -> bool {
        let target = self.hits.at(at);
        let from = std::mem::replace(&mut self.hovered, target);
        if from == target || self.too_small {
            return false;
        }
        let Some(Target::Cell(to)) = target else { return false };
        let Some(screen) = self.screens.last_mut() else { return false };
        screen.hover(from.and_then(Target::cell), to, &mut self.context)
    }

    pub fn is_quit(&self, event: &UserEvent) -> bool {
        matches!(event, UserEvent::Key(key) if self.action_of(*key) == Some(Action::Quit))
    }

    fn action_of(&self, key: Key) -> Option<Action> {
        self.context.settings().keys.action(key).or((key == Key::ctrl('c')).then_some(Action::Quit))
    }

    /// Turns an event from the terminal into input for a screen, if it is any.
    fn interpret(&mut self, event: UserEvent) -> Option<Input> {
        match event {
            UserEvent::Key(key) => self.interpret_key(key),
            pointer if self.wants_mouse() => self.interpret_mouse(pointer),
            _ => None,
        }
    }

    fn interpret_key(&mut self, key: Key) -> Option<Input> {
        if let Some(action) = self.action_of(key) {
            return Some(Input::Act(action));
        }
        if key == Key::ctrl('z') {
            self.suspend_requested = true;
            return None;
        }
        if key.is_from_another_layout() {
            self.notices.remark(format!("The key {key} is not bound: add it under [keys] in config.toml."));
        }
        Some(Input::Other)
    }

    fn interpret_mouse(&self, event: UserEvent) -> Option<Input> {
        match event {
            UserEvent::Press(at) => Some(match self.hits.at(at) {
                Some(Target::Action(action)) => Input::Act(action),
                Some(target) => Input::Click(target),
                None => Input::Other,
            }),
            UserEvent::Drag(at) => self.hits.at(at)?.cell().map(Input::Drag),
            UserEvent::Wheel(Direction::Up) => Some(Input::Act(Action::ScrollUp)),
            UserEvent::Wheel(_) => Some(Input::Act(Action::ScrollDown)),
            UserEvent::Key(_) | UserEvent::Paste(_) | UserEvent::Hover(_) | UserEvent::Pass(_) => None,
        }
    }

    pub(super) fn navigate(&mut self, nav: Nav) {
        if matches!(nav, Nav::Stay) {
            return;
        }
        self.interrupt(self.context.now);
        self.hits = Hits::default();
        match nav {
            Nav::Stay => {}
            Nav::Go(route) => self.go(route),
            Nav::Replace(route) => {
                self.close_top(Closing::ByPlayer);
                self.go(route);
            }
            Nav::Back => self.close_top(Closing::ByPlayer),
            Nav::Quit => self.close_all(Closing::ByPlayer),
        }
        self.context.parked = self.parked.as_ref().and_then(|screen| screen.unfinished());
        self.context.is_nested = self.screens.len() > 2;
        self.resume(self.context.now);
    }

    /// Opens a route. If it leads nowhere, as to a damaged save, the player has been told and the screen stays.
    fn go(&mut self, route: Route) {
        let opens_on_top = route.opens_on_top();
        let leaves_the_game = !opens_on_top || matches!(route, Route::Game(_));
        if leaves_the_game && self.screens.iter().rev().skip(1).any(|covered| covered.has_friend_waiting()) {
            return self.notices.remark("That would end the live game. Go back and leave it first.".into());
        }
        let next = match route {
            Route::Home => return self.unwind(),
            Route::Game(Launch::Latest) if self.parked.is_some() => self.parked.take(),
            Route::Saves => {
                // The parked game is among the saves too, and holds its file.
                self.parked = None;
                screens::open(route, &mut self.context)
            }
            route => screens::open(route, &mut self.context),
        };
        let Some(next) = next else { return };
        if !opens_on_top {
            self.unwind();
        }
        self.push(next);
    }

    pub(super) fn push(&mut self, next: Box<dyn Screen>) {
        if next.unfinished().is_some() {
            // It takes the place of the parked game, which is among the saves.
            self.parked = None;
        }
        self.screens.push(next);
    }

    /// Replaces a screen that stood in for one which is now ready.
    fn show_successor(&mut self) {
        let Some(next) = self.screens.last_mut().and_then(|screen| screen.successor(&mut self.context)) else { return };
        self.screens.pop();
        self.push(next);
        self.context.parked = self.parked.as_ref().and_then(|screen| screen.unfinished());
        self.resume(self.context.now);
    }

    fn close_spent(&mut self) {
        if self.screens.last_mut().is_some_and(|screen| screen.is_spent()) {
            self.navigate(Nav::Back);
        }
    }

    fn close_top(&mut self, closing: Closing) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(closing, &mut self.context);
        }
    }

    fn close_all(&mut self, closing: Closing) {
        while !self.screens.is_empty() {
            self.close_top(closing);
        }
    }

    /// Closes every screen but the menu, and parks an unfinished game.
    fn unwind(&mut self) {
        while self.screens.len() > 1 {
            match self.screens.pop_if(|screen| screen.unfinished().is_some()) {
                Some(game) => self.parked = Some(game).filter(|game| !self.gives_way(&**game)),
                None => self.close_top(Closing::ByPlayer),
            }
        }
    }

    /// Whether a game is practice of a daily whose attempt is unfinished, and so is not the one to continue.
    fn gives_way(&self, game: &dyn Screen) -> bool {
        let view = self.context.services.store.view();
        game.unfinished().is_some_and(|game| view.saves().any(|save| game.header.is_practice_of(&save.header)))
    }

    /// Tells the top screen that the player is back.
    pub fn resume(&mut self, now: Now) {
        self.context.now = now;
        if let Some(screen) = self.screens.last_mut() {
            screen.shown(&mut self.context);
        }
    }

    /// Tells the top screen that the player is away, so that clocks stop.
    pub fn interrupt(&mut self, now: Now) {
        self.context.now = now;
        if let Some(screen) = self.screens.last_mut() {
            screen.hidden(&mut self.context);
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, now: Now) {
        self.context.now = now;
        self.show_successor();
        self.close_spent();
        let area = buffer.area;
        let too_small = area.width < SMALLEST.width || area.height < SMALLEST.height;
        if too_small && !self.too_small {
            self.interrupt(now);
        } else if !too_small && self.too_small {
            self.resume(now);
        }
        self.too_small = too_small;
        let Some((screen, covered)) = self.screens.split_last_mut() else { return };
        for screen in covered {
            screen.tick_covered(&mut self.context);
        }
        screen.tick(&mut self.context);
        self.notices.add(self.context.services.store.take_notices());

        let theme = &self.context.theme;
        let mut ui = Ui::new(buffer, theme, &self.context.config.settings.keys);
        if too_small {
            let text =
                format!("Terminal too small: it needs {}×{}. Your game is safe.", SMALLEST.width, SMALLEST.height);
            ui.paragraph(area, if area.area() < 70 { "too small" } else { &text }, theme.text);
        } else if let Some(row) = screen.message_row(area, &self.context).filter(|&row| self.notices.fit(row)) {
            screen.draw(&mut ui, area, &self.context);
            self.notices.draw(&mut ui, row, row.height, now.instant);
        } else {
            let rest = self.notices.draw(&mut ui, area, area.height - SMALLEST.height, now.instant);
            screen.draw(&mut ui, rest, &self.context);
        }
        self.cursor = ui.cursor();
        self.hits = ui.finish();
    }

    /// Where the selection was in the last frame.
    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    /// When a frame is due even without input.
    pub fn next_frame(&self) -> Option<Instant> {
        if self.too_small {
            return None;
        }
        self.screens.last()?.next_frame(&self.context)
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.settings().mouse && !self.screens.last().is_some_and(|screen| screen.shows_token())
    }

    pub fn take_suspend_request(&mut self) -> bool {
        std::mem::take(&mut self.suspend_requested)
    }

    pub fn take_copied_text(&mut self) -> Option<String> {
        self.context.copied.take()
    }

    pub fn has_quit(&self) -> bool {
        self.screens.is_empty()
    }

    /// The game on the screen.
    #[cfg(test)]
    pub(super) fn unfinished(&self) -> Option<crate::session::Unfinished> {
        self.screens.last()?.unfinished()
    }

    /// Finishes all writing. Returns the lines to print on leaving, and any notices that may be unread.
    pub fn close(&mut self, now: Now) -> (Vec<String>, Vec<String>) {
        self.interrupt(now);
        self.close_all(Closing::FromOutside);
        let store = self.context.services.store.clone();
        let opened = std::mem::take(&mut self.context.dailies);
        if !opened.is_empty() {
            self.context.services.look_at_folders(self.context.settings().name, BRIEF_WAIT, now);
        }
        let unwritten = self.context.services.finish();
        let dailies = if opened.is_empty() { Dailies::default() } else { Dailies::of(&store.refresh().history, now) };
        let complete: BTreeSet<_> =
            opened.iter().map(|&(date, _)| date).filter(|&date| dailies.is_complete(date)).collect();
        let cards = complete.into_iter().map(|date| dailies.card(date, Emoji::Without).join("\n"));
        let share_lines = opened.iter().filter_map(|&(date, daily)| dailies.share_line(date, daily));
        for text in cards.chain(share_lines) {
            self.context.print_on_leaving(text);
        }
        let lines = self.context.parting_texts.iter().flat_map(|text| text.lines()).map(String::from).collect();
        self.notices.add(store.take_notices().into_iter().chain(unwritten).collect());
        (lines, self.notices.drain().collect())
    }
}
