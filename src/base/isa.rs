//! Run-time choice of an instruction set.

use fearless_simd::Level;

/// An instruction set that this CPU has: holding the value is the proof.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    Portable(Portable),
}

/// What every CPU of the target has.
#[cfg(target_arch = "x86_64")]
pub(crate) type Portable = fearless_simd::Sse2;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) type Portable = fearless_simd::Fallback;

impl Isa {
    /// All that this CPU has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::candidates(Level::new()).into_iter().flatten()
    }

    #[inline]
    pub fn best() -> Self {
        Self::available().next().expect("portable code runs anywhere")
    }

    /// For code that gains too little from vectors to be compiled for each instruction set.
    #[inline]
    pub fn portable() -> Portable {
        let Some(Self::Portable(simd)) = Self::available().last() else {
            unreachable!("portable code runs anywhere")
        };
        simd
    }

    #[cfg(target_arch = "x86_64")]
    fn candidates(level: Level) -> [Option<Self>; 3] {
        [
            level.as_avx512().map(Self::Avx512),
            level.as_avx2().map(Self::Avx2),
            level.as_sse2().map(Self::Portable),
        ]
    }

    #[cfg(target_arch = "aarch64")]
    fn candidates(level: Level) -> [Option<Self>; 2] {
        [level.as_neon().map(Self::Neon), Some(Self::Portable(Portable::new()))]
    }

    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    fn candidates(_: Level) -> [Option<Self>; 1] {
        [Some(Self::Portable(Portable::new()))]
    }

    /// The width of its vector registers.
    pub fn register_bits(self) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => 512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 256,
            _ => 128,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            Self::Portable(_) => "portable",
        }
    }
}

/// Compiles `$body` once for each instruction set, and runs the copy for `$isa` with its token in
/// `$simd`. Whatever the body calls must be `#[inline(always)]` to be compiled along with it.
macro_rules! with_isa {
    ($isa:expr, $simd:ident => $body:expr) => {
        match $isa {
            #[cfg(target_arch = "x86_64")]
            $crate::base::Isa::Avx512($simd) => with_isa!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::base::Isa::Avx2($simd) => with_isa!(@run $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::base::Isa::Neon($simd) => with_isa!(@run $simd, $body),
            $crate::base::Isa::Portable($simd) => with_isa!(@run $simd, $body),
        }
    };
    (@run $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}

pub(crate) use with_isa;

/// An instruction set's hint to the cache, if it has one.
pub(crate) trait Prefetch: Copy {
    /// Asks for the cache line that holds `address`, which may be any address at all.
    #[inline(always)]
    fn prefetch<T>(self, _address: *const T) {}

    /// The same, but only as far as the second level, which can wait for more lines at once.
    #[inline(always)]
    fn prefetch_to_l2<T>(self, _address: *const T) {}
}

#[cfg(target_arch = "aarch64")]
impl Prefetch for fearless_simd::Neon {}
impl Prefetch for fearless_simd::Fallback {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};

    use fearless_simd::{Avx2, Avx512, Sse2, kernel};

    macro_rules! hint {
        ($level:ident, $method:ident, $locality:ident) => {
            #[inline(always)]
            fn $method<T>(self, address: *const T) {
                kernel!(
                    #[inline(always)]
                    fn hint(_level: $level, address: *const i8) {
                        _mm_prefetch::<$locality>(address);
                    }
                );
                hint(self, address.cast());
            }
        };
    }

    macro_rules! prefetch {
        ($($level:ident),*) => {$(
            impl super::Prefetch for $level {
                hint!($level, prefetch, _MM_HINT_T0);
                hint!($level, prefetch_to_l2, _MM_HINT_T1);
            }
        )*};
    }

    prefetch!(Sse2, Avx2, Avx512);
}
