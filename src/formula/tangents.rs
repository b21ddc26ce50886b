//! The derivatives of a network's logits by one weight or two, carried forwards through the layers.
//!
//! The matrices take them backwards, for all the weights at once. An entry needs only its own, and
//! this way they cost about as much as the logits do.

use crate::linalg::{add_scaled, column};
use crate::model::activation;
use crate::objective::{Evaluation, Part};
use crate::scene::{ModelSpec, Neuron};

/// How each unit of a layer changes at each point, from unit 0. One that does not is empty.
type Change = Vec<Vec<f64>>;

pub struct Tangents {
    /// For each output, a value at each point.
    pub logits: Vec<Vec<f64>>,
    /// The largest slope of any hidden unit's sum by the first weight.
    pub steepest: f64,
}

/// `∂u/∂w_first` or, with a second place, `∂²u/∂w_first∂w_second`.
pub fn tangents(at: &Evaluation, first: usize, second: Option<usize>) -> Tangents {
    let (objective, depth) = (&at.objective, at.objective.layout.depth());
    let [constant, factor] = match objective.model_spec {
        ModelSpec::Network { activation, .. } => activation::of(activation).bend(),
        _ => [0.0; 2],
    };
    let weights = [Some(first), second].map(|place| place.map(|place| objective.weight(place)));
    let mut found = Tangents { logits: vec![vec![]; objective.outputs()], steepest: 0.0 };
    for part in at.parts() {
        // These are by the first weight, by the second, and by both.
        let mut changes: [Change; 3] = Default::default();
        for layer in 0..=depth {
            let below = changes;
            changes = below.each_ref().map(|below| through(at, layer, below));
            for (n, weight) in weights.iter().enumerate() {
                let Some(weight) = weight.filter(|weight| weight.layer == layer) else { continue };
                add(&mut changes[n][weight.unit], 1.0, &input(part, layer, weight.input));
                if let Some(moved) = below[1 - n].get(weight.input) {
                    add(&mut changes[2][weight.unit], 1.0, moved);
                }
            }
            let Some(hidden) = part.pass.hidden.get(layer) else { break };
            for unit in 1..changes[0].len() {
                let [a, b, both] = changes.each_mut().map(|change| &mut change[unit]);
                found.steepest = largest_size(a).max(found.steepest);
                let mut bent = vec![];
                for ((a, b), y) in a.iter().zip(b.iter()).zip(column(&hidden.y, unit)) {
                    bent.push(a * b * (constant + factor * y));
                }
                add(both, 1.0, &bent);
                for change in [a, b, both] {
                    change
                        .iter_mut()
                        .zip(column(&hidden.nu, unit - 1))
                        .for_each(|(s, nu)| *s *= nu);
                }
            }
        }
        let wanted = &mut changes[if second.is_some() { 2 } else { 0 }];
        for (logit, change) in found.logits.iter_mut().zip(&mut wanted[1..]) {
            change.resize(part.batch.rows(), 0.0);
            logit.extend_from_slice(change);
        }
    }
    found
}

/// What a change in a layer's inputs does to its sums.
fn through(at: &Evaluation, layer: usize, below: &Change) -> Change {
    let layout = &at.objective.layout;
    let mut sums = vec![vec![]; layout.layers()[layer].units + 1];
    for (unit, sum) in sums.iter_mut().enumerate().skip(1) {
        for (&weight, input) in at.weights[layout.feeding(Neuron { layer, unit })].iter().zip(below)
        {
            add(sum, weight, input);
        }
    }
    sums
}

fn add(sum: &mut Vec<f64>, scale: f64, term: &[f64]) {
    if !term.is_empty() {
        sum.resize(term.len(), 0.0);
        add_scaled(sum, scale, term);
    }
}

/// What the weights with this index multiply, in a layer of a network.
pub fn input(part: Part, layer: usize, index: usize) -> Vec<f64> {
    match (layer, index) {
        (0, 0) => vec![1.0; part.batch.rows()],
        (0, 1) => part.batch.x1.clone(),
        (0, _) => part.batch.x2.clone(),
        _ => column(&part.pass.hidden[layer - 1].y, index).into(),
    }
}

pub fn largest_size(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |most, x| x.abs().max(most))
}
