//! Swap on the full screen.

use super::playable::Playable;
use crate::engine::text::counted;
use crate::engine::{Board, Direction, Points, Pos, Rules};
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
    pub fn at(at: Pos) -> Self {
        Self { at, holding: false }
    }

    /// Swaps the tile under the cursor, which stays where it is.
    fn swap(&mut self, direction: Direction) -> Option<Pair> {
        self.holding = false;
        Some(Pair { from: self.at, direction })
    }

    pub fn control(&mut self, board: &Board, input: Input) -> Option<Pair> {
        match input {
            Input::Act(Action::Push(direction)) => return self.swap(direction),
            Input::Act(Action::Move(direction)) if self.holding => return self.swap(direction),
            Input::Act(Action::Move(direction)) => self.at = board.size().step(self.at, direction).unwrap_or(self.at),
            Input::Act(Action::Select) => self.holding = !self.holding && board[self.at].is_some(),
            Input::Click(Target::Cell(pos)) => {
                if self.at.distance(pos) == 1
                    && let Some(direction) = self.held_towards(pos)
                {
                    return self.swap(direction);
                }
                let puts_down = self.holding && self.at == pos;
                *self = Cursor { at: pos, holding: !puts_down && board[pos].is_some() };
            }
            Input::Drag(pos) => return self.swap(self.held_towards(pos)?),
            _ => {}
        }
        None
    }

    fn held_towards(&self, pos: Pos) -> Option<Direction> {
        if self.holding { self.at.direction_to(pos) } else { None }
    }
}

pub fn marks(board: &Board, cursor: Option<&Cursor>, hint: Option<Pair>) -> Marks {
    let mut looks = Vec::new();
    let hinted = hint.and_then(|pair| Some((pair.cells(board.size())?, pair.direction)));
    if let Some(((from, to), direction)) = hinted {
        looks.extend([(from, Look::Hinted(direction)), (to, Look::Hinted(direction.opposite()))]);
    }
    looks.extend(cursor.map(|cursor| (cursor.at, if cursor.holding { Look::Picked } else { Look::Cursor })));
    Marks { focus: looks.first().map(|&(pos, _)| pos), looks, ..Marks::default() }
}

pub fn moves_meter(left: u32, made: u32) -> Meter {
    Meter { is_urgent: left <= 5, ..Meter::new("Moves left", left.into(), (left + made).into(), counted(left, "move")) }
}

impl Playable for SwapGame {
    type Cursor = Cursor;
    const ART: Art = Art { alphabet: Alphabet::Digits, edge: Edge::Rulers, has_tray: false, home: None };

    fn control(&self, cursor: &mut Cursor, input: Input, _: &Settings) -> Option<Pair> {
        cursor.control(self.board(), input)
    }

    fn holds(cursor: &Cursor) -> bool {
        cursor.holding
    }

    fn let_go(cursor: &mut Cursor) {
        cursor.holding = false;
    }

    fn aim(cursor: &mut Cursor, pair: Pair) {
        *cursor = Cursor::at(pair.from);
    }

    fn marks(&self, cursor: Option<&Cursor>, hint: Option<Pair>) -> Marks {
        marks(self.board(), cursor, hint)
    }

    fn meter(&self, score: Points) -> Option<Meter> {
        if let Some(left) = self.moves_left() {
            return Some(moves_meter(left, self.turns()));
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
