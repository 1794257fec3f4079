//! The model of an editor: all but the window, whose events would call these methods.
//!
//! `cargo run --release --example editor`

use life_app::{History, NamedPattern, Palette, Viewport};
use life_engines::{AnyEngine, Boundary, Error, Generation, Grid, PasteMode, Rect, Rules};

struct Editor {
    life: History,
    viewport: Viewport,
    clipboard: Grid,
    frame: Vec<u8>,
}

impl Editor {
    fn new(width: usize, height: usize) -> Result<Self, Error> {
        let life = AnyEngine::empty("auto", 80, 60, Rules::CONWAY)?;
        let mut viewport = Viewport::new(width, height)?;
        viewport.fit(Rect::new(0..80, 0..60));
        viewport.set_grid_lines(true);
        Ok(Self {
            life: History::new(life, 64 << 20),
            viewport,
            clipboard: Grid::default(),
            frame: vec![0; 4 * width * height],
        })
    }

    /// Pastes the clipboard at each pixel of a drag, as one step to undo.
    fn drag(&mut self, pixels: &[(f64, f64)], mode: PasteMode) -> Result<(), Error> {
        self.life.begin_group();
        let pasted = pixels.iter().try_for_each(|&(x, y)| {
            let (left, top) = self.viewport.cell_at(x, y);
            self.life.stamp(left, top, &self.clipboard, mode)
        });
        self.life.end_group();
        pasted
    }

    /// Copies the live cells of a selection.
    fn copy(&mut self, left: i64, top: i64, width: usize, height: usize) -> Result<(), Error> {
        let mut selection = Grid::new(width, height)?;
        self.life.read_window(left, top, &mut selection);
        self.clipboard = selection.trimmed()?;
        Ok(())
    }

    /// The RGBA pixels for the window.
    fn draw(&mut self) -> Result<&[u8], Error> {
        let palette = Palette::default();
        self.viewport
            .draw_rgba(&self.life, &palette, &mut self.frame)?;
        Ok(&self.frame)
    }
}

fn main() -> Result<(), Error> {
    let mut editor = Editor::new(800, 600)?;

    // Two gliders, and a turned and mirrored copy of the first.
    editor.clipboard = "glider".parse::<NamedPattern>()?.grid();
    editor.drag(&[(105.0, 105.0), (305.0, 105.0)], PasteMode::Or)?;
    editor.copy(0, 0, 20, 20)?;
    editor.clipboard = editor.clipboard.rotated(1)?;
    editor.clipboard.flip_horizontal();
    editor.drag(&[(505.0, 105.0)], PasteMode::Replace)?;
    assert_eq!(editor.life.population(), 15);

    editor.life.undo()?;
    editor.life.undo()?;
    assert_eq!(editor.life.population(), 0);
    editor.life.redo()?;

    // In mid-run the board grows by ten cells all round, and becomes a torus under HighLife.
    editor.life.advance(40);
    editor.life.resize(100, 80, 10, 10)?;
    let rules = "B36/S23".parse::<Rules>()?.with_boundary(Boundary::Wrap);
    editor.life.set_rules(rules)?;
    editor.life.set_engine("sparse".parse()?)?;
    editor.life.advance(1000);

    // One step back, then back to the start, where the board has its old size.
    editor.life.seek(editor.life.generation() - 1)?;
    editor.life.seek(0)?;
    assert_eq!((editor.life.width(), editor.life.population()), (80, 10));

    // Zoom in on the first glider, whose top cell stays under the pointer.
    editor.viewport.zoom_at(40.0, 115.0, 105.0);
    let pixel = &editor.draw()?[4 * (105 * 800 + 115)..][..4];
    assert_eq!(pixel, Palette::default().colour(255));

    // Export the two gliders as a byte a cell, with the clipboard between them.
    let mut corner = editor.life.to_grid()?.cropped(Rect::new(8..36, 8..15))?;
    corner.paste_with(12, 2, &editor.clipboard, PasteMode::Xor);
    let mut bytes = [0; 28 * 7];
    corner.copy_to_bytes(&mut bytes)?;
    assert_eq!(bytes.iter().sum::<u8>(), 15);
    Ok(())
}
