//! How much of a graded input there is.

/// Most inputs are on or off. A *graded* one counts by an amount, which may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount(pub i16);

impl Amount {
    /// An amount is a fixed-point number with so many bits after the point.
    pub const FRACTION_BITS: u32 = 6;
    pub const ZERO: Self = Self(0);
    /// The amount of an input that is simply on.
    pub const ONE: Self = Self(1 << Self::FRACTION_BITS);
    /// Just under 2. A weight times no more than this fits 16 bits.
    const MOST: i16 = 2 * Self::ONE.0 - 1;

    /// The nearest amount to a number, up to 2 in size.
    #[inline(always)]
    pub fn new(number: f32) -> Self {
        Self(((number * f32::from(Self::ONE.0)).round() as i16).clamp(-Self::MOST, Self::MOST))
    }

    #[inline(always)]
    pub fn number(self) -> f32 {
        f32::from(self.0) / f32::from(Self::ONE.0)
    }
}
