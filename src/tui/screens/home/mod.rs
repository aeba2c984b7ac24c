//! The first screen: the games as cards, with all their modes in sight.
//!
//! Read [`Home`] first. A [`Menu`] knows where the arrow keys lead, and a [`Card`] draws one game.

mod card;
mod menu;

use std::collections::HashMap;
use std::time::Instant;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use self::card::Card;
use self::menu::{Menu, MenuItem, MenuLink};
use crate::engine::text::counted;
use crate::engine::{Direction, Game, Opponent, Seed, Towards};
use crate::games::swap::journey::levels;
use crate::games::{Daily, Variant, on_scramble, titles, variant_of, variants};
use crate::progress::{Overview, first_without_stars};
use crate::session::{Launch, Unfinished};
use crate::settings::{Action, Speed};
use crate::store::Store;
use crate::tui::context::{Context, Task};
use crate::tui::input::{Input, Target, TextInput};
use crate::tui::playback::{Playback, showcase};
use crate::tui::screen::{Nav, Route, Screen};
use crate::tui::ui::{PADDING, Ui, width};
use crate::tui::widgets::{ARROWS, Plaque, Tip, draw_logo, draw_tips, logo_height};

const NARROWEST_CARD: u16 = 26;

pub struct Home {
    cursor: MenuItem,
    /// The mode that the cursor was last on. The board, the help and the narrow screen's one card are about it.
    variant: &'static Variant,
    showcases: HashMap<Game, Playback>,
    /// The date on show. It waits for the overview, whose reader has found the time zone.
    today: Option<Date>,
    overview: Option<Task<Overview>>,
    /// The latest of the saves.
    saved: Option<Unfinished>,
    /// The search for the latest save, which runs whenever the screen is shown again.
    lookup: Option<Task<Option<Unfinished>>>,
    has_shelf: bool,
    /// The start time of the game that was parked last, to notice when another one is parked.
    last_parked: Option<Timestamp>,
    /// The mode that was offered first when the screen was left, to notice when another screen changes that.
    offered: MenuItem,
}

fn latest_save(store: &Store) -> Option<Unfinished> {
    store.saves().find_map(|save| Unfinished::of_save(&save, store))
}

fn mode_item(variant: &Variant) -> MenuItem {
    MenuItem::Mode(variant.game(), variant.mode)
}

impl Home {
    pub fn new(context: &Context) -> Self {
        let variant = context.first_variant();
        Self {
            cursor: mode_item(variant),
            variant,
            showcases: HashMap::new(),
            today: None,
            overview: None,
            saved: None,
            lookup: None,
            has_shelf: false,
            last_parked: None,
            offered: mode_item(variant),
        }
    }

    /// Loads the screen at start-up. It waits for the saves, so that the very first Enter already continues.
    pub fn open_first(&mut self, context: &Context) {
        self.saved = latest_save(&context.store);
        if self.saved.is_some() {
            self.cursor = MenuItem::Continue;
        }
        self.refresh(context.settings().speed, context);
    }

    /// Reloads the overview, and restarts the previews at `speed`.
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

    fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref()?.value.as_ref()
    }

    /// Returns the game that Continue would open.
    fn unfinished<'a>(&'a self, context: &'a Context) -> Option<&'a Unfinished> {
        context.parked.as_ref().or(self.saved.as_ref())
    }

    fn menu(&self, context: &Context) -> Menu {
        Menu::new(self.unfinished(context).is_some(), self.saved.is_some() || self.has_shelf)
    }

    /// Moves the cursor. A card plays its script again when the cursor comes to it.
    fn move_to(&mut self, item: MenuItem, context: &Context) {
        self.cursor = item;
        let MenuItem::Mode(game, mode) = item else { return };
        if game != self.variant.game() {
            self.showcases.extend(showcase(game, context.settings().speed, context.now).map(|fresh| (game, fresh)));
        }
        self.variant = variants::find(game, mode);
    }

    fn step(&mut self, direction: Direction, context: &Context) {
        let next = self.menu(context).step(self.cursor, direction, self.variant.game());
        self.move_to(next, context);
    }

    fn open(&self, item: MenuItem, context: &mut Context) -> Nav {
        Nav::Go(match item {
            MenuItem::Continue => Route::Continue,
            MenuItem::Daily => {
                let date = context.today();
                let unplayed = self.overview().and_then(|overview| overview.dailies.unplayed(date).next());
                Route::Calendar { date, chosen: unplayed.map(Daily::game) }
            }
            MenuItem::Mode(game, _) => {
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
            MenuItem::Link(MenuLink::Board) => Route::Board(self.variant),
            MenuItem::Link(MenuLink::Code) => Route::Code(String::new()),
            MenuItem::Link(MenuLink::Saves) => Route::Saves,
            MenuItem::Link(MenuLink::Learn) => Route::Learn(None),
            MenuItem::Link(MenuLink::Scores) => Route::Scores,
            MenuItem::Link(MenuLink::Settings) => Route::Settings,
            MenuItem::Link(MenuLink::Help) => Route::Help(self.variant),
            MenuItem::Link(MenuLink::Quit) => return Nav::Quit,
        })
    }
}

impl Screen for Home {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Move(direction)) => self.step(direction, context),
            Input::Act(Action::ScrollUp) => self.step(Direction::Up, context),
            Input::Act(Action::ScrollDown) => self.step(Direction::Down, context),
            Input::Act(Action::Select) => return self.open(self.cursor, context),
            Input::Act(Action::Board) => return self.open(MenuItem::Link(MenuLink::Board), context),
            Input::Act(Action::Learn) => return self.open(MenuItem::Link(MenuLink::Learn), context),
            Input::Act(Action::Help) => return self.open(MenuItem::Link(MenuLink::Help), context),
            Input::Click(Target::Tab(nth)) if let Some(variant) = variants::defaults().nth(nth) => {
                self.move_to(mode_item(variant), context);
            }
            Input::Click(Target::Item(nth)) if let Some(&item) = self.menu(context).all().get(nth) => {
                self.move_to(item, context);
                return self.open(item, context);
            }
            _ => {}
        }
        Nav::Stay
    }

    fn text_input(&mut self, text_input: TextInput, context: &mut Context) -> Option<Nav> {
        let TextInput::Pasted(text) = text_input else { return None };
        let scramble = variants::defaults()
            .filter(|variant| variant.info.takes_scrambles)
            .find_map(|variant| on_scramble(&context.board(variant), text).ok());
        let route = match scramble {
            Some(setup) => Route::Game(Launch::deal(setup)),
            None => Route::Code(text.into()),
        };
        Some(Nav::Go(route))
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
        if !self.menu(context).all().contains(&self.cursor) {
            self.cursor = mode_item(self.variant);
        }
        self.today = self.overview().map(|_| context.today());
        for showcase in self.showcases.values_mut() {
            showcase.tick(context);
        }
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let showcases = self.showcases.values().filter_map(|showcase| showcase.next_frame(context.now));
        showcases.chain(self.today.and_then(|today| context.end_of_day(today))).min()
    }

    fn hidden(&mut self, context: &mut Context) {
        self.offered = mode_item(context.first_variant());
    }

    fn shown(&mut self, context: &mut Context) {
        if self.offered != mode_item(context.first_variant()) {
            self.variant = context.first_variant();
        }
        // After choosing a board, Enter plays on it.
        if matches!(self.cursor, MenuItem::Mode(..) | MenuItem::Link(MenuLink::Board)) {
            self.cursor = mode_item(self.variant);
        }
        // Only a game that has just been left takes the cursor.
        let parked = context.parked.as_ref().map(|game| game.header.started);
        if parked.is_some() && parked != self.last_parked {
            self.last_parked = parked;
            self.cursor = MenuItem::Continue;
        }
        // The save on show may be the game that has just been finished.
        if context.parked.is_none() && self.cursor == MenuItem::Continue {
            self.saved = None;
        }
        self.lookup = Some(context.fetch(latest_save));
        self.refresh(Speed::Off, context);
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let page = area.centered(Length(156), Length(53));
        let spacing = u16::from(page.height >= 30);
        let gap_under_logo = u16::from(page.height >= 24 && spacing == 0);
        let logo_rows = if page.height >= 13 { logo_height(area) + gap_under_logo } else { 0 };
        let strip_rows = if page.height >= 40 { 3 } else { 1 };
        let link_rows = if page.width >= 60 { 1 } else { 2 };
        let rows = [Length(logo_rows), Fill(1), Length(strip_rows), Length(link_rows), Length(1)];
        let [top, cards, strip, links, footer] = Layout::vertical(rows).spacing(spacing).areas(page);

        draw_logo(ui, Rect { height: top.height.min(logo_height(area)), ..top }, area);
        self.draw_footer(ui, footer, context);
        let menu = self.menu(context);
        let items = menu.all();
        for (nth, &item) in menu.strip.iter().enumerate() {
            let place = part(strip, nth, menu.strip.len()).inner(PADDING);
            self.draw_offer(ui, place, item, context);
            ui.hit(place, Target::Item(nth));
        }
        self.draw_cards(ui, cards, &items, context);
        let links_per_row = menu.links.len().div_ceil(link_rows.into());
        for (row, links) in links.rows().zip(menu.links.chunks(links_per_row)) {
            self.draw_links(ui, row, links, &items);
        }
    }
}

/// Returns the wordings of Continue, from the longest to the shortest.
fn continue_wordings(game: &Unfinished) -> [String; 3] {
    let variant = variant_of(&game.header.setup);
    let name = format!("Continue {}", variant.title());
    let turns = game.turns().map_or(String::new(), |turns| format!(" · {}", counted(turns, variant.info.turn)));
    [format!("{name}{turns}"), name, "Continue".into()]
}

/// Returns the `nth` of `count` equal parts of `area`, from the left.
fn part(area: Rect, nth: usize, count: usize) -> Rect {
    let edge = |nth: usize| (usize::from(area.width) * nth / count) as u16;
    Rect { x: area.x + edge(nth), width: edge(nth + 1) - edge(nth), ..area }
}

/// The parts of the picture.
impl Home {
    fn draw_footer(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let is_on_mode = matches!(self.cursor, MenuItem::Mode(..));
        let tips =
            [Tip::new(&[Action::Select], if is_on_mode { "play" } else { "choose" }), Tip::new(ARROWS, "select")];
        let tip_cols = if row.width >= 76 { 27 } else { 0 };
        let [keys, words] = Layout::horizontal([Length(tip_cols), Fill(1)]).areas(row);
        draw_tips(ui, keys, &tips);
        self.draw_board_words(ui, words.inner(PADDING), context);
    }

    /// Draws an item of the strip, Continue or Daily, in the longest wording that fits.
    fn draw_offer(&self, ui: &mut Ui, area: Rect, item: MenuItem, context: &Context) {
        let (wordings, hue) = match self.unfinished(context) {
            Some(game) if item == MenuItem::Continue => (continue_wordings(game), 2),
            _ => (self.daily_wordings(), 3),
        };
        let text = wordings.iter().find(|text| width(text) + 4 <= area.width).unwrap_or(&wordings[2]);
        Plaque { paint: ui.theme.dim_tile(hue), lines: &[text], is_chosen: self.cursor == item }.draw(ui, area);
    }

    /// Returns the wordings of Daily, from the longest to the shortest.
    fn daily_wordings(&self) -> [String; 3] {
        let Some((Overview { dailies, .. }, today)) = self.overview().zip(self.today) else {
            return ["Daily"; 3].map(String::from);
        };
        let date = today.strftime("%-d %B");
        let played = dailies.played(today);
        let count = Daily::all().count();
        let streak = dailies.streak(today);
        [
            format!("Daily · {date} · {played} of {count} played · streak {streak}"),
            format!("Daily {played}/{count} · streak {streak}"),
            format!("Daily {played}/{count}"),
        ]
    }

    /// Draws as many cards as fit, with arrows to the others.
    fn draw_cards(&mut self, ui: &mut Ui, area: Rect, items: &[MenuItem], context: &Context) {
        let games: Vec<_> = variants::games().collect();
        let count = usize::from(area.width / NARROWEST_CARD).clamp(1, games.len());
        let current = games.iter().position(|&game| game == self.variant.game()).unwrap_or(0);
        let overview = self.overview.as_ref().and_then(|task| task.value.as_ref());
        let first = (current + 1).saturating_sub(count);
        for (nth, &game) in games.iter().skip(first).take(count).enumerate() {
            let card = Card { game, chosen: self.cursor, items, overview, context };
            card.draw(ui, part(area, nth, count), self.showcases.get_mut(&game));
        }
        if count < games.len() {
            let before = Towards::Previous.cycle(current, games.len());
            let after = Towards::Next.cycle(current, games.len());
            let name = |nth: usize| if area.width >= 34 { games[nth].title() } else { String::new() };
            let left = ui.text(area.inner(PADDING), &format!("‹ {} ", name(before)), ui.theme.accent);
            ui.hit(left, Target::Tab(before));
            let right = ui.right(area.inner(PADDING), &format!(" {} ›", name(after)), ui.theme.accent);
            ui.hit(right, Target::Tab(after));
        }
    }

    /// Describes the chosen mode's board, after the key that changes it.
    fn draw_board_words(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let key = if self.variant.is_dealt() { ui.keys.label(Action::Board) } else { String::new() };
        let words = self.board_words(row.width.saturating_sub(width(&key) + 1), context);
        let line = Line::from(vec![Span::styled(key, ui.theme.accent), Span::raw(" "), Span::raw(words)]);
        ui.render(line.right_aligned(), row);
        ui.hit(row, Target::Action(Action::Board));
    }

    fn board_words(&self, cols: u16, context: &Context) -> String {
        if self.variant.has_levels() {
            let next = self.overview().map_or(1, |overview| first_without_stars(&overview.levels));
            return format!("Next: level {next} of {}", levels::COUNT);
        }
        if self.variant.is_match() {
            let next = self.overview().map_or(Opponent::LADDER[0], |overview| overview.ladder.next());
            return format!("Next to beat: {next}");
        }
        if self.variant.has_puzzles() {
            let count = counted(self.variant.puzzles().len(), "puzzle");
            return format!("{count}, three stars each");
        }
        let setup = context.board(self.variant);
        let level = titles::difficulty(&setup);
        let board = titles::board(&setup);
        let wordings = [format!("{level}: {board}"), board];
        wordings.into_iter().find(|text| width(text) <= cols).unwrap_or(level)
    }

    fn draw_links(&self, ui: &mut Ui, row: Rect, links: &[MenuLink], items: &[MenuItem]) {
        let name = |link: MenuLink| if row.width >= 80 { link.full_name() } else { link.to_string() };
        let needed: u16 = links.iter().map(|&link| width(&name(link)) + 1).sum();
        let gap = (row.width.saturating_sub(needed) / links.len() as u16).min(4);
        let mut x = row.x + row.width.saturating_sub(needed + gap * links.len() as u16) / 2;
        for &link in links {
            let item = MenuItem::Link(link);
            let place = Rect { x, width: width(&name(link)) + 1 + gap, ..row }.intersection(row);
            let (marker, style) = if item == self.cursor { ('▶', ui.theme.selected) } else { (' ', ui.theme.accent) };
            ui.fill(place, ' ', style);
            ui.centred(place, &format!("{marker}{}", name(link)), style);
            if let Some(nth) = items.iter().position(|&other| other == item) {
                ui.hit(place, Target::Item(nth));
            }
            x = place.right();
        }
    }
}
