//! A valid puzzle, scaled to whole ticks so that the solvers need no fractions.

use num_integer::Integer;

use super::Minutes;

/// Each moment offers 2^n ways to turn n glasses.
pub(super) const MAX_GLASSES: usize = 12;
/// Leaves room to add two times in a `u64`, and to multiply them in an `i128`.
const MAX_TICKS: u64 = 10u64.pow(18);

/// Some glasses and the time to measure with them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) capacities: Vec<u64>,
    pub(super) target: u64,
    ticks_per_minute: u64,
}

/// Why some glasses and a target are not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// The list of glasses is empty.
    #[error("at least one glass is needed")]
    NoGlasses,
    /// This many glasses are too many.
    #[error("{0} glasses were given, but the limit is {MAX_GLASSES}")]
    TooManyGlasses(usize),
    /// The glass at this index holds no sand.
    #[error("glass {} runs for 0 minutes, but a capacity must be positive", .0 + 1)]
    ZeroCapacity(usize),
    /// The times cannot be scaled to whole numbers of a workable size.
    #[error(
        "the times are too long or too fine: their common denominator, and each numerator \
         over it, must be at most 10^18"
    )]
    TooFine,
}

impl Puzzle {
    /// The puzzle of measuring `target` with up to 12 glasses of the given capacities.
    pub fn new(glasses: &[Minutes], target: Minutes) -> Result<Self, PuzzleError> {
        if glasses.is_empty() {
            return Err(PuzzleError::NoGlasses);
        }
        if glasses.len() > MAX_GLASSES {
            return Err(PuzzleError::TooManyGlasses(glasses.len()));
        }
        if let Some(index) = glasses.iter().position(|glass| glass.numerator() == 0) {
            return Err(PuzzleError::ZeroCapacity(index));
        }
        let mut ticks_per_minute = 1;
        for time in glasses.iter().chain([&target]) {
            let missing = time.denominator() / time.denominator().gcd(&ticks_per_minute.into());
            ticks_per_minute = bounded_product(missing, ticks_per_minute.into())?;
        }
        let ticks = |time: &Minutes| {
            bounded_product(time.numerator(), u128::from(ticks_per_minute) / time.denominator())
        };
        let capacities = glasses.iter().map(ticks).collect::<Result<_, _>>()?;
        Ok(Self { capacities, target: ticks(&target)?, ticks_per_minute })
    }

    /// The capacities, in the order given. A plan names a glass by its index here.
    pub fn glasses(&self) -> Vec<Minutes> {
        self.capacities.iter().map(|&capacity| self.minutes(capacity)).collect()
    }

    /// The time to measure.
    pub fn target(&self) -> Minutes {
        self.minutes(self.target)
    }

    /// The same target with only these of the glasses.
    pub(super) fn with_only(&self, glasses: &[usize]) -> Self {
        Self { capacities: glasses.iter().map(|&glass| self.capacities[glass]).collect(), ..*self }
    }

    pub(super) fn with_target(&self, target: u64) -> Option<Self> {
        (target <= MAX_TICKS).then(|| Self { target, ..self.clone() })
    }

    /// Every moment of action is a multiple of this.
    pub(super) fn gcd(&self) -> u64 {
        self.capacities.iter().fold(0, |gcd, capacity| capacity.gcd(&gcd))
    }

    pub(super) fn minutes(&self, ticks: impl Into<u128>) -> Minutes {
        Minutes::new(ticks.into(), self.ticks_per_minute)
    }
}

fn bounded_product(a: u128, b: u128) -> Result<u64, PuzzleError> {
    a.checked_mul(b)
        .and_then(|product| u64::try_from(product).ok())
        .filter(|&product| product <= MAX_TICKS)
        .ok_or(PuzzleError::TooFine)
}
