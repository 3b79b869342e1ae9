//! The choice of vector instructions at run time.
//!
//! Code gets the chosen instructions only if it is inlined into [`vectorized`]. The large kernels
//! force that only without debug assertions: unoptimized, one such frame takes megabytes of stack.

/// Evaluates an expression with the best instructions of a `Level`, which `$simd` stands for.
///
/// Each set of instructions is one more copy of the code, so on x86-64 there are only three:
/// AVX-512, AVX2, and what every such processor has.
macro_rules! vectorized {
    ($level:expr, $simd:pat => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some(token), ..) => vectorized!(@with token, $simd => $body),
            (_, Some(token), _) => vectorized!(@with token, $simd => $body),
            (.., Some(token)) => vectorized!(@with token, $simd => $body),
            _ => unreachable!("SSE2 is part of x86-64"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
    (@with $token:ident, $simd:pat => $body:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $body)
    }};
}

pub(crate) use vectorized;
