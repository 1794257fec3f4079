//! `dispatch_logic!(level, simd => work)` is `fearless_simd::dispatch!` without the SSE4.2 level.
//!
//! `work` is compiled once for each level. Gates, shifts and copies gain nothing from SSE4.2 over
//! SSE2, so leaving it out makes a quarter less code. Counting cells does gain, and uses `dispatch!`.

/// As `fearless_simd::dispatch!`, for code that gains nothing from SSE4.2 over SSE2.
#[cfg(all(
    target_arch = "x86_64",
    target_feature = "sse2",
    not(feature = "knobs")
))]
#[macro_export]
macro_rules! dispatch_logic {
    ($($call:tt)+) => { $crate::dispatch_or_sse2!([Avx512 Avx2] $($call)+) };
}

/// As `fearless_simd::dispatch!`, for code that gains nothing from SSE4.2 over SSE2.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "knobs"))]
#[macro_export]
macro_rules! dispatch_logic {
    ($($call:tt)+) => { $crate::dispatch_or_sse2!([Avx512 Avx2 Fallback] $($call)+) };
}

/// The same as `fearless_simd::dispatch!` on this target.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[macro_export]
macro_rules! dispatch_logic {
    ($($call:tt)+) => { fearless_simd::dispatch!($($call)+) };
}

/// Dispatches to the levels that are listed, and sends every other to SSE2.
#[macro_export]
macro_rules! dispatch_or_sse2 {
    ([$($listed:ident)+] $level:expr, $simd:pat => $work:expr) => {
        match $level {
            $(fearless_simd::Level::$listed(token) => {
                let $simd = token;
                fearless_simd::Simd::vectorize(token, #[inline(always)] || $work)
            })+
            level => {
                let token = level.as_sse2().expect("the target has SSE2");
                let $simd = token;
                fearless_simd::Simd::vectorize(token, #[inline(always)] || $work)
            }
        }
    };
}
