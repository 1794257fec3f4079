//! One pass over the board: each tile fills its halo, steps several generations, and copies its
//! outermost cells to a mailbox for its neighbours.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*};

use super::buffer::Buffer;
use super::halo::Exchange;
use super::layout::Layout;
use super::plan::Plan;
use super::rim::Rim;
use super::stencil;
use crate::circuit::{Choice, Conway};
use crate::{dispatch_logic, with_circuit};

/// What all the tiles of a pass share.
#[derive(Debug)]
pub struct Pass {
    pub(crate) plan: Plan,
    pub(crate) level: Level,
    pub(crate) choice: Choice,
    /// How many times each tile steps. The inboxes must hold at least this many lines of each edge.
    pub(crate) generations: usize,
    /// How many lines of each edge a tile copies to its mailbox afterwards.
    pub(crate) post_depth: usize,
    /// The mailboxes that the last pass filled.
    pub(crate) inboxes: Vec<Buffer>,
}

/// All that a pass writes for one tile. A tile owns its memory, so it can be handed to any thread.
#[derive(Debug)]
pub struct Tile {
    /// Its number, counting in rows from the top.
    pub(crate) index: usize,
    pub(crate) words: Buffer,
    /// The mailbox that this pass fills.
    pub(crate) outbox: Buffer,
}

impl Pass {
    /// Does one tile's share of the pass. Tiles may run in any order, and at the same time.
    pub fn run(&self, tile: &mut Tile) {
        let (plan, level) = (&self.plan, self.level);
        let (words, outbox, tile) = (&mut *tile.words, &mut *tile.outbox, tile.index);
        let exchange = |depth: usize| Exchange {
            plan,
            level,
            tile,
            depth,
        };

        if plan.tiles() > 1 && self.generations > 0 {
            exchange(self.generations).collect(words, &self.inboxes);
        }
        let layout = self.step_tile(tile, words);
        if plan.tiles() > 1 {
            exchange(self.post_depth).post(layout, words, outbox);
        }
    }

    /// Returns the layout in which it leaves the tile.
    fn step_tile(&self, tile: usize, words: &mut [u64]) -> Layout {
        let (across, down) = self.plan.spans(tile);
        let rim = Rim::new(self.plan.layout, across, down);
        // Conway's rule gets functions of its own. On a small board, even choosing the circuit again
        // in each generation would cost a tenth of the time.
        match self.choice {
            Choice::Conway if rim.is_short(self.plan.layout) => {
                dispatch_logic!(self.level, simd => self.step_conway::<_, true>(simd, &rim, words))
            }
            Choice::Conway => {
                dispatch_logic!(self.level, simd => self.step_conway::<_, false>(simd, &rim, words))
            }
            _ => dispatch_logic!(self.level, simd => self.step_any_rule(simd, &rim, words)),
        }
    }

    #[inline(always)]
    fn step_conway<S: Simd, const SHORT: bool>(
        &self,
        simd: S,
        rim: &Rim,
        words: &mut [u64],
    ) -> Layout {
        let mut layout = self.plan.layout;
        for _ in 0..self.generations {
            rim.fill::<S, SHORT>(simd, layout, words);
            stencil::step::<S, SHORT>(simd, &Conway, layout, words);
            layout = layout.stepped(1);
        }
        layout
    }

    #[inline(always)]
    fn step_any_rule<S: Simd>(&self, simd: S, rim: &Rim, words: &mut [u64]) -> Layout {
        let mut layout = self.plan.layout;
        for _ in 0..self.generations {
            rim.fill::<S, false>(simd, layout, words);
            with_circuit!(simd: S, self.choice, circuit => {
                stencil::step::<S, false>(simd, circuit, layout, words);
            });
            layout = layout.stepped(1);
        }
        layout
    }
}
