//! The objective on some of its points, whose derivatives stand in for those of all.

use super::Objective;
use crate::linalg::Matrix;
use crate::model::{BATCH, Batch};

impl Objective {
    pub fn sample(&self, points: &[usize]) -> Self {
        let (mut batches, mut targets) = (vec![], vec![]);
        for some in points.chunks(BATCH) {
            let input = |&p: &usize| {
                [self.batches[p / BATCH].x1[p % BATCH], self.batches[p / BATCH].x2[p % BATCH]]
            };
            let target = |row: usize, k| self.targets[some[row] / BATCH][(some[row] % BATCH, k)];
            let keep = points.len() * self.size() <= super::LARGEST_KEPT_DESIGN;
            batches.push(Batch::new(&some.iter().map(input).collect::<Vec<_>>(), keep));
            targets.push(Matrix::from_fn(some.len(), self.outputs(), target));
        }
        Self {
            model: self.model.clone(),
            likelihood: self.likelihood.clone(),
            active: self.active.clone(),
            alpha: self.alpha.clone(),
            input_sizes: self.input_sizes.clone(),
            place: self.place.clone(),
            classes: points.iter().map(|&p| self.classes[p]).collect(),
            multiplier: self.points() as f64 / points.len() as f64,
            ceiling: self.likelihood.ceiling() * points.len() as f64,
            batches,
            targets,
            ..*self
        }
    }
}
