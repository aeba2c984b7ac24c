//! The look-ahead in Swap: each promising swap against made-up refills, and one move further in each.

use super::judge::scatter;
use super::swapping::{Judge, Swapping};
use crate::coach::evaluate::{Rated, best};
use crate::engine::{Points, Seed, Status};
use crate::games::swap::Pair;

const CANDIDATES: usize = 10;
const QUIET_CANDIDATES: usize = 3;
/// After the first part of the effort, only these go on.
const FINALISTS: usize = 3;
const MOST_FUTURES: u64 = 96;
/// Bounds the swaps tried in one position of a large board.
const MOST_REPLIES: usize = 40;
const MOST_QUIET_SWAPS: usize = 120;

/// What a swap does with the tiles in sight.
pub fn visibly<G: Swapping>(game: &G, pair: Pair) -> Option<G> {
    game.in_sight(&[]).after(pair).map(|(next, _)| next)
}

/// The swaps that clear something, each with the points in sight.
fn earnings<G: Swapping>(game: &G) -> Vec<(Pair, Points)> {
    let blind = game.in_sight(&[]);
    let pairs = game.moves().into_iter().rev().take(MOST_REPLIES);
    pairs.filter_map(|pair| Some((pair, blind.after(pair)?.1.points))).collect()
}

/// A swap to be rated. One that makes no line is rated with the swap that it prepares: else it would be judged by a
/// shorter look-ahead than the others, and could put them off for ever.
#[derive(Clone)]
struct Trial {
    glance: Rated<Pair>,
    prepared: Option<Pair>,
    /// Its ratings in the futures so far.
    samples: Vec<f32>,
}

impl Trial {
    fn new(glance: Rated<Pair>) -> Self {
        Self { glance, prepared: None, samples: Vec::new() }
    }

    fn rated(&self) -> Rated<Pair> {
        if self.samples.is_empty() {
            return self.glance;
        }
        let count = self.samples.len() as f32;
        let mean = self.samples.iter().sum::<f32>() / count;
        let squares: f32 = self.samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
        Rated { value: mean, noise: (squares / count / (count - 1.0).max(1.0)).sqrt(), ..self.glance }
    }
}

fn top(mut trials: Vec<Trial>, count: usize) -> Vec<Trial> {
    trials.sort_by(|a, b| b.rated().value.total_cmp(&a.rated().value));
    trials.truncate(count);
    trials
}

pub struct Search<'a, G> {
    game: &'a G,
    judge: Judge<'a>,
    /// In cells looked at.
    effort: usize,
}

impl<'a, G: Swapping> Search<'a, G> {
    pub fn new(game: &'a G, judge: Judge<'a>) -> Self {
        Self { game, judge, effort: 0 }
    }

    fn rate_in_sight(&mut self, game: &G, pairs: impl Iterator<Item = Pair>) -> Vec<Rated<Pair>> {
        let (blind, mut rated) = (game.in_sight(&[]), Vec::new());
        for choice in pairs {
            if let Some((next, report)) = blind.after(choice) {
                self.effort += (report.chain as usize + 1) * game.board().size().cells();
                rated.push(Rated::new(choice, self.judge.rate(game, &next)));
            }
        }
        rated
    }

    /// What is to come in a position whose gaps have been filled.
    fn best_reply(&mut self, game: &G) -> f32 {
        if game.status() != Status::Playing {
            return game.at_the_end(self.judge);
        }
        self.effort += 4 * game.board().size().cells();
        let replies = self.rate_in_sight(game, game.moves().into_iter().rev().take(MOST_REPLIES));
        match (best(&replies), self.judge) {
            (Some(reply), _) => reply.value,
            (None, Judge::RuleOfThumb) => self.judge.rate(game, game),
            (None, Judge::Learnt(_)) => {
                let mut search = Search::new(game, self.judge);
                let reply = best(&search.at_a_glance());
                self.effort += search.effort;
                reply.map_or_else(|| self.judge.rate(game, game), |reply| reply.value)
            }
        }
    }

    /// The trial of a swap that makes no line, if it lets another earn more than it does in `clearing`.
    fn preparing(&mut self, choice: Pair, clearing: &[(Pair, Points)]) -> Option<Trial> {
        let next = visibly(self.game, choice)?;
        let before = |reply| clearing.iter().find(|(pair, _)| *pair == reply).map_or(0, |&(_, points)| points);
        let improved = earnings(&next).into_iter().filter(|&(reply, points)| points > before(reply));
        let reply = best(&self.rate_in_sight(&next, improved.map(|(reply, _)| reply)))?;
        let glance = Rated::new(choice, self.game.gain(&next) + reply.value);
        // The rule of thumb overrates the turns that it does not see, so for it a longer look would be a handicap.
        let prepared = matches!(self.judge, Judge::Learnt(_)).then_some(reply.choice);
        Some(Trial { prepared, ..Trial::new(glance) })
    }

    /// Classic allows a swap that makes no line.
    fn quiet_swaps(&self, clearing: &[Pair]) -> Vec<Pair> {
        let (game, size) = (self.game, self.game.board().size());
        if !game.allows_quiet_swaps() || (size.cells() > 100 && !clearing.is_empty()) {
            return Vec::new();
        }
        let differ = |pair: &Pair| pair.cells(size).is_some_and(|(a, b)| game.board()[a] != game.board()[b]);
        Pair::all(size).filter(|pair| differ(pair) && !clearing.contains(pair)).take(MOST_QUIET_SWAPS).collect()
    }

    fn preparations(&mut self, clearing: &[Pair]) -> Vec<Trial> {
        let quiet = self.quiet_swaps(clearing);
        let earnings = if quiet.is_empty() { Vec::new() } else { earnings(self.game) };
        quiet.into_iter().filter_map(|choice| self.preparing(choice, &earnings)).collect()
    }

    /// Where no line is within two swaps, all that counts is to bring three like tiles nearer.
    fn gathering(&self) -> Vec<Rated<Pair>> {
        let later = self.judge.rate(self.game, self.game) - 1.0;
        let rate = |choice| Some(Rated::new(choice, later - 0.01 * scatter(visibly(self.game, choice)?.board())));
        self.quiet_swaps(&[]).into_iter().filter_map(rate).collect()
    }

    /// The swaps that clear something, by the tiles in sight. Failing those, the others.
    pub fn at_a_glance(&mut self) -> Vec<Rated<Pair>> {
        let clearing = self.game.moves();
        if !clearing.is_empty() {
            // Among equals, the lowest stirs most of the board.
            return self.rate_in_sight(self.game, clearing.into_iter().rev());
        }
        let preparations = self.preparations(&[]);
        if preparations.is_empty() { self.gathering() } else { preparations.iter().map(Trial::rated).collect() }
    }

    /// The same, with the swaps that only prepare one.
    pub fn in_sight(&mut self) -> Vec<Rated<Pair>> {
        let (mut rated, clearing) = (self.at_a_glance(), self.game.moves());
        if !clearing.is_empty() {
            rated.extend(top(self.preparations(&clearing), QUIET_CANDIDATES).iter().map(Trial::rated));
        }
        rated
    }

    fn sample(&mut self, trial: &mut Trial) {
        let (mut game, mut gained) = (self.game.with_future(Seed(trial.samples.len() as u64 + 1)), 0.0);
        for choice in std::iter::once(trial.glance.choice).chain(trial.prepared) {
            let Some((next, report)) = game.after(choice) else { return };
            self.effort += report.chain as usize * next.board().size().cells();
            gained += game.gain(&next);
            game = next;
        }
        trial.samples.push(gained + self.best_reply(&game));
    }

    /// Gives each trial one more future at a time, until the effort has reached `most`. It tells how many each has.
    fn sample_all(&mut self, trials: &mut [Trial], most: usize, most_futures: u64) -> usize {
        let mut futures = trials.first().map_or(0, |trial| trial.samples.len());
        loop {
            for trial in &mut *trials {
                self.sample(trial);
            }
            futures += 1;
            if self.effort >= most || futures as u64 >= most_futures {
                return futures;
            }
        }
    }

    /// The finalists and `also`, each in the same futures.
    pub fn in_depth(&mut self, effort: usize, also: Option<Pair>) -> Vec<Rated<Pair>> {
        let clearing = self.game.moves();
        let glances = self.rate_in_sight(self.game, clearing.iter().copied().rev());
        let mut trials = top(glances.into_iter().map(Trial::new).collect(), CANDIDATES);
        trials
            .extend(top(self.preparations(&clearing), if clearing.is_empty() { CANDIDATES } else { QUIET_CANDIDATES }));
        if trials.is_empty() {
            let mut rated = self.gathering();
            let worst = rated.iter().map(|rated| rated.value).fold(0.0, f32::min);
            rated.extend(also.map(|choice| Rated::new(choice, worst)));
            return rated;
        }
        let start = self.effort;
        self.sample_all(&mut trials, start + effort * 2 / 5, MOST_FUTURES / 4);
        trials = top(trials, FINALISTS);
        let futures = self.sample_all(&mut trials, start + effort, MOST_FUTURES);
        if let Some(choice) = also.filter(|&also| trials.iter().all(|trial| trial.glance.choice != also)) {
            let is_quiet = visibly(self.game, choice).is_some_and(|next| next.score() == self.game.score());
            let preparing = if is_quiet { self.preparing(choice, &[]) } else { None };
            let mut own = preparing.unwrap_or_else(|| Trial::new(Rated::new(choice, 0.0)));
            self.sample_all(std::slice::from_mut(&mut own), usize::MAX, futures as u64);
            trials.push(own);
        }
        trials.iter().map(Trial::rated).collect()
    }
}
