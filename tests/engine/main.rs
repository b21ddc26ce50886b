//! The crate's tests, by capability, in one binary so that they link once.

mod common;
mod comparing;
mod conditioning;
mod derivations;
mod derivatives;
mod editing;
mod evidence;
mod explanations;
mod formulas;
mod general_equations;
mod hard_scenes;
mod kurita;
mod likelihoods;
mod linalg;
mod methods;
mod pictures;
mod presets;
mod products;
mod published;
mod relevance;
mod reports;
mod saving;
mod steps;
mod stress;
