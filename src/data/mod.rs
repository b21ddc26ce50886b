//! Where points come from.

pub mod presets;
pub mod table;
