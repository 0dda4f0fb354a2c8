//! A probability in the integer form with which the kernel compares its draws.

/// The number of values of a 16-bit draw.
const DRAW_COUNT: f64 = 65_536.0;
/// A probability is rounded to 16 bits if that changes it by at most this fraction of itself.
const MAX_RELATIVE_ERROR: f64 = 0.001;

/// An event occurs if a 16-bit draw is below `threshold`, or if the draw equals `threshold` and a second draw, of 64
/// bits, is below `remainder`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probability {
    pub threshold: u16,
    pub remainder: u64,
}

impl Probability {
    /// `probability` must be from 0 to 0.5.
    pub fn new(probability: f64) -> Self {
        let scaled = probability * DRAW_COUNT;
        if (scaled.round() - scaled).abs() <= scaled * MAX_RELATIVE_ERROR {
            Self { threshold: scaled.round() as u16, remainder: 0 }
        } else {
            Self { threshold: scaled as u16, remainder: (scaled.fract() * u64::MAX as f64).ceil() as u64 }
        }
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.threshold == 0 && self.remainder == 0
    }
}
