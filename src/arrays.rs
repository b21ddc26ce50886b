//! Lists that cross to JavaScript in one copy.

use tsify::Tsify;

/// Numbers that reach JavaScript as one `Float64Array`.
#[derive(Clone, Debug, Default, PartialEq, Tsify)]
#[cfg_attr(not(target_arch = "wasm32"), derive(serde::Serialize))]
#[tsify(type = "Float64Array")]
pub struct Floats(pub Vec<f64>);

impl FromIterator<f64> for Floats {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl std::ops::Deref for Floats {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

/// Bytes that reach JavaScript as one `Uint8Array`.
#[derive(Clone, Debug, Default, PartialEq, Tsify)]
#[tsify(type = "Uint8Array")]
pub struct Bytes(pub Vec<u8>);

impl serde::Serialize for Bytes {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(&self.0)
    }
}
