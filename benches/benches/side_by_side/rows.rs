//! Timing two sides in turn, and printing the row of their ratio.

use capone_engine::grouped;

use crate::programs::{Capone, Job, Result};

/// The binary that is timed, and how thoroughly.
pub struct Bench {
    pub capone: Capone,
    pub rounds: u8,
    /// About how many CPU seconds one short run takes.
    pub seconds: f64,
}

impl Bench {
    /// `command` with as many games as one short run has time for.
    pub fn short(&self, command: &str) -> Result<Job> {
        self.capone.sized(command, self.seconds)
    }
}

/// Measures both sides in each round, and prints the medians of the figures and of their ratios.
pub fn row(
    what: &str,
    rounds: u8,
    mut both_sides: impl FnMut() -> Result<(f64, f64)>,
) -> Result<()> {
    let pairs = (0..rounds).map(|_| both_sides()).collect::<Result<Vec<_>>>()?;
    let median = |figure: fn(&(f64, f64)) -> f64| {
        let mut figures: Vec<f64> = pairs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        match figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2]) {
            large @ 1000.0.. => grouped(large.round() as u64, ','),
            small @ ..0.1 => format!("{small:.3}"),
            middling => format!("{middling:.2}"),
        }
    };
    let (figure, against) = (median(|pair| pair.0), median(|pair| pair.1));
    println!("| {what} | {figure} | {against} | {} |", median(|pair| pair.0 / pair.1));
    Ok(())
}
