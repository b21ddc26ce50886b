//! How noisy a curve's points are, whatever curve they follow.
//!
//! Each point is compared with the line through its two neighbours (Gasser, Sroka and
//! Jennen-Steinmetz, 1986).

use crate::scene::{Axis, Point, USUAL_NOISE};

/// With fewer, a bend cannot be told from noise.
const LEAST_POINTS: usize = 8;

/// β for the scaled heights, if they scatter more than a scene assumes by default.
pub fn beta_of(points: &[Point], heights: &Axis) -> Option<f64> {
    if points.len() < LEAST_POINTS {
        return None;
    }
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let square = |three: &[Point]| {
        let (left, middle, right) = (three[0], three[1], three[2]);
        let along = if right.0 > left.0 { (middle.0 - left.0) / (right.0 - left.0) } else { 0.5 };
        let miss = (left.1 + along * (right.1 - left.1) - middle.1) / heights.scale;
        // The neighbours' own noise is in the miss too.
        miss * miss / (1.0 + along * along + (1.0 - along) * (1.0 - along))
    };
    let variance = sorted.windows(3).map(square).sum::<f64>() / (sorted.len() - 2) as f64;
    (variance > USUAL_NOISE * USUAL_NOISE).then(|| 1.0 / variance.min(1.0))
}
