//! Rates, batches and memory.

use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::explain::diagnosis::Cause;
use curvature_lab::linalg::Vector;
use curvature_lab::scene::Optimiser;
use curvature_lab::{Command, Lab, Method, ModelSpec, Outcome, Point, Scene};

fn lab_on(shape: Shape, method: Method) -> Lab {
    let mut lab = Lab::new(shape.preset().scene().unwrap()).unwrap();
    lab.apply(choose(method)).unwrap();
    lab
}

fn reopened(lab: &Lab) -> Lab {
    Lab::new(Scene::from_json(&lab.state().to_json()).unwrap()).unwrap()
}

#[test]
fn the_gradient_of_a_batch_is_unbiased() {
    let base = Preset { size: 12, ..Shape::Moons.preset() }.scene().unwrap();
    let base = Scene { model: ModelSpec::network(2), ..base };
    let start = Lab::new(base.clone()).unwrap();
    let whole = Vector::from_vec(start.gradient());
    // A plain gradient step with η = 1 moves by the batch's gradient.
    let estimate = |batch, seed, steps: u64| {
        let text = format!(
            r#"{{"method":"gradient","rate":1,"batch":{batch},"course":{{"steps":{steps},"began":0}}}}"#
        );
        let optimiser: Optimiser = serde_json::from_str(&text).unwrap();
        let weights = Some(start.weights().to_vec());
        let mut lab = Lab::new(Scene {
            optimiser: Some(optimiser),
            seed: Some(seed),
            weights,
            ..base.clone()
        })
        .unwrap();
        lab.step().unwrap();
        Vector::from_column_slice(lab.weights()) - Vector::from_column_slice(start.weights())
    };
    // One deal sees each point once, so its mean is exact.
    let deal: Vec<Vector> = (0..3).map(|steps| estimate(4, 7, steps)).collect();
    assert!((&deal[0] - &whole).norm() > 0.05 * whole.norm());
    assert_close((deal.iter().sum::<Vector>() / 3.0).as_slice(), whole.as_slice(), 1e-12);

    // Batches of 5 leave 2 points out of each deal, and the mean is right only over the seeds.
    let draws: Vec<Vector> = (0..2000).map(|seed| estimate(5, seed, 1)).collect();
    let mean = draws.iter().sum::<Vector>() / 2000.0;
    for i in 0..whole.len() {
        let variance = draws.iter().map(|draw| (draw[i] - mean[i]).powi(2)).sum::<f64>() / 1999.0;
        assert!((mean[i] - whole[i]).abs() < 4.0 * (variance / 2000.0).sqrt(), "weight {i}");
    }
}

#[test]
fn a_run_saved_midway_carries_on_bit_for_bit() {
    for method in Method::ALL {
        for batch in [None, Some(7)] {
            let mut lab = lab_on(Shape::Moons, method);
            lab.apply(Command::SetModel { model: ModelSpec::network(3) }).unwrap();
            lab.apply(Command::SetBatch { batch }).unwrap();
            lab.run(5).unwrap();
            let (midway, mut saved) = (lab.weights().to_vec(), reopened(&lab));
            for _ in 0..12 {
                assert_eq!(lab.step().unwrap(), saved.step().unwrap());
            }
            assert_ne!(lab.weights(), midway);
            assert_eq!(lab.state(), saved.state(), "{method:?}, {batch:?}");
        }
    }
}

#[test]
fn back_restores_the_memory_and_rewind_clears_it() {
    for method in [Method::Momentum, Method::Adam] {
        let mut lab = lab_on(Shape::Moons, method);
        lab.apply(Command::SetBatch { batch: Some(9) }).unwrap();
        let steps: Vec<_> = (0..4).map(|_| lab.step().unwrap()).collect();
        lab.apply(Command::Back).unwrap();
        assert_eq!(lab.step().unwrap(), steps[3]);
        lab.apply(Command::Rewind).unwrap();
        assert_eq!(lab.step().unwrap(), steps[0]);
    }
}

#[test]
fn each_method_keeps_its_own_rate() {
    let mut lab = lab_on(Shape::Blobs, Method::Gradient);
    let rate_of = |lab: &mut Lab, method| {
        lab.apply(choose(method)).unwrap();
        lab.summary().optimiser.rate
    };
    lab.apply(Command::SetRate { method: Method::Gradient, rate: Some(0.03) }).unwrap();
    assert_eq!(rate_of(&mut lab, Method::Newton), 1.0);
    assert_eq!(rate_of(&mut reopened(&lab), Method::Gradient), 0.03);

    // Momentum's default follows the data, even in a scene that has been saved.
    let few = rate_of(&mut lab, Method::Momentum);
    let mut saved = reopened(&lab);
    saved.apply(Command::AddPoint { point: Point(30.0, 0.0, 0) }).unwrap();
    assert!(saved.summary().optimiser.rate < few / 10.0);

    // A rate that was chosen for other data would diverge on this.
    saved.apply(Command::SetRate { method: Method::Momentum, rate: Some(0.5) }).unwrap();
    let preset = Preset { size: 2000, ..Shape::Blobs.preset() };
    saved.apply(Command::Preset { preset, keep_model: true }).unwrap();
    assert!(saved.summary().optimiser.rate < few / 10.0);
}

#[test]
fn the_methods_of_format_1_share_its_rate() {
    let json = r#"{"version":1,"points":[[0,1,0]],"model":{"kind":"linear"},"optimiser":{"method":"gradient","rate":0.25}}"#;
    let mut lab = Lab::new(Scene::from_json(json).unwrap()).unwrap();
    lab.apply(choose(Method::Newton)).unwrap();
    assert_eq!(lab.summary().optimiser.rate, 0.25);
}

#[test]
fn a_run_that_diverges_says_so_and_tuning_mends_it() {
    for method in [Method::Momentum, Method::Gradient] {
        let mut lab = lab_on(Shape::Sine, method);
        lab.apply(Command::SetOptimiser {
            method: None,
            rate: Some(0.1),
            damping: None,
            safeguard: Some(false),
        })
        .unwrap();
        let before = lab.log_posterior();
        assert_eq!(lab.run(100).unwrap().outcome, Outcome::Diverged, "{method:?}");
        let tuned = lab.apply(Command::TuneRate { method: None, steps: None }).unwrap().tuned;
        assert_eq!(tuned, Some(lab.summary().optimiser.rate));
        lab.apply(Command::Rewind).unwrap();
        assert_ne!(lab.run(200).unwrap().outcome, Outcome::Diverged);
        assert!(lab.log_posterior() > before);
    }
}

#[test]
fn a_crawl_is_named_where_r_is_to_blame() {
    let steps_in_a_crawl = |shape, model, method| {
        let mut lab = lab_on(shape, method);
        lab.apply(Command::SetModel { model }).unwrap();
        let reports = (0..300).map(|_| lab.apply(Command::Step).unwrap());
        reports.filter(|report| matches!(report.cause, Some(Cause::Crawl { .. }))).count()
    };
    assert!(steps_in_a_crawl(Shape::Moons, ModelSpec::network(16), Method::NaturalGradient) > 100);
    assert_eq!(steps_in_a_crawl(Shape::Moons, ModelSpec::network(16), Method::Newton), 0);
    assert_eq!(steps_in_a_crawl(Shape::Moons, ModelSpec::Linear, Method::NaturalGradient), 0);
}

#[test]
fn tuning_gives_no_rate_that_only_the_safeguard_makes_work() {
    for method in [Method::Newton, Method::Gradient, Method::Diagonal] {
        let tune = Command::TuneRate { method: None, steps: Some(50) };
        assert!(lab_on(Shape::Moons, method).apply(tune).unwrap().tuned.unwrap() <= 2.0);
    }
}
