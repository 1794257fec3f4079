// B3/S23 in three gates of three inputs, one a line. The cell lives if its block, which holds
// `low + 2 * high` live cells, holds three, or four with the cell among them.
//
// The spelling matters, here and in `add`. With the same gates written through `choose`, NVIDIA's
// CUDA compiler fails to fuse them, and spends five more instructions on each word.
fn rule(low: Sum, high: Sum, cells: u32) -> u32 {
    let just_one = (low.ones ^ low.twos ^ high.twos) & ~(low.ones & low.twos);
    // An empty block passes too. Its cell is dead, so the last gate turns it away.
    let three_or_four = ~(just_one ^ (high.ones | high.twos)) & ~(high.ones & high.twos);
    return three_or_four & (low.ones | cells);
}
