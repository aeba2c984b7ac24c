use super::{Match, ReadyChain, StonesOverhead, Well};
use crate::engine::{
    Board, Events, Game, Mode, Opponent, Piece, Pos, Rng, Rules, Seed, Setup, SetupKind, Size, Status, Tile,
};
use crate::games::drop::Column;
use crate::games::testing::{arranged, deal, play};
use crate::games::{Seat, code, standard};

const CHAIN: &str = "..../..../..../.BB./BAA.";

fn on(board: &str, tiles: &str) -> Match {
    deal(&arranged(Game::Drop, Mode::Versus, board, tiles))
}

fn stones(board: &Board) -> usize {
    board.tiles().filter(|(_, tile)| tile.piece() == Some(Piece::Stone)).count()
}

#[test]
fn a_chain_sends_stones_that_wait_two_drops_and_fall_where_they_hung() {
    let mut game = on(CHAIN, "ACDC");
    play(&mut game, "4");
    assert_eq!((game.score(), game.side(Seat::Second).well.waiting, game.seat_to_move()), (4, [0, 3], Seat::Second));
    play(&mut game, "1;1");
    let overhead = [0, 2, 3].map(|col| game.side(Seat::Second).well.overhead(col));
    assert_eq!(overhead.map(|stones| stones.next), [1, 1, 0]);
    assert_eq!(stones(&game.side(Seat::Second).well.board), 0);
    play(&mut game, "4");
    let board = &game.side(Seat::Second).well.board;
    assert_eq!((stones(board), board[Pos::new(2, 1)].and_then(Tile::piece)), (3, Some(Piece::Stone)));
    assert_eq!(game.side(Seat::Second).well.overhead(0), StonesOverhead::default());
}

#[test]
fn a_counter_cancels_them_and_a_single_line_sends_none() {
    let mut game = on(CHAIN, "AC");
    play(&mut game, "4;4");
    assert_eq!([game.side(Seat::First).well.stones_waiting(), game.side(Seat::Second).well.stones_waiting()], [0, 0]);
    let mut game = on("..../..../AA..", "A");
    play(&mut game, "3");
    assert_eq!((game.score(), game.side(Seat::Second).well.stones_waiting()), (1, 0));
}

#[test]
fn a_chain_is_ready_once_its_tile_is_on_show() {
    let ready = |board, tiles| on(board, tiles).side(Seat::First).ready_chain();
    assert_eq!(ready(CHAIN, "CDA"), Some(ReadyChain { tile: Tile::new(1), stones: 3 }));
    assert_eq!(ready(CHAIN, "CDCA"), None);
    assert_eq!(ready("..../..../AA..", "AAA"), None);
}

#[test]
fn a_ready_chain_counts_the_stones_that_it_would_cancel() {
    let mut game = on(CHAIN, "AC");
    play(&mut game, "4");
    assert_eq!(game.mover().ready_chain().unwrap().stones, 3);
    let mut buried = game.mover().clone();
    buried.well.receive(5);
    assert_eq!(buried.ready_chain().unwrap().stones, 4);
}

#[test]
fn stones_make_no_line_and_break_only_beside_one() {
    let mut well = Well::new(Board::empty(Size::new(6, 4)));
    well.waiting = [4, 0];
    let mut drop_in = |col, kind| {
        well.drop(well.board.landing(col).unwrap(), Tile::new(kind), &mut Events::ignored());
        stones(&well.board)
    };
    assert_eq!([drop_in(3, 2), drop_in(0, 1), drop_in(0, 1), drop_in(0, 1)], [4, 4, 4, 3]);
}

#[test]
fn a_full_column_turns_a_drop_down_and_overflows_under_a_stone() {
    let mut game = on("C.../DBB./BAA.", "ACD");
    assert!(game.play(Column(0), &mut Events::ignored()).unwrap_err().0.contains("full"));
    let mut well = game.side(Seat::First).well.clone();
    well.waiting = [1, 0];
    assert!(well.danger().unwrap().contains("column 1 after this drop"));
    well.drop(Pos::new(2, 3), Tile::new(4), &mut Events::ignored());
    assert!(well.has_overflowed);
}

#[test]
fn a_lost_match_names_the_blow_that_did_it() {
    let mut game = on("C..../D..../C..../D.BB./CBAA.", "ACD");
    play(&mut game, "5;2;2");
    assert_eq!(game.last_blow_in_words(), None);
    play(&mut game, "2");
    assert_eq!(game.last_blow_in_words().unwrap(), "Your chain ×2 sent 3 stones, and column 1 overflowed.");
    let loser = game.side(Seat::Second);
    assert_eq!(loser.well.fallen_with(loser.recent_blows[0]), [Pos::new(1, 1), Pos::new(2, 2)]);
}

#[test]
fn pressure_ends_even_a_match_in_which_every_third_drop_clears() {
    let mut game: Match = deal(&Setup { size: Size::new(24, 24), types: 1, ..standard(Game::Drop, Mode::Versus) });
    while game.status() == Status::Playing {
        game.play(game.moves()[0], &mut Events::ignored()).unwrap();
        assert!(game.turns() < 1000);
    }
}

/// Codes and records depend on every rule and on the order of the draws.
#[test]
fn the_rules_and_the_codes_are_pinned() {
    let outcomes = Opponent::ALL.map(|opponent| {
        let setup = Setup {
            kind: SetupKind::Match(opponent),
            seed: Seed(opponent.number()),
            ..standard(Game::Drop, Mode::Versus)
        };
        let shared = code::write(&setup).unwrap();
        let mut game = deal::<Match>(&code::read(&shared).unwrap());
        let mut rng = Rng::new(Seed(1));
        while game.status() == Status::Playing {
            game.play(rng.pick(&game.moves()).unwrap(), &mut Events::ignored()).unwrap();
        }
        format!("{shared} {} {}:{} {}", game.turns(), game.score(), game.side(Seat::Second).score, game.verdict())
    });
    insta::assert_snapshot!(outcomes.join("\n"));
}
