//! Forecasts against what followed them, by tenths of their range.

use std::fmt::Display;

/// For each tenth of a forecast's range and each game: the forecasts in it, and the sums of what they
/// said and of what followed.
#[derive(Default)]
pub struct Bands([Vec<[f64; 3]>; 10]);

impl Bands {
    /// Adds one game's forecasts, each with what followed it.
    pub fn add(&mut self, forecasts: impl Iterator<Item = (f64, f64)>) {
        let mut sums = [[0.0; 3]; 10];
        for (said, followed) in forecasts {
            let band = &mut sums[((said * 10.0) as usize).min(9)];
            *band = [band[0] + 1.0, band[1] + said, band[2] + followed];
        }
        let filled = self.0.iter_mut().zip(sums).filter(|(_, sums)| sums[0] > 0.0);
        filled.for_each(|(band, sums)| band.push(sums));
    }

    pub fn print(&self, title: impl Display, [forecast, result]: [&str; 2]) {
        for (i, band) in self.0.iter().enumerate().filter(|(_, band)| !band.is_empty()) {
            let [count, said, followed] =
                [0, 1, 2].map(|part| band.iter().map(|sums| sums[part]).sum::<f64>());
            let gap = (followed - said) / count;
            // Decisions in one game share its result, so the margin counts games.
            let spread: f64 =
                band.iter().map(|[n, said, followed]| (followed - said - gap * n).powi(2)).sum();
            let (said, margin) = (said / count, 1.96 * spread.sqrt() / count);
            println!(
                "{title:<9} band {i}: {:5} games, {forecast} {said:.3}, {result} {gap:+.3} ± {margin:.3}",
                band.len()
            );
        }
    }
}
