//! What is kept of reviews, practice and lessons. A game goes by the moment at which it was started.

use super::ledger::Entry;
use crate::coach::Accuracy;
use crate::engine::Game;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptReview {
    pub started: Timestamp,
    pub accuracy: Accuracy,
    /// The costliest, each as the number of moves made before it.
    pub mistakes: Vec<usize>,
}

/// The first try of a day at a mistake.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PracticeTry {
    pub started: Timestamp,
    pub made: usize,
    pub day: Date,
    pub solved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonDone {
    pub game: Game,
    pub number: u16,
}

impl Entry for KeptReview {
    const FILE: &'static str = "reviews-v1.jsonl";
}

impl Entry for PracticeTry {
    const FILE: &'static str = "practice-v1.jsonl";
}

impl Entry for LessonDone {
    const FILE: &'static str = "lessons-v1.jsonl";
}
