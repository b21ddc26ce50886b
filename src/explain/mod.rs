//! What the page shows about a scene. Nothing here changes it.

mod contour;
pub mod derivation;
pub mod diagram;
pub mod formula;
pub mod halos;
pub mod heatmaps;
pub mod inspect;
pub mod query;
pub mod resample;
mod snapshot;
pub mod surface;

pub use query::{Answer, Query};
pub use snapshot::Snapshot;
