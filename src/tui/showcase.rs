//! A small board that plays a game's script once, and comes to rest.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::games::art;
use crate::engine::{Events, Game, Rules, Setup};
use crate::games::{GameState, Seat, info, standard, variants};
use crate::settings::Speed;
use crate::tui::board::Edge;
use crate::tui::board_view::{BoardView, Showing};
use crate::tui::ui::Ui;

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const PAUSE: Duration = Duration::from_millis(150);

pub trait Showcase {
    fn tick(&mut self, now: Instant);
    fn next_frame(&self, now: Instant) -> Option<Instant>;
    fn draw(&mut self, ui: &mut Ui, area: Rect, now: Instant);
}

fn setup(game: Game) -> Option<Setup> {
    let (info, standard) = (info(game), standard(game, variants::default_of(game).mode));
    let script = &info.showcase;
    let tiles = (!script.tiles.is_empty()).then(|| script.tiles.into());
    Some(Setup {
        size: (info.read_board)(script.board).ok()?.size(),
        board: Some(script.board.into()),
        tiles,
        ..standard
    })
}

/// With motion off, it shows the position before the script.
pub fn showcase(game: Game, speed: Speed, now: Instant) -> Option<Box<dyn Showcase>> {
    let setup = setup(game)?;
    let moves = if speed == Speed::Off { &[] } else { info(game).showcase.moves };
    let mut view = BoardView::new(art(&setup), Seat::First);
    view.art.edge = Edge::Bare;
    let state = GameState::deal(&setup, &mut Events::ignored()).ok()?;
    Some(Box::new(Scripted { state, view, moves, speed, due: Some(now + FIRST_PAUSE) }))
}

struct Scripted {
    state: GameState,
    view: BoardView,
    /// Those still to come.
    moves: &'static [&'static str],
    speed: Speed,
    /// When the next move is made. It is not known while the last one is being shown.
    due: Option<Instant>,
}

impl Showcase for Scripted {
    fn tick(&mut self, now: Instant) {
        self.view.advance(now);
        let [next, rest @ ..] = self.moves else { return };
        if self.view.is_behind() || now < *self.due.get_or_insert(now + PAUSE) {
            return;
        }
        (self.moves, self.due) = (rest, None);
        let (before, mut events) = (self.state.board().clone(), Events::kept());
        if self.state.read_move(next).is_ok_and(|choice| self.state.play(choice, &mut events).is_ok()) {
            self.view.animate(before, events.into_vec(), self.speed.into(), now);
        }
    }

    fn next_frame(&self, now: Instant) -> Option<Instant> {
        let next_move = (!self.moves.is_empty()).then(|| self.due.unwrap_or(now + PAUSE));
        self.view.next_frame(now).into_iter().chain(next_move).min()
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, now: Instant) {
        self.view.draw(ui, area, &self.state, Showing::Tiles, now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::deal;

    #[test]
    fn every_move_of_every_script_can_be_made() {
        for game in variants::games() {
            let setup = setup(game).unwrap();
            {
                let mut state: GameState = deal(&setup);
                for text in info(game).showcase.moves {
                    assert!(
                        state.play(state.read_move(text).unwrap(), &mut Events::ignored()).is_ok(),
                        "{game:?} {text}"
                    );
                }
            }
        }
    }
}
