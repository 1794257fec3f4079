//! A render loop over a window of a large board: each frame edits, steps and draws.
//!
//! `cargo run --release --example render_loop`

use life_engines::{Auto, Engine, Error, Generation, Grid, Rules};

const SIDE: usize = 100_000;

fn main() -> Result<(), Error> {
    let mut life = Auto::empty(SIDE, SIDE, Rules::CONWAY)?;
    let glider: Grid = ".O.\n..O\nOOO".parse()?;

    // The window is made once. Reading it costs the same however large the board is.
    let mut window = Grid::new(48, 16)?;
    let (left, top) = (SIDE as i64 / 2, SIDE as i64 / 2);

    for frame in 0..40 {
        if frame % 10 == 0 {
            life.write_window(left + frame, top, &glider);
        }
        life.next_gen();
        life.read_window(left, top, &mut window);
        life.status()?;
        println!(
            "frame {frame}, {} cells, on {}\n{window}",
            life.population(),
            life.at_work()
        );
    }
    assert_eq!(window.population(), 4 * glider.population());
    Ok(())
}
