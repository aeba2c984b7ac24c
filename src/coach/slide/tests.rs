use std::time::Duration;

use super::method::{next_step, place_of, shortest};
use super::review::stages;
use crate::coach::{JobHandle, method_hint};
use crate::engine::{Events, Game, Mode, Pos, Round, Rules, Seed, Setup, Size, Status};
use crate::games::slide::{Region, SlideGame, read_board};
use crate::games::testing::deal;
use crate::games::{GameState, standard};

fn shuffled(rows: u8, cols: u8, seed: u64) -> SlideGame {
    deal(&Setup { size: Size::new(rows, cols), seed: Seed(seed), ..standard(Game::Slide, Mode::Classic) })
}

/// Follows the method, and asks it again after at most `stride` moves.
fn by_method(start: SlideGame, stride: usize) -> Round<SlideGame> {
    let mut round = Round::new(start);
    while let Some(step) = next_step(round.state().board()) {
        for &direction in step.moves.iter().take(stride) {
            let region = Region::unsolved(round.state().board());
            let time = round.time() + Duration::from_millis(100);
            let wait = Duration::from_secs(if round.steps().len() == 9 { 3 } else { 0 });
            // The last moves of a step can be needless, if it solves the board on its way.
            if round.play(direction.into(), time + wait, &mut Events::ignored()).is_ok() && stride == 1 {
                assert!(region.contains(round.state().gap()), "a finished line was touched");
            }
        }
        assert!(round.steps().len() < 100 * round.state().board().size().cells(), "it goes in a circle");
    }
    assert_eq!(round.state().status(), Status::Won, "{:?}", round.state_at(0));
    round
}

#[test]
fn following_one_hint_at_a_time_ends_at_the_goal_on_every_shape() {
    for (rows, cols, seeds) in
        [(3, 3, 300), (4, 4, 100), (3, 5, 40), (5, 3, 40), (5, 5, 10), (3, 9, 4), (9, 4, 4), (7, 7, 1)]
    {
        for seed in 0..seeds {
            by_method(shuffled(rows, cols, seed), 1);
        }
    }
    for (rows, cols) in [(3, 24), (24, 3), (16, 16)] {
        by_method(shuffled(rows, cols, 1), usize::MAX);
    }
}

#[test]
fn a_hint_names_its_aim_and_marks_the_tile_and_its_place() {
    let hint = |board| method_hint(&GameState::Slide(SlideGame::at(read_board(board).unwrap()))).unwrap();
    let under = hint("1 2 7 3/5 6 8 11/9 4 0 12/13 10 14 15");
    assert_eq!(under.why, "bring 4 under its corner; then 3 and 4 go in together");
    let tile_target = under.tile_target.unwrap();
    assert_eq!(tile_target.tile.unwrap().kind(), 4);
    assert_eq!(tile_target.from, Pos::new(2, 1));
    assert_eq!(tile_target.to, Pos::new(1, 3));
    assert!(hint("1 3 2/4 5 6/8 7 0").why.starts_with("3 is trapped"));
}

#[test]
fn the_stages_add_up_to_the_solve_and_name_its_longest_wait() {
    for (side, names) in [(3, 2), (4, 4), (7, 10)] {
        let round = by_method(shuffled(side, side, 5), usize::MAX);
        let found = stages(&round, &JobHandle::default());
        assert_eq!((found.all.len(), &*found.all[0].name), (names, "Row 1"));
        assert_eq!(found.all.iter().map(|stage| stage.moves).sum::<u32>(), round.state().turns());
        assert_eq!(found.all.iter().map(|stage| stage.time).sum::<Duration>(), round.time());
        assert!((side == 3 || found.costliest().is_some()) && found.all[0].fewest > 0, "{found:?}");
        assert_eq!(found.findings().last().unwrap(), "Hesitated before move 10 (3.1 s)");
    }
}

#[test]
fn the_fewest_moves_for_a_short_line_are_those_of_an_exhaustive_search() {
    for seed in 0..8 {
        let round = by_method(shuffled(4, 4, seed), usize::MAX);
        let start = round.state_at(0);
        let first = round.state().line_of_split(0).unwrap();
        let cells: Vec<_> = first.region.cells().collect();
        let line = [0, 1, 2, 3].map(|along| first.at(along, 0));
        let tiles = line.map(|cell| place_of(start.board(), cell));
        let exact = shortest(start.board(), tiles, &cells, &cells, |places| places.tiles == line).unwrap();
        assert_eq!(stages(&round, &JobHandle::default()).all[0].fewest as usize, exact.len(), "seed {seed}");
    }
}
