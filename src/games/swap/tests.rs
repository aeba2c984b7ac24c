use super::*;
use crate::engine::{
    Board, Direction, Event, Events, Game, Mode, Points, Pos, Power, Rules, Seed, Setup, Size, Tile, cascade,
};
use crate::games::testing::{arranged, deal, play};
use crate::games::{Alphabet, standard};

fn written(game: &SwapGame) -> String {
    Alphabet::Digits.write_board(game.board())
}

/// Returns an Arcade game with `tiles` set on a 7×7 board that has no line and no swap that makes one.
fn arcade_with(tiles: &[(u8, u8, Tile)]) -> SwapGame {
    let mut game: SwapGame = deal(&Setup { size: Size::new(7, 7), types: 9, ..standard(Game::Swap, Mode::Arcade) });
    game.board = Board::from_kinds(Size::new(7, 7), (0..49).map(|index| (index / 7 * 2 + index % 7) % 5 + 1));
    for &(row, col, tile) in tiles {
        game.board[Pos::new(row, col)] = Some(tile);
    }
    game.imagine(None)
}

fn nines(cells: &[(u8, u8)]) -> Vec<(u8, u8, Tile)> {
    cells.iter().map(|&(row, col)| (row, col, Tile::new(9))).collect()
}

/// Returns the number of tiles that the first step takes, its points, and the special tiles that it leaves.
fn first_step(mut game: SwapGame, swap: &str) -> (usize, Points, Vec<(Pos, Tile)>) {
    match &play(&mut game, swap)[1..] {
        [Event::Marked { cells, points, .. }, Event::Cleared { forged, .. }, ..] => {
            (cells.len(), *points, forged.clone())
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_worked_example() {
    let mut game: SwapGame = deal(&arranged(Game::Swap, Mode::Classic, "113/321/232", "221"));
    play(&mut game, "2,2 d");
    assert_eq!((&*written(&game), game.score(), game.turns()), ("221/113/331", 1, 1));
}

#[test]
fn any_swap_costs_a_turn_unless_it_is_off_the_board() {
    let mut game: SwapGame = deal(&arranged(Game::Swap, Mode::Classic, "113/321/232", ""));
    for off in ["1,1 u", "3,3 r", "4,1 l"] {
        assert_eq!(game.after(off.parse().unwrap()), None);
    }
    play(&mut game, "1,1 d");
    assert_eq!((&*written(&game), game.turns()), ("313/121/232", 1));
}

#[test]
fn a_swap_can_be_spelt_in_many_ways() {
    for text in ["2,3 d", "2 3 D", "2, 3 down", "(2,3)d"] {
        assert_eq!(text.parse(), Ok(Pair { from: Pos::new(2, 1), direction: Direction::Down }), "{text}");
    }
    assert!(["0,1 d", "2,3", "2,3 x", "1,2,3 d"].iter().all(|text| text.parse::<Pair>().is_err()));
}

#[test]
fn every_deal_has_a_move_and_no_line() {
    for (seed, (side, types)) in (0..400).zip([(3, 3), (3, 9), (8, 6), (24, 3)].into_iter().cycle()) {
        let game: SwapGame = deal(&Setup {
            size: Size::new(side, side),
            types,
            seed: Seed(seed),
            ..standard(Game::Swap, Mode::Classic)
        });
        assert!(game.board().is_full() && cascade::lines(game.board()).is_empty() && !game.moves().is_empty());
    }
}

#[test]
fn a_board_without_three_of_a_kind_is_dealt_again_for_free() {
    let mut game: SwapGame = deal(&Setup { types: 9, ..arranged(Game::Swap, Mode::Classic, "121/314/567", "892") });
    let events = play(&mut game, "2,2 u");
    assert!(matches!(events.last(), Some(Event::Redealt { .. })));
    assert!(game.turns() == 1 && !game.moves().is_empty());
}

#[test]
fn two_types_are_refused_with_the_reason() {
    assert!(crate::games::Dimension::Types.read(&INFO, "2").unwrap_err().0.contains("never end"));
}

#[test]
fn an_arcade_swap_without_a_line_bounces() {
    let before = arcade_with(&[]);
    let mut events = Events::kept();
    let mut game = before.clone();
    assert!(game.play("1,1 r".parse().unwrap(), &mut events).is_err());
    assert_eq!((game, events.into_vec().len()), (before, 2));
}

#[test]
fn each_shape_leaves_its_special_tile() {
    let special = |power| vec![(Pos::new(3, 2), Tile::new(9).with_power(power))];
    let four = arcade_with(&nines(&[(3, 0), (3, 1), (2, 2), (3, 3)]));
    assert_eq!(first_step(four, "3,3 d"), (4, 40, special(Power::Blast)));
    let corner = arcade_with(&nines(&[(3, 0), (3, 1), (2, 2), (4, 2), (5, 2)]));
    assert_eq!(first_step(corner, "3,3 d"), (5, 20, special(Power::Cross)));
    let five = arcade_with(&nines(&[(3, 0), (3, 1), (2, 2), (3, 3), (3, 4)]));
    assert_eq!(first_step(five, "3,3 d"), (5, 90, special(Power::Prism)));
}

#[test]
fn special_tiles_set_each_other_off() {
    let mut tiles = nines(&[(3, 1), (2, 2)]);
    tiles.extend([(3, 3, Tile::new(9).with_power(Power::Blast)), (4, 4, Tile::new(8).with_power(Power::Cross))]);
    // The line, seven more in the blast, and eight more in the cross that the blast catches.
    assert_eq!(first_step(arcade_with(&tiles), "3,3 d"), (3 + 7 + 8, 10 + 20 * 15, vec![]));
}

#[test]
fn special_tiles_combine() {
    use Power::{Blast, Cross, Prism};
    let swapped = |a: Option<Power>, b: Power| {
        let first = a.map_or(Tile::new(1), |power| Tile::new(8).with_power(power));
        let (cells, points, _) = first_step(arcade_with(&[(3, 2, first), (3, 3, Tile::new(9).with_power(b))]), "3,4 r");
        (cells, points / cells as Points)
    };
    assert_eq!(swapped(Some(Blast), Blast), (25, 60));
    assert_eq!(swapped(Some(Cross), Cross), (25, 60));
    assert_eq!(swapped(Some(Blast), Cross), (33, 60));
    assert_eq!(swapped(Some(Prism), Prism), (49, 60));
    assert_eq!(swapped(Some(Blast), Prism), (9, 60));
    let ones = usize::from(arcade_with(&[]).board().census()[1]);
    assert_eq!(swapped(None, Prism), (ones + 2, 20));
}

#[test]
fn an_arcade_board_with_no_move_is_reshuffled() {
    let mut events = Events::kept();
    let game = SwapGame::deal(&arranged(Game::Swap, Mode::Arcade, "123/231/312", ""), &mut events).unwrap();
    assert!(matches!(events.into_vec()[..], [Event::Redealt { .. }]));
    assert!(!game.moves().is_empty() && game.board().census()[1..4] == [3, 3, 3]);
}
