//! Which points a step sees.
//!
//! The points are shuffled, dealt out in batches, and shuffled again. Those left over from a deal sit
//! it out. Every point is as likely as any other to be in a given batch, so its sums are unbiased.

use super::Position;
use crate::random::{Random, Stream};

impl Position {
    /// The points of the next step, unless it sees them all.
    pub fn batch(&self) -> Option<Vec<usize>> {
        let points = self.at.objective.points();
        let size = self.optimiser.settings.batch_of(points)?;
        let steps = self.optimiser.memory.course.map_or(0, |course| course.steps);
        let per_deal = (points / size) as u64;
        let (deal, first) = (steps / per_deal, (steps % per_deal) as usize * size);
        // Seeds are often neighbours, so the deals are spread far apart.
        let mut random =
            Random::new(self.seed ^ deal.wrapping_mul(0x9e37_79b9_7f4a_7c15), Stream::Batches);
        let mut order: Vec<usize> = (0..points).collect();
        for place in 0..first + size {
            order.swap(place, place + random.below(points - place));
        }
        Some(order[first..first + size].into())
    }
}
