//! Rates the moves of Swap: the search, and the value of the positions where it stops.

use super::features::{FURTHEST_TARGET, features, specials};
use super::{habits, hints, reasons};
use crate::coach::evaluate::{expected, share_of_forecast};
use crate::coach::habit::{MoveLapses, WeightedHabit};
use crate::coach::learnt::{BoardKind, Features, Model, Network};
use crate::coach::{Correction, Evaluate, Evidence, Habit, Hint, Objective, Rated, SearchDepth, best};
use crate::engine::{Board, Direction, Game, Points, Power, Rules, Seed, Status, Tile};
use crate::games::swap::{Pair, SwapGame};

/// What the search and the reasons need of any game of swaps.
pub trait SwapRules: Evaluate<Move = Pair> {
    /// Whether a swap may make no line.
    fn allows_quiet_swaps(&self) -> bool {
        false
    }

    /// Returns what the swap that led to `after` adds to a rating by itself.
    fn gain(&self, after: &Self) -> f32;

    /// Returns what the swap that led to `after` did for the goals, where there are any.
    fn progress(&self, _after: &Self) -> u32 {
        0
    }

    /// Ends a clause with what that swap gained, as in ` for +40`.
    fn gain_in_words(&self, after: &Self) -> String {
        format!(" for +{}", after.score() - self.score())
    }

    /// Returns what is still to come after a swap of which only the tiles in sight have been played out.
    fn to_come(&self, evaluator: SwapEvaluator) -> f32;

    /// Returns the rating of a game that is over.
    fn at_the_end(&self, _: SwapEvaluator) -> f32 {
        0.0
    }
}

/// How the search values a position.
#[derive(Clone, Copy)]
pub enum SwapEvaluator<'a> {
    Learnt(&'a Network),
    RuleOfThumb,
}

impl SwapEvaluator<'_> {
    /// Returns the evaluator that the coach uses in a game with this model.
    pub fn of(model: Option<&'static Model>) -> Self {
        model.map_or(Self::RuleOfThumb, |model| Self::Learnt(&model.weights().network))
    }

    /// Rates the swap that leads from `before` to `after`.
    pub fn rate<G: SwapRules>(self, before: &G, after: &G) -> f32 {
        before.gain(after) + after.to_come(self)
    }
}

/// The turns that a player takes to make up for one of the coach's.
pub const SLOWER: f32 = 1.4;
/// The effort for one position, in cells looked at. A classic game can be long, and its review has to be quick.
const ARCADE_EFFORT: usize = 600_000;
const CLASSIC_EFFORT: usize = 160_000;

/// Estimates the turns for `points` beyond [`FURTHEST_TARGET`], at the pace that the network expects just within it.
fn turns_beyond(game: &SwapGame, evaluator: SwapEvaluator, points: Points) -> f32 {
    const BOARDS: u64 = 8;
    const SPAN: Points = FURTHEST_TARGET / 2;
    let turns_for_span = |seed| {
        let typical = game.redealt(Seed(seed));
        let best = |lack| {
            let rated = SwapSearch::new(&typical.lacking(lack), evaluator).at_a_glance();
            rated.iter().map(|rated| rated.value).fold(f32::MIN, f32::max)
        };
        best(FURTHEST_TARGET - SPAN) - best(FURTHEST_TARGET)
    };
    (0..BOARDS).map(turns_for_span).sum::<f32>() / (BOARDS * SPAN) as f32 * points as f32
}

impl Evaluate for SwapGame {
    const GLANCE: SearchDepth = SearchDepth::OneMove;

    fn objective(&self) -> Objective {
        if self.target().is_some() { Objective::Turns } else { Objective::Points }
    }

    fn error_threshold(&self) -> f32 {
        match self.objective() {
            Objective::Points if self.model().is_some() => 0.03 * expected(self),
            Objective::Points => 7.0 * self.board().size().cells() as f32,
            _ => 0.4,
        }
    }

    fn strength(&self, opening: f32) -> f32 {
        // Special tiles pay anyone a little, and a slower player needs more turns to make up for a lost one.
        if self.target().is_some() { SLOWER } else { 0.15 + 0.85 * share_of_forecast(self, opening) }
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.types() }
    }

    fn model(&self) -> Option<&'static Model> {
        Model::find(Game::Swap, self.mode(), self.board_kind())
    }

    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Pair>) -> Vec<Rated<Pair>> {
        let evaluator = network.map_or(SwapEvaluator::RuleOfThumb, SwapEvaluator::Learnt);
        if let Some(beyond @ 1..) =
            points_missing(self).map(|points_missing| points_missing.saturating_sub(FURTHEST_TARGET))
            && network.is_some()
        {
            let later = turns_beyond(self, evaluator, beyond);
            let near = self.lacking(FURTHEST_TARGET).search(network, depth, also);
            return near.into_iter().map(|rated| Rated { value: rated.value - later, ..rated }).collect();
        }
        let mut search = SwapSearch::new(self, evaluator);
        match depth {
            SearchDepth::OneMove => search.at_a_glance(),
            SearchDepth::InSight => search.with_preparations(),
            SearchDepth::Full if self.target().is_some() && network.is_some() => search.in_depth(CLASSIC_EFFORT, also),
            SearchDepth::Full => search.in_depth(ARCADE_EFFORT, also),
        }
    }

    fn leaf(&self, _: &Network, _: SearchDepth, pair: Pair) -> Option<Features> {
        let next =
            after_in_sight(self, pair).filter(|next| next.score() > self.score() && points_missing(next) != Some(0))?;
        Some(features(&next))
    }

    fn rate_greedily(&self) -> Vec<Rated<Pair>> {
        let rate = |choice| Some(Rated::new(choice, after_in_sight(self, choice)?.score() as f32));
        let clearing: Vec<_> = self.moves().into_iter().filter_map(rate).collect();
        if clearing.is_empty() { SwapSearch::new(self, SwapEvaluator::RuleOfThumb).at_a_glance() } else { clearing }
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(Some(future))
    }

    fn without_hidden_tiles(&self, _: &[Tile]) -> Self {
        self.imagine(None)
    }

    fn explain(&self, pair: Pair) -> Hint {
        hints::explain(self, SwapEvaluator::of(self.model()), pair)
    }

    fn contrast(&self, own: Pair, better: Pair, evidence: Evidence) -> Option<Correction> {
        reasons::contrast(self, SwapEvaluator::of(self.model()), own, better, evidence)
    }

    /// A classic game is over in a few turns, too few to show a habit.
    fn habits(&self) -> &'static [WeightedHabit] {
        if self.target().is_some() { &[] } else { ARCADE_HABITS }
    }

    fn lapses_by_move(&self) -> Vec<MoveLapses<Pair>> {
        habits::lapses_by_move(self)
    }

    fn illustrate(&self, habit: Habit, own: Pair, better: Pair) -> Option<Correction> {
        habits::illustrate(self, habit, own, better)
    }

    fn is_same_move(&self, a: Pair, b: Pair) -> bool {
        a.joins_same_cells(b, self.board().size())
    }
}

const ARCADE_HABITS: &[WeightedHabit] = &[
    WeightedHabit::new(Habit::PlaysHigh, 120.0),
    WeightedHabit::new(Habit::MissesChains, 180.0),
    WeightedHabit::new(Habit::MissesSpecialTiles, 330.0),
];

/// What a good classic turn earns, to the rule of thumb.
const POINTS_PER_TURN: f32 = 6.0;
/// What two special tiles side by side are worth beyond their own.
const NEARNESS: f32 = 400.0;
/// With fewer moves left than this, special tiles are worth less and less.
const MOVES_TO_SPEND: f32 = 5.0;

/// Returns the points that a classic game still lacks.
fn points_missing(game: &SwapGame) -> Option<Points> {
    Some(game.target()?.saturating_sub(game.score()))
}

impl SwapRules for SwapGame {
    fn allows_quiet_swaps(&self) -> bool {
        self.target().is_some()
    }

    /// Returns the swap's points, or in Classic minus the one turn that it takes.
    fn gain(&self, after: &Self) -> f32 {
        if self.target().is_some() { -1.0 } else { (after.score() - self.score()) as f32 }
    }

    fn to_come(&self, evaluator: SwapEvaluator) -> f32 {
        match (evaluator, points_missing(self)) {
            (_, Some(0)) => 0.0,
            (SwapEvaluator::Learnt(network), Some(_)) => {
                Objective::Turns.of_output(network.output(&features(self))).min(0.0)
            }
            (SwapEvaluator::Learnt(network), None) => Objective::Points.of_output(network.output(&features(self))),
            (SwapEvaluator::RuleOfThumb, Some(points_missing)) => -0.5 - points_missing as f32 / POINTS_PER_TURN,
            // Special tiles are worth nothing once time is up.
            (SwapEvaluator::RuleOfThumb, None) => {
                special_tiles_worth(self.board()) * (self.moves_left().unwrap_or(0) as f32 / MOVES_TO_SPEND).min(1.0)
            }
        }
    }
}

/// Returns the points that the special tiles on a board promise. They are worth most side by side.
pub fn special_tiles_worth(board: &Board) -> f32 {
    let mut specials = specials(board);
    specials.truncate(12);
    let mut worth = 0.0;
    for (nth, &(pos, power)) in specials.iter().enumerate() {
        let nearest = specials[..nth].iter().map(|(other, _)| other.distance(pos)).min();
        worth += nearest.map_or(0.0, |distance| NEARNESS / f32::from(distance));
        worth += match power {
            Power::Blast => 220.0,
            Power::Cross => 340.0,
            Power::Prism => 450.0,
        };
    }
    worth
}

/// Returns the fewest steps that would line three like tiles up. On a board with no line in reach, this shows the way.
fn steps_to_a_line(board: &Board) -> f32 {
    if board.size().cells() > 36 {
        return 0.0;
    }
    let size = board.size();
    let windows = size.positions().flat_map(|start| {
        [Direction::Right, Direction::Down].into_iter().filter_map(move |way| {
            let second = size.step(start, way)?;
            Some([start, second, size.step(second, way)?])
        })
    });
    let windows: Vec<_> = windows.collect();
    let tiles: Vec<_> = board.tiles().collect();
    let mut fewest = u8::MAX;
    for (first, &(a, tile)) in tiles.iter().enumerate() {
        let like: Vec<_> = tiles[first + 1..].iter().filter(|other| other.1 == tile).map(|other| other.0).collect();
        for (second, &b) in like.iter().enumerate() {
            for &c in &like[second + 1..] {
                let mut by_column = [a, b, c];
                by_column.sort_by_key(|pos| pos.col);
                for window in &windows {
                    let order = if window[0].row == window[1].row { by_column } else { [a, b, c] };
                    fewest = fewest.min(order.iter().zip(window).map(|(pos, &cell)| pos.distance(cell)).sum());
                }
            }
        }
    }
    fewest.into()
}

const CANDIDATES: usize = 10;
const QUIET_CANDIDATES: usize = 3;
/// How many candidates are still sampled after the first part of the effort.
const FINALISTS: usize = 3;
const MOST_FUTURES: u64 = 96;
/// Bounds the swaps tried in one position of a large board.
const MOST_REPLIES: usize = 40;
const MOST_QUIET_SWAPS: usize = 120;

/// Returns the game after a swap, played out with only the tiles in sight.
pub fn after_in_sight<G: SwapRules>(game: &G, pair: Pair) -> Option<G> {
    game.without_hidden_tiles(&[]).after(pair).map(|(next, _)| next)
}

/// Returns the swaps that clear something, each with the points that the tiles in sight earn.
fn earnings<G: SwapRules>(game: &G) -> Vec<(Pair, Points)> {
    let blind = game.without_hidden_tiles(&[]);
    let pairs = game.moves().into_iter().rev().take(MOST_REPLIES);
    pairs.filter_map(|pair| Some((pair, blind.after(pair)?.1.points))).collect()
}

/// A swap to be rated. One that makes no line is rated with the swap that it prepares: else it would be judged by a
/// shorter look-ahead than the others, and could put them off for ever.
#[derive(Clone)]
struct Candidate {
    /// The swap, and its rating by the tiles in sight.
    glance: Rated<Pair>,
    /// The swap that a quiet one prepares.
    prepared: Option<Pair>,
    /// The swap's rating in each future that has been sampled.
    samples: Vec<f32>,
}

impl Candidate {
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

fn keep_best(mut candidates: Vec<Candidate>, count: usize) -> Vec<Candidate> {
    candidates.sort_by(|a, b| b.rated().value.total_cmp(&a.rated().value));
    candidates.truncate(count);
    candidates
}

/// The look-ahead from one position: each promising swap against made-up refills, and one move further in each.
pub struct SwapSearch<'a, G> {
    game: &'a G,
    evaluator: SwapEvaluator<'a>,
    /// The work done so far, in cells looked at.
    effort: usize,
}

impl<'a, G: SwapRules> SwapSearch<'a, G> {
    pub fn new(game: &'a G, evaluator: SwapEvaluator<'a>) -> Self {
        Self { game, evaluator, effort: 0 }
    }

    fn rate_in_sight(&mut self, game: &G, pairs: impl Iterator<Item = Pair>) -> Vec<Rated<Pair>> {
        let blind = game.without_hidden_tiles(&[]);
        let mut rated = Vec::new();
        for choice in pairs {
            if let Some((next, report)) = blind.after(choice) {
                self.effort += (report.chain as usize + 1) * game.board().size().cells();
                rated.push(Rated::new(choice, self.evaluator.rate(game, &next)));
            }
        }
        rated
    }

    /// Returns what is still to come in a position whose gaps have been filled.
    fn best_reply(&mut self, game: &G) -> f32 {
        if game.status() != Status::Playing {
            return game.at_the_end(self.evaluator);
        }
        self.effort += 4 * game.board().size().cells();
        let replies = self.rate_in_sight(game, game.moves().into_iter().rev().take(MOST_REPLIES));
        match (best(&replies), self.evaluator) {
            (Some(reply), _) => reply.value,
            (None, SwapEvaluator::RuleOfThumb) => self.evaluator.rate(game, game),
            (None, SwapEvaluator::Learnt(_)) => {
                let mut search = SwapSearch::new(game, self.evaluator);
                let reply = best(&search.at_a_glance());
                self.effort += search.effort;
                reply.map_or_else(|| self.evaluator.rate(game, game), |reply| reply.value)
            }
        }
    }

    /// Makes a candidate of a swap that makes no line, if it lets another swap earn more than `clearing` lists for it.
    fn preparing(&mut self, choice: Pair, clearing: &[(Pair, Points)]) -> Option<Candidate> {
        let next = after_in_sight(self.game, choice)?;
        let before = |reply| clearing.iter().find(|(pair, _)| *pair == reply).map_or(0, |&(_, points)| points);
        let improved = earnings(&next).into_iter().filter(|&(reply, points)| points > before(reply));
        let reply = best(&self.rate_in_sight(&next, improved.map(|(reply, _)| reply)))?;
        let glance = Rated::new(choice, self.game.gain(&next) + reply.value);
        // The rule of thumb overrates the turns that it does not see, so for it a longer look would be a handicap.
        let prepared = matches!(self.evaluator, SwapEvaluator::Learnt(_)).then_some(reply.choice);
        Some(Candidate { prepared, ..Candidate::new(glance) })
    }

    /// Returns the swaps that make no line, where the rules allow them, as Classic does.
    fn quiet_swaps(&self, clearing: &[Pair]) -> Vec<Pair> {
        let game = self.game;
        let size = self.game.board().size();
        if !game.allows_quiet_swaps() || (size.cells() > 100 && !clearing.is_empty()) {
            return Vec::new();
        }
        let differ = |pair: &Pair| pair.cells(size).is_some_and(|(a, b)| game.board()[a] != game.board()[b]);
        Pair::all(size).filter(|pair| differ(pair) && !clearing.contains(pair)).take(MOST_QUIET_SWAPS).collect()
    }

    fn preparations(&mut self, clearing: &[Pair]) -> Vec<Candidate> {
        let quiet = self.quiet_swaps(clearing);
        let earnings = if quiet.is_empty() { Vec::new() } else { earnings(self.game) };
        quiet.into_iter().filter_map(|choice| self.preparing(choice, &earnings)).collect()
    }

    /// Rates swaps by how near they bring three like tiles. With no line within two swaps, nothing else counts.
    fn gathering(&self) -> Vec<Rated<Pair>> {
        let later = self.evaluator.rate(self.game, self.game) - 1.0;
        let rate = |choice| {
            Some(Rated::new(choice, later - 0.01 * steps_to_a_line(after_in_sight(self.game, choice)?.board())))
        };
        self.quiet_swaps(&[]).into_iter().filter_map(rate).collect()
    }

    /// Rates the swaps that clear something, by the tiles in sight. If there are none, it rates the quiet swaps.
    pub fn at_a_glance(&mut self) -> Vec<Rated<Pair>> {
        let clearing = self.game.moves();
        if !clearing.is_empty() {
            // Among equals, the lowest stirs most of the board.
            return self.rate_in_sight(self.game, clearing.into_iter().rev());
        }
        let preparations = self.preparations(&[]);
        if preparations.is_empty() { self.gathering() } else { preparations.iter().map(Candidate::rated).collect() }
    }

    /// Rates the swaps of [`Self::at_a_glance`], and also the best of the quiet swaps that prepare another.
    pub fn with_preparations(&mut self) -> Vec<Rated<Pair>> {
        let mut rated = self.at_a_glance();
        let clearing = self.game.moves();
        if !clearing.is_empty() {
            rated.extend(keep_best(self.preparations(&clearing), QUIET_CANDIDATES).iter().map(Candidate::rated));
        }
        rated
    }

    /// Plays a candidate out in one more future.
    fn sample(&mut self, candidate: &mut Candidate) {
        let mut game = self.game.with_future(Seed(candidate.samples.len() as u64 + 1));
        let mut gained = 0.0;
        for choice in std::iter::once(candidate.glance.choice).chain(candidate.prepared) {
            let Some((next, report)) = game.after(choice) else { return };
            self.effort += report.chain as usize * next.board().size().cells();
            gained += game.gain(&next);
            game = next;
        }
        candidate.samples.push(gained + self.best_reply(&game));
    }

    /// Samples one more future for every candidate, again and again until the effort has reached `most`. Returns the
    /// number of futures that each has.
    fn sample_all(&mut self, candidates: &mut [Candidate], most: usize, most_futures: u64) -> usize {
        let mut futures = candidates.first().map_or(0, |candidate| candidate.samples.len());
        loop {
            for candidate in &mut *candidates {
                self.sample(candidate);
            }
            futures += 1;
            if self.effort >= most || futures as u64 >= most_futures {
                return futures;
            }
        }
    }

    /// Rates the finalists and `also`, all in the same futures.
    pub fn in_depth(&mut self, effort: usize, also: Option<Pair>) -> Vec<Rated<Pair>> {
        let clearing = self.game.moves();
        let glances = self.rate_in_sight(self.game, clearing.iter().copied().rev());
        let mut candidates = keep_best(glances.into_iter().map(Candidate::new).collect(), CANDIDATES);
        let quiet_count = if clearing.is_empty() { CANDIDATES } else { QUIET_CANDIDATES };
        candidates.extend(keep_best(self.preparations(&clearing), quiet_count));
        if candidates.is_empty() {
            let mut rated = self.gathering();
            let worst = rated.iter().map(|rated| rated.value).fold(0.0, f32::min);
            rated.extend(also.map(|choice| Rated::new(choice, worst)));
            return rated;
        }
        let start = self.effort;
        self.sample_all(&mut candidates, start + effort * 2 / 5, MOST_FUTURES / 4);
        candidates = keep_best(candidates, FINALISTS);
        let futures = self.sample_all(&mut candidates, start + effort, MOST_FUTURES);
        if let Some(choice) = also.filter(|&also| candidates.iter().all(|candidate| candidate.glance.choice != also)) {
            let is_quiet = after_in_sight(self.game, choice).is_some_and(|next| next.score() == self.game.score());
            let preparing = if is_quiet { self.preparing(choice, &[]) } else { None };
            let mut own = preparing.unwrap_or_else(|| Candidate::new(Rated::new(choice, 0.0)));
            self.sample_all(std::slice::from_mut(&mut own), usize::MAX, futures as u64);
            candidates.push(own);
        }
        candidates.iter().map(Candidate::rated).collect()
    }
}
