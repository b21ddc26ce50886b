//! Fits a small table with the linear model. Run it with `cargo run --example fit`.

use curvature_lab::{Lab, MatrixKind, ModelSpec, read_points};

fn main() -> curvature_lab::Result<()> {
    let table = read_points(
        b"hours,sleep,result\n1,5,fail\n2,8,fail\n4,5,fail\n3,6,pass\n5,7,pass\n",
        None,
        None,
    )?;
    let mut lab = Lab::new(table.scene(ModelSpec::Linear))?;
    let run = lab.run(50)?;
    println!("{:?} after {} steps, at ln p = {:.4}", run.outcome, run.steps, lab.log_posterior());
    println!("Hessian: {:.3?}", lab.matrix(MatrixKind::Hessian)?.values.0);
    println!("P(pass | 4 hours, 7 of sleep) = {:.3}", lab.predict(&[4.0, 7.0])?[0]);
    Ok(())
}
