//! Milliseconds from some fixed moment. The standard library has no clock in WebAssembly.

#[cfg(target_arch = "wasm32")]
pub fn now() -> f64 {
    use wasm_bindgen::{JsCast, UnwrapThrowExt};
    thread_local! {
        // A worker and Node have no `window`.
        static CLOCK: web_sys::Performance =
            js_sys::Reflect::get(&js_sys::global(), &"performance".into()).unwrap_throw().unchecked_into();
    }
    CLOCK.with(web_sys::Performance::now)
}

#[cfg(not(target_arch = "wasm32"))]
pub fn now() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64() * 1e3
}
