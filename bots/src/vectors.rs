//! Run-time dispatch on the SIMD instruction set.
//!
//! Only operations whose results IEEE 754 fixes are used, and none that fuses or reorders a sum, so
//! every choice plays the same games.

/// Evaluates `$work` with the best instructions that `$level` has, which `$simd` then stands for.
/// Only code that is inlined into `$work` gains.
// On x86-64 it keeps to two copies, where `dispatch!` would build four.
#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
#[macro_export]
macro_rules! vectorised {
    ($level:expr, $simd:pat => $work:expr) => {{
        use fearless_simd::Simd as _;
        let level: fearless_simd::Level = $level;
        match level.as_avx2() {
            Some(avx2) => avx2.vectorize(
                #[inline(always)]
                || {
                    let $simd = avx2;
                    $work
                },
            ),
            None => {
                let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
                $work
            }
        }
    }};
}

/// Like [`vectorised`], with a third copy for AVX-512. Each copy takes time to compile, so it is
/// only for the few places where a benchmark shows a gain.
#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
#[macro_export]
macro_rules! widely_vectorised {
    ($level:expr, $simd:pat => $work:expr) => {{
        use fearless_simd::Simd as _;
        let level: fearless_simd::Level = $level;
        match level.as_avx512() {
            Some(avx512) => avx512.vectorize(
                #[inline(always)]
                || {
                    let $simd = avx512;
                    $work
                },
            ),
            None => $crate::vectors::vectorised!(level, $simd => $work),
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
pub use fearless_simd::{dispatch as vectorised, dispatch as widely_vectorised};
#[cfg(target_arch = "x86_64")]
pub use {vectorised, widely_vectorised};
