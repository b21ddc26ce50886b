//! Seeded randomness that is the same on every machine.

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;

/// Each use has its own stream, so that data and weights from one seed are independent.
#[derive(Clone, Copy)]
pub enum Stream {
    Weights,
    Preset,
    Spray,
    Labels,
    Posterior,
    Split,
    Batches,
    Lanczos,
}

pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed ^ ((stream as u64) << 56)))
    }

    pub fn normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    /// A whole number below `count`, the same on 32-bit and 64-bit machines.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// Uniform on [0, 1).
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }
}
