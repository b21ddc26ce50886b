//! A square window on some matrices, reduced to no more cells than a screen has pixels for.

use super::Snapshot;
use crate::Result;
use crate::arrays::Floats;
use crate::job::pause;
use crate::linalg::{Matrix, Vector, column};
use crate::objective::{MatrixKind, Objective};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

/// `span` rows from `row` and as many columns from `column`. It is moved and cut to fit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Crop {
    pub row: usize,
    pub column: usize,
    pub span: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct Viewport {
    #[tsify(optional)]
    pub crop: Option<Crop>,
    /// The most cells wanted along a side.
    pub resolution: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Heatmaps {
    /// The number of active weights.
    pub size: usize,
    pub crop: Crop,
    /// Cells along a side. If fewer than the crop's span, each holds the largest entry it covers.
    pub cells: usize,
    /// Row by row.
    pub matrices: Vec<Floats>,
    /// The largest size of any entry, in the crop or not.
    pub peak: f64,
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    /// Where each neuron's weights begin.
    pub units: Vec<usize>,
    /// The layers that have active weights.
    pub layers: Vec<LayerBlock>,
    pub gradient: Floats,
    pub weights: Floats,
}

/// The rows and columns of one layer's weights.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LayerBlock {
    /// From 0. The outputs come after the hidden layers.
    pub layer: usize,
    pub letter: char,
    pub is_output: bool,
    pub start: usize,
    pub end: usize,
}

fn layer_blocks(objective: &Objective) -> Vec<LayerBlock> {
    let layout = &objective.layout;
    let block = |(layer, Range { start, end })| LayerBlock {
        layer,
        letter: layout.letter(layer),
        is_output: layer == layout.depth(),
        start,
        end,
    };
    objective.layers().into_iter().enumerate().map(block).filter(|it| it.start < it.end).collect()
}

pub async fn heatmaps(
    snapshot: &Snapshot,
    shown: &[MatrixKind],
    viewport: Viewport,
) -> Result<Heatmaps> {
    let mut heatmaps = Heatmaps::empty(snapshot.objective(), viewport);
    for &kind in shown {
        heatmaps.add(&*snapshot.matrix(kind).await?);
        pause().await;
    }
    let at = snapshot.evaluation().await;
    heatmaps.gradient = heatmaps.beside(&at.gradient().await);
    heatmaps.weights = heatmaps.beside(&at.active_weights());
    Ok(heatmaps)
}

pub(super) fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, |best, value| if value.abs() > best.abs() { value } else { best })
}

impl Heatmaps {
    pub(crate) fn empty(objective: &Objective, Viewport { crop, resolution }: Viewport) -> Self {
        let size = objective.size();
        let Crop { row, column, span } = crop.unwrap_or(Crop { row: 0, column: 0, span: size });
        let span = span.max(1).min(size);
        let crop = Crop { row: row.min(size - span), column: column.min(size - span), span };
        let mut heatmaps = Self {
            size,
            crop,
            cells: span.min(resolution.max(1)),
            matrices: vec![],
            peak: 0.0,
            row_labels: vec![],
            column_labels: vec![],
            units: objective.units().iter().map(|unit| unit.start).collect(),
            layers: layer_blocks(objective),
            gradient: Floats::default(),
            weights: Floats::default(),
        };
        let labels = |first| heatmaps.bins(first).map(|bin| objective.label(bin.start)).collect();
        (heatmaps.row_labels, heatmaps.column_labels) = (labels(crop.row), labels(crop.column));
        heatmaps
    }

    fn bins(&self, first: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let (span, cells) = (self.crop.span, self.cells);
        (0..cells).map(move |n| first + n * span / cells..first + (n + 1) * span / cells)
    }

    /// Adds a symmetric matrix.
    pub(crate) fn add(&mut self, matrix: &Matrix) {
        let columns: Vec<_> = self.bins(self.crop.column).collect();
        let mut values = vec![0.0; self.cells * self.cells];
        for (rows, cells) in self.bins(self.crop.row).zip(values.chunks_mut(self.cells.max(1))) {
            for row in rows.map(|i| column(matrix, i)) {
                for (cell, bin) in cells.iter_mut().zip(&columns) {
                    *cell = largest([*cell, largest(row[bin.clone()].iter().copied())]);
                }
            }
        }
        let everything = if self.crop.span == self.size { &values } else { matrix.as_slice() };
        self.peak = self.peak.max(largest(everything.iter().copied()).abs());
        self.matrices.push(Floats(values));
    }

    /// A vector, reduced as the rows are.
    pub(crate) fn beside(&self, vector: &Vector) -> Floats {
        self.bins(self.crop.row)
            .map(|bin| largest(vector.as_slice()[bin].iter().copied()))
            .collect()
    }
}
