//! A heavy ball: `v ← 0.9v + ∇ln p`, and `w ← w + ηv`.

use crate::linalg::{Vector, add_scaled};
use crate::scene::Memory;

const KEPT: f64 = 0.9;

/// The ball is stable while η times the largest eigenvalue of `−H` is below this.
pub const STABLE: f64 = 2.0 * (1.0 + KEPT);

pub fn direction(gradient: &Vector, memory: &mut Memory) -> Vector {
    let mut velocity = gradient.clone();
    if let Some(before) = &memory.velocity {
        add_scaled(velocity.as_mut_slice(), KEPT, before);
    }
    memory.velocity = Some(velocity.as_slice().to_vec().into());
    velocity
}
