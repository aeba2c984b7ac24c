//! What input and time do on the home screen.

use std::collections::BTreeMap;
use std::time::Instant;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::layout::Rect;

use super::spots::{Link, Spot, Spots};
use crate::engine::{Direction, Game, Seed};
use crate::games::daily::Daily;
use crate::games::{Variant, on_scramble, variants};
use crate::progress::Overview;
use crate::session::{Launch, Unfinished};
use crate::settings::{Action, Speed};
use crate::store::Store;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target, Writing};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::showcase::{Showcase, showcase};
use crate::tui::task::Task;
use crate::tui::ui::Ui;

pub struct Home {
    pub(super) spot: Spot,
    /// The mode that the cursor was last on. The board, the help and the narrow screen's one card are about it.
    pub(super) variant: &'static Variant,
    pub(super) showcases: BTreeMap<Game, Box<dyn Showcase>>,
    pub(super) overview: Option<Task<Overview>>,
    /// The latest of the saves.
    saved: Option<Unfinished>,
    lookup: Option<Task<Option<Unfinished>>>,
    has_shelf: bool,
    last_parked: Option<Timestamp>,
    /// The mode that was offered first when the screen was left, to notice when another screen changes that.
    offered: Spot,
}

fn latest_save(store: &Store) -> Option<Unfinished> {
    store.saves().find_map(|save| Unfinished::of_save(&save, store))
}

fn spot_of(variant: &Variant) -> Spot {
    Spot::Mode(variant.game(), variant.mode)
}

impl Home {
    pub fn new(context: &Context) -> Self {
        let variant = context.first_variant();
        Self {
            spot: spot_of(variant),
            variant,
            showcases: BTreeMap::new(),
            overview: None,
            saved: None,
            lookup: None,
            has_shelf: false,
            last_parked: None,
            offered: spot_of(variant),
        }
    }

    /// At start-up it waits for the saves, so that the very first Enter already continues.
    pub fn open_first(&mut self, context: &Context) {
        self.saved = latest_save(&context.store);
        if self.saved.is_some() {
            self.spot = Spot::Continue;
        }
        self.refresh(context.settings().speed, context);
    }

    fn refresh(&mut self, speed: Speed, context: &Context) {
        self.has_shelf = context.store.has_shelf();
        let fresh = context.fetch(|store| {
            // Finding the time zone is slow the first time, and the date is not on show until this is done.
            TimeZone::system();
            Overview::of(&store.history())
        });
        match &mut self.overview {
            Some(overview) => overview.renew(fresh),
            None => self.overview = Some(fresh),
        }
        self.showcases =
            variants::games().filter_map(|game| Some((game, showcase(game, speed, context.now)?))).collect();
    }

    pub(super) fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref()?.value.as_ref()
    }

    pub(super) fn unfinished<'a>(&'a self, context: &'a Context) -> Option<&'a Unfinished> {
        context.parked.as_ref().or(self.saved.as_ref())
    }

    pub(super) fn spots(&self, context: &Context) -> Spots {
        Spots::new(self.unfinished(context).is_some(), self.saved.is_some() || self.has_shelf)
    }

    /// A card plays its script again when the cursor comes to it.
    fn move_to(&mut self, spot: Spot, context: &Context) {
        self.spot = spot;
        let Spot::Mode(game, mode) = spot else { return };
        if game != self.variant.game() {
            self.showcases.extend(showcase(game, context.settings().speed, context.now).map(|fresh| (game, fresh)));
        }
        self.variant = variants::find(game, mode);
    }

    fn step(&mut self, direction: Direction, context: &Context) {
        self.move_to(self.spots(context).step(self.spot, direction, self.variant.game()), context);
    }

    fn open(&self, spot: Spot, context: &mut Context) -> Nav {
        Nav::Go(match spot {
            Spot::Continue => Route::Continue,
            Spot::Daily => {
                let date = context.today();
                let unplayed = self.overview().and_then(|overview| overview.dailies.unplayed(date).next());
                Route::Calendar { date, chosen: unplayed.map(Daily::game) }
            }
            Spot::Mode(game, _) => {
                context.remember(self.variant, None);
                if self.variant.is_match() {
                    Route::Ladder(self.variant)
                } else if self.variant.is_dealt() {
                    Route::Game(Launch::deal(context.board(self.variant).with_seed(Seed::fresh())))
                } else if self.variant.has_levels() {
                    Route::Levels { chosen: None, seed: None }
                } else {
                    Route::Puzzles(game)
                }
            }
            Spot::Link(Link::Board) => Route::Board(self.variant),
            Spot::Link(Link::Code) => Route::Code(String::new()),
            Spot::Link(Link::Saves) => Route::Saves,
            Spot::Link(Link::Learn) => Route::Learn(None),
            Spot::Link(Link::Scores) => Route::Scores,
            Spot::Link(Link::Settings) => Route::Settings,
            Spot::Link(Link::Help) => Route::Help(self.variant),
            Spot::Link(Link::Quit) => return Nav::Quit,
        })
    }
}

impl Screen for Home {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Move(direction)) => self.step(direction, context),
            Input::Act(Action::ScrollUp) => self.step(Direction::Up, context),
            Input::Act(Action::ScrollDown) => self.step(Direction::Down, context),
            Input::Act(Action::Select) => return self.open(self.spot, context),
            Input::Act(Action::Board) => return self.open(Spot::Link(Link::Board), context),
            Input::Act(Action::Learn) => return self.open(Spot::Link(Link::Learn), context),
            Input::Act(Action::Help) => return self.open(Spot::Link(Link::Help), context),
            Input::Click(Target::Tab(nth)) if let Some(variant) = variants::defaults().nth(nth) => {
                self.move_to(spot_of(variant), context)
            }
            Input::Click(Target::Item(nth)) if let Some(&spot) = self.spots(context).all().get(nth) => {
                self.move_to(spot, context);
                return self.open(spot, context);
            }
            _ => {}
        }
        Nav::Stay
    }

    fn write(&mut self, writing: Writing, context: &mut Context) -> Option<Nav> {
        let Writing::Pasted(text) = writing else { return None };
        let scramble = variants::defaults()
            .filter(|variant| variant.info.takes_scrambles)
            .find_map(|variant| on_scramble(&context.board(variant), text).ok());
        Some(Nav::Go(scramble.map_or_else(|| Route::Code(text.into()), |setup| Route::Game(Launch::deal(setup)))))
    }

    fn tick(&mut self, context: &mut Context) {
        if let Some(lookup) = &mut self.lookup {
            lookup.collect();
            if let Some(saved) = lookup.value.take() {
                self.saved = saved;
            }
        }
        if let Some(overview) = &mut self.overview {
            overview.collect();
        }
        if !self.spots(context).all().contains(&self.spot) {
            self.spot = spot_of(self.variant);
        }
        for showcase in self.showcases.values_mut() {
            showcase.tick(context.now);
        }
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let showcases = self.showcases.values().filter_map(|showcase| showcase.next_frame(context.now));
        showcases.chain(self.overview().and_then(|_| context.next_midnight())).min()
    }

    fn hidden(&mut self, context: &mut Context) {
        self.offered = spot_of(context.first_variant());
    }

    fn shown(&mut self, context: &mut Context) {
        if self.offered != spot_of(context.first_variant()) {
            self.variant = context.first_variant();
        }
        // After choosing a board, Enter plays on it.
        if matches!(self.spot, Spot::Mode(..) | Spot::Link(Link::Board)) {
            self.spot = spot_of(self.variant);
        }
        // Only a game that has just been left takes the cursor.
        let parked = context.parked.as_ref().map(|game| game.header.started);
        if parked.is_some() && std::mem::replace(&mut self.last_parked, parked) != parked {
            self.spot = Spot::Continue;
        }
        // The save on show may be the game that has just been finished.
        self.saved.take_if(|_| context.parked.is_none() && self.spot == Spot::Continue);
        self.lookup = Some(context.fetch(latest_save));
        self.refresh(Speed::Off, context);
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        self.draw_all(ui, area, context);
    }
}
