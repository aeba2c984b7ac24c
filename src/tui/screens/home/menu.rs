//! The things to choose on the home screen, and how the arrows lead between them.

use strum::Display;

use crate::engine::{Direction, Game, Mode, Towards};
use crate::games::{Variant, variants};
use crate::tui::context::Context;

/// Something that the cursor can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    /// The line that says what to do next.
    Advice,
    Mode(Game, Mode),
    Group(MenuGroup),
    Link(MenuLink),
}

/// An entry that opens a short list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum MenuGroup {
    Variations,
    Puzzles,
    More,
}

/// An entry that opens a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum MenuLink {
    Daily,
    Learn,
    Scores,
    Settings,
    #[strum(serialize = "Saved games")]
    Saves,
    Friends,
}

/// The row under the cards and the advice.
pub const LINKS: [MenuItem; 5] = [
    MenuItem::Link(MenuLink::Daily),
    MenuItem::Group(MenuGroup::Puzzles),
    MenuItem::Link(MenuLink::Learn),
    MenuItem::Link(MenuLink::Scores),
    MenuItem::Group(MenuGroup::More),
];

impl MenuItem {
    pub fn of(variant: &Variant) -> Self {
        Self::Mode(variant.game(), variant.mode)
    }

    pub fn variant(self) -> Option<&'static Variant> {
        if let Self::Mode(game, mode) = self { Some(variants::find(game, mode)) } else { None }
    }

    pub fn name(self) -> String {
        match self {
            Self::Advice => "Next".into(),
            Self::Mode(game, Mode::Puzzle) => game.title(),
            Self::Mode(_, mode) => mode.title(),
            Self::Group(group) => group.to_string(),
            Self::Link(link) => link.to_string(),
        }
    }
}

impl MenuGroup {
    /// The group that holds a mode, unless it is on its game's card.
    pub fn of(variant: &Variant) -> Option<Self> {
        match variant.mode {
            Mode::Relay | Mode::Series | Mode::Blind => Some(Self::Variations),
            Mode::Puzzle => Some(Self::Puzzles),
            _ => None,
        }
    }

    pub fn items(self) -> Vec<MenuItem> {
        if self == Self::More {
            return [MenuLink::Settings, MenuLink::Saves, MenuLink::Friends].map(MenuItem::Link).into();
        }
        variants::ALL.iter().copied().filter(|variant| Self::of(variant) == Some(self)).map(MenuItem::of).collect()
    }
}

/// The items in sight.
#[derive(Clone, Copy)]
pub struct Menu {
    /// The mode that is offered first. If it is a variation, it gets a row on its card, so that Enter plays it.
    offered: &'static Variant,
}

impl Menu {
    pub fn of(context: &Context) -> Self {
        Self { offered: context.first_variant() }
    }

    pub fn card(self, game: Game) -> Vec<MenuItem> {
        let is_variation = |variant: &Variant| MenuGroup::of(variant) == Some(MenuGroup::Variations);
        let ungrouped = variants::of_game(game).filter(|variant| MenuGroup::of(variant).is_none());
        let mut items: Vec<MenuItem> = ungrouped.map(MenuItem::of).collect();
        if variants::of_game(game).any(is_variation) {
            items.push(MenuItem::Group(MenuGroup::Variations));
        }
        if self.offered.game() == game && is_variation(self.offered) {
            items.push(MenuItem::of(self.offered));
        }
        items
    }

    /// Returns every item. An item's index here is its number as a mouse target.
    pub fn all(self) -> Vec<MenuItem> {
        variants::games().flat_map(|game| self.card(game)).chain([MenuItem::Advice]).chain(LINKS).collect()
    }

    /// Returns a mode's own item if that is in sight, and else its group.
    pub fn way_to(self, variant: &Variant) -> MenuItem {
        let own = MenuItem::of(variant);
        MenuGroup::of(variant).filter(|_| !self.all().contains(&own)).map_or(own, MenuItem::Group)
    }

    /// Returns the game whose card has `item`.
    pub fn game_of(self, item: MenuItem) -> Option<Game> {
        variants::games().find(|&game| self.card(game).contains(&item))
    }

    /// Returns where an arrow key leads. Up and down pass through the card of `game`.
    pub fn step(self, from: MenuItem, direction: Direction, game: Game) -> MenuItem {
        let is_back = matches!(direction, Direction::Left | Direction::Up);
        let towards = if is_back { Towards::Previous } else { Towards::Next };
        let is_link = LINKS.contains(&from);
        let card = self.card(game);
        if matches!(direction, Direction::Up | Direction::Down) {
            let link = if is_link { from } else { LINKS[0] };
            towards.neighbour(&from, &[&card[..], &[MenuItem::Advice, link]].concat())
        } else if is_link {
            towards.neighbour(&from, &LINKS)
        } else {
            let row = card.iter().position(|&item| item == from).unwrap_or(0);
            let games: Vec<Game> = variants::games().collect();
            let next = self.card(towards.neighbour(&game, &games));
            next[row.min(next.len() - 1)]
        }
    }
}
