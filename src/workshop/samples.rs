//! Records and timings for the benchmarks and tests.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use super::bots::bot_move;
use crate::coach::bots::Bot;
use crate::coach::{Coach, HintStyle, JobHandle, PartialReview, play_same_deal};
use crate::engine::{Board, Events, Invalid, Rng, Rules, Seed, Setup, Status};
use crate::games::record::{Act, Header, Record};
use crate::games::{GameState, Move, code, variants};

fn header(setup: &Setup, nth: u32) -> Header {
    let started = Timestamp::UNIX_EPOCH + SignedDuration::from_mins(nth.into());
    Header::new(setup.clone(), started)
}

/// Returns the record of a game in which `choose` makes up to `moves` moves.
fn record(
    header: &Header,
    moves: usize,
    choose: &mut dyn FnMut(&GameState) -> Option<Move>,
) -> Result<String, Invalid> {
    let mut game = GameState::deal(&header.setup, &mut Events::ignored())?;
    let mut text = header.to_string();
    for clock in (0..moves as u64).map(|nth| Duration::from_millis(400 * nth)) {
        let Some(choice) = choose(&game) else { break };
        if game.play(choice, &mut Events::ignored()).is_err() {
            break;
        }
        text += &Act::Play(choice).line(clock);
        if game.status() != Status::Playing {
            return Ok(text + &Act::end_of(&game).line(clock));
        }
    }
    Ok(text)
}

/// Returns the record of the `nth` finished game of a history, played at random.
pub fn short_record(setup: &Setup, nth: u32) -> Result<String, Invalid> {
    let header = header(&setup.clone().with_seed(Seed(nth.into())), nth);
    let mut rng = Rng::new(Seed(0));
    record(&header, 10_000, &mut |game| rng.pick(&game.moves()))
}

/// Returns the record of a game of `moves` moves. `choose` returns each in the notation of records, from the move's
/// number and the board, or `None` for a random move.
pub fn long_record(
    setup: &Setup,
    moves: usize,
    mut choose: impl FnMut(usize, &Board) -> Option<String>,
) -> Result<String, Invalid> {
    let mut rng = Rng::new(Seed(0));
    record(&header(setup, 0), moves, &mut |game| match choose(game.turns() as usize, game.board()) {
        Some(text) => game.read_move(&text).ok(),
        None => rng.pick(&game.moves()),
    })
}

/// Times up to `count` hints, in a game that follows them.
pub fn hint_times(setup: &Setup, count: usize, cache: PathBuf) -> Result<Vec<Duration>, Invalid> {
    let coach = Coach::new(Some(cache));

    let mut game = GameState::deal(setup, &mut Events::ignored())?;
    let mut times = Vec::new();
    while times.len() < count && game.status() == Status::Playing {
        let started = Instant::now();
        let advice = coach.hint(&game, HintStyle::Shortest, &JobHandle::default());
        times.push(started.elapsed());
        let Some((next, _)) = advice.ok().and_then(|hint| game.after(hint.choice)) else { break };
        game = next;
    }
    Ok(times)
}

/// Times the review of a record, with the coach's own game running beside it. Also returns how many moves it judged.
pub fn review_time(text: String) -> Option<(Duration, usize)> {
    let played = Record::read(text).ok()?.play().ok()?;
    let review = PartialReview::new(played.setup().clone());
    let job = JobHandle::default();
    let started = Instant::now();
    std::thread::scope(|scope| {
        scope.spawn(|| play_same_deal(&played, &job));
        Coach::new(None).review(&played.round, &job, &review);
    });
    Some((started.elapsed(), review.lock().moves().len()))
}

/// Returns the record of up to `moves` moves by a bot.
pub fn bot_record(bot: Bot, setup: &Setup, moves: usize) -> Result<String, Invalid> {
    let mut rng = Rng::new(setup.seed);
    record(&header(setup, 0), moves, &mut |game| bot_move(bot, game, &mut rng))
}

/// Returns the share code of one game of every variant.
pub fn code_of_each_variant() -> Vec<String> {
    variants::ALL.iter().filter_map(|variant| code::write(&variants::sample(variant, Seed(1))?)).collect()
}
