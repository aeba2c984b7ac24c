//! Swap on the full screen.

use super::playable::{Playable, by_kind};
use crate::engine::text::counted;
use crate::engine::{Direction, Points, Pos, Rules};
use crate::games::Alphabet;
use crate::games::swap::{Pair, SwapGame};
use crate::settings::{Action, Settings};
use crate::tui::board::{Art, Edge, Look, Marks};
use crate::tui::input::{Input, Target};
use crate::tui::widgets::{ARROWS, Meter, PUSHES, Tip};

#[derive(Clone, Default, PartialEq)]
pub struct Cursor {
    at: Pos,
    holding: bool,
}

impl Cursor {
    /// Swaps the tile under the cursor, which stays where it is.
    fn swap(&mut self, direction: Direction) -> Option<Pair> {
        self.holding = false;
        Some(Pair { from: self.at, direction })
    }

    fn held_towards(&self, pos: Pos) -> Option<Direction> {
        if self.holding { self.at.direction_to(pos) } else { None }
    }
}

impl Playable for SwapGame {
    type Cursor = Cursor;
    const ART: Art = Art { alphabet: Alphabet::Digits, edge: Edge::Rulers, hue: by_kind, home: None };

    fn control(&self, cursor: &mut Cursor, input: Input, _: &Settings) -> Option<Pair> {
        let board = self.board();
        match input {
            Input::Act(Action::Push(direction)) => return cursor.swap(direction),
            Input::Act(Action::Move(direction)) if cursor.holding => return cursor.swap(direction),
            Input::Act(Action::Move(direction)) => {
                cursor.at = board.size().step(cursor.at, direction).unwrap_or(cursor.at)
            }
            Input::Act(Action::Select) => cursor.holding = !cursor.holding && board[cursor.at].is_some(),
            Input::Click(Target::Cell(pos)) => {
                if cursor.at.distance(pos) == 1
                    && let Some(direction) = cursor.held_towards(pos)
                {
                    return cursor.swap(direction);
                }
                let puts_down = cursor.holding && cursor.at == pos;
                *cursor = Cursor { at: pos, holding: !puts_down && board[pos].is_some() };
            }
            Input::Drag(pos) => return cursor.swap(cursor.held_towards(pos)?),
            _ => {}
        }
        None
    }

    fn holds(cursor: &Cursor) -> bool {
        cursor.holding
    }

    fn let_go(cursor: &mut Cursor) {
        cursor.holding = false;
    }

    fn aim(cursor: &mut Cursor, pair: Pair) {
        *cursor = Cursor { at: pair.from, holding: false };
    }

    fn marks(&self, cursor: Option<&Cursor>, hint: Option<Pair>) -> Marks {
        let mut looks = Vec::new();
        let hinted = hint.and_then(|pair| Some((pair.cells(self.board().size())?, pair.direction)));
        if let Some(((from, to), direction)) = hinted {
            looks.extend([(from, Look::Hinted(direction)), (to, Look::Hinted(direction.opposite()))]);
        }
        looks.extend(cursor.map(|cursor| (cursor.at, if cursor.holding { Look::Picked } else { Look::Cursor })));
        Marks { focus: looks.first().map(|&(pos, _)| pos), looks, ..Marks::default() }
    }

    fn meter(&self, score: Points) -> Option<Meter> {
        if let Some(left) = self.moves_left() {
            let meter = Meter::new("Moves left", left.into(), (left + self.turns()).into(), counted(left, "move"));
            return Some(Meter { is_urgent: left <= 5, ..meter });
        }
        self.target().map(|target| Meter::new("Target", score, target, format!("{score} / {target}")))
    }

    fn key_tips(cursor: &Cursor, _: &Settings) -> Vec<Tip> {
        if cursor.holding {
            vec![Tip::new(ARROWS, "swap"), Tip::new(&[Action::Back], "put down")]
        } else {
            vec![Tip::new(ARROWS, "move"), Tip::new(&[Action::Select], "pick up"), Tip::new(PUSHES, "swap at once")]
        }
    }
}
