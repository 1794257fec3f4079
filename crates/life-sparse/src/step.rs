//! The next generation of the tiles of a page, by bit-slicing: each logic gate decides a vector of cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x4};
use life_core::Rules;
use life_kernel::circuit::{Choice, Circuit, Sum, Sweep};
use life_kernel::{dispatch_logic, with_circuit};

use crate::cells::{COLUMNS, Cells, ROWS, VECTORS, first_columns};
use crate::plane::{PAGE, Plane, TileSet};
use crate::tile::Tile;
use crate::tiling::{DIRECTIONS, Directions, Shape};

/// For each tile of a page that has been stepped, the tiles that can see a change in it.
pub(crate) type Changes = [Directions; PAGE];

/// A rule and an instruction set.
#[derive(Clone, Copy)]
pub(crate) struct Method {
    circuit: Choice,
    pub(crate) level: Level,
}

impl Method {
    pub(crate) fn new(rules: Rules, level: Level) -> Self {
        let circuit = Choice::new(rules, level);
        Self { circuit, level }
    }

    /// Steps the tiles of `set` from one plane into their `page` of the other.
    pub(crate) fn step(
        &self,
        tiles: &[Tile],
        from: &Plane,
        set: TileSet,
        page: &mut [Cells],
        changes: &mut Changes,
    ) {
        dispatch_logic!(self.level, simd => self.step_with(simd, tiles, from, set, page, changes));
    }

    #[inline(always)]
    fn step_with<S: Simd>(
        &self,
        simd: S,
        tiles: &[Tile],
        from: &Plane,
        set: TileSet,
        page: &mut [Cells],
        changes: &mut Changes,
    ) {
        with_circuit!(simd: S, self.circuit, circuit => {
            for id in set.ids() {
                let (tile, nth) = (&tiles[id as usize], id as usize % PAGE);
                let mut block = [&Cells::DEAD; DIRECTIONS];
                for (cells, &link) in block.iter_mut().zip(&tile.links) {
                    *cells = &from[link];
                }
                changes[nth] = Stepper { simd, circuit }.step(block, tile.shape, &mut page[nth]);
            }
        });
    }
}

struct Stepper<'a, S, C> {
    simd: S,
    circuit: &'a C,
}

/// A tile's cells, and the row above and the row below them.
#[derive(Clone, Copy)]
struct Strip<'a> {
    above: u64,
    cells: &'a Cells,
    below: u64,
}

impl<S: Simd, C: Circuit<u64x4<S>>> Stepper<'_, S, C> {
    /// Overwrites `next` with the generation after the middle tile of `block`. Returns the tiles
    /// that can see a difference from what `next` held.
    #[inline(always)]
    fn step(&self, block: [&Cells; DIRECTIONS], shape: Shape, next: &mut Cells) -> Directions {
        if shape == Shape::WHOLE {
            self.step_shaped(block, Shape::WHOLE, next)
        } else {
            self.step_shaped(block, shape, next)
        }
    }

    /// Inlined twice, so that for a whole tile the shifts are constants and the masks vanish.
    #[inline(always)]
    fn step_shaped(
        &self,
        block: [&Cells; DIRECTIONS],
        shape: Shape,
        next: &mut Cells,
    ) -> Directions {
        let (width, height) = (usize::from(shape.width), usize::from(shape.height));
        let strip = |column: usize| Strip {
            above: block[column][usize::from(shape.north_height) - 1],
            cells: block[column + 3],
            below: block[column + 6][0],
        };
        let mut strips = [strip(0), strip(1), strip(2)];
        // A tile that is not stored has background in all 64 columns, even beyond the board's edge.
        strips[1].above &= first_columns(width);
        strips[1].below &= first_columns(width);

        // In a tile that is cut short, the row below belongs among the tile's own.
        let mut extended;
        if height < ROWS {
            extended = [*strips[0].cells, *strips[1].cells, *strips[2].cells];
            for (strip, cells) in strips.iter_mut().zip(&mut extended) {
                cells[height] = strip.below;
                strip.cells = cells;
            }
        }

        let (old_top, old_bottom) = (next[0], next[height - 1]);
        let mut changed = u64x4::splat(self.simd, 0);
        let mut sweep = Sweep::new(self.sum_above(strips, shape), self.sum(strips, 0, shape));
        for first in (0..VECTORS).step_by(2) {
            let far = self.sum(strips, first + 1, shape);
            let after = match first + 2 {
                VECTORS => self.sum_below(strips, shape),
                vector => self.sum(strips, vector, shape),
            };
            let cells = [self.load(strips[1], first), self.load(strips[1], first + 1)];
            let pair = sweep.next_pair(self.circuit, [far, after], cells);
            for (vector, new) in [(first, pair[0]), (first + 1, pair[1])] {
                let new = new & self.on_board(vector, shape);
                changed |= new ^ u64x4::load_array_ref(self.simd, &next.0[vector]);
                new.store_array(&mut next.0[vector]);
            }
        }

        let any = changed[0] | changed[1] | changed[2] | changed[3];
        Directions::seeing(
            [old_top ^ next[0], any, old_bottom ^ next[height - 1]],
            width,
        )
    }

    #[inline(always)]
    fn load(&self, strip: Strip<'_>, vector: usize) -> u64x4<S> {
        u64x4::load_array_ref(self.simd, &strip.cells.0[vector])
    }

    /// A mask of the cells in a vector that are on the board.
    #[inline(always)]
    fn on_board(&self, vector: usize, shape: Shape) -> u64x4<S> {
        let columns = first_columns(shape.width.into());
        let lane = |lane: usize| {
            if lane * VECTORS + vector < shape.height.into() {
                columns
            } else {
                0
            }
        };
        u64x4::load_array(self.simd, [lane(0), lane(1), lane(2), lane(3)])
    }

    /// Each cell of a vector plus the cells to its left and right.
    #[inline(always)]
    fn sum(&self, [west, own, east]: [Strip<'_>; 3], vector: usize, shape: Shape) -> Sum<u64x4<S>> {
        let rows = [
            self.load(west, vector),
            self.load(own, vector),
            self.load(east, vector),
        ];
        sum_across(rows, shape)
    }

    /// The same for the rows above the first vector: the last vector, moved up by a lane.
    #[inline(always)]
    fn sum_above(&self, [west, own, east]: [Strip<'_>; 3], shape: Shape) -> Sum<u64x4<S>> {
        sum_across([self.above(west), self.above(own), self.above(east)], shape)
    }

    /// The same for the rows below the last vector: the first vector, moved down by a lane.
    #[inline(always)]
    fn sum_below(&self, [west, own, east]: [Strip<'_>; 3], shape: Shape) -> Sum<u64x4<S>> {
        sum_across([self.below(west), self.below(own), self.below(east)], shape)
    }

    #[inline(always)]
    fn above(&self, strip: Strip<'_>) -> u64x4<S> {
        u64x4::splat(self.simd, strip.above).slide::<3>(self.load(strip, VECTORS - 1))
    }

    #[inline(always)]
    fn below(&self, strip: Strip<'_>) -> u64x4<S> {
        self.load(strip, 0)
            .slide::<1>(u64x4::splat(self.simd, strip.below))
    }
}

/// Beyond the tile's width the sums are rubbish, which the caller masks off.
#[inline(always)]
fn sum_across<S: Simd>([west, own, east]: [u64x4<S>; 3], shape: Shape) -> Sum<u64x4<S>> {
    const { assert!(COLUMNS == u64::BITS as usize && VECTORS.is_multiple_of(2)) };
    // The mask drops any background beyond the width of the tile to the west.
    let left = (own << 1) | ((west >> u32::from(shape.west_width - 1)) & 1);
    let right = (own >> 1) | (east << u32::from(shape.width - 1));
    Sum::of(own, left, right)
}
