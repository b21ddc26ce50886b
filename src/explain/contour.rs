//! Level lines of a field on a grid, by marching squares.

use super::surface::Grid;
use crate::arrays::Floats;
use std::collections::{BTreeMap, BTreeSet};

/// Two neighbouring samples, by index: the one above the level, then the one below.
type Edge = (usize, usize);

/// Each line is a list of x, y pairs in the grid's units.
pub fn contours(field: &[f32], grid: &Grid, level: f32) -> Vec<Floats> {
    let mut next = segments(field, grid.columns, level);
    let crossing = |(high, low): Edge| {
        let share =
            f64::from(field[high] - level) / (f64::from(field[high]) - f64::from(field[low]));
        let share = if share.is_finite() { share } else { 0.5 };
        let mix = |a: usize, b: usize| a as f64 + share * (b as f64 - a as f64);
        let columns = grid.columns;
        [grid.x(mix(high % columns, low % columns)), grid.y(mix(high / columns, low / columns))]
    };
    // Open lines are followed from their beginnings; whatever is left is a loop.
    let ends: BTreeSet<Edge> = next.values().copied().collect();
    let mut beginnings: Vec<Edge> =
        next.keys().copied().filter(|edge| !ends.contains(edge)).collect();
    let mut lines = vec![];
    while let Some(first) = beginnings.pop().or_else(|| next.keys().next().copied()) {
        lines.push(
            std::iter::successors(Some(first), |edge| next.remove(edge))
                .flat_map(crossing)
                .collect(),
        );
    }
    lines
}

/// For each edge by which a line enters a square, the edge by which it leaves.
fn segments(field: &[f32], columns: usize, level: f32) -> BTreeMap<Edge, Edge> {
    let above: Vec<u8> = field.iter().map(|&value| u8::from(value > level)).collect();
    let mut next = BTreeMap::new();
    let rows = above.chunks_exact(columns);
    for (row, (top, bottom)) in rows.clone().zip(rows.skip(1)).enumerate() {
        for (i, (top, bottom)) in top.windows(2).zip(bottom.windows(2)).enumerate() {
            if (top[0] + top[1] + bottom[0] + bottom[1]) % 4 == 0 {
                continue;
            }
            let first = row * columns + i;
            let corner = |n: usize| first + [0, 1, columns + 1, columns][n % 4];
            let is_above = |n: usize| above[corner(n)] == 1;
            for enter in (0..4).filter(|&n| is_above(n) && !is_above(n + 1)) {
                let leave = (enter + 1..enter + 4).find(|&n| is_above(n + 1)).unwrap_or(enter);
                next.insert((corner(enter), corner(enter + 1)), (corner(leave + 1), corner(leave)));
            }
        }
    }
    next
}
