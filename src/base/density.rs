//! The chance of a wall.

use std::str::FromStr;

const CERTAIN: u64 = 1 << 32;

/// The chance that a cell is a wall, from 0 to 1 in steps of 2^-32. The default is that of the
/// 8x8 boards, 3/8.
///
/// ```
/// use wallfall::grid::generate::Density;
///
/// assert_eq!("3/8".parse(), Ok(Density::default()));
/// assert_eq!(Density::new(0.375), Ok(Density::default()));
/// assert!(Density::new(1.5).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(pub(crate) u64);

impl Density {
    /// The nearest density to `chance`, which is 0 or 1 only if `chance` is.
    ///
    /// # Errors
    ///
    /// Unless `chance` is from 0 to 1.
    pub fn new(chance: f64) -> Result<Self, DensityError> {
        // What is merely unlikely must not become impossible.
        let steps = (chance * CERTAIN as f64).round();
        let steps = if chance == 0.0 || chance == 1.0 {
            steps
        } else {
            steps.clamp(1.0, (CERTAIN - 1) as f64)
        };
        if (0.0..=1.0).contains(&chance) { Ok(Self(steps as u64)) } else { Err(DensityError(())) }
    }

    pub(crate) fn chance(self) -> f64 {
        self.0 as f64 / CERTAIN as f64
    }
}

impl Default for Density {
    #[inline]
    fn default() -> Self {
        Self(CERTAIN / 8 * 3)
    }
}

/// Takes a decimal or a fraction.
impl FromStr for Density {
    type Err = DensityError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<f64>().map_err(|_| DensityError(()));
        let (over, under) = text.split_once('/').unwrap_or((text, "1"));
        Self::new(number(over)? / number(under)?)
    }
}

/// Something that is not a [`Density`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a density from 0 to 1, such as 0.375 or 3/8")]
pub struct DensityError(());
