//! The engines on threads, beside the same engines on one.

use std::sync::Mutex;

use life_bitpacked::BitPacked;
use life_core::{Engine, Error, Generation, Rules};
use life_testkit::bench::Call::Advance;

use crate::boards::soup;
use crate::checked::timed;
use crate::{Group, Result, lineup};

/// In the control each thread steps a board of its own, and the time is that for one board. It shows
/// how many real cores there are at the moment, since virtual ones may share.
pub(crate) fn threads() -> Group {
    let lineup = lineup("u64,rows,bitpacked,parallel", 4)?.program(
        "control",
        |board, rules, generations| {
            let life = BitPacked::from_grid(board, rules)?;
            let copies = rayon::broadcast(|_| Mutex::new(life.clone()));
            let copy = |index: usize| copies[index].lock().expect("no thread has panicked");
            let (_, time) =
                timed(|| rayon::broadcast(|own| copy(own.index()).advance(generations)));
            let last = copy(0).to_grid()?;
            for index in 1..copies.len() {
                if copy(index).to_grid()? != last {
                    return Err(Error::backend("the threads' boards differ"));
                }
            }
            Ok((last, time / copies.len() as u32))
        },
    );
    let workload = |side| Ok(soup("advance-200", (side, side), Rules::CONWAY)?.call(Advance(200)));
    let workloads: Result<_> = [1024, 2048, 4096, 16384]
        .into_iter()
        .map(workload)
        .collect();
    Ok((lineup, workloads?))
}
