//! One point's term of a sum, as numbers to multiply out.
//!
//! A sum over the outputs becomes a product of matrices, so `Σ_kn J_k Ω_kn J_n` is a row, a square and
//! a column. Outputs that a weight cannot reach are left out.

use crate::formula::terms::{Bindings, Index, Reading, Term};
use crate::formula::{Quantity, Values};

#[derive(Default)]
pub struct Factors {
    /// One factor after another, each row by row.
    pub numbers: Vec<f64>,
    /// The rows and the columns of each.
    pub shapes: Vec<[usize; 2]>,
}

impl Factors {
    /// Each sum of the term must be over the outputs, and join two factors that stand side by side.
    pub fn append(&mut self, values: &Values, term: &Term, mut bindings: Bindings, point: usize) {
        let mut open = None;
        for reading in term.readings() {
            let is_new = |&index: &Index| reading.indices.contains(&index) && Some(index) != open;
            let next = term.sums.iter().map(|&(index, _)| index).find(is_new);
            let [rows, columns] = [open, next].map(|index| reached(values, term, bindings, index));
            for &row in &rows {
                for &column in &columns {
                    for (index, k) in [(open, row), (next, column)] {
                        index.inspect(|&index| bindings.put(index, k));
                    }
                    self.numbers.push(values.of(reading.factor(&bindings))[point]);
                }
            }
            self.shapes.push([rows.len(), columns.len()]);
            open = next;
        }
    }
}

/// The outputs that an index runs over. Without an index, there is one row or column.
fn reached(
    values: &Values,
    term: &Term,
    mut bindings: Bindings,
    index: Option<Index>,
) -> Vec<usize> {
    let Some(index) = index else { return vec![0] };
    let is_reached = |&k: &usize| {
        bindings.put(index, k);
        let is_own = |it: &&Reading| it.indices[0] == index && it.quantity != Quantity::Coupling;
        !term.readings().filter(is_own).any(|it| values.is_absent(it.factor(&bindings)))
    };
    (1..=values.at.objective.outputs()).filter(is_reached).collect()
}
