//! One page of the scores.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::engine::text::Precision;
use crate::engine::{Game, Opponent};
use crate::games::{Difficulty, Stars, Variant, titles, variant_of};
use crate::progress::{Accuracies, Overview, ScoreGroup, total_stars};
use crate::store::Summary;

/// Games, with the figures that take a pass over all of them.
pub struct Sheet {
    pub title: String,
    pub score_group: ScoreGroup,
    pub figures: Vec<(&'static str, String)>,
}

impl Sheet {
    /// The latest played first.
    pub fn all(mut history: Vec<Summary>, overview: &Overview, accuracies: &Accuracies) -> Vec<Self> {
        let mut puzzles: BTreeMap<Game, ScoreGroup> = BTreeMap::new();
        for game in history.extract_if(.., |game| game.setup().is_puzzle()) {
            puzzles.entry(game.setup().game).or_default().games.push(game);
        }
        let levels = ScoreGroup { games: history.extract_if(.., |game| game.setup().level().is_some()).collect() };
        let matches = ScoreGroup { games: history.extract_if(.., |game| game.setup().is_match()).collect() };
        let mut sheets: Vec<Self> = ScoreGroup::all(history)
            .into_iter()
            .filter_map(|score_group| Self::of_board(score_group, accuracies))
            .collect();
        sheets.extend(puzzles.into_iter().map(|(game, score_group)| Self::of_puzzles(game, score_group, overview)));
        sheets.extend(Self::of_levels(levels, overview, accuracies));
        sheets.extend(Self::of_matches(matches, overview, accuracies));
        sheets.sort_by_key(|sheet| Reverse(sheet.score_group.games.last().map(|game| game.header.started)));
        sheets
    }

    fn of_board(score_group: ScoreGroup, accuracies: &Accuracies) -> Option<Self> {
        let setup = score_group.games.first()?.setup();
        let mut figures = score_group.figures(Precision::Millis);
        figures.insert(0, ("Board", titles::board(setup)));
        figures.extend(accuracies.figure(&score_group));
        Some(Self { title: titles::by_difficulty(setup), figures, score_group })
    }

    fn of_puzzles(game: Game, score_group: ScoreGroup, overview: &Overview) -> Self {
        let (earned, most) = overview.stars(game);
        let figures = vec![("Games", score_group.games.len().to_string()), ("Stars", format!("{earned} of {most}"))];
        Self { title: format!("{} · Puzzles", game.title()), score_group, figures }
    }

    fn of_levels(score_group: ScoreGroup, overview: &Overview, accuracies: &Accuracies) -> Option<Self> {
        let (title, count) = (variant_of(score_group.games.first()?.setup()).title(), overview.levels.len());
        let mut figures = vec![
            ("Games", score_group.games.len().to_string()),
            ("Levels passed", format!("{} of {count}", overview.levels_passed())),
            ("Stars", format!("{} of {}", total_stars(&overview.levels), usize::from(Stars::MOST.0) * count)),
        ];
        figures.extend(accuracies.figure(&score_group));
        Some(Self { title, score_group, figures })
    }

    fn of_matches(score_group: ScoreGroup, overview: &Overview, accuracies: &Accuracies) -> Option<Self> {
        let title = variant_of(score_group.games.first()?.setup()).title();
        let mut figures = Vec::from_iter(
            Opponent::LADDER.iter().map(|&opponent| (opponent.into(), overview.ladder.against(opponent).to_string())),
        );
        figures.extend(accuracies.figure(&score_group));
        Some(Self { title, score_group, figures })
    }

    pub fn is_about(&self, variant: &Variant, level: Option<Difficulty>) -> bool {
        let Some(setup) = self.score_group.games.first().map(Summary::setup) else { return false };
        (setup.game, setup.mode) == (variant.game(), variant.mode)
            && (level.is_none() || variant.difficulty_of(setup) == level)
    }
}
