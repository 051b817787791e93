//! What a player calls the pieces, sites and cards, and the things that a designer has named.

use capone_engine::{Card, Member, Members, NamedFamily, Position, Rules, Seat, Site};

use crate::words;

/// `Don`, `right hand`.
pub fn member(member: Member) -> String {
    match member {
        Member::Don | Member::Mama => words::capitalised(member.name()),
        _ => member.name().replace('_', " "),
    }
}

/// `the Mama, the novice and 3 bodyguards`, or `nobody`.
pub fn pieces(members: Members, bodyguards: u8) -> String {
    let members = members.iter().map(|one| format!("the {}", member(one)));
    let bodyguards = (bodyguards > 0).then(|| words::counted(bodyguards.into(), "bodyguard"));
    let list = words::list(members.chain(bodyguards));
    if list.is_empty() { "nobody".to_owned() } else { list }
}

/// `night club 2`.
pub fn site(site: Site) -> String {
    site.to_string().replace('_', " ")
}

/// `night club`, `legal business 3`, `FBI`.
pub fn card(card: Card, rules: &Rules) -> String {
    match card.legal_number() {
        Some(number) => format!("legal business {number}"),
        None if card == Card::FBI => "FBI".to_owned(),
        None => rules.card_name(card).replace('_', " "),
    }
}

/// The name of a card or a house rule as a heading has it, in quotation marks: `“Early bird”`.
pub fn title(name: &str) -> String {
    format!("“{}”", words::capitalised(name.replace('_', " ").trim()))
}

/// A family's name as a proper name: `Di Napoli`. `plain` is none, and stays as it is.
pub fn surname(name: &str) -> String {
    if name == NamedFamily::PLAIN {
        return name.to_owned();
    }
    Vec::from_iter(name.split('_').map(words::capitalised)).join(" ")
}

/// `the Di Napoli family`, or `a plain family`.
pub fn family(name: &str) -> String {
    let article = if name == NamedFamily::PLAIN { "a" } else { "the" };
    format!("{article} {} family", surname(name))
}

/// What a seat is called, followed by the name of its family if that has one: `greedy (Rossi)`.
pub fn with_family(called: &str, seat: Seat, position: &Position<'_>) -> String {
    match position.cast().family(seat) {
        Some(_) => format!("{called} ({})", surname(position.family_name(seat))),
        None => called.to_owned(),
    }
}
