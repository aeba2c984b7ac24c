//! The stack of screens. It takes time as an argument and knows no real terminal.

use super::canvas::{Canvas, Hits, padded, take_top, wrap};
use super::context::Context;
use super::screen::{Input, Nav, Screen, Target};
use super::screens::{self, DailyScreen, Menu, PuzzleMap};
use crate::engine::record::Record;
use crate::engine::{Direction, Game};
use crate::games::daily::Daily;
use crate::progress::Dailies;
use crate::session::Launch;
use crate::settings::{Action, Key};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use std::time::{Duration, Instant};

const SMALLEST: (u16, u16) = (24, 10);
/// A notice goes with the first input after this long, so that fast play cannot brush it away unread.
const NOTICE_TIME: Duration = Duration::from_secs(5);

const NOTICE_ROWS: usize = 4;

/// Where the full screen starts.
pub enum Opening {
    Menu,
    Game(Launch),
    Resume,
    Daily(Option<Daily>, Date),
    Puzzles(Game),
    Replay(Record),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// `None` is a key that has no name here.
    Key(Option<Key>),
    Press(Position),
    Drag(Position),
    Wheel(Direction),
}

pub struct App {
    /// The menu is always at the bottom, until the player quits.
    screens: Vec<Box<dyn Screen>>,
    pub(super) context: Context,
    hits: Hits,
    /// Each with the time at which it was first drawn.
    notices: Vec<(String, Option<Instant>)>,
    too_small: bool,
    suspend_requested: bool,
}

impl App {
    pub fn new(opening: Opening, mut context: Context) -> Self {
        let mut menu = Menu::new(&context);
        let nav = match opening {
            Opening::Menu => {
                menu.look_for_saves(&context);
                Nav::Stay
            }
            Opening::Game(launch) => screens::launch(&launch, &mut context),
            Opening::Resume => screens::resume_latest(&mut context),
            Opening::Daily(Some(daily), date) => {
                screens::launch(&Launch::daily(daily, date, &context.store), &mut context)
            }
            Opening::Daily(None, date) => Nav::open(DailyScreen::new(date, &context)),
            Opening::Puzzles(game) => Nav::open(PuzzleMap::new(game, &context)),
            Opening::Replay(record) => screens::replay(&record, &context),
        };
        let (hits, notices) = Default::default();
        let mut app =
            Self { screens: vec![Box::new(menu)], context, hits, notices, too_small: false, suspend_requested: false };
        app.navigate(nav);
        app
    }

    pub fn update(&mut self, happening: Happening, now: Instant) {
        self.context.now = now;
        let Some(input) = self.interpret(happening) else { return };
        self.notices.retain(|&(_, drawn)| drawn.is_none_or(|since| now < since + NOTICE_TIME));
        let Some(screen) = self.screens.last_mut() else { return };
        screen.tick(&mut self.context);
        let nav = match input {
            Input::Act(Action::Quit) => Nav::Quit,
            _ if self.too_small => Nav::Stay,
            input => screen.input(input, &mut self.context),
        };
        self.navigate(nav);
    }

    fn interpret(&mut self, happening: Happening) -> Option<Input> {
        Some(match happening {
            Happening::Key(key) => match key.and_then(|key| self.context.settings().keys.action(key)) {
                Some(action) => Input::Act(action),
                None if key == Some(Key::ctrl('c')) => Input::Act(Action::Quit),
                None if key == Some(Key::ctrl('z')) => {
                    self.suspend_requested = true;
                    return None;
                }
                None => Input::Other,
            },
            _ if !self.wants_mouse() => return None,
            Happening::Press(at) => match self.hits.at(at) {
                Some(Target::Action(action)) => Input::Act(action),
                target => target.map_or(Input::Other, Input::Click),
            },
            Happening::Drag(at) => match self.hits.at(at)? {
                Target::Cell(pos) => Input::Drag(pos),
                _ => return None,
            },
            Happening::Wheel(Direction::Up) => Input::Act(Action::ScrollUp),
            Happening::Wheel(_) => Input::Act(Action::ScrollDown),
        })
    }

    fn navigate(&mut self, nav: Nav) {
        if matches!(nav, Nav::Stay) {
            return;
        }
        self.interrupt(self.context.now);
        self.hits = Hits::default();
        match nav {
            Nav::Open(screen) => return self.screens.push(screen),
            Nav::Close => drop(self.screens.pop()),
            Nav::Home(next) => {
                let unfinished = self.screens.drain(1..).rfind(|screen| screen.unfinished().is_some());
                self.context.parked = unfinished.or(self.context.parked.take());
                if let Some(next) = next {
                    // A game that is opened takes the place of the parked one, which is among the saves.
                    self.context.parked.take_if(|_| next.unfinished().is_some());
                    self.screens.push(next);
                }
            }
            Nav::Stay | Nav::Quit => self.screens.clear(),
        }
        self.carry_on(self.context.now);
    }

    /// The player's attention is back.
    pub fn carry_on(&mut self, now: Instant) {
        self.context.now = now;
        if let Some(screen) = self.screens.last_mut() {
            screen.shown(&mut self.context);
        }
    }

    /// The player's attention is going elsewhere: clocks stop.
    pub fn interrupt(&mut self, now: Instant) {
        self.context.now = now;
        if let Some(screen) = self.screens.last_mut() {
            screen.hidden(&mut self.context);
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, now: Instant) {
        self.context.now = now;
        let mut area = buffer.area;
        let was_too_small = std::mem::replace(&mut self.too_small, area.width < SMALLEST.0 || area.height < SMALLEST.1);
        match (was_too_small, self.too_small) {
            (false, true) => self.interrupt(now),
            (true, false) => self.carry_on(now),
            _ => {}
        }
        let Some(screen) = self.screens.last_mut() else { return };
        screen.tick(&mut self.context);
        for notice in self.context.store.take_notices() {
            self.notices.retain(|(other, _)| *other != notice);
            self.notices.push((notice, None));
        }

        let theme = &self.context.theme;
        let mut canvas = Canvas::new(buffer, theme, &self.context.config.settings.keys);
        if self.too_small {
            let text = format!("Terminal too small: it needs {}×{}. Your game is safe.", SMALLEST.0, SMALLEST.1);
            canvas.wrapped(area, if area.area() < 70 { "too small" } else { &text }, theme.text);
        } else {
            let mut room = usize::from(area.height - SMALLEST.1).clamp(1, NOTICE_ROWS);
            for (nth, (notice, drawn)) in self.notices.iter_mut().enumerate() {
                let lines = wrap(notice, area.width - 2);
                if nth > 0 && lines.len() > room {
                    break;
                }
                drawn.get_or_insert(now);
                for text in lines.iter().take(room) {
                    let row = take_top(&mut area, 1);
                    canvas.fill(row, theme.alert);
                    canvas.text(padded(row), text, theme.alert);
                    room -= 1;
                }
            }
            screen.draw(&mut canvas, area, &self.context);
        }
        self.hits = canvas.finish();
    }

    /// When a frame is due even without input.
    pub fn next_frame(&self) -> Option<Instant> {
        self.screens.last().filter(|_| !self.too_small)?.next_frame(&self.context)
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.settings().mouse
    }

    pub fn take_suspend_request(&mut self) -> bool {
        std::mem::take(&mut self.suspend_requested)
    }

    pub fn has_quit(&self) -> bool {
        self.screens.is_empty()
    }

    /// The game on the screen.
    #[cfg(test)]
    pub(super) fn unfinished(&self) -> Option<crate::session::Unfinished> {
        self.screens.last()?.unfinished()
    }

    /// Finishes all writing. It gives the lines of the daily games played, and the notices that may have gone unread.
    pub fn close(&mut self, now: Instant) -> (Vec<String>, Vec<String>) {
        self.interrupt(now);
        let Context { store, dailies: opened, .. } = &self.context;
        store.flush();
        let dailies =
            if opened.is_empty() { Dailies::default() } else { Dailies::of(&store.history(), &TimeZone::system()) };
        let share_lines = opened.iter().filter_map(|&(date, game)| dailies.share_line(date, game)).collect();
        (share_lines, self.notices.drain(..).map(|(notice, _)| notice).chain(store.take_notices()).collect())
    }
}
