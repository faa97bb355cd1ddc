//! A proportion, and its confidence interval.

use super::parallel::Sum;

/// The standard deviations that hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.96;

/// How often something happened.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Rate {
    pub hits: u64,
    pub of: u64,
}

impl Sum for Rate {
    fn add(&mut self, other: Self) {
        self.hits += other.hits;
        self.of += other.of;
    }
}

impl Rate {
    pub fn record(&mut self, hit: bool) {
        self.add(Self { hits: hit.into(), of: 1 });
    }

    pub fn fraction(self) -> f64 {
        self.hits as f64 / self.of.max(1) as f64
    }

    /// Wilson's 95% confidence interval, which holds up for few games and for rates near 0 or 1.
    pub fn interval(self) -> (f64, f64) {
        let (hits, z2) = (self.hits as f64, Z_95 * Z_95);
        let margin = Z_95 * (hits * (1.0 - self.fraction()) + z2 / 4.0).sqrt();
        let bound =
            |margin: f64| ((hits + z2 / 2.0 + margin) / (self.of as f64 + z2)).clamp(0.0, 1.0);
        (bound(-margin), bound(margin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        let percent = |hits, of| {
            let (low, high) = Rate { hits, of }.interval();
            format!("{:.1} {:.1}", 100.0 * low, 100.0 * high)
        };
        assert_eq!(percent(50, 100), "40.4 59.6");
        assert_eq!(percent(0, 10), "0.0 27.8");
    }
}
