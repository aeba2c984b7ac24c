//! Slide on the full screen.

use super::playable::Playable;
use crate::engine::{Direction, Points, Pos, Rules, Size, Tile};
use crate::games::Alphabet;
use crate::games::slide::{Push, SlideGame, home};
use crate::settings::{Action, Arrows, Settings};
use crate::tui::board::{Art, Edge, Look, Marks};
use crate::tui::input::{Input, Target};
use crate::tui::widgets::{ARROWS, Meter, PUSHES, Tip};

/// The top row has one colour, what is left of the first column the next, and so on inwards: the order of solving.
fn by_fringe(tile: Tile, size: Size) -> usize {
    let Pos { row, col } = home(size, tile);
    if row <= col { 2 * usize::from(row) } else { 2 * usize::from(col) + 1 }
}

impl Playable for SlideGame {
    type Cursor = ();
    const ART: Art =
        Art { alphabet: Alphabet::Numbers, edge: Edge::Bare, has_tray: false, hue: by_fringe, home: Some(home) };

    fn control(&self, (): &mut (), input: Input, settings: &Settings) -> Option<Push> {
        let lane = |key: Direction| self.lane(if settings.arrows == Arrows::Gap { key.opposite() } else { key });
        self.push_from(match input {
            Input::Act(Action::Move(key)) => lane(key).next()?,
            Input::Act(Action::Push(key)) => lane(key).last()?,
            Input::Click(Target::Cell(pos)) => pos,
            _ => return None,
        })
    }

    fn marks(&self, _: Option<&()>, hint: Option<Push>) -> Marks {
        let hinted = hint.and_then(|push| Some((self.lane(push.direction).next()?, Look::Hinted(push.direction))));
        Marks { looks: hinted.into_iter().collect(), focus: Some(self.gap()), ..Marks::default() }
    }

    fn meter(&self, _: Points) -> Option<Meter> {
        let (placed, tiles) = (self.placed() as u64, self.board().size().cells() as u64 - 1);
        Some(Meter::new("In place", placed, tiles, format!("{placed} / {tiles}")))
    }

    fn key_tips((): &(), settings: &Settings) -> Vec<Tip> {
        let meaning = if settings.arrows == Arrows::Gap { "move the gap" } else { "slide" };
        vec![Tip::new(ARROWS, meaning), Tip::new(PUSHES, "whole line")]
    }
}
