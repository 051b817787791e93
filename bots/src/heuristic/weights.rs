//! The heuristic's named weights, each declared once.

use crate::{Parameter, Params};

macro_rules! weights {
    ($($name:ident = $default:literal in $range:expr, $help:literal;)+) => {
        /// What the heuristic cares for. Amounts are shares of a whole family's yearly earnings.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct Weights {
            $(#[doc = $help] pub(crate) $name: f32,)+
        }

        impl Weights {
            /// Those of `style=balanced`.
            pub(crate) const BALANCED: Self = Self { $($name: $default as f32,)+ };

            /// The parameters, with the defaults of `style=balanced`.
            pub(super) fn parameters() -> Vec<Parameter> {
                vec![$(Parameter::number(stringify!($name), $default, $range, $help),)+]
            }

            pub(super) fn read(params: &Params) -> Self {
                Self { $($name: params.number(stringify!($name)) as f32,)+ }
            }
        }
    };
}

weights! {
    outbid_risk = 0.391 in 0.0..=3.0, "Fear of a rival's card for the same business.";
    takeover_risk = 0.586 in 0.0..=3.0, "Fear of the takeover card.";
    offer_risk = 1.469 in 0.0..=4.0, "Fear of an offer, which grows with the stake.";
    seizure_risk = 0.131 in 0.0..=2.0, "Fear of the distractions and the FBI.";
    crowding = 0.252 in -0.5..=1.5, "Extra fear of being outbid where no other site is left empty.";
    exposure = -0.376 in -1.0..=1.0, "Extra fear when it leads, and less when it trails.";
    hoarding = 0.994 in 0.0..=1.5, "The power by which a rival's threat grows with the cards it holds.";
    mourning = 0.0 in 0.0..=3.0, "What a dead member of its own costs for each year to come.";
    horizon = 0.081 in -0.5..=1.0, "Years added to its guess of how long the game will last.";

    don_patience = 0.93 in 0.0..=1.2, "What the Don counts at home while a card to stake him is left.";
    mama_patience = 0.596 in 0.0..=1.2, "The same for the Mama.";
    crew_patience = 1.04 in 0.0..=1.2, "The same for the other members.";
    guard_patience = 0.97 in 0.0..=1.5, "The same for the bodyguards.";
    early_haste = -0.059 in -0.2..=0.3, "The share of that patience lost for each year to come.";
    ambush = 0.172 in -0.2..=0.5, "The worth of keeping a large stake at home, to outbid with.";
    escort = 0.0 in 0.0..=1.0, "The share of the bodyguards sent with a stake that is not its last.";
    safe_card = -0.048 in -0.05..=0.1, "Eagerness to use up cards of which many are unseen.";
    discard = 0.043 in -0.2..=0.2, "Readiness to discard a business card and wait.";

    spite = 0.745 in 0.0..=3.0, "What harm to any rival is worth, shared among the rivals.";
    envy = 0.551 in 0.0..=2.0, "What harm to a rival is worth on top, rising smoothly with its lead.";
    envy_width = 0.188 in 0.1..=1.0, "The lead at which that is three quarters of the most.";
    grudge = 0.0 in 0.0..=4.0, "What harm to a rival is worth on top, rising with the harm it has done.";
    killing = 0.736 in 0.0..=2.0, "What a rival's dead member counts for each year to come.";
    attack = 0.973 in 0.0..=3.0, "How much the harm counts when it outbids a rival.";

    hold_distraction = 0.087 in -0.2..=0.6, "What it expects of a distraction that it keeps for later.";
    hold_fbi = 0.209 in -0.2..=0.8, "The same for the FBI.";
    hold_protection = 0.1 in -0.2..=0.6, "The same for protection.";
    hold_takeover = 0.085 in -0.2..=1.2, "The same for the takeover.";
    hold_offer = 0.5 in -0.2..=1.2, "The same for an offer.";
    hold_curve = 0.31 in 0.0..=1.0, "The power by which those grow with the turns that it has left.";
    legal_haste = 0.133 in -0.2..=0.2, "Eagerness to play a legal business early.";

    keep_business = -0.004 in -0.1..=0.3, "In the exchange, the worth of any illegal business's card.";
    keep_needed = 0.119 in 0.0..=1.0, "Its worth on top, for the earnings that need it.";
    keep_pair = -0.089 in -0.1..=0.3, "Its worth on top, if the hand has that business twice.";
    keep_legal = 1.698 in 0.0..=3.0, "The worth of a legal business's card, for its income.";
    keep_distraction = 0.004 in 0.0..=0.4, "The worth of a distraction.";
    keep_fbi = 0.123 in 0.0..=0.4, "The worth of the FBI.";
    keep_protection = 0.154 in 0.0..=0.4, "The worth of protection.";
    keep_takeover = 0.078 in 0.0..=0.4, "The worth of the takeover.";
    keep_offer = 0.32 in 0.0..=0.4, "The worth of an offer.";
    redraw = 1.424 in 0.0..=2.5, "The worth of a fresh card, against the deck's average.";

    bail = 0.097 in 0.0..=2.0, "The share of a freed member's value that it expects to earn each year.";
    rehire = 0.816 in 0.0..=3.0, "The same for a rehired bodyguard.";
}
