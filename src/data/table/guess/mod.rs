//! Every guess about a table. A guess that has a plausible rival says so, and becomes a question.

pub mod body;
pub mod columns;
pub mod decimal;
pub mod header;
mod profile;
pub mod rows;
pub mod separator;
mod words;
