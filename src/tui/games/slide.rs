//! Slide on the full screen.

use super::playable::Playable;
use crate::engine::{Direction, Points, Pos, Rules, Status};
use crate::games::Alphabet;
use crate::games::slide::{Blind, BlindMove, Push, Run, SlideGame, home};
use crate::settings::{Action, Arrows, Settings};
use crate::tui::board::{Art, Edge, Look, Marks};
use crate::tui::input::{Input, Target};
use crate::tui::widgets::{ARROWS, Button, Meter, PUSHES, Tip};

impl Playable for SlideGame {
    type Cursor = ();
    const ART: Art = Art { alphabet: Alphabet::Numbers, edge: Edge::Bare, has_tray: false, home: Some(home) };

    const PLAYS_WITH_SELECT: bool = false;

    fn control(&self, (): &mut (), input: Input, settings: &Settings) -> Option<Push> {
        let lane = |key: Direction| self.lane(if settings.arrows == Arrows::Gap { key.opposite() } else { key });
        self.push_from(match input {
            Input::Act(Action::Move(key)) => lane(key).next()?,
            Input::Act(Action::Push(key)) => lane(key).last()?,
            Input::Click(Target::Cell(pos)) => pos,
            _ => return None,
        })
    }

    /// A pointer that was not on the gap has to come into line with it first.
    fn follow_pointer(&self, from: Option<Pos>, to: Pos) -> Vec<Push> {
        if from == Some(self.gap()) { self.pushes_to(to) } else { Vec::from_iter(self.push_from(to)) }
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

impl Playable for Run {
    type Cursor = ();
    const ART: Art = SlideGame::ART;
    const PLAYS_WITH_SELECT: bool = false;

    fn control(&self, cursor: &mut (), input: Input, settings: &Settings) -> Option<Push> {
        self.game().control(cursor, input, settings)
    }

    /// What is left of a stroke that solves one board is not for the next.
    fn follow_pointer(&self, from: Option<Pos>, to: Pos) -> Vec<Push> {
        let mut pushes = self.game().follow_pointer(from, to);
        if pushes
            .first()
            .and_then(|&push| self.game().after(push))
            .is_some_and(|(next, _)| next.status() == Status::Won)
        {
            pushes.truncate(1);
        }
        pushes
    }

    fn marks(&self, cursor: Option<&()>, hint: Option<Push>) -> Marks {
        self.game().marks(cursor, hint)
    }

    fn meter(&self, score: Points) -> Option<Meter> {
        Some(Meter { title: self.place(), ..self.game().meter(score)? })
    }

    fn key_tips(cursor: &(), settings: &Settings) -> Vec<Tip> {
        SlideGame::key_tips(cursor, settings)
    }
}

impl Playable for Blind {
    type Cursor = ();
    const ART: Art = SlideGame::ART;
    const BUTTON: Button = Button::new("Done", Action::Select);

    fn control(&self, cursor: &mut (), input: Input, settings: &Settings) -> Option<BlindMove> {
        if input == Input::Act(Action::Select) {
            Some(BlindMove::Done)
        } else {
            self.game().control(cursor, input, settings).map(BlindMove::Push)
        }
    }

    fn follow_pointer(&self, from: Option<Pos>, to: Pos) -> Vec<BlindMove> {
        self.game().follow_pointer(from, to).into_iter().map(BlindMove::Push).collect()
    }

    fn marks(&self, cursor: Option<&()>, _: Option<BlindMove>) -> Marks {
        self.game().marks(cursor, None)
    }

    fn meter(&self, _: Points) -> Option<Meter> {
        None
    }

    fn key_tips(cursor: &(), settings: &Settings) -> Vec<Tip> {
        let mut tips = SlideGame::key_tips(cursor, settings);
        tips.insert(1, Tip::new(&[Action::Select], "done"));
        tips
    }
}
