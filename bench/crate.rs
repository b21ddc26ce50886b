//! Times the cases that `bench/run.js` sends on standard input, natively.

use curvature_lab::explain::Query;
use curvature_lab::{Command, Lab, MatrixKind, Result, Scene};
use serde::Deserialize;
use std::hint::black_box;
use std::time::{Duration, Instant};

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Matrix(MatrixKind),
    Apply(Command),
    Ask(Query),
}

#[derive(Deserialize)]
struct Case {
    scene: Scene,
    calls: Vec<Call>,
}

/// Each repeat has a fresh lab, so nothing is cached.
fn once(case: &Case) -> Result<Duration> {
    let (mut lab, calls) = (Lab::new(case.scene.clone())?, case.calls.clone());
    let start = Instant::now();
    for call in calls {
        match call {
            Call::Matrix(kind) => _ = black_box(lab.matrix(kind)?),
            Call::Apply(command) => _ = black_box(lab.apply(command)?),
            Call::Ask(query) => _ = black_box(lab.ask(query).finish()?),
        }
    }
    Ok(start.elapsed())
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let cases: Vec<Case> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    for case in &cases {
        let (start, mut least) = (Instant::now(), once(case)?);
        while start.elapsed() < Duration::from_millis(200) {
            least = least.min(once(case)?);
        }
        println!("{}", least.as_secs_f64() * 1e3);
    }
    Ok(())
}
