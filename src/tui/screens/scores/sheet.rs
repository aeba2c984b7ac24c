//! One page of the scores.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::engine::text::Precision;
use crate::engine::{Game, Opponent};
use crate::games::{Difficulty, Stars, Variant, titles, variant_of};
use crate::progress::{Accuracies, Contest, Overview, total_stars};
use crate::store::Summary;

/// Games, with the figures that take a pass over all of them.
pub struct Sheet {
    pub title: String,
    pub contest: Contest,
    pub figures: Vec<(&'static str, String)>,
}

impl Sheet {
    /// The latest played first.
    pub fn all(mut history: Vec<Summary>, overview: &Overview, accuracies: &Accuracies) -> Vec<Self> {
        let mut puzzles: BTreeMap<Game, Contest> = BTreeMap::new();
        for game in history.extract_if(.., |game| game.setup().puzzle.is_some()) {
            puzzles.entry(game.setup().game).or_default().games.push(game);
        }
        let levels = Contest { games: history.extract_if(.., |game| game.setup().level.is_some()).collect() };
        let matches = Contest { games: history.extract_if(.., |game| game.setup().opponent.is_some()).collect() };
        let mut sheets: Vec<Self> =
            Contest::all(history).into_iter().filter_map(|contest| Self::of_board(contest, accuracies)).collect();
        sheets.extend(puzzles.into_iter().map(|(game, contest)| Self::of_puzzles(game, contest, overview)));
        sheets.extend(Self::of_levels(levels, overview, accuracies));
        sheets.extend(Self::of_matches(matches, overview, accuracies));
        sheets.sort_by_key(|sheet| Reverse(sheet.contest.games.last().map(|game| game.header.started)));
        sheets
    }

    fn of_board(contest: Contest, accuracies: &Accuracies) -> Option<Self> {
        let setup = contest.games.first()?.setup();
        let mut figures = contest.figures(Precision::Millis);
        figures.insert(0, ("Board", titles::board(setup)));
        figures.extend(accuracies.figure(&contest));
        Some(Self { title: titles::by_difficulty(setup), figures, contest })
    }

    fn of_puzzles(game: Game, contest: Contest, overview: &Overview) -> Self {
        let (earned, most) = overview.stars(game);
        let figures = vec![("Games", contest.games.len().to_string()), ("Stars", format!("{earned} of {most}"))];
        Self { title: format!("{} · Puzzles", game.title()), contest, figures }
    }

    fn of_levels(contest: Contest, overview: &Overview, accuracies: &Accuracies) -> Option<Self> {
        let (title, count) = (variant_of(contest.games.first()?.setup()).title(), overview.levels.len());
        let mut figures = vec![
            ("Games", contest.games.len().to_string()),
            ("Levels passed", format!("{} of {count}", overview.levels_passed())),
            ("Stars", format!("{} of {}", total_stars(&overview.levels), usize::from(Stars::MOST.0) * count)),
        ];
        figures.extend(accuracies.figure(&contest));
        Some(Self { title, contest, figures })
    }

    fn of_matches(contest: Contest, overview: &Overview, accuracies: &Accuracies) -> Option<Self> {
        let title = variant_of(contest.games.first()?.setup()).title();
        let mut figures = Vec::from_iter(
            Opponent::LADDER.iter().map(|&opponent| (opponent.into(), overview.ladder.against(opponent).to_string())),
        );
        figures.extend(accuracies.figure(&contest));
        Some(Self { title, contest, figures })
    }

    pub fn is_about(&self, variant: &Variant, level: Option<Difficulty>) -> bool {
        let Some(setup) = self.contest.games.first().map(Summary::setup) else { return false };
        (setup.game, setup.mode) == (variant.game(), variant.mode)
            && (level.is_none() || variant.difficulty_of(setup) == level)
    }
}
