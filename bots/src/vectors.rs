//! Choosing the processor's instructions at run time.
//!
//! Only operations whose results IEEE 754 fixes are used, and none that fuses or reorders a sum, so
//! every choice plays the same games.

/// A table's entry that one instruction loads whole.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Aligned<T>(pub(crate) T);

/// Evaluates `$work` with the best instructions that `$level` has, which `$simd` then stands for.
/// Only code that is inlined into `$work` gains.
// On x86-64 it keeps to two copies, where `dispatch!` would build four.
#[cfg(target_arch = "x86_64")]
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

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch as vectorised;
#[cfg(target_arch = "x86_64")]
pub(crate) use vectorised;
