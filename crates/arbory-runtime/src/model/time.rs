//! Clocks count whole nanoseconds, so that no result depends on how floats add up.

use core::time::Duration;

pub(crate) type Nanos = u64;

/// Where a crowd's clock stops: short of the end, so that an endless wait never ends.
pub(crate) const LAST_MOMENT: Nanos = Nanos::MAX - 2;

#[inline]
pub(crate) fn nanos_from_duration(duration: Duration) -> Nanos {
    duration.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

/// Rounds to the nearest microsecond, which hides the error in a float such as 0.1.
#[inline]
pub(crate) fn nanos_from_seconds(seconds: impl Into<f64>) -> Nanos {
    // The cast saturates, and gives 0 for a negative number or NaN.
    ((seconds.into() * 1e6 + 0.5) as u64).saturating_mul(1_000)
}

#[inline]
pub(crate) fn seconds_from_nanos(nanos: Nanos) -> f32 {
    wide_seconds(nanos) as f32
}

#[inline]
pub(crate) fn wide_seconds(nanos: Nanos) -> f64 {
    nanos as f64 / 1e9
}

/// A float as 64 bits: the number with the fewest decimals, up to six, that rounds to it. So `0.1`
/// is a tenth of a second exactly, as it is on a clock, and is the same float when it is read back.
pub(crate) fn widen(float: f32) -> f64 {
    let exact = f64::from(float);
    let rounded = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6]
        .into_iter()
        .map(|scale| libm::round(exact * scale) / scale);
    rounded.into_iter().find(|&it| it as f32 == float).unwrap_or(exact)
}

/// Rounds a sum of wide floats as a clock would have it, so that `now >= began + 0.2` holds in the
/// frame in which it should. A larger number than this has no bits that fine.
#[inline]
pub(crate) fn to_nanosecond(seconds: f64) -> f64 {
    if seconds.abs() < 4e6 { libm::round(seconds * 1e9) / 1e9 } else { seconds }
}

/// When something last happened on an agent's clock. Zeroed bytes mean never.
#[derive(Clone, Copy)]
pub(crate) struct Stamp(pub u64);

impl Stamp {
    #[inline]
    pub fn at(time: Nanos) -> Self {
        Self(time.saturating_add(1))
    }

    #[inline]
    pub fn age(self, now: Nanos) -> Option<Nanos> {
        Some(now.saturating_sub(self.0.checked_sub(1)?))
    }

    /// Whether it is less than `span` before `now`, which is above 0. This has no branch.
    #[inline]
    pub fn is_within(self, span: Nanos, now: Nanos) -> bool {
        (self.0 != 0) & (now.saturating_sub(self.0.wrapping_sub(1)) < span)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_widened_float_is_the_decimal_that_was_written_and_reads_back_the_same() {
        assert_eq!(
            [0.1, 1000.2, -0.000_003, 16_777_216.0].map(widen),
            [0.1, 1000.2, -0.000_003, 16_777_216.0]
        );
        for float in [1.0 / 3.0, 1e-30, f32::MAX, f32::NEG_INFINITY, -0.0] {
            assert_eq!((widen(float) as f32).to_bits(), float.to_bits());
        }
    }

    #[test]
    fn durations_round_to_microseconds_and_are_never_negative() {
        assert_eq!(nanos_from_seconds(0.1), 100_000_000);
        assert_eq!(nanos_from_seconds(0.000_001_6), 2_000);
        assert_eq!(nanos_from_seconds(0.000_000_4), 0);
        assert_eq!(nanos_from_seconds(-1.0), 0);
        assert_eq!(nanos_from_seconds(f32::NAN), 0);
        assert_eq!(nanos_from_seconds(f32::INFINITY), Nanos::MAX);
    }
}
