//! A network's logits on a grid, a row of pixels at a time.

use super::Network;
use super::grid_unit::{GridUnit, pixel_weight};
use crate::scene::ActivationKind;

pub fn logits(network: &Network, w: &[f64], xs: &[f64], ys: &[f64]) -> Vec<Vec<f32>> {
    let (layers, width) = (network.layout.layers(), xs.len());
    let is_sigmoid = network.kind == ActivationKind::Sigmoid;
    let first: Vec<GridUnit> = (1..=layers[0].units)
        .map(|unit| GridUnit::new(network.weights(w, 0, unit), xs, is_sigmoid))
        .collect();
    let pixel_weights: Vec<f32> = w.iter().map(|&w| pixel_weight(w)).collect();
    let of_layer = |layer: usize| {
        pixel_weights[layers[layer].start..layers[layer].end()].chunks(layers[layer].inputs)
    };
    let mut surfaces = vec![vec![]; network.layout.outputs()];
    surfaces.iter_mut().for_each(|surface| surface.reserve_exact(width * ys.len()));
    for &x2 in ys {
        // A lone output listens to the first layer directly, which saves a pass over the row.
        if let ([only], 1) = (&mut surfaces[..], network.layout.depth()) {
            let (b, row) = (&pixel_weights[layers[1].start..], only.len());
            only.resize(row + width, b[0]);
            for (unit, &b_j) in first.iter().zip(&b[1..]) {
                unit.add_row(network.activation, x2, b_j, &mut only[row..]);
            }
            continue;
        }
        let mut y = vec![0.0; width * first.len()];
        for (unit, y) in first.iter().zip(y.chunks_mut(width)) {
            unit.add_row(network.activation, x2, 1.0, y);
        }
        for (layer, hidden) in layers.iter().enumerate().take(network.layout.depth()).skip(1) {
            let mut sums = Vec::with_capacity(width * hidden.units);
            of_layer(layer).for_each(|weights| push_sums(&mut sums, weights, &y, width));
            y = network.activation.pixels(sums);
        }
        for (surface, weights) in surfaces.iter_mut().zip(of_layer(network.layout.depth())) {
            push_sums(surface, weights, &y, width);
        }
    }
    surfaces
}

/// Appends a row of one unit's sums. `inputs` has a row for each unit below.
fn push_sums(sums: &mut Vec<f32>, weights: &[f32], inputs: &[f32], width: usize) {
    let row = sums.len();
    sums.resize(row + width, weights[0]);
    for (weight, input) in weights[1..].iter().zip(inputs.chunks(width)) {
        sums[row..].iter_mut().zip(input).for_each(|(sum, y)| *sum += weight * y);
    }
}
