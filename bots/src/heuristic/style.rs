//! The styles, as departures from the balanced weights.

pub(super) const STYLES: &[&str] = &["balanced", "cautious", "aggressive", "vengeful"];

/// A style's default for one weight, given the balanced one.
pub(super) fn default(style: &str, weight: &str, balanced: f64) -> f64 {
    let styled = match (style, weight) {
        ("cautious", "outbid_risk" | "takeover_risk") => balanced * 1.5,
        ("cautious", "offer_risk") => balanced * 1.5,
        ("cautious", "attack") => balanced * 0.2,
        ("cautious", "keep_offer") => balanced * 0.3,
        ("aggressive", "outbid_risk" | "takeover_risk" | "offer_risk") => balanced * 0.45,
        ("aggressive", "attack") => balanced * 3.0,
        ("aggressive", "killing") => balanced * 1.3,
        ("aggressive", "ambush") => balanced + 0.12,
        ("aggressive", "keep_takeover") => balanced + 0.28,
        ("vengeful", "grudge") => 3.0,
        ("vengeful", "envy") => balanced * 0.25,
        ("vengeful", "spite") => balanced * 2.0,
        _ => balanced,
    };
    (styled * 1e4).round() / 1e4
}
