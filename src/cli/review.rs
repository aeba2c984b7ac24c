//! `tilefall review`.

use std::fmt::Display;
use std::path::Path;

use serde::Serialize;

use super::output::{ascii_json, sparkline};
use crate::coach::{Accuracy, Coach, Coached, Grade, GradedMove, JobHandle, PartialReview, Review, review_in_full};
use crate::engine::record::Playthrough;
use crate::engine::{Game, invalid};
use crate::files::folders;
use crate::games::lessons::NumberedLesson;
use crate::games::with_rules;
use crate::plain::Console;
use crate::session::keep_review;
use crate::stop::Stop;
use crate::store::{Store, read_record};

const CHART_WIDTH: usize = 40;
const COSTLIEST: usize = 3;

/// The JSON output. Scripts depend on these names.
#[derive(Serialize)]
struct Report<'a> {
    accuracy: Option<Accuracy>,
    unit: String,
    luck: Option<f64>,
    comparison: &'a [String],
    caveat: Option<&'static str>,
    moves: Vec<Row>,
    stages: Vec<StageRow<'a>>,
    hesitations: Vec<HesitationRow>,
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
struct Row {
    number: usize,
    r#move: String,
    grade: Grade,
    loss: f64,
    better: Option<String>,
    why: Option<String>,
    forecast: Option<f64>,
    lesson: Option<u16>,
    judged: bool,
}

fn hundredths(amount: f32) -> f64 {
    (100.0 * f64::from(amount)).round() / 100.0 + 0.0
}

fn report<'a, G: Coached>(played: &Playthrough<G>, review: &'a Review<G::Move>) -> Report<'a> {
    // The other side of a match is left out.
    let players = if played.round.state().opposite().is_some() { 2 } else { 1 };
    let row = |index: usize, choice: G::Move| {
        let place = review.moves.binary_search_by_key(&index, |graded| graded.index);
        let graded = place.ok().map(|place| &review.moves[place]);
        Row {
            number: index / players + 1,
            r#move: choice.to_string(),
            grade: graded.map_or(Grade::Good, |graded| graded.grade),
            loss: graded.map_or(0.0, |graded| hundredths(graded.loss)),
            better: graded.and_then(|graded| Some(graded.correction.as_ref()?.choice().to_string())),
            why: graded.and_then(|graded| graded.why(review.objective)),
            forecast: graded.map(|graded| hundredths(graded.forecast)),
            lesson: graded.and_then(|graded| Some(graded.lesson(played.header.setup.game)?.number)),
            judged: graded.is_some(),
        }
    };
    Report {
        accuracy: review.accuracy,
        unit: format!("{}s", review.objective.noun()),
        luck: review.luck.map(|luck| hundredths(luck.amount)),
        comparison: &review.comparison,
        caveat: review.caveat,
        stages: Vec::from_iter(review.stages.all.iter().map(|stage| StageRow {
            name: &stage.name,
            moves: stage.moves,
            fewest: stage.fewest,
            seconds: stage.time.as_secs_f64(),
        })),
        hesitations: Vec::from_iter(
            review
                .stages
                .hesitations
                .iter()
                .map(|wait| HesitationRow { before: wait.turn, seconds: wait.time.as_secs_f64() }),
        ),
        moves: played
            .round
            .steps()
            .iter()
            .enumerate()
            .step_by(players)
            .map(|(index, step)| row(index, step.choice))
            .collect(),
    }
}

fn summary<M>(review: &Review<M>) -> Vec<String> {
    let mut lines = review.comparison.clone();
    lines.extend(review.accuracy.map(|accuracy| format!("Accuracy: {accuracy} (0 is chance, and 100 the coach)")));
    lines.extend(review.luck_in_words());
    lines.extend(review.faults());
    lines.extend(review.stages.all.iter().map(|stage| stage.in_words()));
    lines.extend(review.stages.findings());
    lines.extend(review.caveat.map(String::from));
    let forecasts: Vec<f32> = review.forecasts().collect();
    if let [first, .., last] = forecasts[..] {
        let samples = forecasts.iter().step_by(forecasts.len().div_ceil(CHART_WIDTH));
        let chart = sparkline(&Vec::from_iter(samples.map(|forecast| (100.0 * forecast) as u64)));
        let [first, last] = [first, last].map(|forecast| review.objective.rounded(forecast));
        lines.push(format!("{}: {first} {chart} {last}", review.chart_title()));
    }
    let costliest = review.costliest(Grade::Mistake).into_iter().take(COSTLIEST);
    let turns: Vec<String> = costliest.map(|place| review.moves[place].turn.to_string()).collect();
    if !turns.is_empty() {
        lines.push(format!("Costliest moves: {}", turns.join(", ")));
    }
    lines
}

fn in_words<M: Copy>(graded: &GradedMove<M>, review: &Review<M>, game: Game) -> String {
    let mut text = graded.verdict(review.objective);
    if let Some(why) = graded.why(review.objective) {
        text += &format!("\n  {why}");
    }
    if let Some(NumberedLesson { number, lesson, .. }) = graded.lesson(game).filter(|_| graded.grade >= Grade::Mistake)
    {
        text += &format!("\n  Lesson: {} (tilefall learn {} {number})", lesson.name, game.name());
    }
    text
}

pub fn run(path: &Path, json: bool, console: &mut Console) -> Result<(), Stop> {
    let unusable = |cause: &dyn Display| invalid!("cannot review {}: {cause}", path.display());
    let record = read_record(path).map_err(|cause| unusable(&cause))?;
    with_rules!(record.header.setup, G => {
        let (played, draft) = (record.play::<G>().map_err(|cause| unusable(&cause))?, PartialReview::new());
        review_in_full(&played.round, &Coach::new(folders::cache()), &JobHandle::default(), &draft);
        let (review, store) = (draft.finish(), Store::immediate(folders::data()));
        if store.has_filed(path) {
            keep_review(&played, &review, &store);
            console.warn(store.take_notices());
        }
        if json {
            return console.say(ascii_json(&report(&played, &review)));
        }
        console.say(format!("{}\n{}\n", played.header.title(), summary(&review).join("\n")))?;
        review.moves.iter().try_for_each(|graded| console.say(in_words(graded, &review, played.header.setup.game)))
    })
}
