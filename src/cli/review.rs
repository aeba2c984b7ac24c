//! `tilefall review`.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::play::agree_to_watch;
use super::{ascii_json, sparkline};
use crate::coach::{
    Account, Accuracy, Caveat, Coach, Entry, Grade, GradedMove, JobHandle, Objective, PartialReview, Passage, Review,
    Story, play_same_deal,
};
use crate::engine::{Points, invalid};
use crate::files::folders;
use crate::games::Move;
use crate::games::lessons::NumberedLesson;
use crate::games::record::Playthrough;
use crate::jobs::Jobs;
use crate::plain::{Console, position};
use crate::session::keep_review;
use crate::stop::Stop;
use crate::store::{Store, read_record};

const CHART_WIDTH: usize = 40;
const BAR_WIDTH: usize = 50;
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
    ending: Option<&'a str>,
    sources: Vec<SourceRow<'a>>,
    turning_point: Option<u32>,
}

#[derive(Serialize)]
struct SourceRow<'a> {
    name: &'a str,
    yours: Points,
    other: Points,
}

#[derive(Serialize)]
struct HabitRow {
    name: &'static str,
    why: String,
    lesson: Option<u16>,
    moves: Vec<u32>,
    example: Option<u32>,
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
    cost: Option<f64>,
}

/// Rounds to two decimals. Adding zero turns `-0.0` into `0.0`.
fn hundredths(amount: f32) -> f64 {
    (100.0 * f64::from(amount)).round() / 100.0 + 0.0
}

fn as_json<'a>(played: &Playthrough, review: &'a Review, story: &'a Story) -> ReviewJson<'a> {
    // The other side of a match is left out.
    let order = review.setup.turn_order();
    let row = |index: usize, choice: Move| {
        let graded = review.place_of(index).map(|place| &review.moves()[place]);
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
            cost: review.objective.has_costs().then(|| graded.map_or(0.0, |graded| hundredths(graded.cost))),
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
    let entries = story.sources.iter();
    let sources =
        entries.map(|entry| SourceRow { name: &entry.name, yours: entry.amounts[0], other: entry.amounts[1] });
    ReviewJson {
        accuracy: review.accuracy,
        unit: format!("{}s", review.objective.noun()),
        luck: review.luck().map(|luck| hundredths(luck.amount)),
        comparison: review.result_lines(story.coach_result),
        caveat: review.caveat.map(Caveat::sentence),
        moves: own_steps.map(|(index, step)| row(index, step.choice)).collect(),
        stages,
        hesitations,
        habit: review.habit().map(|tally| HabitRow {
            name: tally.habit.name(),
            why: tally.why(),
            lesson: tally.habit.lesson(review.setup.game).map(|numbered| numbered.number),
            moves: review.moves_of(tally),
            example: review.habit_example.map(|place| review.moves()[place].turn),
        }),
        moments: review.moments().into_iter().map(|place| review.moves()[place].turn).collect(),
        ending: Some(&*story.turning).filter(|words| !words.is_empty()),
        sources: sources.collect(),
        turning_point: review.turning_point().map(|place| review.moves()[place].turn),
    }
}

fn result(review: &Review, story: &Story) -> Vec<String> {
    let mut lines = review.result_lines(story.coach_result);
    lines.extend(story.outcome.clone());
    let scale =
        if review.objective == Objective::Moves { "100 is the shortest way" } else { "0 is chance, and 100 the coach" };
    lines.extend(review.accuracy.map(|accuracy| format!("Accuracy: {accuracy} ({scale})")));
    lines
}

fn figures(review: &Review) -> Vec<String> {
    let mut lines = Vec::from_iter(review.luck_in_words());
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
            let costs =
                if review.objective.has_costs() { " The costs below are for a player of your strength." } else { "" };
            lines.push(format!("  That is if the coach played on.{costs}"));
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

/// Returns the two bars of an account, and then its figures.
fn account_lines(account: &Account) -> Vec<String> {
    let name_width = account.sides.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (side, name) in account.sides.iter().enumerate() {
        let parts = account.bar(side, BAR_WIDTH).into_iter().enumerate();
        let bar: String = parts.flat_map(|(nth, length)| std::iter::repeat_n(Account::sign(nth), length)).collect();
        lines.push(format!("{name:name_width$} |{bar}| {}", account.total_in_words(side)));
    }
    let [own, other] = &account.sides;
    for (nth, Entry { name, amounts }) in account.entries.iter().enumerate() {
        lines.push(format!("({}) {name}: {own} {}, {other} {}", Account::sign(nth), amounts[0], amounts[1]));
    }
    lines
}

/// Returns the position in which a passage starts, and its moves.
fn passage_lines(passage: &Passage) -> Vec<String> {
    let mut lines = vec![format!("{}, from this position:", passage.title)];
    lines.extend(position(&passage.start).lines().map(String::from));
    lines.extend(passage.script());
    lines
}

/// Returns the story and the habit. No line begins as one of the list does.
fn first_page(review: &Review, story: &Story) -> Vec<String> {
    let bars = story.account.as_ref().map(account_lines);
    let details = [bars, story.attack.as_ref().map(passage_lines), story.example.as_ref().map(passage_lines)];
    let mut paragraphs = Vec::new();
    for (part, detail) in story.parts().into_iter().zip(details).filter(|(part, _)| !part.text.is_empty()) {
        let detail: String = detail.iter().flatten().map(|line| format!("\n  {line}")).collect();
        paragraphs.push(format!("{}: {}{detail}", part.heading, part.text));
    }
    let lesson = story.lesson.map(lesson_line).unwrap_or_default();
    paragraphs.extend(story.next_time().map(|advice| advice + &lesson));
    if let Some(tally) = review.habit() {
        let lesson = tally.habit.lesson(review.setup.game).map(lesson_line).unwrap_or_default();
        let example = review.habit_example.map(|place| &review.moves()[place]);
        let example =
            example.and_then(|graded| Some(format!("\n  In move {}: {}", graded.turn, graded.why(review.objective)?)));
        let details = format!("\n  See {}.{}{lesson}", review.examples_of(tally), example.unwrap_or_default());
        paragraphs.push(format!("Habit: {}. {}{details}", tally.habit.name(), tally.why()));
    }
    paragraphs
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
    let review = review.lock();
    let story = Story::tell(&played.round, &review, same_deal.take().flatten().as_ref());
    if is_own {
        keep_review(played, &review, store);
    }
    store.finish();
    console.warn(store.take_notices());

    if json {
        return console.say(ascii_json(&as_json(played, &review, &story)));
    }
    console.say(format!("{}\n{}\n", played.header.title(), result(&review, &story).join("\n")))?;
    for paragraph in first_page(&review, &story) {
        console.say(paragraph + "\n")?;
    }
    let mut lines = figures(&review);
    for (number, place) in (1..).zip(review.moments_in_order()) {
        lines.push(format!("Moment {number}: {}", in_words(&review.moves()[place], &review)));
    }
    console.say(lines.join("\n") + "\n")?;
    for graded in review.moves() {
        console.say(in_words(graded, &review))?;
    }
    Ok(())
}
