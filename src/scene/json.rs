//! Scenes as JSON text.

use super::{Scene, State, VERSION};
use crate::limits::Limit;
use crate::{Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Reads `text`, naming the field at fault in a refusal, or `whole` if it is none in particular.
pub fn from_json<T: DeserializeOwned>(text: &str, whole: &str) -> Result<T> {
    let malformed = |field: String, error: serde_json::Error| {
        let mut reason = error.to_string();
        // Where there is a field to name, a position in text that the user may never see is noise.
        if error.is_data() {
            reason.truncate(reason.rfind(" at line ").unwrap_or(reason.len()));
        }
        let reason = reason
            .replace("expected f64", "expected a finite number")
            .replace("expected usize", "expected a whole number from 0")
            .replace("expected u64", "expected a whole number from 0");
        Error::Malformed { field: if field == "." { whole.into() } else { field }, reason }
    };
    let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| malformed(error.path().to_string(), error.into_inner()))?;
    reader.end().map_err(|error| malformed(".".into(), error))?;
    Ok(value)
}

#[derive(Deserialize)]
#[serde(expecting = "a scene object")]
struct Versioned {
    version: serde_json::Value,
}

impl Scene {
    pub fn from_json(text: &str) -> Result<Self> {
        Limit::FileBytes.check(text.len())?;
        // A newer format is refused as such, rather than for the first field that is unknown here.
        from_json(text, "scene").map_err(|error| match from_json(text, "scene") {
            Ok(Versioned { version })
                if version.is_number() && (1..=VERSION).all(|known| version != known) =>
            {
                Error::Version { found: version.to_string() }
            }
            _ => error,
        })
    }
}

impl State {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a state has only string keys")
    }
}
