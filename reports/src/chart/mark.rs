//! The data of a chart: one mark for each value.

use capone_engine::PlayerCount;

use super::canvas::Reference;
use crate::stats::Estimate;

/// One value in a figure. `At` is its place: a number in a plot, and a row's name in a forest plot.
#[derive(Clone, Debug)]
pub struct Mark<At> {
    pub(super) at: At,
    pub(super) value: f64,
    pub(super) interval: Option<(f64, f64)>,
    pub(super) panel: String,
    pub(super) series: String,
    pub(super) reference: Option<Reference>,
}

impl<At> Mark<At> {
    /// A value without an interval, in a figure's only panel and series.
    pub fn plain(at: At, value: f64) -> Self {
        let (panel, series) = (String::new(), String::new());
        Self { at, value, interval: None, panel, series, reference: None }
    }

    /// A value with its interval.
    pub fn new(at: At, Estimate { value, low, high }: Estimate) -> Self {
        Self { interval: Some((low, high)), ..Self::plain(at, value) }
    }

    /// Puts it into the panel with this title.
    #[must_use]
    pub fn in_panel(self, title: impl ToString) -> Self {
        Self { panel: title.to_string(), ..self }
    }

    /// Puts it into the panel of a player count.
    #[must_use]
    pub fn with_players(self, players: PlayerCount) -> Self {
        self.in_panel(format_args!("{players} players"))
    }

    /// Puts it into the series with this name in the legend.
    #[must_use]
    pub fn in_series(self, name: impl ToString) -> Self {
        Self { series: name.to_string(), ..self }
    }

    /// Gives it a line or a band to be held against. A panel shows that of its first mark.
    #[must_use]
    pub fn against(self, reference: Reference) -> Self {
        Self { reference: Some(reference), ..self }
    }
}
