//! Unicode's normal forms. JavaScript has them already, which spares the page 60 kB of tables.

/// With every letter that has a plainer form in that form, and accents apart: NFKD.
pub fn decomposed(text: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(text).normalize("NFKD").into();
    #[cfg(not(target_arch = "wasm32"))]
    return unicode_normalization::UnicodeNormalization::nfkd(text).collect();
}

/// With accents joined to their letters: NFC.
pub fn composed(text: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(text).normalize("NFC").into();
    #[cfg(not(target_arch = "wasm32"))]
    return unicode_normalization::UnicodeNormalization::nfc(text).collect();
}
