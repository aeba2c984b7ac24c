use std::collections::HashSet;
use std::time::Instant;

use super::character::Occasion;
use super::{Character, Duel, Mood};
use crate::coach::versus::choose;
use crate::engine::{Game, Mode, Opponent, Rules, Seed, Setup, SetupKind, Status};
use crate::games::drop::versus::Match;
use crate::games::standard;
use crate::games::testing::{arranged, deal, play};
use crate::settings::Speed;

/// Every position of a match. The quick bots play it, whoever's face is on show.
fn positions(opponent: Opponent, seed: u64) -> Vec<Match> {
    let setup = Setup { kind: SetupKind::Match(opponent), ..standard(Game::Drop, Mode::Versus) };
    let mut game: Match = deal(&setup.with_seed(Seed(seed)));
    let mut positions = vec![game.clone()];
    while game.status() == Status::Playing {
        let bot = [Opponent::Tortoise, Opponent::Beaver][(seed as usize >> game.seat_to_move().index()) % 2];
        game = game.after(choose(bot, &game).unwrap()).unwrap().0;
        positions.push(game.clone());
    }
    positions
}

fn follow(duel: &mut Duel, game: &Match) {
    let now = Instant::now();
    duel.expect(game, Speed::Off.into(), now);
    duel.advance(false, now);
}

fn mood(duel: &Duel) -> Mood {
    duel.banter.as_ref().unwrap().mood()
}

#[test]
fn lines_are_rare_and_none_comes_twice_in_a_match() {
    let mut lines = 0;
    let mut drops = 0;
    for (seed, &opponent) in (0..10).zip(Opponent::LADDER.iter().cycle()) {
        let positions = positions(opponent, seed);
        let mut duel = Duel::new(&positions[0]);
        let mut on_show = Vec::new();
        for game in &positions {
            follow(&mut duel, game);
            on_show.push(duel.line());
        }
        assert!(on_show[0].is_some() && duel.line().is_some(), "it has the first word and the last");
        on_show.dedup();
        let said: Vec<&str> = on_show.into_iter().flatten().collect();
        assert_eq!(said.iter().collect::<HashSet<_>>().len(), said.len(), "{said:?}");

        lines += said.len();
        drops += positions.len() - 1;
    }
    assert!((12..40).contains(&(drops / lines)), "{lines} lines in {drops} drops");
}

#[test]
fn nothing_on_show_depends_on_a_hidden_tile() {
    for seed in 0..4 {
        let positions = positions(Opponent::Heron, seed);
        let mut duel = Duel::new(&positions[0]);
        let mut twin = Duel::new(&positions[0].imagine(Seed(99)));
        for game in &positions[1..] {
            let other_tiles = game.imagine(Seed(game.drops().into()));
            assert_ne!(&other_tiles, game);
            follow(&mut duel, game);
            follow(&mut twin, &other_tiles);
            assert_eq!((duel.line(), mood(&duel), duel.ready), (twin.line(), mood(&twin), twin.ready));
        }
    }
}

#[test]
fn a_blow_is_answered_only_once_its_cascade_is_over() {
    let mut game: Match = deal(&arranged(Game::Drop, Mode::Versus, "..../..../..../.BB./BAA.", "ACDC"));
    let mut duel = Duel::new(&game);
    let now = Instant::now();
    play(&mut game, "4");
    duel.expect(&game, Speed::Normal.into(), now);
    duel.advance(true, now);
    assert_eq!((mood(&duel), duel.is_moving()), (Mood::Calm, false));
    duel.advance(false, now);
    assert_eq!((mood(&duel), duel.is_moving()), (Mood::Alarmed, true));

    play(&mut game, "4");
    follow(&mut duel, &game);
    let boasts = Character::of(game.opponent()).unwrap().lines(Occasion::Counters);
    assert!(mood(&duel) == Mood::Glad && boasts.contains(&duel.line().unwrap().into()));
}
