//! The things to choose on the home screen, and how the arrows lead between them.

use crate::engine::{Direction, Game, Mode, Towards};
use crate::games::variants;
use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Continue,
    Daily,
    Mode(Game, Mode),
    Link(Link),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Link {
    Board,
    Code,
    Saves,
    Learn,
    Scores,
    Settings,
    Help,
    Quit,
}

impl Link {
    /// Its name where there is room.
    pub fn full_name(self) -> String {
        match self {
            Self::Code => "Friend's code".into(),
            Self::Saves => "Saved games".into(),
            _ => self.to_string(),
        }
    }
}

/// What is on offer. Under the cards lies a strip, and under that the links.
pub struct Spots {
    pub strip: Vec<Spot>,
    pub links: Vec<Link>,
}

fn card(game: Game) -> Vec<Spot> {
    variants::of_game(game).map(|variant| Spot::Mode(game, variant.mode)).collect()
}

fn towards(direction: Direction) -> Towards {
    if matches!(direction, Direction::Left | Direction::Up) { Towards::Previous } else { Towards::Next }
}

/// The spot before or after `from`, going round.
fn beside(from: Spot, spots: &[Spot], direction: Direction) -> Spot {
    towards(direction).neighbour(&from, spots)
}

impl Spots {
    pub fn new(can_continue: bool, has_saves: bool) -> Self {
        let mut strip = Vec::from_iter(can_continue.then_some(Spot::Continue));
        strip.push(Spot::Daily);
        let links = Link::VARIANTS.iter().copied().filter(|&link| has_saves || link != Link::Saves).collect();
        Self { strip, links }
    }

    fn link_spots(&self) -> Vec<Spot> {
        self.links.iter().copied().map(Spot::Link).collect()
    }

    /// A spot's place here is its number to the mouse.
    pub fn all(&self) -> Vec<Spot> {
        self.strip.iter().copied().chain(variants::games().flat_map(card)).chain(self.link_spots()).collect()
    }

    /// Where an arrow leads. Up and down pass through the card of `game`.
    pub fn step(&self, from: Spot, direction: Direction, game: Game) -> Spot {
        let links = self.link_spots();
        let row = if self.strip.contains(&from) { &self.strip } else { &links };
        match (from, direction) {
            (Spot::Mode(..), Direction::Left | Direction::Right) => {
                let nth = card(game).iter().position(|&spot| spot == from).unwrap_or(0);
                let next = card(towards(direction).neighbour(&game, &Vec::from_iter(variants::games())));
                next[nth.min(next.len() - 1)]
            }
            (_, Direction::Left | Direction::Right) => beside(from, row, direction),
            _ => {
                let column = [&card(game), &self.strip[..1], &links[..1]].concat();
                beside(if column.contains(&from) { from } else { row[0] }, &column, direction)
            }
        }
    }
}
