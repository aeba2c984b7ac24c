use super::*;
use crate::engine::{Event, Events, FullColumn, Game, Mode, Rules, Seed, Setup, Size, Status};
use crate::games::testing::{arranged, deal, play};
use crate::games::{Puzzle, standard};

fn classic(board: &str, tiles: &str) -> DropGame {
    deal(&arranged(Game::Drop, Mode::Classic, board, tiles))
}

#[test]
fn a_chain_scores_by_its_step() {
    let mut game = classic(".BB./BAA.", "A");
    play(&mut game, "4");
    assert_eq!((game.score(), game.turns(), game.board().is_empty()), (1 + 2, 1, true));
}

#[test]
fn a_full_column_ends_the_game_or_is_refused() {
    let setup = arranged(Game::Drop, Mode::Classic, "A./B.", "");
    let mut game: DropGame = deal(&setup);
    play(&mut game, "1");
    assert_eq!((game.status(), game.turns(), &*game.verdict()), (Status::Over, 0, "Column 1 is full. Game over!"));

    let lenient: DropGame = deal(&Setup { full_column: FullColumn::Refuse, ..setup });
    assert_eq!(lenient.after(Column(0)), None);
    assert_eq!(lenient.after(Column(2)), None);
}

#[test]
fn a_full_board_ends_the_game() {
    let mut game = classic("A./BC", "D");
    play(&mut game, "2");
    assert_eq!(game.ending(), Some(EndCause::BoardFull));
}

#[test]
fn marathon_chains_score_steeply_and_a_clear_board_earns_the_bonus() {
    let mut game: DropGame = deal(&arranged(Game::Drop, Mode::Marathon, ".BB./BAA.", "A"));
    assert_eq!(game.upcoming().len(), 3);
    play(&mut game, "4");
    assert_eq!(game.score(), 10 + 40 + CLEAR_BONUS);
}

#[test]
fn marathon_rows_rise_when_the_countdown_says() {
    let mut game: DropGame = deal(&Setup { size: Size::new(24, 6), ..standard(Game::Drop, Mode::Marathon) });
    for turn in 0..50 {
        let countdown = game.pace().unwrap().countdown;
        let rose = play(&mut game, &(turn % 6 + 1).to_string()).iter().any(|event| matches!(event, Event::Rose(_)));
        assert_eq!(rose, countdown == 1, "turn {turn}");
    }
    assert_eq!((game.pace().unwrap().level, game.pace().unwrap().period(), game.types()), (2, 13, 5));
}

#[test]
fn even_the_easiest_marathon_ends() {
    let mut game: DropGame = deal(&Setup { size: Size::new(24, 24), types: 1, ..standard(Game::Drop, Mode::Marathon) });
    while game.status() == Status::Playing {
        let lowest = game.moves().into_iter().max_by_key(|column| game.board().landing(column.0).map(|at| at.row));
        game.play(lowest.unwrap(), &mut Events::ignored()).unwrap();
        assert!(game.turns() < 1000);
    }
}

#[test]
fn everyone_on_a_seed_gets_the_same_tiles() {
    let tiles = |first_column: u8| {
        let mut game: DropGame =
            deal(&Setup { size: Size::new(24, 6), seed: Seed(4), ..standard(Game::Drop, Mode::Marathon) });
        let dropped =
            (0..45).map(|turn| game.play(Column((first_column + turn) % 6), &mut Events::ignored()).unwrap().tile);
        dropped.collect::<Vec<_>>()
    };
    assert_eq!(tiles(0), tiles(3));
}

#[test]
fn a_puzzle_announces_its_dead_end() {
    let puzzle = Puzzle { name: None, board: "..../AA..".into(), par: 1, tiles: Some("AB".into()), appraisal: None };
    let mut game: DropGame = deal(&puzzle.setup(&INFO, 1).unwrap());
    assert_eq!(game.after(Column(2)).unwrap().0.verdict(), "Cleared in 1 drop!");
    play(&mut game, "4;3");
    assert_eq!((game.status(), game.ending()), (Status::Over, Some(EndCause::OutOfTiles)));
}
