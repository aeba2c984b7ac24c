//! The things to choose on the home screen, and how the arrows lead between them.

use strum::{Display, VariantArray};

use crate::engine::{Direction, Game, Mode, Towards};
use crate::games::variants;

/// Something that the cursor can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    Continue,
    Daily,
    Mode(Game, Mode),
    Link(MenuLink),
}

/// An entry of the row of links at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum MenuLink {
    Board,
    Code,
    Saves,
    Learn,
    Scores,
    Settings,
    Help,
    Quit,
}

impl MenuLink {
    /// The link's name where there is room for it.
    pub fn full_name(self) -> String {
        match self {
            Self::Code => "Friend's code".into(),
            Self::Saves => "Saved games".into(),
            _ => self.to_string(),
        }
    }
}

/// The items on offer besides the modes on the cards. Under the cards lies a strip, and under that the links.
pub struct Menu {
    pub strip: Vec<MenuItem>,
    pub links: Vec<MenuLink>,
}

/// Returns the items on a game's card: its modes.
fn card(game: Game) -> Vec<MenuItem> {
    variants::of_game(game).map(|variant| MenuItem::Mode(game, variant.mode)).collect()
}

fn towards(direction: Direction) -> Towards {
    if matches!(direction, Direction::Left | Direction::Up) { Towards::Previous } else { Towards::Next }
}

/// Returns the item before or after `from`, wrapping round.
fn beside(from: MenuItem, items: &[MenuItem], direction: Direction) -> MenuItem {
    towards(direction).neighbour(&from, items)
}

impl Menu {
    pub fn new(can_continue: bool, has_saves: bool) -> Self {
        let strip = if can_continue { vec![MenuItem::Continue, MenuItem::Daily] } else { vec![MenuItem::Daily] };
        let links = MenuLink::VARIANTS.iter().copied().filter(|&link| has_saves || link != MenuLink::Saves).collect();
        Self { strip, links }
    }

    fn link_items(&self) -> Vec<MenuItem> {
        self.links.iter().copied().map(MenuItem::Link).collect()
    }

    /// Returns every item. An item's index here is its number as a mouse target.
    pub fn all(&self) -> Vec<MenuItem> {
        self.strip.iter().copied().chain(variants::games().flat_map(card)).chain(self.link_items()).collect()
    }

    /// Returns where an arrow key leads. Up and down pass through the card of `game`.
    pub fn step(&self, from: MenuItem, direction: Direction, game: Game) -> MenuItem {
        let links = self.link_items();
        let row = if self.strip.contains(&from) { &self.strip } else { &links };
        if matches!(direction, Direction::Up | Direction::Down) {
            let column = [&card(game), &self.strip[..1], &links[..1]].concat();
            let start = if column.contains(&from) { from } else { row[0] };
            beside(start, &column, direction)
        } else if matches!(from, MenuItem::Mode(..)) {
            let nth = card(game).iter().position(|&item| item == from).unwrap_or(0);
            let games: Vec<Game> = variants::games().collect();
            let next = card(towards(direction).neighbour(&game, &games));
            next[nth.min(next.len() - 1)]
        } else {
            beside(from, row, direction)
        }
    }
}
