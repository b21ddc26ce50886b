//! Equations 222–232, index by index as they are printed, against the matrices.

use crate::common::*;
use curvature_lab::{Lab, MatrixKind};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn equations_222_to_232(state in any_state(any_network(), false)) {
        let hidden = state.layout().layers()[0].units;
        let (w, outputs, points) = (&state.weights, state.outputs(), &state.points);
        let sigmoid = |u: f64| 1.0 / (1.0 + (-u).exp());
        let is = |a: usize, b: usize| f64::from(a == b);
        let at_a = |j: usize, i: usize| 3 * (j - 1) + i;
        let at_b = |k: usize, j: usize| 3 * hidden + (k - 1) * (hidden + 1) + j;
        let b = |k, j| w[at_b(k, j)];
        let x = |p: usize, i: usize| [1.0, points[p].0, points[p].1][i];
        let y = |p, j| if j == 0 { 1.0 } else { sigmoid((0..3).map(|i| w[at_a(j, i)] * x(p, i)).sum()) };
        let z = |p, k| sigmoid((0..=hidden).map(|j| b(k, j) * y(p, j)).sum());
        let delta = |p: usize, k| is(points[p].2, if outputs == 1 { 1 } else { k - 1 }) - z(p, k);
        let nu = |p, j| y(p, j) * (1.0 - y(p, j));
        let omega = |p, k| z(p, k) * (1.0 - z(p, k));
        let sigma = |p, j| (1..=outputs).map(|k| delta(p, k) * b(k, j)).sum::<f64>();
        let chi = |p, m, j| (1..=outputs).map(|k| b(k, m) * omega(p, k) * b(k, j)).sum::<f64>();
        let sum = |term: &dyn Fn(usize) -> f64| (0..points.len()).map(term).sum::<f64>();

        let lab = Lab::from(state.clone());
        let (gradient, hessian, fisher) =
            (lab.gradient(), matrix(&lab, MatrixKind::Hessian), matrix(&lab, MatrixKind::Fisher));
        let unitwise = matrix(&lab, MatrixKind::UnitwiseFisher);
        let first = |i: usize, expected| assert_close(&[gradient[i] + state.alpha.of(i) * w[i]], &[expected], 1e-12);
        let second = |r: usize, c: usize, of_l: f64, of_fisher: f64, same_unit: f64| {
            let found = [hessian[(r, c)] + is(r, c) * state.alpha.of(r), fisher[(r, c)], unitwise[(r, c)]];
            assert_close(&found, &[of_l, of_fisher, same_unit * of_fisher], 1e-12);
        };
        let a_indices: Vec<_> = (1..=hidden).flat_map(|j| (0..3).map(move |i| (j, i))).collect();
        let b_indices: Vec<_> = (1..=outputs).flat_map(|k| (0..=hidden).map(move |j| (k, j))).collect();

        for &(j, i) in &a_indices {
            let e222 = sum(&|p| sigma(p, j) * nu(p, j) * x(p, i));
            first(at_a(j, i), e222);
            for &(m, l) in &a_indices {
                let e229 = sum(&|p| x(p, l) * nu(p, m) * chi(p, m, j) * nu(p, j) * x(p, i));
                let e224 = is(m, j) * sum(&|p| x(p, l) * nu(p, j) * (1.0 - 2.0 * y(p, j)) * sigma(p, j) * x(p, i)) - e229;
                second(at_a(m, l), at_a(j, i), e224, e229, is(m, j));
            }
            for &(n, m) in &b_indices {
                let e231 = sum(&|p| y(p, m) * omega(p, n) * b(n, j) * nu(p, j) * x(p, i));
                let e226 = is(m, j) * sum(&|p| delta(p, n) * nu(p, j) * x(p, i)) - e231;
                second(at_b(n, m), at_a(j, i), e226, e231, 0.0);
            }
        }
        for &(k, j) in &b_indices {
            let e223 = sum(&|p| delta(p, k) * y(p, j));
            first(at_b(k, j), e223);
            for &(m, l) in &a_indices {
                let e230 = sum(&|p| x(p, l) * nu(p, m) * b(k, m) * omega(p, k) * y(p, j));
                let e225 = is(m, j) * sum(&|p| x(p, l) * nu(p, j) * delta(p, k)) - e230;
                second(at_a(m, l), at_b(k, j), e225, e230, 0.0);
            }
            for &(n, m) in &b_indices {
                let e232 = is(n, k) * sum(&|p| y(p, m) * omega(p, k) * y(p, j));
                let e227 = -e232;
                second(at_b(n, m), at_b(k, j), e227, e232, is(n, k));
            }
        }
    }
}
