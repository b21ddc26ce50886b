//! The stated limits. Past one, the answer is a refusal that names it.

use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;

/// The largest size of a coordinate, weight or precision. Products of six stay finite.
pub const LARGEST_NUMBER: f64 = 1e50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Limit {
    Points,
    Classes,
    HiddenUnits,
    HiddenLayers,
    Degree,
    ActiveWeights,
    MatrixFreeWeights,
    RelevancePoints,
    FileBytes,
    UnpackedBytes,
    Pairs,
    LatexWeights,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::Points => 20_000,
            Self::Classes => 16,
            Self::HiddenUnits => 64,
            Self::HiddenLayers => 4,
            Self::Degree => 12,
            Self::ActiveWeights => 2048,
            Self::MatrixFreeWeights => 16_384,
            Self::RelevancePoints => 6000,
            Self::FileBytes | Self::UnpackedBytes => 20 << 20,
            Self::Pairs => 10_000_000,
            Self::LatexWeights => 16,
        }
    }

    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Points => "points: the limit is 20,000 points",
            Self::Classes => "classes: the limit is 16 classes",
            Self::HiddenUnits => "model.hidden: the limit is 64 hidden units in a layer",
            Self::HiddenLayers => "model.hidden: the limit is 4 hidden layers",
            Self::Degree => "model.degree: the limit is degree 12",
            Self::ActiveWeights => {
                "a matrix, or a method that builds one, takes at most 2,048 active weights \
                 (gradient, momentum, adam, diagonal, kfac and hessian-free take more, \
                 and relevance learning takes up to 6,000 points)"
            }
            Self::MatrixFreeWeights => "a step by any method takes at most 16,384 active weights",
            Self::RelevancePoints => "points: relevance learning takes at most 6,000 points",
            Self::FileBytes => "the limit for a file is 20 MB (20,971,520 bytes)",
            Self::UnpackedBytes => "the limit for a workbook is 20 MB once unpacked",
            Self::Pairs => "xy: the limit is 10,000,000 pairs in one call",
            Self::LatexWeights => "a matrix in LaTeX has room for 16 weights",
        }
    }

    pub fn check(self, found: usize) -> Result<()> {
        if found > self.most() {
            return Err(Error::Limit { limit: self, found });
        }
        Ok(())
    }
}
