//! Trains the solver's network by value iteration: a position is worth the moves of a short beam search from it, and
//! the estimate of the best position that the search reaches.

use crate::coach::solver::estimate::{Estimator, MOVE, ROWS, UNITS, row_of};
use crate::coach::solver::frame::Frame;
use crate::coach::solver::guided::GuidedBeam;
use crate::coach::solver::homes;
use crate::engine::{Game, Mode, Rng, Seed, Setup, Size};
use crate::games::opening_board;
use crate::games::slide::Region;
use crate::workshop::for_each_number;

const ROUNDS: u64 = 24;
const WALKS: u64 = 20_000;
const WIDTH: usize = 32;
const HORIZON: usize = 24;
const MOST_HOPS: usize = 14;
const STEPS_PER_SAMPLE: usize = 12;
const FIRST_RATE: f32 = 0.0003;
const LARGEST_ERROR: f32 = 8.0;

/// Returns positions on the way from a shuffle to the goal, each with the moves that it is worth.
fn walk(seed: Seed, estimator: &Estimator) -> Vec<(Frame, f32)> {
    let mut rng = Rng::new(seed);
    let size = match rng.below(12) {
        0 | 1 => Size::new(4, 4),
        2 => Size::new(3 + rng.below(2) as u8, 5),
        _ => Frame::SIZE,
    };
    let Ok(board) = opening_board(&Setup::new(Game::Slide, Mode::Classic, size, 0).with_seed(seed)) else {
        return Vec::new();
    };
    let mut next = Some(Frame::of(&homes(&board), Region::whole(size)));
    let mut samples = Vec::new();
    while let Some(frame) = next.take()
        && samples.len() < MOST_HOPS
    {
        let mut beam = GuidedBeam::new(frame, size, WIDTH, estimator);
        let hop = rng.below(HORIZON);
        let solution = (0..HORIZON).find_map(|depth| {
            let solution = beam.advance();
            if depth == hop && solution.is_none() {
                let frames: Vec<Frame> = beam.positions().map(|(frame, _)| frame).collect();
                next = rng.pick(&frames);
            }
            solution
        });
        let rest = beam.positions().map(|(_, estimate)| estimate).min().unwrap_or(0).max(MOVE);
        samples.push((frame, solution.map_or(HORIZON as f32 + rest as f32 / MOVE as f32, |moves| moves.len() as f32)));
    }
    samples
}

/// The estimator's weights as floats, while they are trained.
struct EstimatorLearner(Vec<[f32; UNITS]>);

impl EstimatorLearner {
    /// Makes random weights, but for the first unit, which starts as Manhattan distance, a little inflated.
    fn new(rng: &mut Rng) -> Self {
        let mut rows: Vec<[f32; UNITS]> =
            (0..ROWS).map(|_| std::array::from_fn(|_| rng.below(401) as f32 / 1000.0 - 0.2)).collect();
        for (index, row) in rows.iter_mut().enumerate() {
            let home = Frame::SIZE.pos(index / Frame::CELLS);
            let cell = Frame::SIZE.pos(index % Frame::CELLS);
            row[0] = 1.3 * f32::from(home.distance(cell));
        }
        Self(rows)
    }

    fn rounded(&self) -> Estimator {
        Estimator { rows: self.0.iter().map(|row| row.map(|weight| (weight * MOVE as f32).round() as i16)).collect() }
    }

    /// Takes one step of gradient descent, and returns the error before the step.
    fn learn(&mut self, frame: Frame, target: f32, rate: f32) -> f32 {
        let mut units = [0.0; UNITS];
        for (tile, cell) in frame.tiles() {
            for (unit, weight) in units.iter_mut().zip(&self.0[row_of(tile, cell)]) {
                *unit += weight;
            }
        }
        let slopes: [f32; UNITS] =
            std::array::from_fn(|unit| f32::from(units[unit] > 0.0) * if unit < UNITS / 2 { 1.0 } else { -1.0 });
        let error = target - units.iter().zip(slopes).map(|(unit, slope)| unit * slope).sum::<f32>();
        let stride = rate * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        for (tile, cell) in frame.tiles() {
            for (weight, slope) in self.0[row_of(tile, cell)].iter_mut().zip(slopes) {
                *weight += stride * slope;
            }
        }
        error
    }
}

/// Trains the estimator, and returns the bytes of its weights. `report` gets the mean error of each round, in moves.
pub fn train_estimator(report: impl Fn(f32)) -> Vec<u8> {
    let mut rng = Rng::new(Seed(0));
    let mut learner = EstimatorLearner::new(&mut rng);
    for round in 0..ROUNDS {
        let estimator = learner.rounded();
        // Seeds from here on are used by no benchmark.
        let first_seed = (1 << 40) + round * WALKS;
        let samples = for_each_number(WALKS, |nth| walk(Seed(first_seed + nth), &estimator)).concat();
        let steps = STEPS_PER_SAMPLE * samples.len();
        let mut error = 0.0;
        for step in 0..steps {
            let (frame, target) = samples[rng.below(samples.len())];
            let rate =
                FIRST_RATE * (1.0 - round as f32 / ROUNDS as f32).powi(2) * (1.0 - 0.8 * step as f32 / steps as f32);
            let frame = if step % 2 == 0 { frame } else { frame.transposed() };
            error += learner.learn(frame, target, rate).abs() / steps as f32;
        }
        report(error);
    }
    learner.rounded().rows.iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect()
}
