//! What the page shows about a scene. Nothing here changes it.

mod contour;
pub mod heatmaps;
pub mod query;
mod snapshot;
pub mod surface;

pub use query::{Answer, Query};
pub use snapshot::Snapshot;
