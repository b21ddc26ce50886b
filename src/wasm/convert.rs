//! Values and errors, crossing to and from JavaScript.

use crate::arrays::Floats;
use crate::limits::Limit;
use crate::scene::from_json;
use crate::{Error, Result};
use js_sys::{Array, ArrayBuffer, Float64Array, JSON, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A JavaScript `Error` whose `refusal` holds the same facts as data.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        Reflect::set(&thrown, &"refusal".into(), &out(&error).js_value()).unwrap_throw();
        thrown.into()
    }
}

impl Serialize for Floats {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&Float64Array::from(&self[..]), out)
    }
}

/// One string crosses to JavaScript much faster than many.
pub(crate) fn words<S: serde::Serializer>(words: &[String], out: S) -> Result<S::Ok, S::Error> {
    let list = if words.is_empty() {
        Array::new()
    } else {
        js_sys::JsString::from(words.join(" ")).split(" ")
    };
    serde_wasm_bindgen::preserve::serialize(&list, out)
}

pub fn out<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::from_rust(value).unwrap_throw()
}

pub fn malformed(field: &str, reason: &str) -> Error {
    Error::Malformed { field: field.into(), reason: reason.into() }
}

// A getter or a proxy in an argument can throw from any of these. An exception that passed through
// the engine would leave the lab borrowed for good, so each is declared to catch it.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn is_array(value: &JsValue) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Array, js_name = from)]
    fn array_from(value: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Object, js_name = entries)]
    fn entries(value: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Float64Array, js_name = from)]
    fn floats_from(value: &JsValue) -> Result<Float64Array, JsValue>;
}

fn not_plain(name: &str) -> impl Fn(JsValue) -> Error {
    move |_| malformed(name, "expected plain data, as JSON holds")
}

/// Arguments are read as JSON, like files, so that both get the same checks and messages.
pub fn json(value: &JsValue, name: &str) -> Result<String> {
    let mut value = value.clone();
    if value.is_object() && !is_array(&value).map_err(not_plain(name))? {
        let copy = Object::new();
        for entry in entries(&value).map_err(not_plain(name))? {
            let entry: Array = entry.unchecked_into();
            let (key, mut field) = (entry.get(0), entry.get(1));
            if field.is_instance_of::<Float64Array>() {
                field = array_from(&field).map_err(not_plain(name))?.into();
            } else if field.as_f64().is_some_and(|x| !x.is_finite()) {
                // JSON would make it null, which reads as left out.
                let key = key.as_string().unwrap_or_default();
                return Err(malformed(&key, "expected a finite number"));
            }
            Reflect::set(&copy, &key, &field).map_err(not_plain(name))?;
        }
        value = copy.into();
    }
    let text = JSON::stringify(&value).map_err(not_plain(name))?;
    Ok(text.as_string().unwrap_or("null".into()))
}

/// A list of `x1, x2` pairs. Its length is checked before any of it is copied.
pub fn coordinates(xy: &JsValue) -> Result<Vec<f64>> {
    let is_typed = ArrayBuffer::is_view(xy);
    if !is_typed && !is_array(xy).map_err(not_plain("xy"))? {
        return Err(malformed("xy", "expected a Float64Array of x1, x2 pairs"));
    }
    let length = Reflect::get(xy, &"length".into()).map_err(not_plain("xy"))?;
    Limit::Pairs.check(length.as_f64().unwrap_or(0.0) as usize / 2)?;
    if is_typed {
        return Ok(floats_from(xy).map_err(not_plain("xy"))?.to_vec());
    }
    let list = array_from(xy).map_err(not_plain("xy"))?;
    Ok(list.iter().map(|x| x.as_f64().unwrap_or(f64::NAN)).collect())
}

pub fn read<T: Tsify + DeserializeOwned>(value: Ts<T>, name: &str) -> Result<T> {
    from_json(&json(&value.js_value(), name)?, name)
}
