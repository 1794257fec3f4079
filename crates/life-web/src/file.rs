//! Pattern files in, and RLE out.

use life_app::Run;
use life_core::Generation;
use life_engines::AnyEngine;
use life_formats::{ErrorKind, Format, Limits, Pattern, Placement, ReadOptions};
use wasm_bindgen::JsError;

use crate::js::{self, Result, Text};
use crate::limits::{self, CELLS, FILE_BYTES, PLANE, SAVED_CELLS};

pub(crate) fn read(text: &Text) -> Result<Pattern> {
    if text.is_string() && text.length() > FILE_BYTES {
        return Err(JsError::new(&too_long()));
    }
    // The limit on cells depends on the engine, so `board` sees to it.
    let options = ReadOptions::new().limits(Limits::new().with_cells(u64::MAX));
    Ok(options.parse(&js::string("the file's text", text)?)?)
}

/// Puts the pattern on the file's own board, or else on the plane. If the plane cannot run its rule,
/// it gets a board with room to run, and a warning says so.
pub(crate) fn board(
    pattern: &Pattern,
    engine: &str,
    warnings: &mut Vec<String>,
) -> Result<AnyEngine> {
    if pattern.generation() > js::MAX_SAFE as u64 {
        return Err(JsError::new("the file's generation is over 2^53 - 1"));
    }
    // Only macrocell comes as a tree. A few bytes of any other format could take hours to unpack.
    if pattern.format() != Some(Format::Macrocell) {
        check_population(pattern.population(), CELLS, "open from this format")?;
    }
    let engine_for = |size| limits::engine_for(engine, size, pattern.population());
    let size = pattern.board_size().unwrap_or(pattern.size());
    let mut placement = Placement::new();
    if pattern.needs_plane(placement) {
        let Err(refusal) = limits::check_rules((PLANE, PLANE), pattern.rules().unwrap_or_default())
        else {
            let kind = engine_for((PLANE, PLANE))?;
            return Ok(Run::open_on_plane(pattern.clone(), None, None, kind)?.into_engine());
        };
        warnings.push(format!("{refusal}, so it has one with a dead boundary"));
        placement = placement.margin(limits::margin_for(size));
    }
    limits::check_sides(size)?;
    let placed = pattern.place(placement)?;
    let kind = engine_for((placed.width(), placed.height()))?;
    Ok(Run::open(pattern, placement, kind)?.into_engine())
}

pub(crate) fn to_rle(run: &Run) -> Result<String> {
    check_population(run.life().population(), SAVED_CELLS, "save as RLE")?;
    match run.to_bytes(Some(Format::Rle), |bytes| bytes <= FILE_BYTES as u64) {
        Err(error) if error.kind() == ErrorKind::Stopped => Err(JsError::new(&too_long())),
        written => Ok(String::from_utf8(written?.0)?),
    }
}

fn check_population(population: u64, most: u64, action: &str) -> Result<()> {
    if population <= most {
        return Ok(());
    }
    let message = format!("{population} live cells are too many to {action}: the limit is {most}");
    Err(JsError::new(&message))
}

fn too_long() -> String {
    format!("the file is over the limit of {} MiB", FILE_BYTES >> 20)
}
