//! What the page shows about a scene. Nothing here changes it.

pub mod bars;
pub mod chance;
mod contour;
pub mod crawl;
pub mod diagnosis;
pub mod diagram;
mod entry_equation;
pub mod export;
mod factors;
pub mod halos;
pub mod heatmaps;
pub mod inspect;
pub mod landscape;
pub mod plane;
pub mod point_row;
pub mod posterior;
pub mod predictive;
pub mod profile;
pub mod query;
pub mod race;
pub mod resample;
mod snapshot;
pub mod spectrum;
pub mod steps;
pub mod surface;
pub mod sweep;
pub mod trials;

pub use query::{Answer, Query};
pub use snapshot::Snapshot;
