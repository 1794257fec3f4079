//! Disjoint sets of the numbers from 0, also known as union-find.

#[derive(Clone)]
pub(crate) struct Sets {
    /// For each number, one of its set that is no greater. The least names the set.
    parents: Vec<usize>,
    pub(crate) count: usize,
}

impl Sets {
    /// Each number in a set of its own.
    pub(crate) fn new(count: usize) -> Self {
        let parents = (0..count).collect();
        Self { parents, count }
    }

    /// The least number in the same set.
    pub(crate) fn find(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// For each number, which set it is in, counting the sets from 0.
    pub(crate) fn labels(self) -> Vec<usize> {
        let (mut labels, mut fresh) = (self.parents, 0);
        for number in 0..labels.len() {
            if labels[number] == number {
                (labels[number], fresh) = (fresh, fresh + 1);
            } else {
                labels[number] = labels[labels[number]];
            }
        }
        labels
    }
}
