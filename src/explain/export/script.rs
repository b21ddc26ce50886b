//! A NumPy script that recomputes a scene's numbers from the formulas. It holds no names.

use super::exact;
use crate::MatrixKind;
use crate::Result;
use crate::explain::Snapshot;
use crate::linalg::{Matrix, column};
use crate::optimise::damping_sizes;
use std::rc::Rc;

pub async fn script(snapshot: &Snapshot) -> Result<String> {
    snapshot.objective().check_size()?;
    let (state, at) = (&snapshot.state, snapshot.evaluation().await);
    let (method, memory) = (state.optimiser.settings.method, &state.optimiser.memory);
    let mut next = snapshot.position(method).await?;
    let batch = next.batch();
    let step = next.step().await?;
    let list = |values: &[f64]| {
        format!("[{}]", values.iter().map(|&x| exact(x)).collect::<Vec<_>>().join(", "))
    };
    let rows = |matrix: &Matrix| {
        format!(
            "[\n{}]",
            (0..matrix.ncols())
                .map(|j| ["    ", &list(column(matrix, j)), ",\n"].concat())
                .collect::<String>()
        )
    };
    let points = Matrix::from_fn(3, state.points.len(), |i, n| {
        [state.points[n].0, state.points[n].1, state.points[n].2 as f64][i]
    });
    let moments = memory.moments.as_deref();
    let json = |value: serde_json::Result<String>| value.expect("it has only string keys");
    let values = [
        ("MODEL", json(serde_json::to_string(&state.model))),
        ("LIKELIHOOD", json(serde_json::to_string(&state.likelihood))),
        ("BETA", state.beta.map_or("None".into(), exact)),
        ("OUTPUTS", state.outputs().to_string()),
        ("POINTS", rows(&points)),
        ("CENTRE", list(&[state.axes[0].centre, state.axes[1].centre])),
        ("SCALE", list(&[state.axes[0].scale, state.axes[1].scale])),
        ("WEIGHTS", list(&state.weights)),
        ("ACTIVE", format!("{:?}", at.objective.active)),
        ("ALPHA", list(at.objective.alpha.as_slice())),
        ("METHOD", json(serde_json::to_string(&method))),
        ("RATE", exact(if Rc::ptr_eq(&at, &next.at) { 0.0 } else { step.rate })),
        ("DAMPING", exact(state.optimiser.settings.damping)),
        ("ADDED_DAMPING", exact(step.damping - state.optimiser.settings.damping)),
        (
            "INPUT_SIZES",
            damping_sizes(&at, method).map_or("1".into(), |sizes| list(sizes.as_slice())),
        ),
        ("BATCH", batch.map_or("None".into(), |points| format!("{points:?}"))),
        ("ITERATIONS", step.iterations.unwrap_or(0).to_string()),
        ("VELOCITY", memory.velocity.as_ref().map_or("0".into(), |velocity| list(velocity))),
        ("ADAM_STEPS", moments.map_or(0, |moments| moments.steps).to_string()),
        ("ADAM_MEAN", moments.map_or("0".into(), |moments| list(&moments.mean))),
        ("ADAM_SQUARE", moments.map_or("0".into(), |moments| list(&moments.square))),
        ("PAGE_GRADIENT", list(at.gradient().await.as_slice())),
        ("PAGE_MINUS_HESSIAN", rows(&*snapshot.matrix(MatrixKind::Hessian).await?)),
        ("PAGE_FISHER_PLUS_PRIOR", rows(&*snapshot.matrix(MatrixKind::Fisher).await?)),
        ("PAGE_NEXT_WEIGHTS", list(&next.at.weights)),
    ];
    let scene: String =
        values.iter().map(|(name, value)| [name, " = ", value, "\n"].concat()).collect();
    Ok(fill(include_str!("recompute.py"), &scene))
}

/// Goes line by line, because a checkout on Windows may have given the template other line ends.
fn fill(template: &str, scene: &str) -> String {
    template
        .lines()
        .flat_map(|line| if line == "# SCENE" { [scene, ""] } else { [line, "\n"] })
        .collect()
}

#[test]
fn the_scene_is_filled_in_whatever_the_line_ends() {
    for template in ["a\n# SCENE\nb\n", "a\r\n# SCENE\r\nb\r\n"] {
        assert_eq!(fill(template, "X = 1\n"), "a\nX = 1\nb\n");
    }
}
