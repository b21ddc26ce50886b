//! Older formats, brought up to this one. Nothing else knows how they differ.

use super::{Axis, LikelihoodKind, Scene, VERSION};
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

impl Scene {
    /// The same scene in this format, with what its own format left unsaid written out.
    pub(super) fn migrated(mut self) -> Result<Self> {
        check_version(self.version)?;
        if self.version == 1 {
            self.likelihood.get_or_insert_with(unnamed_likelihood);
            self.axes.get_or_insert_with(Axis::both_raw);
        }
        Ok(Self { version: VERSION, ..self })
    }
}
