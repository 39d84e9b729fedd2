//! One axis of a plot: its range, and its ticks.

/// A linear scale would flatten the values if the greatest is this many times the mean.
const SKEW: i128 = 50;

#[derive(Clone, Copy)]
pub(super) struct Axis {
    low: i128,
    high: i128,
    pub(super) is_logarithmic: bool,
}

impl Axis {
    pub(super) fn linear(values: impl Iterator<Item = i64> + Clone) -> Self {
        let low = i128::from(values.clone().min().unwrap_or(0));
        let high = i128::from(values.max().unwrap_or(0));
        let slack = i128::from(low == high);
        Self { low: low - slack, high: high + slack, is_logarithmic: false }
    }

    /// Logarithmic if the values are positive, and a few are far above the rest.
    pub(super) fn suiting(values: &[i64]) -> Self {
        let linear = Self::linear(values.iter().copied());
        let total: i128 = values.iter().map(|&value| i128::from(value)).sum();
        let is_skewed = linear.high * values.len() as i128 > SKEW * total;
        Self { is_logarithmic: linear.low > 0 && is_skewed, ..linear }
    }

    /// From 0 at its low end to 1 at its high one.
    pub(super) fn fraction(&self, value: i128) -> f64 {
        if self.is_logarithmic {
            return (value as f64 / self.low as f64).ln()
                / (self.high as f64 / self.low as f64).ln();
        }
        (value - self.low) as f64 / (self.high - self.low) as f64
    }

    /// Round values within its range: at most `most` of them, and at least one.
    pub(super) fn ticks(&self, most: usize) -> Vec<i128> {
        let powers = (0..=19).map(|exponent| 10i128.pow(exponent));
        if self.is_logarithmic {
            let within: Vec<i128> =
                powers.filter(|power| (self.low..=self.high).contains(power)).collect();
            return within.iter().copied().step_by(within.len().div_ceil(most).max(1)).collect();
        }
        let mut spacings = powers.flat_map(|power| [power, 2 * power, 5 * power]);
        let spacing =
            spacings.find(|spacing| (self.high - self.low) / spacing < most as i128).unwrap_or(1);
        let multiples = -(-self.low).div_euclid(spacing)..=self.high.div_euclid(spacing);
        let ticks: Vec<i128> = multiples.map(|multiple| multiple * spacing).collect();
        if ticks.is_empty() { vec![self.low] } else { ticks }
    }

    /// The longest that a tick's label can be.
    pub(super) fn widest_label(&self) -> String {
        [self.low, self.high]
            .map(|end| end.to_string())
            .into_iter()
            .max_by_key(String::len)
            .unwrap_or_default()
    }
}
