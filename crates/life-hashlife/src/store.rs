//! Every square that the engine knows, each stored once, and all that it remembers about them.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::leaf::Leaf;
use crate::pool::{Pool, table_bytes};
use crate::region::Axis;

/// A square of cells. Two squares of one size are equal exactly when their ids are.
///
/// The lowest bit is set for a leaf, and the rest is the square's number in its pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The square with no live cell, of whatever size. It is number 0 in both pools.
    pub(crate) const EMPTY: Self = Self(0);
    const UNKNOWN: Self = Self(u32::MAX);

    fn leaf(number: u32) -> Self {
        Self(number * 2 + u32::from(number != 0))
    }

    fn node(number: u32) -> Self {
        Self(number * 2)
    }

    fn is_leaf(self) -> bool {
        self.0 % 2 == 1
    }

    fn number(self) -> usize {
        self.0 as usize / 2
    }
}

/// The quarters of a square: top left, top right, bottom left, bottom right.
pub(crate) type Quarters = [Id; 4];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node(Quarters);

impl Hash for Node {
    /// As one number, the four ids take one multiplication to hash.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [a, b, c, d] = self.0.map(|id| u128::from(id.0));
        state.write_u128(a + (b << 32) + (c << 64) + (d << 96));
    }
}

#[derive(Clone, Copy)]
struct Facts {
    population: u64,
    /// The answer to the commonest question, which is worth keeping out of the table of answers:
    /// the middle of this square after the longest jump, with no edge in sight.
    future: Id,
}

/// Something to work out about squares, whose answer is a square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Future {
        square: Id,
        level: u8,
        on_board: [u8; 4],
        generations: u64,
    },
    Slide {
        pair: [Id; 2],
        axis: Axis,
        offset: u64,
    },
    Cut {
        square: Id,
        axis: Axis,
        at: u64,
        keep_start: bool,
    },
    Union([Id; 2]),
}

/// The store has reached its ceiling. Nothing is wrong with it, but the jump must be given up.
#[derive(Debug)]
pub(crate) struct Full;

#[derive(Clone)]
pub(crate) struct Store {
    leaves: Pool<Leaf, u32>,
    nodes: Pool<Node, Facts>,
    answers: HashMap<Question, Id, FixedState>,
    /// No new work starts while the store has more bytes than this.
    pub(crate) ceiling: usize,
    kept: usize,
    work: u64,
}

impl Store {
    pub(crate) fn new() -> Self {
        let mut store = Self {
            leaves: Pool::new(),
            nodes: Pool::new(),
            answers: HashMap::default(),
            ceiling: usize::MAX,
            kept: 0,
            work: 0,
        };
        store.add_leaf(&Leaf::EMPTY);
        let (node, population, future) = (Node([Id::EMPTY; 4]), 0, Id::UNKNOWN);
        if let Err(missing) = store.nodes.find(&node) {
            store
                .nodes
                .add(missing, &node, Facts { population, future });
        }
        store
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let answers = self.answers.len() * table_bytes::<(Question, Id)>();
        self.leaves.bytes() + self.nodes.bytes() + answers
    }

    /// The bytes that survived the last collection.
    pub(crate) fn kept(&self) -> usize {
        self.kept
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    #[inline]
    pub(crate) fn leaf(&self, leaf: Id) -> &Leaf {
        self.leaves.key(leaf.number())
    }

    #[inline]
    pub(crate) fn quarters(&self, square: Id) -> Quarters {
        self.nodes.key(square.number()).0
    }

    #[inline]
    pub(crate) fn population(&self, square: Id) -> u64 {
        if square.is_leaf() {
            u64::from(*self.leaves.value(square.number()))
        } else {
            self.nodes.value(square.number()).population
        }
    }

    pub(crate) fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        let found = self.leaves.find(leaf);
        Id::leaf(found.unwrap_or_else(|new| self.leaves.add(new, leaf, leaf.population())))
    }

    /// The square that has these quarters.
    #[inline]
    pub(crate) fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [Id::EMPTY; 4] {
            return Id::EMPTY;
        }
        let node = Node(quarters);
        Id::node(self.nodes.find(&node).unwrap_or_else(|new| {
            let add = |sum: u64, &quarter| sum.saturating_add(self.population(quarter));
            let (population, future) = (quarters.iter().fold(0, add), Id::UNKNOWN);
            self.nodes.add(new, &node, Facts { population, future })
        }))
    }

    /// The answer to `question`: from memory, or else from `work_out`.
    #[inline]
    pub(crate) fn recall(
        &mut self,
        question: Question,
        work_out: impl FnOnce(&mut Self) -> Result<Id, Full>,
    ) -> Result<Id, Full> {
        if let Some(&answer) = self.answers.get(&question) {
            return Ok(answer);
        }
        self.start_work()?;
        let answer = work_out(self)?;
        self.answers.insert(question, answer);
        Ok(answer)
    }

    /// As [`recall`](Self::recall), for the question that a square holds the answer to itself.
    #[inline]
    pub(crate) fn recall_future(
        &mut self,
        square: Id,
        work_out: impl FnOnce(&mut Self) -> Result<Id, Full>,
    ) -> Result<Id, Full> {
        let mut future = self.nodes.value(square.number()).future;
        if future == Id::UNKNOWN {
            self.start_work()?;
            future = work_out(self)?;
            self.nodes.value_mut(square.number()).future = future;
        }
        Ok(future)
    }

    #[inline]
    fn start_work(&mut self) -> Result<(), Full> {
        if self.bytes() > self.ceiling {
            return Err(Full);
        }
        self.work += 1;
        Ok(())
    }

    /// Forgets every answer, and frees every square that is no part of `roots`. The roots get new
    /// ids, and all other ids become meaningless.
    pub(crate) fn collect<const N: usize>(&mut self, roots: [&mut Id; N]) {
        self.answers = HashMap::default();
        let mut moves = Moves {
            leaves: vec![Id::UNKNOWN; self.leaves.len()],
            nodes: vec![Id::UNKNOWN; self.nodes.len()],
        };
        moves.leaves[0] = Id::EMPTY;
        moves.nodes[0] = Id::EMPTY;
        for root in &roots {
            moves.mark(self, **root);
        }
        renumber(&mut moves.leaves, Id::leaf);
        renumber(&mut moves.nodes, Id::node);

        let mut leaves = moves.leaves.iter();
        self.leaves
            .retain(|_, _| leaves.next() != Some(&Id::UNKNOWN));
        let mut nodes = moves.nodes.iter();
        self.nodes.retain(|Node(quarters), facts| {
            let keep = nodes.next() != Some(&Id::UNKNOWN);
            if keep {
                *quarters = quarters.map(|quarter| moves.new_id(quarter));
                facts.future = Id::UNKNOWN;
            }
            keep
        });
        for root in roots {
            *root = moves.new_id(*root);
        }
        self.kept = self.bytes();
    }

    /// What the allocator has really handed out.
    #[cfg(test)]
    pub(crate) fn allocated(&self) -> usize {
        self.leaves.allocated() + self.nodes.allocated() + self.answers.allocation_size()
    }
}

/// The id that each square has after a collection, by its old number. `UNKNOWN` is for the freed.
struct Moves {
    leaves: Vec<Id>,
    nodes: Vec<Id>,
}

impl Moves {
    fn mark(&mut self, store: &Store, square: Id) {
        if square.is_leaf() {
            self.leaves[square.number()] = square;
        } else if self.nodes[square.number()] == Id::UNKNOWN {
            self.nodes[square.number()] = square;
            for quarter in store.quarters(square) {
                self.mark(store, quarter);
            }
        }
    }

    fn new_id(&self, old: Id) -> Id {
        let pool = if old.is_leaf() {
            &self.leaves
        } else {
            &self.nodes
        };
        pool[old.number()]
    }
}

fn renumber(marks: &mut [Id], id: fn(u32) -> Id) {
    let marked = marks.iter_mut().filter(|mark| **mark != Id::UNKNOWN);
    for (number, mark) in (0..).zip(marked) {
        *mark = id(number);
    }
}
