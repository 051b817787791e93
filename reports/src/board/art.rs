//! The pictures of the businesses, cards, pieces and places.
//!
//! An element with `data-art="bank"` has that picture as its `::before`, in the colour of its text.

use capone_engine::{Card, CardKind};

/// Each picture's name, and its outline as an SVG path on a square of 24 by 24.
#[rustfmt::skip]
const PICTURES: [(&str, &str); 31] = [
    // A revolver.
    ("weapons_shop", "M5 7h16V5.5M21 7v3h-7v3H9.5l-1.5 6H3l2-8-2-3zM10 7v3h4M13 13c0 3-3 3-4 2"),
    // A portico.
    ("bank", "M3 9l9-5.5L21 9zM5.5 12v5.5M10 12v5.5M14 12v5.5M18.5 12v5.5M3 20.5h18"),
    // A cut stone.
    ("jeweller", "M7 4.5h10l4.5 5L12 21 2.5 9.5zM2.5 9.5h19M10 4.5l-2 5L12 21l4-11.5-2-5"),
    // A die.
    ("casino", "M6 3.5h12L20.5 6v12L18 20.5H6L3.5 18V6zM7.4 8a0.6 0.6 0 1 0 1.2 0a0.6 0.6 0 1 0-1.2 0M15.4 8a0.6 0.6 0 1 0 1.2 0a0.6 0.6 0 1 0-1.2 0M11.4 12a0.6 0.6 0 1 0 1.2 0a0.6 0.6 0 1 0-1.2 0M7.4 16a0.6 0.6 0 1 0 1.2 0a0.6 0.6 0 1 0-1.2 0M15.4 16a0.6 0.6 0 1 0 1.2 0a0.6 0.6 0 1 0-1.2 0"),
    // A screw press.
    ("print_shop", "M8 3h8M12 3v9M4 21V7h16v14M7.5 12h9v2.5h-9zM8 18h8M2 21h20"),
    // Two notes.
    ("night_club", "M9 17.5V6l11-2.5V15M9 10l11-2.5M3.4 17.5a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0M14.4 15a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0"),
    // A purse with a per cent sign.
    ("loan_office", "M8.5 3h7l-2 4h-3zM10.5 7C6 10 4 14 4 17c0 3 3 4 8 4s8-1 8-4c0-3-2-7-6.5-10M9.5 17.5l5-5.5M9.3 12.8a0.4 0.4 0 1 0 0.8 0a0.4 0.4 0 1 0-0.8 0M13.9 16.8a0.4 0.4 0 1 0 0.8 0a0.4 0.4 0 1 0-0.8 0"),
    // The three balls.
    ("pawnshop", "M3 3h18M6 3v5M18 3v5M12 3v12M3 11a3 3 0 1 0 6 0a3 3 0 1 0-6 0M15 11a3 3 0 1 0 6 0a3 3 0 1 0-6 0M9 18a3 3 0 1 0 6 0a3 3 0 1 0-6 0"),
    // A cocktail.
    ("bar", "M3.5 5h17L12 14zM12 14v7M7.5 21h9M12.5 9.5L18 2"),
    // A coin between two arrows.
    ("currency_exchange", "M3.5 10a9 9 0 0 1 16-3M20 3v4.5h-4.5M20.5 14a9 9 0 0 1-16 3M4 21v-4.5h4.5M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0"),
    // A shop with an awning.
    ("legal", "M5 4h14l2.5 5c0 3-4.7 3-4.7 0 0 3-4.8 3-4.8 0 0 3-4.8 3-4.8 0 0 3-4.7 3-4.7 0zM5 11.5v9h14v-9M10 20.5V15h4v5.5"),
    // A party mask.
    ("distraction", "M2 7c3 1 6-1 10 1.5C16 6 19 8 22 7c0 6-2 10-6 10-2 0-3-2.5-4-2.5S10 17 8 17c-4 0-6-4-6-10zM6 11.5l3 1M18 11.5l-3 1"),
    // A badge.
    ("fbi", "M12 2.5L15 5l4-1 1.5 2.5C19 10 22 18 12 21.5 2 18 5 10 3.5 6.5L5 4l4 1zM12 8.5l2.4 7-6-4.4h7.2l-6 4.4z"),
    // An umbrella.
    ("protection", "M2.5 12a9.5 8.5 0 0 1 19 0c-2-2-4.5-2-6.3 0-2-2-4.4-2-6.4 0-1.8-2-4.3-2-6.3 0zM12 10.5V19a2.2 2.2 0 0 1-4.4 0M12 2v1.5"),
    // A flag.
    ("takeover", "M6 21V3M6 4.5h14l-3.5 4 3.5 4H6M3 21h6"),
    // A sealed letter.
    ("offer", "M2.5 5.5h19v13h-19zM2.5 5.5l7.3 6M21.5 5.5l-7.3 6M9.5 13a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0"),
    // A star, for a designer's own card.
    ("own", "M12 3l2.7 6 6.6.7-5 4.5 1.4 6.5-5.7-3.4-5.7 3.4 1.4-6.5-5-4.5L9.3 9z"),
    // A fedora.
    ("don", "M5.5 14l2-8.5L12 7l4.5-1.5 2 8.5M6.2 11.5c4 1.5 7.6 1.5 11.6 0M5.5 14c-7 1-3 5 6.5 5s13.5-4 6.5-5c-4 1.7-9 1.7-13 0"),
    // A necklace with a heart.
    ("mama", "M4.5 3c0 5 3 8.5 7.5 10.5C16.5 11.5 19.5 8 19.5 3M12 21.5c-7-4.5-3.5-9.5 0-6.5 3.5-3 7 2 0 6.5z"),
    // A hand.
    ("right_hand", "M7 13V6.5M10.5 11V3.5M14 11V4M17.5 6.5V15c0 4-2.5 6-5.5 6s-4.5-1.5-6-4l-2.5-4"),
    // A case.
    ("collector", "M3 8h18v12H3zM8.5 8V4.5h7V8M3 13.5h18M12 12v3"),
    // Scales.
    ("lawyer", "M12 3.5v17M8 20.5h8M4 7h16M5.5 7l-3 7.5a3 2.5 0 0 0 6 0zM18.5 7l-3 7.5a3 2.5 0 0 0 6 0z"),
    // Spectacles.
    ("accountant", "M10.5 14c1-1 2-1 3 0M2.5 14L5 6h2.5M21.5 14L19 6h-2.5M2.5 14.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0M13.5 14.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    // A nib.
    ("secretary", "M12 22l-6.5-9L9 6.5h6l3.5 6.5zM12 22v-8M8.5 3h7M10.7 12.5a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0-2.6 0"),
    // A flat cap.
    ("novice", "M3 15.5c0-6 4-8.5 8.5-8.5 4 0 6.5 3 7 7l4 3c-4 1-7 .5-9-1.5zM13.5 15.5l5-1.5M11 7V5.5"),
    // Broad shoulders.
    ("bodyguard", "M3 21c0-5 2-7.5 6-7.5l3 4 3-4c4 0 6 2.5 6 7.5zM8.5 6.5h7M8.2 7a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0"),
    // A signpost.
    ("away", "M11 21V12M11 5V3M4 5h13l4 3.5-4 3.5H4zM7 21h8"),
    // A barred window.
    ("jail", "M4 21V10a8 7 0 0 1 16 0v11zM9.3 3.5V21M14.7 3.5V21M4 13h16"),
    // A tree.
    ("park", "M12 21v-9M12 17H7.5a4 4 0 0 1-1-7.8 5.6 6 0 1 1 11 0 4 4 0 0 1-1 7.8zM8 21h8"),
    // An anchor.
    ("harbour", "M12 7v14M8 10.5h8M4 14c0 4 4 7 8 7s8-3 8-7M2.5 16L4 14l2.5 1.5M21.5 16L20 14l-2.5 1.5M9.8 4.8a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0"),
    // Two cards.
    ("cards", "M4 7h11v14H4zM9 7V3h11v14h-5"),
];

/// The name of the picture on a card.
pub fn of_card(card: Card) -> &'static str {
    match card.kind() {
        CardKind::Illegal(business) => business.name(),
        CardKind::Legal => "legal",
        CardKind::Distraction => "distraction",
        CardKind::Fbi => "fbi",
        CardKind::Protection => "protection",
        CardKind::Takeover => "takeover",
        CardKind::Offer => "offer",
        _ => "own",
    }
}

/// The picture with this name as a `data:` address.
pub fn address(name: &str) -> String {
    const PEN: &str = "fill='none' stroke='black' stroke-width='1.6' stroke-linecap='round' stroke-linejoin='round'";
    let outline = PICTURES.iter().find(|picture| picture.0 == name).map_or("", |picture| picture.1);
    format!(
        "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'%3E\
         %3Cpath {PEN} d='{outline}'/%3E%3C/svg%3E"
    )
}

/// The style sheet that draws every picture, as a mask.
pub(crate) fn style() -> String {
    let rule = |name| format!("[data-art={name}] {{ --art: url(\"{}\"); }}\n", address(name));
    PICTURES.iter().map(|picture| rule(picture.0)).collect::<String>() + include_str!("art.css")
}

#[cfg(test)]
mod tests {
    use capone_engine::{Member, PlayerCount, Rules};

    use super::*;

    #[test]
    fn every_card_and_member_has_a_picture() {
        let own = [("cards.gift.aim", "none"), ("cards.gift.gain", "10k")];
        let rules = Rules::with(PlayerCount::FOUR, &own).unwrap();
        for name in rules.cards().map(of_card).chain(Member::ALL.map(Member::name)) {
            assert!(PICTURES.iter().any(|picture| picture.0 == name), "{name}");
        }
    }
}
