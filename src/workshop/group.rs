//! The days of a made-up group of friends, for the benchmarks and the pictures.

use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::Offset;

use crate::clock::Now;
use crate::coach::method_hint;
use crate::engine::{Events, Game, PlayerId, PlayerName, Rng, Rules, Seed, Status};
use crate::friend::{Results, Sender, SharedGame};
use crate::games::record::{Act, Header, Playthrough};
use crate::games::{Daily, Move, puzzles};

/// Plays a daily at an uneven pace: along `route` if it has one, and else at random.
fn play(daily: Daily, date: Date, route: &[Move], rng: &mut Rng) -> Option<Playthrough> {
    let noon = Offset::UTC.to_timestamp(date.at(12, 0, 0, rng.below(1_000_000_000) as i32)).ok()?;
    let header = Header { daily: Some(date), on_its_day: Some(true), ..Header::new(daily.setup(date), noon) };
    let events = &mut Events::ignored();
    let mut played = Playthrough::deal(header, events).ok()?;
    let mut route = route.iter().copied();
    while played.state().status() == Status::Playing {
        let choice = route.next().or_else(|| rng.pick(&played.state().moves()))?;
        let clock = played.clock + Duration::from_millis(200 + rng.below(900) as u64);
        played.apply(Act::Play(choice), clock, events).ok()?;
    }
    played.apply(Act::end_of(played.state()), played.clock, events).ok()?;
    Some(played)
}

/// The solution of a puzzle, or the way through a Slide that the method gives, which is about as long as a person's.
fn route_through(daily: Daily, date: Date) -> Option<Vec<Move>> {
    let header = Header::new(daily.setup(date), Default::default());
    if daily == Daily::Puzzle {
        return Some(puzzles::solved(&header)?.round.steps().iter().map(|step| step.choice).collect());
    }
    let mut state = Playthrough::deal(header, &mut Events::ignored()).ok()?.state().clone();
    let mut route = Vec::new();
    while daily == Daily::Game(Game::Slide) && state.status() == Status::Playing {
        let choice = method_hint(&state)?.choice;
        state.play(choice, &mut Events::ignored()).ok()?;
        route.push(choice);
    }
    Some(route)
}

/// The token of one day for each of `names`, who have all played every daily.
pub fn day_tokens(date: Date, names: &[String]) -> Option<Vec<String>> {
    let routes: Vec<_> = Daily::all().map(|daily| route_through(daily, date)).collect::<Option<_>>()?;
    let token = |(number, name): (u64, &String)| {
        let mut rng = Rng::new(Seed(number << 32 | u64::from(date.year() as u16) << 16 | date.day_of_year() as u64));
        let name = PlayerName::from(name.clone());
        let games: Vec<_> =
            Daily::all().zip(&routes).filter_map(|(daily, route)| play(daily, date, route, &mut rng)).collect();
        let sender = Sender { id: PlayerId::from_random(number), name, when: games.first()?.header.started };
        let games = games.iter().map(|game| SharedGame::of(game, name, Now::simulated())).collect();
        Results { sender, games }.write().ok()
    };
    (1..).zip(names).map(token).collect()
}
