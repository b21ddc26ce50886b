//! A unit of the first layer on a grid. A sigmoid there is `1/(1 + e_x·e_y)`, with no `exp` per pixel.

use crate::model::activation::Activation;

/// Kept small enough that its products are finite, so that a silent unit adds 0 rather than NaN.
pub fn pixel_weight(w: f64) -> f32 {
    w.clamp(-1e18, 1e18) as f32
}

pub struct GridUnit {
    /// `a1·(x1 − middle)` for each column, or the `exp` of minus that if `separable`.
    across: Vec<f32>,
    /// False unless it is a sigmoid, and not so steep that `e_x` would overflow.
    separable: bool,
    bias: f64,
    a2: f64,
}

impl GridUnit {
    pub fn new(a: &[f64], xs: &[f64], is_sigmoid: bool) -> Self {
        let middle = xs[xs.len() / 2];
        let mut across: Vec<f32> = xs.iter().map(|x| pixel_weight(a[1] * (x - middle))).collect();
        let separable = is_sigmoid && across.iter().all(|s| s.abs() < 60.0);
        across.iter_mut().filter(|_| separable).for_each(|s| *s = (-*s).exp());
        Self { across, separable, bias: a[0] + a[1] * middle, a2: a.get(2).copied().unwrap_or(0.0) }
    }

    /// Adds `weight` times the unit's outputs along one row.
    pub fn add_row(&self, activation: &dyn Activation, x2: f64, weight: f32, sums: &mut [f32]) {
        let down = pixel_weight(self.bias + self.a2 * x2);
        if self.separable {
            let e_y = (-down).clamp(-80.0, 80.0).exp();
            sums.iter_mut()
                .zip(&self.across)
                .for_each(|(sum, e_x)| *sum += weight / (1.0 + e_x * e_y));
        } else {
            let outputs = activation.pixels(self.across.iter().map(|s| s + down).collect());
            sums.iter_mut().zip(outputs).for_each(|(sum, y)| *sum += weight * y);
        }
    }
}
