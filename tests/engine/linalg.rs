//! The tuned kernels against nalgebra and the standard library, at every awkward size.

use crate::common::*;
use curvature_lab::job::{Job, finish};
use curvature_lab::linalg::*;
use proptest::prelude::*;

fn any_matrix() -> impl Strategy<Value = Matrix> {
    (1..30usize, 1..23usize).prop_flat_map(|(rows, columns)| {
        prop::collection::vec(-1.0..1.0, rows * columns)
            .prop_map(move |v| Matrix::from_vec(rows, columns, v))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn products_match(a in any_matrix()) {
        let b = a.columns(0, a.ncols().div_ceil(2)).map(f64::sin);
        assert_close(finish(Panels::new(&a).gram()).as_slice(), a.tr_mul(&a).as_slice(), 1e-14);
        assert_close(Panels::new(&a).product(&Panels::new(&b)).as_slice(), a.tr_mul(&b).as_slice(), 1e-14);
    }

    #[test]
    fn cholesky_solves_in_any_units(a in any_matrix()) {
        let n = a.ncols();
        let units = Matrix::from_diagonal(&Vector::from_fn(n, |i, _| 10f64.powi(i as i32 * 7 % 31 - 15)));
        let plain = a.tr_mul(&a) + Matrix::identity(n, n) * 0.1;
        let expected = a.row(0).transpose();
        let mut x = &units * &plain * &expected;
        finish(Cholesky::new(&(&units * plain * &units))).unwrap().solve(x.as_mut_slice());
        assert_close((units * x).as_slice(), expected.as_slice(), 1e-11);
    }

    #[test]
    fn cholesky_refuses_what_is_not_positive_definite(a in any_matrix()) {
        let twice = a.select_columns(&(0..a.ncols()).chain([0]).collect::<Vec<_>>());
        assert!(finish(Cholesky::new(&twice.tr_mul(&twice))).is_none());
        assert!(finish(Cholesky::new(&-a.tr_mul(&a))).is_none());
    }

    #[test]
    fn indefinite_systems_match(a in any_matrix()) {
        let symmetric = a.tr_mul(&a) - Matrix::identity(a.ncols(), a.ncols()) * 2.0;
        let b = a.row(0).transpose();
        let expected = symmetric.clone().lu().solve(&b).unwrap();
        assert_close(finish(solve_indefinite(symmetric, &b)).unwrap().as_slice(), expected.as_slice(), 1e-9);
        let twice = a.select_columns(&(0..a.ncols()).chain([0]).collect::<Vec<_>>());
        assert!(finish(solve_indefinite(-twice.tr_mul(&twice), &Vector::zeros(a.ncols() + 1))).is_none());
    }

    #[test]
    fn eigenpairs_match(a in any_matrix(), shift in prop::sample::select(&[0.0, 1.0][..]), grade in 0..20, sparse: bool) {
        // Low rank, repeated eigenvalues, zero rows and entries of very different sizes.
        let a = a.map_with_location(|_, j, x| if sparse && x < 0.7 { 0.0 } else { x * 0.1f64.powi(grade * (j as i32 % 5)) });
        let matrix = a.tr_mul(&a) - Matrix::identity(a.ncols(), a.ncols()) * shift;
        let mut expected: Vec<f64> = matrix.symmetric_eigenvalues().data.into();
        expected.sort_by(|a, b| b.total_cmp(a));
        let Eigen { values, vectors } = finish(Eigen::new(&matrix, true));
        assert_eq!(finish(Eigen::new(&matrix, false)).values, values);
        assert_close(values.as_slice(), &expected, 1e-13);
        assert_close((&vectors * Matrix::from_diagonal(&values) * vectors.transpose()).as_slice(), matrix.as_slice(), 1e-13);
        assert!(vectors.is_orthogonal(1e-13));
    }

    #[test]
    fn the_absolute_matrix_has_the_same_square(a in any_matrix()) {
        let symmetric = a.tr_mul(&a) - Matrix::identity(a.ncols(), a.ncols()) * 2.0;
        let size = finish(finish(Eigen::new(&symmetric, true)).absolute());
        assert_close((&size * &size).as_slice(), (&symmetric * &symmetric).as_slice(), 1e-11);
        assert!(size.symmetric_eigenvalues().min() > -1e-12);
    }
}

#[test]
fn exp_is_within_two_ulps() {
    let xs: Vec<f64> = (0..70_001).map(|i| f64::from(i) * 0.010_1).collect();
    let mut ys = xs.clone();
    map_lanes(&xs, [&mut ys], |x| [exp_of_negative(x, 708.0)]);
    for (x, y) in xs.iter().zip(ys) {
        assert!((y / (-x).exp() - 1.0).abs() <= 2.0 * f64::EPSILON, "exp(−{x})");
    }
    assert_eq!(
        exp_of_negative([708.0, 1e9, 1e300, f64::INFINITY].into(), 708.0).to_array(),
        [0.0; 4]
    );
}

#[test]
fn large_factorisations_pause_so_that_they_can_be_cancelled() {
    fn pauses<T>(work: impl Future<Output = T> + 'static) -> usize {
        let mut job = Job::new(work);
        (0..).take_while(|_| job.advance(|| true).is_none()).count()
    }
    let matrix = || Matrix::identity(600, 600);
    assert!(pauses(async move { Cholesky::new(&matrix()).await }) > 100);
    assert!(pauses(async move { solve_indefinite(-matrix(), &Vector::zeros(600)).await }) > 100);
    assert_eq!(pauses(async move { Panels::new(&matrix()).gram().await }), 4);
}
