//! Checks on arguments from JavaScript, and the few of its functions and types that are used.

use std::ops::RangeInclusive;

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

/// Anything that fails is thrown as an `Error` with the library's message.
pub(crate) type Result<T> = std::result::Result<T, JsError>;

/// `Number.MAX_SAFE_INTEGER`.
pub(crate) const MAX_SAFE: i64 = (1 << 53) - 1;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** What lies beyond the edge: dead cells, the opposite edge, or more of the open plane. */
export type Boundary = "dead" | "wrap" | "plane";
/** An engine's name, and what it is good for. */
export interface EngineInfo { name: string; summary: string }
/** A pattern's name, what it is known for, and its size. */
export interface PatternInfo { name: string; summary: string; width: number; height: number }
/** The name that a file gives its pattern, if any, and what was doubtful in the file. */
export interface Opened { name?: string; warnings: string[] }
/** A cell or a pixel, counted from the top left. */
export interface Point { x: number; y: number }
/** A rectangle of cells. */
export interface Rect { left: number; top: number; width: number; height: number }
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub(crate) fn now() -> f64;

    #[wasm_bindgen(js_namespace = Object, js_name = fromEntries)]
    fn from_entries(pairs: Vec<JsValue>) -> JsValue;

    /// An argument that should be a string, and has yet to be checked.
    #[wasm_bindgen(typescript_type = "string")]
    pub type Text;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn length(this: &Text) -> usize;

    pub(crate) type ImageData;

    /// The image looks into the module's memory, so it must be used before that can grow.
    #[wasm_bindgen(constructor, catch)]
    pub(crate) fn new(
        pixels: Clamped<&[u8]>,
        width: usize,
    ) -> std::result::Result<ImageData, JsValue>;

    /// A canvas's 2D context.
    #[wasm_bindgen(typescript_type = "CanvasImageData")]
    pub type Context;

    #[wasm_bindgen(method, catch, js_name = putImageData)]
    pub(crate) fn put_image_data(
        this: &Context,
        image: &ImageData,
        x: u32,
        y: u32,
    ) -> std::result::Result<(), JsValue>;
}

/// A plain JavaScript object, which needs no `free()` and can be sent between workers.
pub(crate) fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let pair = |(name, value): &(&str, JsValue)| vec![(*name).into(), value.clone()].into();
    from_entries(fields.iter().map(pair).collect())
}

/// Checks that the argument called `name` is a string. Given a number or an object for a `&str`,
/// wasm-bindgen would corrupt the module's memory.
pub(crate) fn string(name: &str, value: &Text) -> Result<String> {
    let refusal = || JsError::new(&format!("{name} must be a string"));
    value.as_string().ok_or_else(refusal)
}

/// Checks that the argument called `name` is a whole number in `range`. Left to itself,
/// wasm-bindgen would turn -1 into 2³² - 1, and NaN into 0.
pub(crate) fn whole(name: &str, value: f64, range: RangeInclusive<i64>) -> Result<i64> {
    let (number, least, most) = (value as i64, range.start(), range.end());
    if value.fract() == 0.0 && range.contains(&number) {
        return Ok(number);
    }
    let message = format!("{name} must be a whole number from {least} to {most}");
    Err(JsError::new(&message))
}

/// Checks a size, from 0 to `most`.
pub(crate) fn size(name: &str, value: f64, most: usize) -> Result<usize> {
    Ok(whole(name, value, 0..=most as i64)? as usize)
}

/// Checks a column or a row that may be off the board.
pub(crate) fn coordinate(name: &str, value: f64) -> Result<i64> {
    whole(name, value, -MAX_SAFE..=MAX_SAFE)
}

/// Checks a number that may have a fraction.
pub(crate) fn finite(name: &str, value: f64) -> Result<f64> {
    let refusal = || JsError::new(&format!("{name} must be a finite number"));
    value.is_finite().then_some(value).ok_or_else(refusal)
}
