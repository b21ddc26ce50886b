//! The widths of a network's hidden layers. JSON has a number for one layer, and a list for more.

use crate::limits::Limit;
use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;
use tsify::Tsify;

pub(super) const MOST_LAYERS: usize = Limit::HiddenLayers.most();

#[derive(Clone, Copy, Debug, PartialEq, Tsify)]
#[tsify(type = "number | number[]")]
pub struct Layers {
    widths: [usize; MOST_LAYERS],
    /// As many as were asked for, so that the scene's check can refuse too many.
    pub(super) depth: usize,
}

impl Layers {
    pub const fn one(width: usize) -> Self {
        let mut widths = [0; MOST_LAYERS];
        widths[0] = width;
        Self { widths, depth: 1 }
    }

    pub fn new(asked: &[usize]) -> Self {
        let mut widths = [0; MOST_LAYERS];
        widths.iter_mut().zip(asked).for_each(|(width, &asked)| *width = asked);
        Self { widths, depth: asked.len() }
    }

    pub fn widths(&self) -> &[usize] {
        &self.widths[..self.depth.min(MOST_LAYERS)]
    }

    /// As many layers, each with the width that `change` gives for its place and its old width.
    pub fn map(self, change: impl Fn(usize, usize) -> usize) -> Self {
        let widths = self.widths().iter().enumerate().map(|(layer, &width)| change(layer, width));
        Self::new(&widths.collect::<Vec<_>>())
    }
}

impl Serialize for Layers {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.widths() {
            [only] => only.serialize(out),
            widths => widths.serialize(out),
        }
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Layers;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number, or a list with one for each layer")
    }

    fn visit_u64<E>(self, width: u64) -> Result<Layers, E> {
        Ok(Layers::one(width.try_into().unwrap_or(usize::MAX)))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Layers, A::Error> {
        let mut widths = vec![];
        while let Some(width) = list.next_element()? {
            widths.push(width);
        }
        Ok(Layers::new(&widths))
    }
}

impl<'de> Deserialize<'de> for Layers {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Reader)
    }
}
