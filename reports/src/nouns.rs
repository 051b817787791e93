//! What a player calls the pieces, and the things that a designer has named.

use capone_engine::{Member, Members, NamedFamily};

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
