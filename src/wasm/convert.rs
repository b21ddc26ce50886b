//! Values and errors, crossing to and from JavaScript.

use crate::arrays::Floats;
use crate::scene::from_json;
use crate::{Error, Result};
use js_sys::{Array, Float64Array, JSON, Object, Reflect};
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

/// Arguments are read as JSON, like files, so that both get the same checks and messages.
pub fn json(value: &JsValue, name: &str) -> Result<String> {
    let mut value = value.clone();
    if value.is_object() && !Array::is_array(&value) {
        let copy = Object::assign(&Object::new(), value.unchecked_ref());
        for key in Object::keys(&copy) {
            let field = Reflect::get(&copy, &key).unwrap_throw();
            if let Some(list) = field.dyn_ref::<Float64Array>() {
                Reflect::set(&copy, &key, &Array::from(list)).unwrap_throw();
            } else if field.as_f64().is_some_and(|x| !x.is_finite()) {
                // JSON would make it null, which reads as left out.
                return Err(malformed(
                    &key.as_string().unwrap_or_default(),
                    "expected a finite number",
                ));
            }
        }
        value = copy.into();
    }
    let text = JSON::stringify(&value)
        .map_err(|_| malformed(name, "expected plain data, as JSON holds"))?;
    Ok(text.as_string().unwrap_or("null".into()))
}

pub fn read<T: Tsify + DeserializeOwned>(value: Ts<T>, name: &str) -> Result<T> {
    from_json(&json(&value.js_value(), name)?, name)
}
