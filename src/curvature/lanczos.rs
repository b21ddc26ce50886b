//! The eigenvalues at either end of `−H`, by Lanczos's iteration on products with it.

use super::{Operator, remove_parts};
use crate::job::progress;
use crate::linalg::{Eigen, Matrix, Vector, add_scaled};
use crate::objective::Evaluation;
use crate::random::{Random, Stream};

const MOST_ITERATIONS: usize = 120;
const MOST_RESTARTS: usize = 8;
/// A pair is found once `‖Hv − λv‖` is this share of the largest eigenvalue's size.
const TOLERANCE: f64 = 1e-8;

pub struct Pair {
    pub value: f64,
    pub vector: Vector,
    /// Some eigenvalue is within this of `value`.
    pub error: f64,
    /// The largest size of any eigenvalue, as far as the iteration saw.
    pub spread: f64,
}

/// The `count` largest, from the top. One iteration sees a repeated eigenvalue only once, so each
/// has its own, kept clear of those that were found before it.
pub async fn largest(at: &Evaluation, count: usize) -> Vec<f64> {
    let (mut values, mut found) = (vec![], vec![]);
    let mut random = Random::new(0, Stream::Lanczos);
    for _ in 0..count.min(at.objective.size()) {
        let mut pair = extreme(at, drawn(at, &mut random), &found, true).await;
        for _ in 0..MOST_RESTARTS {
            if pair.error <= TOLERANCE * pair.spread {
                break;
            }
            pair = extreme(at, pair.vector, &found, true).await;
        }
        values.push(pair.value);
        found.push(pair.vector);
        progress(found.len(), count).await;
    }
    crate::linalg::descending(&values).into_iter().map(|n| values[n]).collect()
}

/// There must be a weight. Past `MOST_ITERATIONS` weights, the value may be a little too high.
pub async fn least(at: &Evaluation) -> Pair {
    extreme(at, drawn(at, &mut Random::new(0, Stream::Lanczos)), &[], false).await
}

fn drawn(at: &Evaluation, random: &mut Random) -> Vector {
    Vector::from_fn(at.objective.size(), |_, _| random.normal())
}

async fn extreme(at: &Evaluation, mut next: Vector, found: &[Vector], is_top: bool) -> Pair {
    let operator = Operator { at, with_residual: true, shift: &|_| 0.0 };
    let most = MOST_ITERATIONS.min(next.len() - found.len());
    let (mut basis, mut diagonal, mut beside) = (vec![], vec![], vec![]);
    remove_parts(&mut next, found);
    next /= length(&next);
    loop {
        let mut product = operator.times(&next).await;
        diagonal.push(next.dot(&product));
        basis.push(next);
        // Once is not enough where nearly all of the product is removed.
        for _ in 0..2 {
            remove_parts(&mut product, found);
            remove_parts(&mut product, &basis);
        }
        let left = length(&product);
        let largest_seen = diagonal.iter().fold(0.0, |most: f64, d| d.abs().max(most));
        let is_last = basis.len() == most || left <= 1e-14 * largest_seen;
        if is_last || basis.len() % 8 == 0 {
            let pair = ritz_pair(&basis, &diagonal, &beside, left, is_top).await;
            // Near zero, the sign of the least eigenvalue is what matters.
            let wanted = if is_top { TOLERANCE * pair.spread } else { 1e-3 * pair.value.abs() };
            if is_last || pair.error <= wanted {
                return pair;
            }
        }
        beside.push(left);
        next = product / left;
    }
}

/// Its square may be beyond the range of numbers.
fn length(vector: &Vector) -> f64 {
    let size = vector.amax().max(f64::MIN_POSITIVE);
    size * (vector / size).norm()
}

/// The best that the basis so far can give, from its tridiagonal matrix.
async fn ritz_pair(
    basis: &[Vector],
    diagonal: &[f64],
    beside: &[f64],
    left: f64,
    is_top: bool,
) -> Pair {
    let size = basis.len();
    let entry = |i: usize, j: usize| match i.abs_diff(j) {
        0 => diagonal[i],
        1 => beside[i.min(j)],
        _ => 0.0,
    };
    let eigen = Eigen::new(&Matrix::from_fn(size, size, entry), true).await;
    let chosen = if is_top { 0 } else { size - 1 };
    let mut vector = &basis[0] * 0.0;
    for (n, unit) in basis.iter().enumerate() {
        add_scaled(vector.as_mut_slice(), eigen.vectors[(n, chosen)], unit.as_slice());
    }
    let error = (left * eigen.vectors[(size - 1, chosen)]).abs();
    Pair { value: eigen.values[chosen], vector, error, spread: eigen.values.amax() }
}
