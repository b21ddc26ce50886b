//! A small language for the sources' equations, such as `Phi^T (t - y) - A w`.
//!
//! One parse is both typeset and multiplied out into terms. The terms are evaluated on a scene, apart
//! from the matrix kernels, with each derivative taken by finite differences. So what is printed,
//! what is added up and what is checked cannot drift apart.

pub mod check;
mod differences;
mod error;
pub mod evaluate;
pub mod expand;
pub mod notation;
mod nudge;
pub mod parse;
mod quantity;
mod scanner;
mod simplify;
mod solve;
pub mod syntax;
mod tangents;
pub mod terms;
pub mod typeset;
mod values;

pub use differences::Slopes;
pub use error::{Misfit, Problem, Unreadable};
pub use quantity::{Factor, Quantity};
pub use values::Values;
