use life_core::{Boundary, Engine, Error, Generation, Rules};

#[derive(Clone)]
pub struct MyEngine {
    width: usize,
    height: usize,
    rules: Rules,
    cells: Vec<bool>,
}

impl Engine for MyEngine {
    fn empty(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        if rules.boundary() == Boundary::Wrap {
            return Err(Error::unsupported("MyEngine has no torus"));
        }
        let count = width.checked_mul(height);
        let cells = vec![false; count.ok_or_else(|| Error::too_large(width, height))?];
        Ok(Self {
            width,
            height,
            rules,
            cells,
        })
    }
}

impl Generation for MyEngine {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.height
    }

    fn get(&self, x: usize, y: usize) -> bool {
        self.cells[y * self.width + x]
    }

    fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.cells[y * self.width + x] = alive;
    }

    fn next_gen(&mut self) {
        let mut next = Vec::with_capacity(self.cells.len());
        for y in 0..self.height {
            for x in 0..self.width {
                let mut neighbours = 0;
                for row in y.saturating_sub(1)..(y + 2).min(self.height) {
                    for column in x.saturating_sub(1)..(x + 2).min(self.width) {
                        neighbours += u8::from((column, row) != (x, y) && self.get(column, row));
                    }
                }
                next.push(self.rules.next_state(self.get(x, y), neighbours));
            }
        }
        self.cells = next;
    }
}

#[cfg(test)]
life_testkit::conformance!(MyEngine);
