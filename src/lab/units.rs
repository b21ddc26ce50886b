//! Surgery on a network's hidden units.

use crate::Result;
use crate::error::between;
use crate::scene::{Alpha, ModelSpec, Neuron, State, Weight};

impl State {
    /// The hidden unit that a command names. Its layers count from 1.
    fn hidden_neuron(&self, layer: usize, unit: usize) -> Result<Neuron> {
        let layout = self.layout();
        between("layer", layer as f64, 1.0, layout.depth().max(1) as f64)?;
        let units = if layout.depth() > 0 { layout.layers()[layer - 1].units } else { 0 };
        between("unit", unit as f64, 1.0, units as f64)?;
        Ok(Neuron { layer: layer - 1, unit })
    }

    pub(super) fn clone_unit(&mut self, layer: usize, unit: usize) -> Result<()> {
        let (Neuron { layer, unit }, old) = (self.hidden_neuron(layer, unit)?, self.layout());
        let twin = old.layers()[layer].units + 1;
        if let ModelSpec::Network { hidden, .. } = &mut self.model {
            *hidden = hidden.map(|own, width| if own == layer { twin } else { width });
        }
        let new = self.layout();
        // Where each new weight comes from, and its share.
        let source = |index| {
            let weight = new.weight(index);
            if weight.neuron() == (Neuron { layer, unit: twin }) {
                (old.index(Weight { unit, ..weight }), 1.0)
            } else if weight.layer == layer + 1 && [unit, twin].contains(&weight.input) {
                (old.index(Weight { input: unit, ..weight }), 0.5)
            } else {
                (old.index(weight), 1.0)
            }
        };
        let sources: Vec<(usize, f64)> = (0..new.count()).map(source).collect();
        if let Alpha::Each(alphas) = &self.alpha {
            self.alpha =
                Alpha::Each(sources.iter().map(|&(i, _)| alphas[i]).collect::<Vec<_>>().into());
        }
        self.start_from(sources.iter().map(|&(i, share)| share * self.weights[i]).collect());
        Ok(())
    }

    pub(super) fn silence_unit(&mut self, layer: usize, unit: usize) -> Result<()> {
        let Neuron { layer, unit: input } = self.hidden_neuron(layer, unit)?;
        let (layout, mut weights) = (self.layout(), self.weights.to_vec());
        for unit in 1..=layout.layers()[layer + 1].units {
            weights[layout.index(Weight { layer: layer + 1, unit, input })] = 0.0;
        }
        self.start_from(weights);
        Ok(())
    }
}
