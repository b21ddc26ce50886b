//! The scene's numbers as text for other programs. Users' names never become code or formulas.

mod matrix;
mod points;
mod script;
mod worksheet;

pub use matrix::{Format, matrix};
pub use points::points;
pub use script::script;
pub use worksheet::{Worksheet, worksheet};

/// The shortest digits that read back as the same number.
fn exact(x: f64) -> String {
    serde_json::Value::from(x + 0.0).to_string()
}
