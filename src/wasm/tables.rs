//! Reading tables, from JavaScript.

use super::convert::{malformed, out, read};
use crate::Result;
use crate::data::table::{self, Choices, Columns, Decimal, Preview, Table};
use crate::limits::Limit;
use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

fn bytes(file: &JsValue) -> Result<Vec<u8>> {
    if let Some(bytes) = file.dyn_ref::<Uint8Array>() {
        Limit::FileBytes.check(bytes.length() as usize)?;
        return Ok(bytes.to_vec());
    }
    let text = file.as_string().ok_or(malformed("file", "expected a Uint8Array or a string"))?;
    Ok(text.into_bytes())
}

fn chosen(choices: Option<Ts<Choices>>) -> Result<Choices> {
    choices.map_or(Ok(Choices::default()), |choices| read(choices, "choices"))
}

#[wasm_bindgen(js_name = readPoints)]
pub fn read_points(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string")] file: JsValue,
    columns: Option<Ts<Columns>>,
    decimal: Option<Ts<Decimal>>,
    #[wasm_bindgen(unchecked_optional_param_type = "string")] language: JsValue,
) -> Result<Ts<Table>> {
    if !language.is_string() && !language.is_undefined() && !language.is_null() {
        return Err(malformed("language", "expected a language tag such as \"ja\""));
    }
    let choices = Choices {
        columns: columns.map(|columns| read(columns, "columns")).transpose()?,
        decimal: decimal.map(|decimal| read(decimal, "decimal")).transpose()?,
        language: language.as_string(),
        ..Choices::default()
    };
    Ok(out(&table::read_table(&bytes(&file)?, &choices)?))
}

/// As `readPoints`, with an answer to any question that it can ask.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string")] file: JsValue,
    choices: Option<Ts<Choices>>,
) -> Result<Ts<Table>> {
    Ok(out(&table::read_table(&bytes(&file)?, &chosen(choices)?)?))
}

/// The likeliest reading of a table, with any question about it as data.
#[wasm_bindgen(js_name = previewTable)]
pub fn preview_table(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string")] file: JsValue,
    choices: Option<Ts<Choices>>,
) -> Result<Ts<Preview>> {
    Ok(out(&table::preview_table(&bytes(&file)?, &chosen(choices)?)?))
}
