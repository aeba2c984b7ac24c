//! `tilefall review`.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::play::agree_to_watch;
use super::{ascii_json, sparkline};
use crate::coach::{
    Accuracy, Caveat, Coach, Grade, GradedMove, JobHandle, Objective, PartialReview, Review, Standing, play_same_deal,
};
use crate::engine::invalid;
use crate::files::folders;
use crate::games::Move;
use crate::games::lessons::NumberedLesson;
use crate::games::record::Playthrough;
use crate::jobs::Jobs;
use crate::plain::Console;
use crate::session::keep_review;
use crate::stop::Stop;
use crate::store::{Store, read_record};

const CHART_WIDTH: usize = 40;
const COSTLIEST: usize = 3;

/// The JSON output. Scripts depend on these names.
#[derive(Serialize)]
struct ReviewJson<'a> {
    accuracy: Option<Accuracy>,
    unit: String,
    luck: Option<f64>,
    comparison: Vec<String>,
    caveat: Option<&'static str>,
    moves: Vec<MoveRow>,
    stages: Vec<StageRow<'a>>,
    hesitations: Vec<HesitationRow>,
    habit: Option<HabitRow>,
    moments: Vec<u32>,
    ending: Option<String>,
}

#[derive(Serialize)]
struct HabitRow {
    name: &'static str,
    why: String,
    lesson: Option<u16>,
    moves: Vec<u32>,
}

#[derive(Serialize)]
struct StageRow<'a> {
    name: &'a str,
    moves: u32,
    fewest: u32,
    seconds: f64,
}

#[derive(Serialize)]
struct HesitationRow {
    before: u32,
    seconds: f64,
}

#[derive(Serialize)]
struct MoveRow {
    number: usize,
    r#move: String,
    grade: Grade,
    loss: f64,
    better: Option<String>,
    why: Option<String>,
    forecast: Option<f64>,
    lesson: Option<u16>,
    judged: bool,
    cost: f64,
}

/// Rounds to two decimals. Adding zero turns `-0.0` into `0.0`.
fn hundredths(amount: f32) -> f64 {
    (100.0 * f64::from(amount)).round() / 100.0 + 0.0
}

fn as_json<'a>(played: &Playthrough, review: &'a Review, coach_result: Option<Standing>) -> ReviewJson<'a> {
    // The other side of a match is left out.
    let order = review.setup.turn_order();
    let row = |index: usize, choice: Move| {
        let place = review.moves().binary_search_by_key(&index, |graded| graded.index);
        let graded = place.ok().map(|place| &review.moves()[place]);
        MoveRow {
            number: order.number_of(index),
            r#move: choice.to_string(),
            grade: graded.map_or(Grade::Good, |graded| graded.grade),
            loss: graded.map_or(0.0, |graded| hundredths(graded.loss)),
            better: graded.and_then(|graded| Some(graded.correction.as_ref()?.choice().to_string())),
            why: graded.and_then(|graded| graded.why(review.objective)),
            forecast: graded.map(|graded| hundredths(graded.forecast)),
            lesson: graded.and_then(|graded| Some(graded.lesson(review.setup.game)?.number)),
            judged: graded.is_some(),
            cost: graded.map_or(0.0, |graded| hundredths(graded.cost)),
        }
    };
    let own_steps = played.round.steps().iter().enumerate().filter(|&(index, _)| order.is_own(index));
    let mut stages = Vec::new();
    let mut hesitations = Vec::new();
    if let Some(found) = review.stages() {
        for stage in &found.all {
            let seconds = stage.time.as_secs_f64();
            stages.push(StageRow { name: &stage.name, moves: stage.moves, fewest: stage.fewest, seconds });
        }
        for wait in &found.hesitations {
            hesitations.push(HesitationRow { before: wait.turn, seconds: wait.time.as_secs_f64() });
        }
    }
    ReviewJson {
        accuracy: review.accuracy,
        unit: format!("{}s", review.objective.noun()),
        luck: review.luck().map(|luck| hundredths(luck.amount)),
        comparison: review.result_lines(coach_result),
        caveat: review.caveat.map(Caveat::sentence),
        moves: own_steps.map(|(index, step)| row(index, step.choice)).collect(),
        stages,
        hesitations,
        habit: review.habit().map(|tally| HabitRow {
            name: tally.habit.name(),
            why: tally.why(),
            lesson: tally.habit.lesson(review.setup.game).map(|numbered| numbered.number),
            moves: review.moves_of(tally),
        }),
        moments: review.moments().into_iter().map(|place| review.moves()[place].turn).collect(),
        ending: review.ending_in_words(),
    }
}

fn summary(review: &Review, coach_result: Option<Standing>) -> Vec<String> {
    let mut lines = review.result_lines(coach_result);
    lines.extend(review.goals_left_in_words());
    let scale =
        if review.objective == Objective::Moves { "100 is the shortest way" } else { "0 is chance, and 100 the coach" };
    lines.extend(review.accuracy.map(|accuracy| format!("Accuracy: {accuracy} ({scale})")));
    lines.extend(review.luck_in_words());
    lines.extend(review.faults());
    if let Some(stages) = review.stages() {
        lines.extend(stages.all.iter().map(|stage| stage.in_words()));
        lines.extend(stages.findings());
    }
    lines.extend(review.caveat.map(|caveat| caveat.sentence().into()));
    let forecasts = review.forecasts();
    if let [first, .., last] = forecasts[..] {
        let samples = forecasts.iter().step_by(forecasts.len().div_ceil(CHART_WIDTH));
        let heights: Vec<u64> = samples.map(|forecast| (100.0 * forecast) as u64).collect();
        let chart = sparkline(&heights);
        let first = review.objective.rounded(first);
        let last = review.objective.rounded(last);
        lines.push(format!("{}: {first} {chart} {last}", review.chart_title()));
        if review.has_two_scales() {
            lines.push("  That is if the coach played on. The costs below are for a player of your strength.".into());
        }
    }
    let costliest = review.costliest(Grade::Inaccuracy).into_iter().take(COSTLIEST).map(|place| &review.moves()[place]);
    let turns: Vec<String> =
        costliest.take_while(|graded| graded.grade >= Grade::Mistake).map(|graded| graded.turn.to_string()).collect();
    if !turns.is_empty() {
        lines.push(format!("Costliest moves: {}", turns.join(", ")));
    }
    lines
}

fn lesson_line(NumberedLesson { game, number, lesson }: NumberedLesson) -> String {
    format!("\n  Lesson: {} (tilefall learn {} {number})", lesson.name, game.name())
}

/// Returns what the review leads with: the habit, the moments and the ending. No line begins as one of the list does.
fn lessons_of_the_game(review: &Review) -> Vec<String> {
    let mut parts = Vec::new();
    if let Some(tally) = review.habit() {
        let lesson = tally.habit.lesson(review.setup.game).map(lesson_line).unwrap_or_default();
        parts.push(format!(
            "Habit: {}. {}\n  See {}.{lesson}",
            tally.habit.name(),
            tally.why(),
            review.examples_of(tally)
        ));
    }
    for (number, place) in (1..).zip(review.moments_in_order()) {
        parts.push(format!("Moment {number}: {}", in_words(&review.moves()[place], review)));
    }
    parts.extend(review.ending_in_words().map(|words| format!("How it ended: {words}")));
    parts
}

fn in_words(graded: &GradedMove, review: &Review) -> String {
    let game = review.setup.game;
    let mut text = graded.verdict(review.objective);
    if let Some(why) = graded.why(review.objective) {
        text += &format!("\n  {why}");
    }
    if graded.grade >= Grade::Mistake
        && let Some(lesson) = graded.lesson(game)
    {
        text += &lesson_line(lesson);
    }
    text
}

pub fn run(path: &Path, json: bool, console: &mut Console) -> Result<(), Stop> {
    let unusable = |cause: &dyn Display| invalid!("cannot review {}: {cause}", path.display());
    let record = read_record(path).map_err(|cause| unusable(&cause))?;
    let played = record.play().map_err(|cause| unusable(&cause))?;
    let store = Store::immediate(folders::data());
    print(&played, store.has_filed(path), json, &store, console)
}

/// Reviews a game and prints that. The review of one that `is_own` is kept.
pub fn print(played: &Playthrough, is_own: bool, json: bool, store: &Store, console: &mut Console) -> Result<(), Stop> {
    agree_to_watch(&played.header, store, console)?;
    let job = JobHandle::default();
    let review = PartialReview::new(played.setup().clone());
    let copy = played.clone();
    let mut same_deal = Jobs::on_threads(Arc::new(|| {})).spawn(move |job| play_same_deal(&copy, job));
    Coach::new(folders::cache()).review(&played.round, &job, &review);
    same_deal.wait(Duration::MAX);
    let coach_result = same_deal.take().flatten();
    let review = review.lock();
    if is_own {
        keep_review(played, &review, store);
    }
    store.finish();
    console.warn(store.take_notices());

    if json {
        return console.say(ascii_json(&as_json(played, &review, coach_result)));
    }
    console.say(format!("{}\n{}\n", played.header.title(), summary(&review, coach_result).join("\n")))?;
    let lessons = lessons_of_the_game(&review);
    if !lessons.is_empty() {
        console.say(format!("{}\n", lessons.join("\n")))?;
    }
    for graded in review.moves() {
        console.say(in_words(graded, &review))?;
    }
    Ok(())
}
