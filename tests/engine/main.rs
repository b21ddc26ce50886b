//! The crate's tests, by capability, in one binary so that they link once.

mod common;
mod derivatives;
mod editing;
mod explanations;
mod kurita;
mod linalg;
mod pictures;
mod presets;
mod published;
mod steps;
