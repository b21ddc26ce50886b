//! The order and the names of the weights: layer by layer and unit by unit, each unit's bias first.
//!
//! A basis model is a single layer, whose inputs are its functions.

use super::layers::MOST_LAYERS;
use super::{ModelSpec, State};
use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;

/// Layers count from 0. Units count from 1, because input 0 of the next layer is the constant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Weight {
    pub layer: usize,
    pub unit: usize,
    pub input: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neuron {
    pub layer: usize,
    pub unit: usize,
}

impl Weight {
    /// The neuron that it feeds.
    pub fn neuron(self) -> Neuron {
        Neuron { layer: self.layer, unit: self.unit }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Layer {
    /// The index of its first weight.
    pub start: usize,
    pub units: usize,
    /// How many weights each unit has.
    pub inputs: usize,
}

impl Layer {
    pub fn end(self) -> usize {
        self.start + self.units * self.inputs
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    layers: [Layer; MOST_LAYERS + 1],
    depth: usize,
    /// It is 1 for a model without a bias.
    first_input: usize,
}

impl State {
    pub fn layout(&self) -> Layout {
        let seen = self.inputs_seen();
        let (mut inputs, hidden) = match &self.model {
            ModelSpec::Slopes { inputs } => (seen.min(*inputs), &[][..]),
            ModelSpec::Linear => (seen + 1, &[][..]),
            ModelSpec::Polynomial { degree } if seen == 1 => (degree + 1, &[][..]),
            ModelSpec::Polynomial { degree } => ((degree + 1) * (degree + 2) / 2, &[][..]),
            ModelSpec::Gaussian { .. } => (self.points.len() + 1, &[][..]),
            ModelSpec::Network { hidden, .. } => (seen + 1, hidden.widths()),
        };
        let (mut layers, mut start) = ([Layer::default(); MOST_LAYERS + 1], 0);
        for (layer, &units) in layers.iter_mut().zip(hidden.iter().chain([&self.outputs()])) {
            *layer = Layer { start, units, inputs };
            (start, inputs) = (layer.end(), units + 1);
        }
        let first_input = usize::from(matches!(self.model, ModelSpec::Slopes { .. }));
        Layout { layers, depth: hidden.len(), first_input }
    }
}

impl Layout {
    /// The hidden layers, and then the outputs.
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..=self.depth]
    }

    /// The number of hidden layers, which is also the number of the output layer.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn outputs(&self) -> usize {
        self.layers[self.depth].units
    }

    pub fn count(&self) -> usize {
        self.layers[self.depth].end()
    }

    pub fn hidden_neurons(&self) -> impl Iterator<Item = Neuron> {
        let hidden = self.layers[..self.depth].iter().enumerate();
        hidden.flat_map(|(layer, own)| (1..=own.units).map(move |unit| Neuron { layer, unit }))
    }

    pub fn weight(&self, index: usize) -> Weight {
        let layer = self.layers().iter().rposition(|layer| layer.start <= index).unwrap_or(0);
        let Layer { start, inputs, .. } = self.layers[layer];
        let within = index - start;
        Weight { layer, unit: within / inputs + 1, input: within % inputs + self.first_input }
    }

    /// The inverse of [`Self::weight`].
    pub fn index(&self, weight: Weight) -> usize {
        self.feeding(weight.neuron()).start + weight.input - self.first_input
    }

    /// The indices of a neuron's weights.
    pub fn feeding(&self, Neuron { layer, unit }: Neuron) -> Range<usize> {
        let Layer { start, inputs, .. } = self.layers[layer];
        start + (unit - 1) * inputs..start + unit * inputs
    }

    /// PRML's `w` for a basis model. A network's layers carry on from Kurita's `a` and `b`.
    pub fn letter(&self, layer: usize) -> char {
        if self.depth == 0 { 'w' } else { char::from(b'a' + layer as u8) }
    }

    /// A weight's name in TeX.
    pub fn label(&self, Weight { layer, unit, input }: Weight) -> String {
        // `format!` here would be a tenth of the time that a small matrix takes.
        fn push(name: &mut String, index: usize) {
            if index > 9 {
                push(name, index / 10);
            }
            name.push(char::from(b'0' + (index % 10) as u8));
        }
        let mut name = String::with_capacity(12);
        name.push(self.letter(layer));
        name.push_str("_{");
        if self.depth > 0 || self.outputs() > 1 {
            push(&mut name, unit);
            name.extend((unit.max(input) > 9).then_some(','));
        }
        push(&mut name, input);
        name + "}"
    }
}
