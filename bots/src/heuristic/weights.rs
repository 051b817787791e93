//! The heuristic's named weights, each declared once.

use std::ops::RangeInclusive;

use crate::Parameter;

macro_rules! weights {
    ($($name:ident = $default:literal in $range:expr, $help:literal;)+) => {
        /// What the heuristic cares for. Amounts are shares of a whole family's yearly earnings.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct Weights {
            $(#[doc = $help] pub(crate) $name: f32,)+
        }

        impl Weights {
            /// Asks for each weight by its name and its balanced default, and keeps it in range.
            pub(super) fn from_fn(weight: impl Fn(&str, f64) -> f64) -> Self {
                let within = |value: f64, range: RangeInclusive<f64>| {
                    value.clamp(*range.start(), *range.end()) as f32
                };
                Self { $($name: within(weight(stringify!($name), $default), $range),)+ }
            }

            /// The parameters, with the defaults of `style=balanced`.
            pub(super) fn parameters() -> Vec<Parameter> {
                vec![$(Parameter::number(stringify!($name), $default, $range, $help),)+]
            }
        }
    };
}

// The defaults come from `capone tune`; see bots/tuning/start.toml.
weights! {
    outbid_risk = 0.944 in 0.0..=3.0, "Fear of a rival's card for the same business.";
    takeover_risk = 0.452 in 0.0..=3.0, "Fear of the takeover card.";
    offer_risk = 2.21 in 0.0..=15.0, "Fear of an offer, which grows with the stake.";
    seizure_risk = 0.691 in 0.0..=2.0, "Fear of the distractions and the FBI.";
    exposure = -0.108 in -1.0..=1.0, "Extra fear when it leads and less when it trails; below 0, the reverse.";
    mourning = 0.058 in 0.0..=1.5, "What a dead member of its own costs for each year to come.";
    horizon = -0.24 in -1.0..=1.0, "Years added to its guess of how long the game will last.";

    don_patience = 1.1 in 0.0..=2.0, "What the Don counts at home while a card to stake him is left.";
    mama_patience = 0.823 in 0.0..=2.0, "The same for the Mama.";
    crew_patience = 1.091 in 0.0..=2.0, "The same for the other members.";
    guard_patience = 1.455 in 0.0..=2.0, "The same for the bodyguards.";
    early_patience = 0.19 in -0.3..=0.5, "The share added to that patience for each year to come.";
    ambush = -0.043 in -0.2..=0.5, "The worth of keeping a large stake at home, to outbid with.";
    discard = 0.027 in -0.2..=0.2, "Readiness to discard a business card and wait.";

    spite = 1.03 in 0.0..=3.0, "What harm to any rival is worth, shared among the rivals.";
    envy = 0.66 in 0.0..=2.0, "What harm to a rival is worth on top, rising smoothly with its lead.";
    envy_width = 0.29 in 0.15..=1.0, "The lead at which that is three quarters of the most.";
    grudge = 0.0 in 0.0..=4.0, "What harm to a rival is worth on top, rising with the harm it has done.";
    killing = 0.251 in 0.0..=3.0, "What a rival's dead member counts for each year to come.";
    attack = 0.254 in 0.0..=3.0, "How much the harm counts when it outbids a rival.";

    hold_business = 0.0899 in -0.05..=0.15, "What it expects of a business card that it keeps, for each unseen copy.";
    hold_distraction = -0.03 in -0.2..=0.6, "What it expects of a distraction that it keeps for later.";
    hold_fbi = 0.324 in -0.2..=0.8, "The same for the FBI.";
    hold_protection = 0.167 in -0.2..=0.6, "The same for protection.";
    hold_takeover = 0.198 in -0.2..=1.2, "The same for the takeover.";
    hold_offer = 0.83 in -0.2..=1.6, "The same for an offer.";
    legal_haste = 0.434 in -0.2..=0.6, "Eagerness to play a legal business early.";

    keep_business = 0.0086 in -0.1..=0.2, "In the exchange, the worth of any illegal business's card.";
    keep_needed = 0.28 in 0.0..=0.7, "Its worth on top, for the earnings that need it.";
    keep_pair = -0.051 in -0.2..=0.2, "Its worth on top, if the hand has that business twice.";
    keep_legal = 4.51 in 0.0..=6.0, "The worth of a legal business's card, for its income.";
    keep_distraction = 0.014 in 0.0..=0.4, "The worth of a distraction.";
    keep_fbi = 0.023 in 0.0..=0.4, "The worth of the FBI.";
    keep_protection = 0.29 in 0.0..=0.4, "The worth of protection.";
    keep_takeover = 0.07 in 0.0..=0.4, "The worth of the takeover.";
    keep_offer = 0.241 in 0.0..=0.8, "The worth of an offer.";
    redraw = 2.034 in 0.0..=3.0, "The worth of a fresh card, against the deck's average.";

    bail = 0.206 in 0.0..=2.0, "The share of a freed member's value that it expects to earn each year.";
    rehire = 1.64 in 0.0..=3.0, "The same for a rehired bodyguard.";
}
