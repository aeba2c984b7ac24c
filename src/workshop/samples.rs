//! Games for the benchmarks.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use super::evaluate::with_evaluated;
use crate::coach::bots::Bot;
use crate::coach::{Coach, HintStyle, JobHandle, PartialReview, play_same_deal};
use crate::engine::{Board, Events, Invalid, Points, Rng, Rules, Seed, Setup, Status};
use crate::games::record::{Act, Header, Record};
use crate::games::{GameState, Move, code, variants};

fn header(setup: &Setup, nth: u32) -> Header {
    let started = Timestamp::UNIX_EPOCH + SignedDuration::from_mins(nth.into());
    Header::new(setup.clone(), started)
}

/// The record of a game in which `choose` makes up to `moves` moves.
fn record<G: Rules<Move: Into<Move>>>(
    header: &Header,
    moves: usize,
    mut choose: impl FnMut(&G) -> Option<G::Move>,
) -> Result<String, Invalid> {
    let mut game = G::deal(&header.setup, &mut Events::ignored())?;
    let mut text = header.to_string();
    for clock in (0..moves as u64).map(|nth| Duration::from_millis(400 * nth)) {
        let Some(choice) = choose(&game).filter(|&choice| game.play(choice, &mut Events::ignored()).is_ok()) else {
            break;
        };
        text += &Act::Play(choice.into()).line(clock);
        if game.status() != Status::Playing {
            return Ok(text + &Act::End { score: game.score(), turns: game.turns() }.line(clock));
        }
    }
    Ok(text)
}

/// The `nth` finished game of a history, played at random.
pub fn short_record(setup: &Setup, nth: u32) -> Result<String, Invalid> {
    let (header, mut rng) = (header(&setup.clone().with_seed(Seed(nth.into())), nth), Rng::new(Seed(0)));
    record::<GameState>(&header, 10_000, |game| rng.pick(&game.moves()))
}

/// A game of `moves` moves. `choose` gives each in the notation of records, from the move's number and the board.
pub fn long_record(
    setup: &Setup,
    moves: usize,
    mut choose: impl FnMut(usize, &Board) -> Option<String>,
) -> Result<String, Invalid> {
    let mut rng = Rng::new(Seed(0));
    record::<GameState>(&header(setup, 0), moves, |game| match choose(game.turns() as usize, game.board()) {
        Some(text) => game.read_move(&text).ok(),
        None => rng.pick(&game.moves()),
    })
}

/// How long each of up to `count` hints takes, in a game that follows them.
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

/// How long the review of a record takes, with the coach's own game beside it, and the moves that it judges.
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

/// The record of up to `moves` moves by a bot.
pub fn bot_record(bot: Bot, setup: &Setup, moves: usize) -> Result<String, Invalid> {
    let (header, mut rng) = (header(setup, 0), Rng::new(setup.seed));
    with_evaluated!(setup, G => record::<G>(&header, moves, |game| bot.choose(game, &mut rng)))
}

/// How a bot's game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotResult {
    pub score: Points,
    pub turns: u32,
    pub finished: bool,
}

impl BotResult {
    fn of(game: impl Rules) -> Self {
        Self { score: game.score(), turns: game.turns(), finished: game.status() != Status::Playing }
    }
}

/// Lets a bot play to the end, or for `most_turns`.
pub fn play_bot(bot: Bot, setup: &Setup, most_turns: u32) -> Result<BotResult, Invalid> {
    with_evaluated!(setup, G => bot.play::<G>(setup, most_turns).map(BotResult::of))
}

/// The share code of a game of every variant.
pub fn code_of_each_variant() -> Vec<String> {
    variants::ALL.iter().filter_map(|variant| code::write(&variants::sample(variant, Seed(1))?)).collect()
}
