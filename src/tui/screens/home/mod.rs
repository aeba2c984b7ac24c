//! The first screen: the games as cards, and one line that says what to do next.
//!
//! Read [`Home`] first. A [`Menu`] knows the items, and where the arrow keys lead.

mod draw;
mod flipbook;
mod menu;
mod words;

use std::collections::HashMap;
use std::time::Instant;

use jiff::Timestamp;
use jiff::civil::Date;
use ratatui::layout::Rect;

use self::flipbook::Flipbook;
use self::menu::{Menu, MenuGroup, MenuItem, MenuLink};
use crate::engine::{Direction, Game, Mode, Seed};
use crate::games::swap::journey::levels;
use crate::games::{Variant, lessons, variants};
use crate::jobs::Task;
use crate::progress::{Advice, Overview};
use crate::route::{FriendMenu, Route};
use crate::session::{Drill, Launch, Unfinished};
use crate::settings::{Action, Speed};
use crate::store::View;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target, TextInput};
use crate::tui::paste::follow_paste;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::Picker;

/// A group whose list is on show.
struct OpenGroup {
    group: MenuGroup,
    list: Picker,
}

pub struct Home {
    cursor: MenuItem,
    /// The mode that the cursor was last on. The board, the help and the narrow screen's one card are about it.
    variant: &'static Variant,
    group: Option<OpenGroup>,
    previews: HashMap<Game, Flipbook>,
    /// The date on show. It waits for the overview, whose reader has found the time zone.
    today: Option<Date>,
    overview: Option<Task<Overview>>,
    /// The latest of the saves.
    saved: Option<Unfinished>,
    /// The search for the latest save, which runs whenever the screen is shown again.
    lookup: Option<Task<Option<Unfinished>>>,

    /// The start time of the game that was parked last, to notice when another one is parked.
    last_parked: Option<Timestamp>,
    /// The mode that was offered first when the screen was left, to notice when another screen changes that.
    offered: MenuItem,
}

fn latest_save(view: &View) -> Option<Unfinished> {
    view.saves().find_map(|save| Unfinished::of_save(save, view))
}

impl Home {
    pub fn new(context: &Context) -> Self {
        let variant = context.first_variant();
        Self {
            cursor: Menu::of(context).way_to(variant),
            variant,
            group: None,
            previews: HashMap::new(),
            today: None,
            overview: None,
            saved: None,
            lookup: None,

            last_parked: None,
            offered: MenuItem::of(variant),
        }
    }

    /// Loads the screen at start-up. It waits for the saves, so that the very first Enter already continues.
    pub fn open_first(&mut self, context: &Context) {
        self.saved = latest_save(&context.services.store.view());
        if self.saved.is_some() {
            self.cursor = MenuItem::Advice;
        }
        self.refresh(context);
        self.play_preview(context);
    }

    /// Reloads the overview, and puts the previews to rest.
    fn refresh(&mut self, context: &Context) {
        let now = context.now;
        let fresh = context.fetch(move |view| {
            // Finding the time zone is slow the first time, and the date is not on show until this is done.
            now.today();
            Overview::read(view, now)
        });
        match &mut self.overview {
            Some(overview) => overview.renew(fresh),
            None => self.overview = Some(fresh),
        }
        self.previews = variants::games().filter_map(|game| Some((game, Flipbook::of(game)?))).collect();
    }

    /// Plays the preview of the chosen game once. The others rest, so that one thing moves at a time.
    fn play_preview(&mut self, context: &Context) {
        for (&game, preview) in &mut self.previews {
            preview.rest();
            if game == self.variant.game() && context.settings().speed != Speed::Off {
                preview.play(context.now.instant);
            }
        }
    }

    /// The overview and today's date, once they have been read.
    fn progress(&self) -> Option<(&Overview, Date)> {
        self.overview.as_ref()?.value.as_ref().zip(self.today)
    }

    /// Returns the game that Continue would open.
    fn unfinished<'a>(&'a self, context: &'a Context) -> Option<&'a Unfinished> {
        context.parked.as_ref().or(self.saved.as_ref())
    }

    fn advice(&self, context: &Context) -> Option<Advice> {
        // The day matters only with the overview, whose reader has found the time zone.
        let begun = |save: &Unfinished| self.today.map_or(Date::MAX, |_| context.now.local(save.header.started).date());
        Advice::next(context.parked.is_some(), self.saved.as_ref().map(begun), self.progress())
    }

    /// The item that Enter opens: the open group's choice, or else the one under the cursor.
    fn selection(&self) -> MenuItem {
        self.group.as_ref().map_or(self.cursor, |open| open.group.items()[open.list.chosen])
    }

    /// Moves the cursor. A card plays its preview when the cursor comes to it.
    fn move_to(&mut self, item: MenuItem, context: &Context) {
        self.cursor = item;
        let Some(game) = Menu::of(context).game_of(item) else { return };
        let is_another_card = game != self.variant.game();
        self.variant = item.variant().unwrap_or(variants::default_of(game));
        if is_another_card {
            self.play_preview(context);
        }
    }

    fn step(&mut self, direction: Direction, context: &Context) {
        let next = Menu::of(context).step(self.cursor, direction, self.variant.game());
        self.move_to(next, context);
    }

    /// Moves through the open group, or else through the menu, and opens what is chosen.
    fn choose(&mut self, input: Input, context: &mut Context) -> Nav {
        if let Some(open) = &mut self.group {
            let is_chosen = open.list.handle_input(input, open.group.items().len());
            return if is_chosen { self.open(self.selection(), context) } else { Nav::Stay };
        }
        match input {
            Input::Act(Action::Move(direction)) => self.step(direction, context),
            Input::Act(Action::ScrollUp) => self.step(Direction::Up, context),
            Input::Act(Action::ScrollDown) => self.step(Direction::Down, context),
            Input::Act(Action::Select) => return self.open(self.cursor, context),
            Input::Click(Target::Tab(nth)) if let Some(variant) = variants::defaults().nth(nth) => {
                self.move_to(MenuItem::of(variant), context);
            }
            Input::Click(Target::Item(nth)) if let Some(&item) = Menu::of(context).all().get(nth) => {
                self.move_to(item, context);
                return self.open(item, context);
            }
            _ => {}
        }
        Nav::Stay
    }

    fn open(&mut self, item: MenuItem, context: &mut Context) -> Nav {
        self.group = None;
        Nav::Go(match item {
            MenuItem::Advice => return self.follow_advice(context).map_or(Nav::Stay, Nav::Go),
            MenuItem::Group(group) => {
                self.group = Some(OpenGroup { group, list: Picker::default() });
                return Nav::Stay;
            }
            MenuItem::Mode(game, Mode::Puzzle) => Route::Puzzles(game),
            MenuItem::Mode(game, mode) => {
                self.variant = variants::find(game, mode);
                context.remember(self.variant, None);
                if self.variant.is_match() {
                    Route::Ladder(self.variant)
                } else if self.variant.has_levels() {
                    Route::Levels { chosen: None, seed: None }
                } else {
                    Route::deal(context.board(self.variant).with_seed(Seed::fresh()))
                }
            }
            MenuItem::Link(MenuLink::Daily) => Route::Daily { date: context.now.today(), chosen: None },
            MenuItem::Link(MenuLink::Friends) => Route::Menu(FriendMenu::All),
            MenuItem::Link(MenuLink::Saves) => Route::Saves,
            MenuItem::Link(MenuLink::Learn) => Route::Learn(None),
            MenuItem::Link(MenuLink::Scores) => Route::Scores,
            MenuItem::Link(MenuLink::Settings) => Route::Settings,
        })
    }

    fn follow_advice(&self, context: &Context) -> Option<Route> {
        Some(match self.advice(context)? {
            Advice::Continue => Route::Game(Launch::Latest),
            Advice::FirstLesson => Route::Drill(Drill::lesson(lessons::all().next()?)),
            Advice::Level(number) => Route::deal(levels::setup(number, Seed::fresh()).ok()?),
            // The ladder opens on the next opponent, and introduces it.
            Advice::Opponent(_) => Route::Ladder(variants::find(Game::Drop, Mode::Versus)),
            // A first attempt counts, which the table says before it begins.
            Advice::Daily { daily, .. } => Route::Daily { date: context.now.today(), chosen: Some(daily) },
            Advice::Practice => Route::Practice,
        })
    }
}

impl Screen for Home {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let variant = self.selection().variant().unwrap_or(self.variant);
        match input {
            Input::Act(Action::Help) => return Nav::Go(Route::Help(variant)),
            Input::Act(Action::Board) => {
                self.group = None;
                self.cursor = Menu::of(context).way_to(self.variant);
                return Nav::Go(Route::Board(variant));
            }
            Input::Act(Action::Invite) if variant.has_levels() => {
                return Nav::Go(Route::Levels { chosen: None, seed: None });
            }
            Input::Act(Action::Invite) if variant.is_dealt() => return Nav::Go(Route::invite(context.board(variant))),
            Input::Act(Action::Learn) => return self.open(MenuItem::Link(MenuLink::Learn), context),
            Input::Act(Action::Hint) => return self.open(MenuItem::Advice, context),
            Input::Act(Action::Back) | Input::Other => self.group = None,
            _ => return self.choose(input, context),
        }
        Nav::Stay
    }

    fn text_input(&mut self, text_input: TextInput, context: &mut Context) -> Option<Nav> {
        follow_paste(text_input, context)
    }

    fn tick(&mut self, context: &mut Context) {
        if let Some(saved) = self.lookup.as_mut().and_then(Task::take) {
            self.saved = saved;
        }
        if let Some(overview) = &mut self.overview {
            overview.collect();
        }
        self.today = self.overview.as_ref().and_then(|task| task.value.as_ref()).map(|_| context.now.today());
        for preview in self.previews.values_mut() {
            preview.tick(context.now.instant);
        }
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let pages = self.previews.values().filter_map(|preview| preview.turns_at);
        pages.chain(self.today.and_then(|today| context.now.end_of_day(today))).min()
    }

    fn hidden(&mut self, context: &mut Context) {
        self.offered = MenuItem::of(context.first_variant());
    }

    fn shown(&mut self, context: &mut Context) {
        if self.offered != MenuItem::of(context.first_variant()) {
            self.variant = context.first_variant();
        }
        // After choosing a board or a variation, Enter plays it.
        if matches!(self.cursor, MenuItem::Mode(..) | MenuItem::Group(MenuGroup::Variations)) && self.group.is_none() {
            self.cursor = Menu::of(context).way_to(self.variant);
        }
        // Only a game that has just been left takes the cursor.
        let parked = context.parked.as_ref().map(|game| game.header.started);
        if parked.is_some() && parked != self.last_parked {
            self.last_parked = parked;
            self.cursor = MenuItem::Advice;
        }
        // The save on show may be the game that has just been finished.
        if context.parked.is_none() && self.cursor == MenuItem::Advice {
            self.saved = None;
        }
        let store = context.services.store.clone();
        self.lookup = Some(context.services.jobs.spawn(move |_| latest_save(&store.refresh_saves())));
        self.refresh(context);
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        self.draw_page(ui, area, context);
    }
}
