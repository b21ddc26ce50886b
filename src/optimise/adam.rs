//! Adam, uphill (Kingma and Ba, 2015): the gradient's running mean, over the root of that of its square.
//!
//! The square is of the whole gradient, and the step divides by its root: it is not the Fisher diagonal.

use crate::linalg::Vector;
use crate::scene::{Memory, Moments};
use std::rc::Rc;

const MEAN_KEPT: f64 = 0.9;
const SQUARE_KEPT: f64 = 0.999;
const EPSILON: f64 = 1e-8;

/// Each weight moves by about this much in a step, whatever the number of points.
pub const USUAL_RATE: f64 = 0.05;

pub fn direction(gradient: &Vector, memory: &mut Memory) -> Vector {
    let zeros = || vec![0.0; gradient.len()];
    let at_rest = || Rc::new(Moments { steps: 0, mean: zeros(), square: zeros() });
    let Moments { steps, mean, square } = Rc::make_mut(memory.moments.get_or_insert_with(at_rest));
    *steps += 1;
    // Both averages start from zero, and these make up for it. libm has the same digits everywhere.
    let [mean_share, square_share] =
        [MEAN_KEPT, SQUARE_KEPT].map(|kept| 1.0 - libm::pow(kept, *steps as f64));
    let mut direction = gradient.clone();
    for ((g, mean), square) in direction.as_mut_slice().iter_mut().zip(mean).zip(square) {
        *mean = MEAN_KEPT * *mean + (1.0 - MEAN_KEPT) * *g;
        *square = SQUARE_KEPT * *square + (1.0 - SQUARE_KEPT) * *g * *g;
        *g = (*mean / mean_share) / ((*square / square_share).sqrt() + EPSILON);
    }
    direction
}
