//! The styles, as departures from the balanced weights.

pub(super) const STYLES: &[&str] = &["balanced", "cautious", "aggressive", "vengeful"];

/// A style's default for one weight, given the balanced one.
pub(super) fn default(style: &str, weight: &str, balanced: f64) -> f64 {
    let styled = match (style, weight) {
        ("cautious", "outbid_risk" | "takeover_risk") => balanced * 1.5,
        ("cautious", "offer_risk") => balanced * 2.0,
        ("cautious", "attack") => balanced * 0.1,
        ("aggressive", "outbid_risk" | "takeover_risk" | "offer_risk") => balanced * 0.6,
        ("aggressive", "attack") => balanced * 2.0,
        ("aggressive", "ambush") => balanced + 0.1,
        ("vengeful", "grudge") => 2.0,
        ("vengeful", "envy") => balanced * 0.5,
        _ => balanced,
    };
    (styled * 1e4).round() / 1e4
}
