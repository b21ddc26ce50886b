//! Second-order learning on 2-D points, for teaching.
//!
//! Everything maximises `ln p(w) = l(w) − ½ wᵀAw`, a log likelihood with a Gaussian prior. Data flows
//! one way: [`scene`] → [`model`] × [`likelihood`] → [`objective`] → [`curvature`] → [`optimise`] or
//! [`explain`] → [`Lab`].

pub mod arrays;
pub mod bayes;
mod clock;
pub mod curvature;
pub mod data;
pub mod derivation;
pub mod error;
pub mod explain;
pub mod formula;
pub mod job;
pub mod lab;
pub mod likelihood;
pub mod limits;
pub mod linalg;
pub mod model;
pub mod objective;
pub mod optimise;
pub mod random;
pub mod scene;
mod unicode;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use data::table::{read_points, read_table};
pub use error::{Error, Result};
pub use lab::{Command, Lab};
pub use objective::MatrixKind;
pub use optimise::Outcome;
pub use scene::{ActivationKind, Layers, LikelihoodKind, Method, ModelSpec, Point, Scene};
