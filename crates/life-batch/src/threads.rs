//! The kernel's threads with the `rayon` feature, and plain loops without it.

#[cfg(not(feature = "rayon"))]
use self::single::available;
#[cfg(not(feature = "rayon"))]
pub(crate) use self::single::share;
#[cfg(feature = "rayon")]
use life_kernel::threads::available;
#[cfg(feature = "rayon")]
pub(crate) use life_kernel::threads::share;

use crate::group::Plan;

/// How many threads should share some work on `groups` groups, which takes about as long as
/// stepping them for `generations`. For little work the answer is 1, and no pool is started.
pub(crate) fn worth_using(plan: &Plan, groups: u64, generations: u64) -> usize {
    let work = plan
        .step_cost()
        .saturating_mul(groups)
        .saturating_mul(generations);
    if groups > 1 && work >= plan.tuning.call_work {
        groups.min(available() as u64) as usize
    } else {
        1
    }
}

#[cfg(not(feature = "rayon"))]
mod single {
    pub(super) fn available() -> usize {
        1
    }

    pub(crate) fn share<S, I>(_: usize, shared: S, items: &mut [I], work: fn(&S, &mut I)) -> S {
        items.iter_mut().for_each(|item| work(&shared, item));
        shared
    }
}
