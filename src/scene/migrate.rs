//! Older formats, brought up to this one. Nothing else knows how they differ.

use super::{Axis, LikelihoodKind, Method, Optimiser, Scene, VERSION};
use crate::{Error, Result};

pub fn check_version(version: u32) -> Result<()> {
    if (1..=VERSION).contains(&version) {
        return Ok(());
    }
    Err(Error::Version { found: version.to_string() })
}

/// Version 1 names no likelihood, and has a sigmoid for each class.
pub fn unnamed_likelihood() -> LikelihoodKind {
    LikelihoodKind::Bernoulli
}

/// The methods of version 1 shared one rate.
pub fn share_rate(optimiser: &mut Optimiser) {
    if let Some(rate) = optimiser.rate.filter(|&rate| rate != 1.0) {
        let older = Method::ALL.into_iter().filter(|&method| method <= Method::EmpiricalFisher);
        optimiser.rates.extend(older.map(|method| (method, rate)));
    }
}

impl Scene {
    /// The same scene in this format, with what its own format left unsaid written out.
    pub(super) fn migrated(mut self) -> Result<Self> {
        check_version(self.version)?;
        if self.version == 1 {
            self.likelihood.get_or_insert_with(unnamed_likelihood);
            self.axes.get_or_insert_with(Axis::both_raw);
            self.optimiser.iter_mut().for_each(share_rate);
        }
        Ok(Self { version: VERSION, ..self })
    }
}
