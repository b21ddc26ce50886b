//! Surgery on a network's hidden units.

use crate::Result;
use crate::error::between;
use crate::model::{self, Weight};
use crate::scene::{Alpha, ModelSpec, State};

impl State {
    /// The number of hidden units, if `unit` is one of them.
    fn hidden_including(&self, unit: usize) -> Result<usize> {
        let hidden = if let ModelSpec::Network { hidden } = self.model { hidden } else { 0 };
        between("unit", unit as f64, 1.0, hidden as f64).map(|()| hidden)
    }

    pub(super) fn clone_unit(&mut self, unit: usize) -> Result<()> {
        let twin = self.hidden_including(unit)? + 1;
        let old = model::build(self, |_| true);
        self.model = ModelSpec::Network { hidden: twin };
        let new = model::build(self, |_| true);
        let original = |j| if j == twin { unit } else { j };
        // Where each new weight comes from, and its share.
        let sources = (0..self.weight_count()).map(|index| match new.weight(index) {
            Weight::A { j, i } => (old.index(Weight::A { j: original(j), i }), 1.0),
            Weight::B { k, j } => (
                old.index(Weight::B { k, j: original(j) }),
                if original(j) == unit { 0.5 } else { 1.0 },
            ),
            Weight::W { .. } => unreachable!("not a network's weight"),
        });
        let sources: Vec<(usize, f64)> = sources.collect();
        if let Alpha::Each(alphas) = &self.alpha {
            self.alpha =
                Alpha::Each(sources.iter().map(|&(i, _)| alphas[i]).collect::<Vec<_>>().into());
        }
        self.start_from(sources.iter().map(|&(i, share)| share * self.weights[i]).collect());
        Ok(())
    }

    pub(super) fn silence_unit(&mut self, unit: usize) -> Result<()> {
        self.hidden_including(unit)?;
        let (network, mut weights) = (model::build(self, |_| true), self.weights.to_vec());
        (1..=self.outputs()).for_each(|k| weights[network.index(Weight::B { k, j: unit })] = 0.0);
        self.start_from(weights);
        Ok(())
    }
}
