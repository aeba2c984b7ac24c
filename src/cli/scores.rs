//! `tilefall scores`.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;

use super::{ascii_json, sparkline};
use crate::clock::Now;
use crate::coach::Accuracy;
use crate::engine::text::{Precision, stopwatch};
use crate::engine::{Game, Mode, PlayerName, Points};
use crate::games::puzzles::{self, Rating};
use crate::games::{code, variants};
use crate::plain::Console;
use crate::progress::{Accuracies, CurrentHabit, Friends, RatingHistory, ScoreGroup, local_time};
use crate::stop::Stop;
use crate::store::{FriendResult, Store, Summary, View};

const RECENT: usize = 5;
const CHARTED: usize = 40;

/// One element of the JSON output. Scripts depend on these names.
#[derive(Serialize)]
struct ResultJson {
    game: Game,
    mode: Mode,
    rows: u8,
    cols: u8,
    types: Option<u8>,
    target: Option<Points>,
    score: Points,
    turns: u32,
    seconds: f64,
    won: bool,
    assisted: bool,
    started: Timestamp,
    daily: Option<Date>,
    puzzle: Option<u16>,
    stars: Option<u8>,
    code: Option<String>,
    record: String,
    accuracy: Option<Accuracy>,
    level: Option<u16>,
    count: Option<u8>,
    friend: Option<String>,
    against_friend: Option<FriendResult>,
    puzzle_rating: Option<Rating>,
    rating: Option<Rating>,
}

fn as_json(
    result: &Summary,
    view: &View,
    accuracies: &Accuracies,
    against: Option<&(PlayerName, FriendResult)>,
    ratings: &[RatingHistory],
) -> ResultJson {
    let setup = result.setup();
    ResultJson {
        game: setup.game,
        mode: setup.mode,
        rows: setup.size.rows,
        cols: setup.size.cols,
        types: Some(setup.types).filter(|&types| types > 0),
        target: setup.target,
        score: result.score,
        turns: result.turns,
        seconds: result.time().as_secs_f64(),
        won: result.won,
        assisted: result.assisted,
        started: result.header.started,
        daily: result.header.daily,
        puzzle: setup.puzzle().map(|puzzle| puzzle.number),
        stars: result.stars().map(|stars| stars.0),
        code: code::write(setup),
        record: view.record_path(result).to_string_lossy().into_owned(),
        accuracy: accuracies.of(result),
        level: setup.level().and_then(|level| level.number),
        count: setup.series_length(),
        friend: against.map(|(name, _)| *name).or(result.header.friend()).map(|name| name.to_string()),
        against_friend: against.map(|&(_, result)| result),
        puzzle_rating: puzzles::appraisal(setup).map(|puzzle| puzzle.rating),
        rating: ratings.iter().find_map(|ratings| ratings.after(result)),
    }
}

pub fn run(json: bool, store: &Store, console: &mut Console) -> Result<(), Stop> {
    store.check_readable()?;
    let view = store.refresh_with_friends();
    let history = &view.history;
    let accuracies = Accuracies::read(&view);
    let friends = Friends::read(&view);
    let ratings: Vec<_> = variants::games().map(|game| RatingHistory::of(history, game)).collect();
    console.warn(store.take_notices());
    if json {
        let against = friends.results_by_game();
        let rows: Vec<String> = history
            .iter()
            .map(|result| {
                format!(
                    "\n  {}",
                    ascii_json(&as_json(result, &view, &accuracies, against.get(&result.header.started), &ratings))
                )
            })
            .collect();
        return console.say(format!("[{}{}]", rows.join(","), if rows.is_empty() { "" } else { "\n" }));
    }
    if history.is_empty() {
        return console.say("No finished games yet.");
    }
    let now = Now::read();
    let habit = CurrentHabit::read(&view);
    let (of_bank, others): (Vec<_>, Vec<_>) =
        history.iter().cloned().partition(|game| puzzles::appraisal(game.setup()).is_some());
    let mut sections = Vec::new();
    for group in ScoreGroup::all(others) {
        sections.push((group.title(), figures(&group, &accuracies), group));
    }
    for (game, ratings) in variants::games().zip(&ratings) {
        let games = of_bank.iter().filter(|result| result.setup().game == game).cloned().collect();
        let mut figures = ratings.figures();
        let trend = ratings.trend(CHARTED);
        figures.extend(progress(&trend, trend.iter().copied().min().unwrap_or(0)));
        sections.push((format!("{} · Rated and daily puzzles", game.title()), figures, ScoreGroup { games }));
    }
    sections.retain(|(_, _, group)| !group.games.is_empty());
    for (index, (title, figures, group)) in sections.into_iter().enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        console.say(format!("{gap}{title}"))?;
        for (name, value) in figures {
            console.say(format!("  {name:<18}{value}"))?;
        }
        for result in group.games.iter().rev().take(RECENT) {
            let started = local_time(result.header.started, now);
            console.say(format!("  {started}  {}", result.in_words_marked(Precision::Tenths)))?;
        }
    }
    let mut rivals: Vec<_> = friends.all.values().filter(|friend| !friend.encounters.is_empty()).collect();
    rivals.sort_by_key(|friend| &friend.label);
    if !rivals.is_empty() {
        console.say("\nFriends")?;
    }
    for friend in rivals {
        console.say(format!("  {:<16}  {}", friend.label, friend.tally()))?;
    }
    if let Some(habit) = habit {
        console.say(format!("\nHabit\n  {}.", habit.trend_in_words()))?;
    }
    Ok(())
}

/// Draws a trend on a scale that starts at `floor`.
fn progress(trend: &[u64], floor: u64) -> Option<(&'static str, String)> {
    let [first, .., last] = trend else { return None };
    let heights: Vec<u64> = trend.iter().map(|value| value - floor).collect();
    Some(("Progress", format!("{first} {} {last}", sparkline(&heights))))
}

/// Returns the named figures that stand under a group's title.
fn figures(group: &ScoreGroup, accuracies: &Accuracies) -> Vec<(&'static str, String)> {
    let mut figures = group.figures(Precision::Tenths);
    if let Some(game) = group.fastest()
        && !game.setup().is_puzzle()
    {
        figures.push(("Fastest", game.in_words(Precision::Millis)));
    }
    let bests = group
        .averages()
        .map(|average| Some(format!("of {} {}", average.count, stopwatch(average.best?, Precision::Millis))));
    if bests[0].is_some() {
        let bests: Vec<String> = bests.into_iter().flatten().collect();
        figures.push(("Best averages", bests.join(", ")));
    }
    figures.extend(progress(&group.trend(CHARTED), 0));
    figures.extend(accuracies.figure(group));
    let trend = accuracies.trend(group, CHARTED);
    if let [first, .., last] = trend[..] {
        figures.push(("Accuracy by game", format!("{first}% {} {last}%", sparkline(&trend))));
    }
    figures
}
