//! The class `Life`.

use life_app::{NamedPattern, Run, pattern_named};
use life_core::{Boundary, Generation, Grid, PasteMode, Rules};
use life_engines::{AnyEngine, EngineKind};
use life_formats::Pattern;
use wasm_bindgen::prelude::*;

use crate::file;
use crate::js::{self, MAX_SAFE, Result, Text};
use crate::limits::{self, CELLS, HISTORY_BYTES, PLANE};

/// A running board, with undo and a way back to earlier generations.
///
/// `(x, y)` is column and row from the top left. Whatever fails throws an `Error` whose message is
/// written for a person, and leaves the board as it was. When `clear`, `soup`, `open`, the plane or
/// going back brings a board too large for the engine, the engine becomes `auto`.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Life {
    pub(crate) run: Run,
}

#[wasm_bindgen]
impl Life {
    /// An empty board under Conway's rule, with a dead boundary. The engine is `auto` unless named.
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64, engine: Option<Text>) -> Result<Self> {
        let (width, height) = limits::sides(width, height)?;
        let engine = engine.map_or(Ok("auto".into()), |name| js::string("engine", &name))?;
        let kind: EngineKind = engine.parse()?;
        limits::check_engine(kind, (width, height), 0)?;
        // A run that starts on the plane is the plane again whenever its board has that size.
        let mut run = Run::open_on_plane(
            "x=0,y=0\n!".parse::<Pattern>()?,
            None,
            None,
            "auto".parse()?,
        )?;
        run.edit()
            .replace(kind.empty(width, height, Rules::CONWAY)?);
        let mut run = run.with_history(HISTORY_BYTES);
        run.edit().limit_engines(|kind, size, population| {
            limits::check_engine(kind, size, population).is_ok()
        });
        run.watch_period();
        Ok(Self { run })
    }

    /// The engines of this build, starting with `naive`.
    #[wasm_bindgen(unchecked_return_type = "EngineInfo[]")]
    pub fn engines() -> Vec<JsValue> {
        let info = |kind: &EngineKind| {
            js::object(&[
                ("name", kind.name().into()),
                ("summary", kind.summary().into()),
            ])
        };
        EngineKind::all().iter().map(info).collect()
    }

    /// The patterns that `stamp` knows.
    #[wasm_bindgen(unchecked_return_type = "PatternInfo[]")]
    pub fn patterns() -> Vec<JsValue> {
        let info = |pattern: &NamedPattern| {
            let grid = pattern.grid();
            js::object(&[
                ("name", pattern.name().into()),
                ("summary", pattern.summary().into()),
                ("width", grid.width().into()),
                ("height", grid.height().into()),
            ])
        };
        NamedPattern::all().iter().map(info).collect()
    }
}

// Reading.
#[wasm_bindgen]
impl Life {
    /// The number of columns. The plane has 2³¹.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.life().width()
    }

    /// The number of rows. The plane has 2³¹.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.life().height()
    }

    /// The generation number.
    #[wasm_bindgen(getter)]
    pub fn generation(&self) -> f64 {
        self.life().generation() as f64
    }

    /// The number of live cells.
    #[wasm_bindgen(getter)]
    pub fn population(&self) -> f64 {
        self.life().population() as f64
    }

    /// The exact period, once the board has been seen to repeat: 1 if it is still or empty.
    ///
    /// The board is looked at after each `advance`, so this comes some calls after it has settled.
    #[wasm_bindgen(getter)]
    pub fn period(&self) -> Option<f64> {
        self.run.period().map(|period| period as f64)
    }

    /// Whether a cell is alive. It must be on the board.
    pub fn get(&self, x: f64, y: f64) -> Result<bool> {
        let (x, y) = self.cell(x, y)?;
        Ok(self.life().get(x, y))
    }

    /// A rectangle of cells, row after row: 1 for alive and 0 for dead, or off the board.
    pub fn cells(&self, left: f64, top: f64, width: f64, height: f64) -> Result<Vec<u8>> {
        let (left, top) = (js::coordinate("left", left)?, js::coordinate("top", top)?);
        let (mut window, mut bytes) = (window(width, height)?, Vec::new());
        let length = window.width() * window.height();
        bytes.try_reserve_exact(length)?;
        bytes.resize(length, 0);
        self.life().read_window(left, top, &mut window);
        self.life().status()?;
        window.copy_to_bytes(&mut bytes)?;
        Ok(bytes)
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    #[wasm_bindgen(js_name = boundingBox, unchecked_return_type = "Rect | undefined")]
    pub fn bounding_box(&self) -> JsValue {
        self.life()
            .bounding_box()
            .map_or(JsValue::UNDEFINED, |live| {
                js::object(&[
                    ("left", live.left.into()),
                    ("top", live.top.into()),
                    ("width", live.width.into()),
                    ("height", live.height.into()),
                ])
            })
    }

    /// The board as RLE, with its size or its place on the plane, its rule, boundary and generation.
    #[wasm_bindgen(js_name = toRle)]
    pub fn to_rle(&self) -> Result<String> {
        file::to_rle(&self.run)
    }
}

// Settings, which keep the cells and the generation.
#[wasm_bindgen]
impl Life {
    /// The name of the engine. Set it at any time: no cell changes.
    #[wasm_bindgen(getter)]
    pub fn engine(&self) -> String {
        self.life().name().into()
    }

    /// Hands the board to another engine.
    #[wasm_bindgen(setter)]
    pub fn set_engine(&mut self, name: &Text) -> Result<()> {
        let kind = js::string("engine", name)?.parse()?;
        limits::check_engine(kind, self.size(), self.life().population())?;
        Ok(self.run.edit().set_engine(kind)?)
    }

    /// The engine that holds the board now, which for `auto` is the one that it has chosen.
    #[wasm_bindgen(getter, js_name = engineAtWork)]
    pub fn engine_at_work(&self) -> String {
        self.life().at_work().into()
    }

    /// The rule, as in `B3/S23`. It may be set in any of Golly's spellings, or by a name such as `HighLife`.
    #[wasm_bindgen(getter)]
    pub fn rule(&self) -> String {
        self.life().rules().to_string()
    }

    /// Changes the rule.
    #[wasm_bindgen(setter)]
    pub fn set_rule(&mut self, rule: &Text) -> Result<()> {
        let rules = js::string("rule", rule)?.parse::<Rules>()?;
        limits::check_rules(self.size(), rules)?;
        let rules = rules.with_boundary(self.life().rules().boundary());
        Ok(self.run.edit().set_rules(rules)?)
    }

    /// What lies beyond the edge. A board that leaves the plane keeps its live cells, with at least
    /// 256 dead ones on each side.
    #[wasm_bindgen(getter, unchecked_return_type = "Boundary")]
    pub fn boundary(&self) -> String {
        if self.run.is_plane() {
            return "plane".into();
        }
        self.life().rules().boundary().to_string()
    }

    /// Changes the boundary.
    #[wasm_bindgen(setter)]
    pub fn set_boundary(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Boundary")] boundary: &Text,
    ) -> Result<()> {
        let name = js::string("boundary", boundary)?;
        if name.eq_ignore_ascii_case("plane") {
            return self.reshape((PLANE, PLANE), Boundary::Dead);
        }
        let mut size = self.size();
        if self.run.is_plane() {
            let live = self.run.shown();
            let sides = (live.width as u64, live.height as u64);
            limits::check_sides(sides)?;
            let margins = 2 * limits::margin_for(sides);
            size = (live.width + margins, live.height + margins);
        }
        let refusal = |cause| JsError::new(&format!("{cause}, or `plane`"));
        self.reshape(size, name.parse().map_err(refusal)?)
    }

    /// Changes the size about the middle of the board, or on the plane that of the live cells.
    /// Returns how many live cells fell outside, and were dropped.
    pub fn resize(&mut self, width: f64, height: f64) -> Result<f64> {
        let (size, before) = (limits::sides(width, height)?, self.life().population());
        limits::check_engine(self.life().name().parse()?, size, before)?;
        self.reshape(size, self.boundary_at(size)?)?;
        Ok((before - self.life().population()) as f64)
    }
}

// Edits, each of which is one step to undo.
#[wasm_bindgen]
impl Life {
    /// Makes a cell alive or dead. It must be on the board.
    pub fn set(&mut self, x: f64, y: f64, alive: bool) -> Result<()> {
        let (x, y) = self.cell(x, y)?;
        self.run.edit().set(x, y, alive);
        Ok(self.life().status()?)
    }

    /// Makes a rectangle of cells alive or dead. Any part of it that is off the board is left out.
    pub fn fill(
        &mut self,
        left: f64,
        top: f64,
        width: f64,
        height: f64,
        alive: bool,
    ) -> Result<()> {
        let (left, top) = (js::coordinate("left", left)?, js::coordinate("top", top)?);
        let mut cells = window(width, height)?;
        let on_board = cells.overlap(left, top, self.width(), self.height());
        let area = on_board.map_or(0, |part| part.width * part.height) as u64;
        self.life().read_window(left, top, &mut cells);
        if cells.population() != if alive { area } else { 0 } {
            cells.edit_words(|words| words.fill(if alive { u64::MAX } else { 0 }));
            self.run.edit().write_window(left, top, &cells);
        }
        Ok(self.life().status()?)
    }

    /// Adds a pattern from `Life.patterns()`, or an apgcode, with its middle at `(x, y)`. On a torus it wraps round.
    ///
    /// It is first mirrored left to right if `flip` is set, and then given `turns` quarter turns clockwise.
    pub fn stamp(
        &mut self,
        name: &Text,
        x: f64,
        y: f64,
        turns: Option<f64>,
        flip: Option<bool>,
    ) -> Result<()> {
        let (x, y) = (js::coordinate("x", x)?, js::coordinate("y", y)?);
        let turns = js::coordinate("turns", turns.unwrap_or(0.0))?.rem_euclid(4);
        let mut grid = pattern_named(&js::string("name", name)?)?;
        if flip == Some(true) {
            grid.flip_horizontal();
        }
        let grid = grid.rotated(turns as i32)?;
        let (left, top) = (x - grid.width() as i64 / 2, y - grid.height() as i64 / 2);
        Ok(self.run.edit().stamp(left, top, &grid, PasteMode::Or)?)
    }

    /// Starts again at generation 0 with an empty board. The rule and the boundary stay, except that
    /// the plane at another size is a board with a dead boundary.
    pub fn clear(&mut self, width: f64, height: f64) -> Result<()> {
        let (width, height) = limits::sides(width, height)?;
        let kind = limits::engine_for(self.life().name(), (width, height), 0)?;
        let rules = self
            .life()
            .rules()
            .with_boundary(self.boundary_at((width, height))?);
        let empty = kind.empty(width, height, rules)?;
        self.run.edit().replace(empty);
        Ok(())
    }

    /// As `clear`, but with random cells. A seed always gives the same soup.
    ///
    /// `density` is the chance that a cell is alive, from 0 to 1. It is 0.5 unless given.
    pub fn soup(&mut self, width: f64, height: f64, seed: f64, density: Option<f64>) -> Result<()> {
        let (width, height) = limits::sides(width, height)?;
        limits::check_area("a soup", (width, height), CELLS)?;
        let seed = js::whole("seed", seed, 0..=MAX_SAFE)? as u64;
        let soup = Grid::soup_with_density(width, height, seed, density.unwrap_or(0.5))?;
        let kind = limits::engine_for(self.life().name(), (width, height), 0)?;
        let soup = kind.from_grid(&soup, self.life().rules())?;
        self.run.edit().replace(soup);
        Ok(())
    }

    /// Opens the text of a pattern file in any format, and takes its rule, boundary and generation.
    ///
    /// If the file gives no board, the pattern is put on the plane.
    #[wasm_bindgen(unchecked_return_type = "Opened")]
    pub fn open(&mut self, text: &Text) -> Result<JsValue> {
        let pattern = file::read(text)?;
        let mut warnings = Vec::from_iter(pattern.warnings().iter().map(ToString::to_string));
        let opened = file::board(&pattern, self.life().name(), &mut warnings)?;
        self.run.edit().replace(opened);
        let mut fields = vec![("warnings", warnings.into())];
        let name = pattern.metadata().name.as_ref();
        fields.extend(name.map(|name| ("name", name.into())));
        Ok(js::object(&fields))
    }

    /// Makes the edits from here to `endGroup` one step to undo.
    #[wasm_bindgen(js_name = beginGroup)]
    pub fn begin_group(&mut self) {
        self.run.edit().begin_group();
    }

    /// Ends the last group that began.
    #[wasm_bindgen(js_name = endGroup)]
    pub fn end_group(&mut self) {
        self.run.edit().end_group();
    }
}

// Time.
#[wasm_bindgen]
impl Life {
    /// Runs the board, and returns the number of generations done.
    ///
    /// With `milliseconds` it stops after about that long, and may have done fewer than were asked for.
    /// HashLife may even return 0: the next call goes on with its work.
    pub fn advance(&mut self, generations: f64, milliseconds: Option<f64>) -> Result<f64> {
        let room = MAX_SAFE - self.life().generation() as i64;
        let generations = js::whole("generations", generations, 0..=room)?;
        Ok(self
            .run
            .advance(generations as u64, for_about(milliseconds)?)? as f64)
    }

    /// Goes back or on to a generation, with the edits that were made up to it, and says whether it
    /// got there. With `milliseconds` it may stop on the way: call it again to go on.
    pub fn seek(&mut self, generation: f64, milliseconds: Option<f64>) -> Result<bool> {
        let target = js::whole("the generation", generation, 0..=MAX_SAFE)? as u64;
        Ok(self.run.seek(target, for_about(milliseconds)?)?)
    }

    /// The first generation that `seek` can reach.
    #[wasm_bindgen(getter)]
    pub fn earliest(&self) -> f64 {
        self.run.history().earliest() as f64
    }

    /// Returns to the board and the generation just before the last edit, and says whether it did.
    /// With `milliseconds` it may stop short and leave the board as it is: call it again to go on,
    /// for as long as `canUndo`.
    pub fn undo(&mut self, milliseconds: Option<f64>) -> Result<bool> {
        Ok(self.run.undo(for_about(milliseconds)?)?)
    }

    /// Restores the last edit that was undone, and says whether it did. `milliseconds` is as for `undo`.
    pub fn redo(&mut self, milliseconds: Option<f64>) -> Result<bool> {
        Ok(self.run.redo(for_about(milliseconds)?)?)
    }

    /// Whether there is an edit to undo.
    #[wasm_bindgen(getter, js_name = canUndo)]
    pub fn can_undo(&self) -> bool {
        self.run.history().can_undo()
    }

    /// Whether there is an edit to redo.
    #[wasm_bindgen(getter, js_name = canRedo)]
    pub fn can_redo(&self) -> bool {
        self.run.history().can_redo()
    }

    /// Forgets the past, so that `undo` and `seek` go back no further than the present board.
    #[wasm_bindgen(js_name = clearHistory)]
    pub fn clear_history(&mut self) -> Result<()> {
        self.run.edit().forget();
        Ok(self.life().status()?)
    }
}

impl Life {
    fn life(&self) -> &AnyEngine {
        self.run.life()
    }

    fn size(&self) -> (usize, usize) {
        (self.width(), self.height())
    }

    /// The boundary that the board keeps at a new size. The plane has no other than dead.
    fn boundary_at(&self, size: (usize, usize)) -> Result<Boundary> {
        limits::check_rules(size, self.life().rules())?;
        let is_plane = size == (PLANE, PLANE);
        Ok(if is_plane {
            Boundary::Dead
        } else {
            self.life().rules().boundary()
        })
    }

    /// Gives the board a size and a boundary as one step to undo, and keeps what is shown centred.
    fn reshape(&mut self, size: (usize, usize), boundary: Boundary) -> Result<()> {
        let (rules, population) = (self.life().rules(), self.life().population());
        limits::check_rules(size, rules)?;
        let mut corner = (0, 0);
        if size != self.size() {
            if population > CELLS {
                let message = format!("{population} live cells are too many to move");
                return Err(JsError::new(&message));
            }
            let shown = self.run.shown();
            let shift =
                |new: usize, first: usize, old: usize| (new / 2) as i64 - (first + old / 2) as i64;
            corner = (
                shift(size.0, shown.left, shown.width),
                shift(size.1, shown.top, shown.height),
            );
            let kind = limits::engine_for(self.life().name(), size, population)?;
            self.run.edit().set_engine(kind)?;
        }
        let history = self.run.edit();
        history.begin_group();
        let changed = (history.resize(size.0, size.1, corner.0, corner.1))
            .and_then(|()| history.set_rules(rules.with_boundary(boundary)));
        history.end_group();
        Ok(changed?)
    }

    fn cell(&self, x: f64, y: f64) -> Result<(usize, usize)> {
        let (x, y) = (js::size("x", x, PLANE)?, js::size("y", y, PLANE)?);
        let (width, height) = self.size();
        if x < width && y < height {
            return Ok((x, y));
        }
        let message = format!("cell ({x}, {y}) is outside the {width} x {height} board");
        Err(JsError::new(&message))
    }
}

/// An empty rectangle of cells.
fn window(width: f64, height: f64) -> Result<Grid> {
    let (width, height) = limits::sides(width, height)?;
    limits::check_area("a rectangle of cells", (width, height), CELLS)?;
    Ok(Grid::new(width, height)?)
}

/// Tells a long call to go on for about this long, or to its end.
fn for_about(milliseconds: Option<f64>) -> Result<impl FnMut(u64) -> bool> {
    let time = milliseconds.map_or(Ok(f64::INFINITY), |time| js::finite("milliseconds", time))?;
    let deadline = js::now() + time;
    Ok(move |_| js::now() < deadline)
}
