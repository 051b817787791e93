//! The styles, as departures from the balanced weights.

use super::Weights;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Balanced,
    Cautious,
    Aggressive,
    Vengeful,
}

impl Style {
    pub(crate) const ALL: [Self; 4] =
        [Self::Balanced, Self::Cautious, Self::Aggressive, Self::Vengeful];
    /// In the order of [`Self::ALL`].
    pub(super) const NAMES: &[&str] = &["balanced", "cautious", "aggressive", "vengeful"];

    pub(super) fn named(name: &str) -> Self {
        Self::ALL[Self::NAMES.iter().position(|&known| known == name).unwrap_or_default()]
    }

    pub(crate) fn weights(self) -> Weights {
        Weights::from_fn(|weight, balanced| self.default(weight, balanced))
    }

    /// Its default for one weight, given the balanced one.
    pub(super) fn default(self, weight: &str, balanced: f64) -> f64 {
        let styled = match (self, weight) {
            (Self::Cautious, "outbid_risk" | "takeover_risk" | "offer_risk") => balanced * 1.5,
            (Self::Cautious, "attack") => balanced * 0.2,
            (Self::Cautious, "keep_offer") => balanced * 0.3,
            (Self::Aggressive, "outbid_risk" | "takeover_risk" | "offer_risk") => balanced * 0.45,
            (Self::Aggressive, "attack") => balanced * 3.0,
            (Self::Aggressive, "killing") => balanced * 1.3,
            (Self::Aggressive, "ambush") => balanced + 0.12,
            (Self::Aggressive, "keep_takeover") => balanced + 0.28,
            (Self::Vengeful, "grudge") => 3.0,
            (Self::Vengeful, "envy") => balanced * 0.25,
            (Self::Vengeful, "spite") => balanced * 2.0,
            _ => balanced,
        };
        (styled * 1e4).round() / 1e4
    }
}
