//! Exact arithmetic that says so when it cannot go on.

/// Why a calculation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoValue {
    DivisionByZero,
    /// A step needs more than 128 bits, or raises to an exponent that is not whole.
    OutOfRange,
}

type Result<T = Fraction> = std::result::Result<T, NoValue>;

/// A rational number in lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fraction {
    top: i128,
    bottom: i128,
}

impl From<i128> for Fraction {
    fn from(top: i128) -> Self {
        Self { top, bottom: 1 }
    }
}

impl Fraction {
    pub(crate) fn whole(self) -> Option<i128> {
        (self.bottom == 1).then_some(self.top)
    }

    pub(super) fn plus(self, other: Self) -> Result {
        let left = fits(self.top.checked_mul(other.bottom))?;
        let right = fits(other.top.checked_mul(self.bottom))?;
        Self::reduced(left.checked_add(right), self.bottom.checked_mul(other.bottom))
    }

    pub(super) fn minus(self, other: Self) -> Result {
        self.plus(Self { top: fits(other.top.checked_neg())?, ..other })
    }

    pub(super) fn times(self, other: Self) -> Result {
        Self::reduced(self.top.checked_mul(other.top), self.bottom.checked_mul(other.bottom))
    }

    pub(super) fn over(self, other: Self) -> Result {
        self.times(other.reciprocal()?)
    }

    /// Zero to the power of zero is 1.
    pub(super) fn power(self, exponent: Self) -> Result {
        let base = if exponent.top < 0 { self.reciprocal()? } else { self };
        if exponent.top != 0 && matches!(base.whole(), Some(0 | 1)) {
            return Ok(base);
        }
        let times = fits(exponent.whole())?.unsigned_abs();
        // Past 128, only a base of -1 stays in range, and it minds only the parity.
        let times = times.min(128 + times % 2) as u32;
        let (top, bottom) = (base.top.checked_pow(times), base.bottom.checked_pow(times));
        Ok(Self { top: fits(top)?, bottom: fits(bottom)? })
    }

    fn reciprocal(self) -> Result {
        match self.top.signum() {
            0 => Err(NoValue::DivisionByZero),
            sign => Ok(Self { top: sign * self.bottom, bottom: fits(self.top.checked_abs())? }),
        }
    }

    fn reduced(top: Option<i128>, bottom: Option<i128>) -> Result {
        let (top, bottom) = (fits(top)?, fits(bottom)?);
        if bottom == 1 {
            return Ok(top.into());
        }
        let (mut divisor, mut rest) = (bottom, top.rem_euclid(bottom));
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Ok(Self { top: top / divisor, bottom: bottom / divisor })
    }
}

fn fits(number: Option<i128>) -> Result<i128> {
    number.ok_or(NoValue::OutOfRange)
}
