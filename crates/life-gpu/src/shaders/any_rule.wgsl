// Any Life-like rule, read from the parameters, so that one pipeline serves them all.

// The next state of the cells whose block holds `count` live cells, the cell included.
fn outcome(count: u32, cells: u32) -> u32 {
    let born = (params.births >> count) & 1;
    let survives = ((params.survivals << 1) >> count) & 1;
    return choose(cells, 0 - born, 0 - survives);
}

// The same for blocks of `even` or one more.
fn either(even: u32, odd: u32, cells: u32) -> u32 {
    return choose(odd, outcome(even, cells), outcome(even + 1, cells));
}

// The block holds `low + 2 * high` live cells.
fn rule(low: Sum, high: Sum, cells: u32) -> u32 {
    let twos = low.twos ^ high.ones;
    let fours = high.twos ^ (low.twos & high.ones);
    let eights = high.twos & low.twos & high.ones;
    let under_four = choose(twos, either(0, low.ones, cells), either(2, low.ones, cells));
    let from_four = choose(twos, either(4, low.ones, cells), either(6, low.ones, cells));
    return choose(eights, choose(fours, under_four, from_four), either(8, low.ones, cells));
}
