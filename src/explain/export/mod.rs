//! The scene's numbers as text for other programs. Users' names never become code or formulas.

mod worksheet;

pub use worksheet::{Worksheet, worksheet};

use crate::Result;
use crate::explain::Snapshot;
use crate::explain::heatmaps::Shown;
use crate::job::progress;
use crate::linalg::{Matrix, column};
use crate::optimise::Position;
use crate::scene::State;
use serde::Deserialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Csv,
    Latex,
}

/// One of the matrices as the page shows it or, with none named, the covariance.
pub async fn matrix(snapshot: &Snapshot, shown: Option<Shown>, format: Format) -> Result<String> {
    let matrix = match shown {
        Some(shown) => snapshot.matrix(shown).await?,
        None => Rc::new(snapshot.posterior().await?.covariance().await),
    };
    let mut labels = snapshot.objective().labels();
    let (mut text, gap, end, tail) = match format {
        Format::Csv => (String::new(), ",", "\n", ""),
        Format::Latex => (
            format!("\\begin{{array}}{{c|{}}}\n", "r".repeat(labels.len())),
            " & ",
            " \\\\\n",
            "\\end{array}\n",
        ),
    };
    if format == Format::Csv {
        labels
            .iter_mut()
            .for_each(|label| *label = label.replace(['{', '}'], "").replace(',', "_"));
    }
    text.extend([
        gap,
        &labels.join(gap),
        end,
        if format == Format::Latex { "\\hline\n" } else { "" },
    ]);
    for (i, label) in labels.iter().enumerate() {
        text.push_str(label);
        for value in column(&matrix, i) {
            text.extend([
                gap,
                &if format == Format::Csv { exact(*value) } else { typeset(*value) },
            ]);
        }
        text.push_str(end);
        progress(i, labels.len()).await;
    }
    Ok(text + tail)
}

/// The shortest digits that read back as the same number.
fn exact(x: f64) -> String {
    serde_json::Value::from(x + 0.0).to_string()
}

/// To four significant digits.
fn typeset(x: f64) -> String {
    let scientific = format!("{:.3e}", x + 0.0);
    let (mantissa, power) = scientific.split_once('e').unwrap_or_default();
    match power.parse::<i32>().unwrap_or(0) {
        _ if x == 0.0 => "0".into(),
        power @ -3..=3 => format!("{x:.*}", (3 - power) as usize),
        power => format!("{mantissa}\\times10^{{{power}}}"),
    }
}

/// With the mark that makes Excel read it as UTF-8.
pub fn points(state: &State) -> String {
    // A spreadsheet would run text that begins like a formula.
    let text = |name: &str| {
        let risky = name.trim_start().starts_with(['=', '+', '-', '@'])
            && !name.parse::<f64>().is_ok_and(f64::is_finite);
        format!("{}{name}", if risky { "'" } else { "" })
    };
    let header = [text(&state.axes[0].name), text(&state.axes[1].name), "class".into()];
    let rows = state.points.iter().map(|p| [exact(p.0), exact(p.1), text(&state.classes[p.2])]);
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    std::iter::once(header)
        .chain(rows)
        .for_each(|row| writer.write_record(row).expect("a Vec takes any row"));
    String::from_utf8_lossy(&writer.into_inner().expect("a Vec takes any row")).into()
}

/// A NumPy script that recomputes this scene's numbers from the formulas. It holds no names.
pub async fn script(snapshot: &Snapshot) -> Result<String> {
    let (state, at) = (&snapshot.state, snapshot.evaluation().await);
    let mut next = Position { at: at.clone(), optimiser: state.optimiser };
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
    let places: Vec<f64> = at.objective.active.iter().map(|&i| i as f64).collect();
    let json = |value: serde_json::Result<String>| value.expect("it has only string keys");
    let values = [
        ("MODEL", json(serde_json::to_string(&state.model))),
        ("OUTPUTS", state.outputs().to_string()),
        ("POINTS", rows(&points)),
        ("CENTRE", list(&[state.axes[0].centre, state.axes[1].centre])),
        ("SCALE", list(&[state.axes[0].scale, state.axes[1].scale])),
        ("WEIGHTS", list(&state.weights)),
        ("ACTIVE", list(&places).replace(".0", "")),
        ("ALPHA", list(at.objective.alpha.as_slice())),
        ("METHOD", json(serde_json::to_string(&state.optimiser.method))),
        ("RATE", exact(if Rc::ptr_eq(&at, &next.at) { 0.0 } else { step.rate })),
        ("DAMPING", exact(state.optimiser.damping)),
        ("ADDED_DAMPING", exact(step.damping - state.optimiser.damping)),
        (
            "INPUT_SIZES",
            at.objective.input_sizes.as_ref().map_or("1".into(), |sizes| list(sizes.as_slice())),
        ),
        ("PAGE_GRADIENT", list(at.gradient().await.as_slice())),
        ("PAGE_MINUS_HESSIAN", rows(&*snapshot.matrix(Shown::Hessian).await?)),
        ("PAGE_FISHER_PLUS_PRIOR", rows(&*snapshot.matrix(Shown::Fisher).await?)),
        ("PAGE_NEXT_WEIGHTS", list(&next.at.weights)),
    ];
    let scene: String =
        values.iter().map(|(name, value)| [name, " = ", value, "\n"].concat()).collect();
    Ok(include_str!("recompute.py").replacen("# SCENE\n", &scene, 1))
}
