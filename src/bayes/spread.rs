//! A few kernels that stand for all of them.

use crate::scene::{ModelSpec, State};

/// The bias and then kernels, each the farthest from those before it: `count` of them, and more until
/// every point is within `reach` widths of one. A model without kernels gives all its functions.
pub fn spread_out(state: &State, count: usize, reach: f64) -> Vec<usize> {
    let ModelSpec::Gaussian { width } = state.model else {
        return (0..state.functions()).collect();
    };
    let inputs = state.inputs();
    let mut gaps = vec![f64::INFINITY; inputs.len()];
    let mut chosen = vec![0];
    loop {
        let enough = if chosen.len() > count { (reach * width).powi(2) } else { 0.0 };
        let farthest = (0..gaps.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b]));
        let Some(next) = farthest.filter(|&next| gaps[next] > enough) else { return chosen };
        for (gap, [x1, x2]) in gaps.iter_mut().zip(&inputs) {
            *gap = gap.min((x1 - inputs[next][0]).powi(2) + (x2 - inputs[next][1]).powi(2));
        }
        chosen.push(next + 1);
    }
}
