//! Conjugate gradients for `Gx = b`, from `x = 0`.

use super::{Operator, remove_parts};
use crate::linalg::Vector;

#[derive(Clone, Copy)]
pub struct Limits {
    pub iterations: usize,
    /// As a share of `‖b‖`.
    pub residual: f64,
    /// It stops once `½bᵀx` passes this.
    pub gain: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Solved,
    /// A limit on the iterations or the gain was reached.
    Stopped,
    /// `G` is not positive along the next direction.
    Bent,
}

pub struct Solution {
    pub x: Vector,
    pub iterations: usize,
    pub ending: Ending,
}

pub async fn conjugate_gradients(operator: &Operator<'_>, b: &Vector, limits: Limits) -> Solution {
    // At unit length no square overflows, whatever the units of the data.
    let size = b.amax().max(f64::MIN_POSITIVE);
    let unit = b / size;
    let (mut x, mut residual, mut direction) = (&unit * 0.0, unit.clone(), unit.clone());
    let (mut square, mut earlier) = (unit.norm_squared(), vec![]);
    let enough = square * limits.residual * limits.residual;
    let ending = loop {
        if square <= enough || earlier.len() == b.len() {
            break Ending::Solved;
        }
        if earlier.len() == limits.iterations || 0.5 * unit.dot(&x) * size * size > limits.gain {
            break Ending::Stopped;
        }
        let product = operator.times(&direction).await;
        let length = square / direction.dot(&product);
        if !(length > 0.0 && length.is_finite()) {
            break Ending::Bent;
        }
        earlier.push(&residual / square.sqrt());
        x += &direction * length;
        residual -= product * length;
        // Rounding would spoil the residuals' orthogonality, and waste iterations on the same directions.
        remove_parts(&mut residual, &earlier);
        let before = std::mem::replace(&mut square, residual.norm_squared());
        direction = &residual + direction * (square / before);
    };
    Solution { x: x * size, iterations: earlier.len(), ending }
}
