//! A matrix as CSV or LaTeX.

use super::exact;
use crate::MatrixKind;
use crate::Result;
use crate::explain::Snapshot;
use crate::job::progress;
use crate::limits::Limit;
use crate::linalg::{Matrix, column};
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
pub async fn matrix(
    snapshot: &Snapshot,
    shown: Option<MatrixKind>,
    format: Format,
) -> Result<String> {
    if format == Format::Latex {
        Limit::LatexWeights.check(snapshot.objective().size())?;
    }
    let matrix = match shown {
        Some(shown) => snapshot.matrix(shown).await?,
        None => Rc::new(snapshot.posterior().await?.covariance().await),
    };
    let labels = snapshot.objective().labels();
    Ok(match format {
        Format::Csv => csv(&matrix, &labels).await,
        Format::Latex => latex(&matrix, &labels, title(shown)),
    })
}

async fn csv(matrix: &Matrix, labels: &[String]) -> String {
    let plain = |label: &String| label.replace(['{', '}'], "").replace(',', "_");
    let names: Vec<String> = labels.iter().map(plain).collect();
    let mut text = format!(",{}\n", names.join(","));
    for (i, name) in names.iter().enumerate() {
        text += name;
        for &value in column(matrix, i) {
            text.extend([",", &exact(value)]);
        }
        text += "\n";
        progress(i, names.len()).await;
    }
    text
}

fn title(shown: Option<MatrixKind>) -> &'static str {
    match shown {
        Some(MatrixKind::Hessian) => "Minus the Hessian, -H",
        Some(MatrixKind::Fisher) => "The Fisher matrix plus the prior, F + A",
        Some(MatrixKind::Residual) => "The residual, R",
        Some(MatrixKind::UnitwiseFisher) => "The unit-wise Fisher matrix plus the prior",
        Some(MatrixKind::EmpiricalFisher) => "The empirical Fisher matrix plus the prior",
        Some(MatrixKind::Kfac) => "The K-FAC matrix plus the prior",
        None => "The posterior covariance",
    }
}

fn latex(matrix: &Matrix, labels: &[String], title: &str) -> String {
    let mut rows = String::new();
    for (i, label) in labels.iter().enumerate() {
        let cells: Vec<String> = column(matrix, i).iter().map(|&value| typeset(value)).collect();
        rows += &format!("{label} & {} \\\\\n", cells.join(" & "));
    }
    let (columns, heading) = ("r".repeat(labels.len()), labels.join(" & "));
    format!(
        r"% {title}, from Curvature Lab.
% Put \usepackage{{graphicx}} in the preamble, and this file in a display: \[ \input{{FILE}} \]
% It shrinks to the width of the line if it must. For MathJax or KaTeX, copy the array alone.
\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{$
\begin{{array}}{{c|{columns}}}
 & {heading} \\
\hline
{rows}\end{{array}}$}}%
"
    )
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
