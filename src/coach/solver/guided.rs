//! Beam search over a whole board of up to 5×5, which keeps the positions that the network thinks nearest the goal.

use super::estimate::{BUILT_IN, Estimator, Units, distance};
use super::frame::Frame;
use super::sources;
use crate::coach::Limit;
use crate::engine::{Direction, Size};

/// A beam that has not arrived after this many moves is lost.
const DEEPEST: usize = 250;

#[derive(Clone, Copy)]
struct GuidedNode {
    frame: Frame,
    units: Units,
}

/// The index of a node's parent in the layer before, with the direction of the move in the two lowest bits.
type ParentLink = u32;

pub struct GuidedBeam<'a> {
    estimator: &'a Estimator,
    width: usize,
    sources: Vec<[Option<u16>; 4]>,
    goal: Frame,
    layer: Vec<GuidedNode>,
    spare_layer: Vec<GuidedNode>,
    trail: Vec<Vec<ParentLink>>,
    /// Positions met, by hash. A collision only forgets one.
    seen: Vec<u32>,
}

impl<'a> GuidedBeam<'a> {
    /// Starts a search in which only the tiles within `extent` of the lower right corner move.
    pub fn new(start: Frame, extent: Size, width: usize, estimator: &'a Estimator) -> Self {
        let is_open = |cell: &u16| Frame::part(extent).contains(Frame::SIZE.pos((*cell).into()));
        Self {
            estimator,
            width,
            sources: sources(Frame::SIZE).iter().map(|cells| cells.map(|cell| cell.filter(is_open))).collect(),
            goal: Frame::goal(),
            layer: vec![GuidedNode { frame: start, units: estimator.units(start) }],
            spare_layer: Vec::new(),
            trail: Vec::new(),
            seen: vec![0; (32 * width).next_power_of_two()],
        }
    }

    /// Returns the positions of the current layer, each with its estimate.
    pub fn positions(&self) -> impl Iterator<Item = (Frame, i32)> {
        self.layer.iter().map(|node| (node.frame, distance(&node.units)))
    }

    /// Goes one move deeper, and returns the solution if that reaches the goal.
    pub fn advance(&mut self) -> Option<Vec<Direction>> {
        let mut ranking: Vec<i64> = Vec::with_capacity(3 * self.layer.len() + 1);
        let mask = self.seen.len() - 1;
        for (parent, node) in self.layer.iter().enumerate() {
            let back = self.trail.last().map(|links| Direction::ALL[links[parent] as usize % 4].opposite());
            for (direction, source) in Direction::ALL.into_iter().zip(self.sources[usize::from(node.frame.gap)]) {
                let Some(source) = source.filter(|_| back != Some(direction)) else { continue };
                let (child, shift) = node.frame.after(source as u8);
                let link = 4 * parent as ParentLink + direction as ParentLink;
                if child == self.goal {
                    return Some(self.moves_to(link));
                }
                let hash = child.hash();
                let seen = &mut self.seen[(hash >> 32) as usize & mask];
                if std::mem::replace(seen, hash as u32) != hash as u32 {
                    let estimate = distance(&self.estimator.after(&node.units, shift));
                    ranking.push(i64::from(estimate) << 32 | i64::from(link));
                }
            }
        }
        // Cutting at a rank, rather than sorting, keeps the parents in the order in which they lie in memory.
        let worst =
            if ranking.len() > self.width { *ranking.clone().select_nth_unstable(self.width - 1).1 } else { i64::MAX };
        ranking.retain(|&rank| rank <= worst);
        self.keep(ranking.iter().map(|&rank| rank as ParentLink).collect());
        None
    }

    /// Makes the children that `links` name the current layer.
    fn keep(&mut self, links: Vec<ParentLink>) {
        self.spare_layer.clear();
        for &link in &links {
            let parent = &self.layer[link as usize / 4];
            let source = self.sources[usize::from(parent.frame.gap)][link as usize % 4].unwrap_or_default();
            let (frame, shift) = parent.frame.after(source as u8);
            self.spare_layer.push(GuidedNode { frame, units: self.estimator.after(&parent.units, shift) });
        }
        std::mem::swap(&mut self.layer, &mut self.spare_layer);
        self.trail.push(links);
    }

    fn moves_to(&self, mut link: ParentLink) -> Vec<Direction> {
        let mut moves = vec![Direction::ALL[link as usize % 4]];
        for links in self.trail.iter().rev() {
            link = links[link as usize / 4];
            moves.push(Direction::ALL[link as usize % 4]);
        }
        moves.reverse();
        moves
    }
}

/// Returns a solution, or `None` if the beam got lost or reached the limit.
pub fn solve(start: Frame, extent: Size, width: usize, limit: Limit) -> Option<Vec<Direction>> {
    if start == Frame::goal() {
        return Some(Vec::new());
    }
    let mut beam = GuidedBeam::new(start, extent, width, &BUILT_IN);
    (0..DEEPEST).take_while(|_| !limit.is_reached()).find_map(|_| beam.advance())
}
