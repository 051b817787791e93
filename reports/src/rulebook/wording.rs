//! Each rule key in a rulebook's words.

use capone_engine::{Key, Members, Money, TieBreak, Value};

use crate::nouns;
use crate::words::{self, PLACES};

/// How the poorest or the richest family is found, and what happens if there are several.
pub(super) const BY_WEALTH: &str =
    "by cash and investments (in a tie, each tied family; none if all are tied)";

/// The rule that a key sets with this value, as a sentence in lower case without its full stop.
/// It is `None` only for a key that has no wording yet, which a test rules out.
pub(super) fn rule(key: &Key, value: &Value) -> Option<String> {
    match value {
        Value::Money(amount) => amount_rule(key.name, *amount),
        Value::Count(count) => count_rule(key.name, (*count).into()),
        Value::Flag(_) | Value::Word(_) => {
            choice_rule(key.name, &value.to_string()).map(String::from)
        }
        _ => list_rule(key.name, value),
    }
}

fn amount_rule(key: &str, amount: Money) -> Option<String> {
    if let Some(business) = key.strip_prefix("illegal.card_value.") {
        let business = business.replace('_', " ");
        return Some(format!("a stake on the {business} must be worth at least {amount}"));
    } else if let Some(member) = key.strip_prefix("family.") {
        return Some(format!("the {} is worth {amount}", nouns::member(member.parse().ok()?)));
    }
    let is_nothing = amount == Money::ZERO;
    Some(match key {
        "setup.start_cash" => format!("each family starts with {amount}"),
        "bodyguards.value" => format!("a bodyguard is worth {amount}"),
        "bodyguards.rehire_price" => format!("rehiring a bodyguard costs {amount}"),
        "illegal.takeover_margin" => {
            format!("to take a rival's site, a stake must beat its value by at least {amount}")
        }
        "invest.price" => format!("each level costs {amount}"),
        "invest.refund" => format!("selling a level brings {amount}"),
        "catch_up.grant" if is_nothing => "the poorest family gets no help from the bank".into(),
        "catch_up.grant" => {
            format!(
                "after each year's income, the bank pays {amount} to the poorest family {BY_WEALTH}"
            )
        }
        "catch_up.tax" if is_nothing => "the richest family pays no tax".into(),
        "catch_up.tax" => {
            format!(
                "after each year's income, the bank takes {amount} from the richest family {BY_WEALTH}"
            )
        }
        "actions.fbi.bail_per_block" => {
            format!("bail is the number of the prisoner's block times {amount}")
        }
        "actions.protection.per_site" => format!("protection money for each site is {amount}"),
        "actions.protection.flat" => {
            format!("whatever sites it holds, a family's protection money includes {amount}")
        }
        _ => return None,
    })
}

fn count_rule(key: &str, count: u64) -> Option<String> {
    let some = |noun: &str| match count {
        0 => format!("no {noun}s"),
        _ => words::counted(count, noun),
    };
    Some(match (key, count) {
        ("setup.hand_size", _) => format!("every year each family is dealt {}", some("card")),
        ("setup.max_exchange", 0) => "no cards are exchanged".into(),
        ("setup.max_exchange", 8) => "a family may exchange any number of its cards".into(),
        ("setup.max_exchange", _) => format!("a family may exchange at most {}", some("card")),
        ("setup.max_years", _) => {
            format!("a game that nobody has won is given up after {}", some("year"))
        }
        ("bodyguards.count", _) => format!("each family starts with {}", some("bodyguard")),
        ("illegal.cards_per_business", _) => format!("each illegal business has {}", some("card")),
        ("illegal.sites_per_business", _) => format!("each illegal business has {}", some("site")),
        ("illegal.max_members", 8) => "a stake may have any number of members".into(),
        ("illegal.max_members", _) => {
            format!("a stake may have at most {}, and any number of bodyguards", some("member"))
        }
        ("legal.businesses", 0) => "there are no legal businesses".into(),
        ("legal.businesses", 1) => "there is 1 legal business".into(),
        ("legal.businesses", _) => format!("there are {count} legal businesses"),
        ("legal.cards_per_business", _) => format!("each legal business has {}", some("card")),
        ("invest.goal", _) => format!("the game ends when a family reaches level {count}"),
        ("invest.max_steps", 30) => "a family may buy any number of levels in a year".into(),
        ("invest.max_steps", _) => {
            format!("in one year a family may buy at most {}", some("level"))
        }
        ("end.after_years", 0) => "the game has no fixed last year".into(),
        ("end.after_years", _) => {
            format!("the highest level wins if nobody has reached the goal after year {count}")
        }
        ("actions.distraction.cards", _) => format!("the deck has {}", some("distraction card")),
        ("actions.fbi.cards", _) => format!("the deck has {}", some("FBI card")),
        ("actions.protection.cards", _) => format!("the deck has {}", some("protection card")),
        ("actions.takeover.cards", _) => format!("the deck has {}", some("takeover card")),
        ("actions.offer.cards", _) => format!("the deck has {}", some("offer card")),
        ("actions.fbi.sentence", _) => format!("a prisoner starts in block {count}"),
        _ => return None,
    })
}

fn choice_rule(key: &str, choice: &str) -> Option<&'static str> {
    Some(match (key, choice) {
        ("setup.start_player", "rotate") => "the next player clockwise opens each new year",
        ("setup.start_player", "fixed") => "the same player opens every year",
        ("setup.start_player", "leader") => {
            "the richest family, counting cash and investments, opens each new year"
        }
        ("setup.start_player", "trailer") => {
            "the poorest family, counting cash and investments, opens each new year"
        }
        ("setup.start_player", "random") => "the player who opens each new year is drawn by lot",
        ("setup.turn_order", "clockwise") => "play always goes clockwise",
        ("setup.turn_order", "alternating") => "in every second year play goes anticlockwise",
        ("setup.turn_order", "richest_first") => {
            "after the player who opens the year, the others play from the richest to the poorest"
        }
        ("setup.turn_order", "poorest_first") => {
            "after the player who opens the year, the others play from the poorest to the richest"
        }
        ("setup.turn_order", "snake") => "every second round of cards is played in reverse order",
        ("setup.turn_order", "shifting") => {
            "each round of cards begins one player further clockwise than the round before"
        }
        ("setup.discard_face_up", "true") => "unused cards are discarded face up",
        ("setup.discard_face_up", "false") => "unused cards are discarded face down",
        ("bodyguards.earn", "true") => "bodyguards on a site earn their value, as members do",
        ("bodyguards.earn", "false") => "bodyguards on a site earn nothing",
        ("illegal.last_card_limit", "true") => {
            "the year's last card allows only the smallest stake"
        }
        ("illegal.last_card_limit", "false") => {
            "the year's last card allows any stake, like every other card"
        }
        ("actions.reach", "board") => "action cards reach only members on sites",
        ("actions.reach", "anywhere") => "action cards reach members at home too",
        ("actions.protection.payers", "all") => "every rival pays protection money",
        ("actions.protection.payers", "one") => {
            "only one rival, whom the player chooses, pays protection money"
        }
        ("actions.takeover.victims", "harbour") => "members beaten by a takeover card are killed",
        ("actions.takeover.victims", "home") => "pieces beaten by a takeover card go home unharmed",
        ("actions.offer.victims", "site") => "an offer clears a whole site",
        ("actions.offer.victims", "member") => "an offer kills one member, not a whole site",
        _ => return None,
    })
}

fn list_rule(key: &str, value: &Value) -> Option<String> {
    let amounts = |all: &[Money]| -> Vec<Option<String>> {
        all.iter().map(|&amount| (amount > Money::ZERO).then(|| amount.to_string())).collect()
    };
    Some(match (key, value) {
        ("setup.seat_bonus", Value::MoneyList(all)) => match by_place(amounts(all), "for") {
            Some(list) => format!("there is extra start cash: {list}"),
            None => "all families start with the same cash".into(),
        },
        ("setup.order_bonus", Value::MoneyList(all)) => match by_place(amounts(all), "to") {
            Some(list) => format!("as each year begins, the bank pays {list} in that year's order"),
            None => "the bank pays nothing for a place in the order".into(),
        },
        ("legal.income", Value::MoneyList(all)) => legal_income(all),
        ("setup.seat_level", Value::CountsBySeat(all)) => {
            let levels = all.iter().map(|&level| (level > 0).then(|| format!("level {level}")));
            match by_place(levels, "for") {
                Some(list) => format!("some start with investments: {list}"),
                None => "all families start at level 0".into(),
            }
        }
        ("setup.seat_bodyguards", Value::CountsBySeat(all)) => {
            match by_place(all.iter().map(|&more| (more > 0).then(|| more.to_string())), "for") {
                Some(list) => format!("there are extra bodyguards: {list}"),
                None => "all families start with the same number of bodyguards".into(),
            }
        }
        ("setup.seat_without", Value::MembersBySeat(all)) => {
            let members = all.iter().map(|&it| (!it.is_empty()).then(|| nouns::pieces(it, 0)));
            match by_place(members, "for") {
                Some(list) => format!("some members are left out: {list}"),
                None => "all families start with the same members".into(),
            }
        }
        ("family.without", Value::Members(all)) if all.is_empty() => {
            "every family has all its members".into()
        }
        ("family.without", Value::Members(all)) => {
            format!("every family plays without {}", nouns::pieces(*all, 0))
        }
        ("family.heirs", Value::Members(all)) => heirs(*all),
        ("illegal.closed", Value::Businesses(all)) if all.is_empty() => {
            "all illegal businesses are open".into()
        }
        ("illegal.closed", Value::Businesses(all)) => {
            let names = all.iter().map(|it| format!("the {}", it.name().replace('_', " ")));
            format!("the game is played without the sites and cards of {}", words::list(names))
        }
        ("end.tie_breaks", Value::TieBreaks(all)) if all.is_empty() => {
            "families that end at the highest level together share the win".into()
        }
        ("end.tie_breaks", Value::TieBreaks(all)) => {
            let each = all.iter().map(|&it| tie_break(it)).collect::<Option<Vec<_>>>()?;
            format!("a tie at the highest level goes to {}", each.join(", then to "))
        }
        _ => return None,
    })
}

/// `$5,000 for the first player and $10,000 for the third`; `None` if no place has anything.
fn by_place(items: impl IntoIterator<Item = Option<String>>, preposition: &str) -> Option<String> {
    let given = items.into_iter().zip(PLACES).filter_map(|(item, place)| Some((item?, place)));
    let parts = given.enumerate().map(|(index, (item, place))| {
        format!("{item} {preposition} the {place}{}", if index == 0 { " player" } else { "" })
    });
    Some(words::list(parts)).filter(|list| !list.is_empty())
}

fn heirs(members: Members) -> String {
    let (who, place) = match members.len() {
        0 => return "no member who is killed is ever replaced".to_owned(),
        _ if members == Members::ALL => ("any member".to_owned(), "that member's"),
        1 => (nouns::pieces(members, 0), "that"),
        _ => (
            words::joined(members.iter().map(|it| format!("the {}", nouns::member(it))), "or"),
            "that member's",
        ),
    };
    format!(
        "if {who} is in the harbour after the year's income, an heir takes {place} place, and the piece \
         comes home"
    )
}

fn legal_income(by_level: &[Money]) -> String {
    match by_level {
        [only] => format!("a legal business pays {only} at every level"),
        _ => format!(
            "a legal business pays {} at levels 1 to {}, and no more above that",
            words::list(by_level),
            by_level.len()
        ),
    }
}

pub(super) fn tie_break(tie_break: TieBreak) -> Option<&'static str> {
    Some(match tie_break {
        TieBreak::Cash => "the family with most cash",
        TieBreak::Family => "the family whose living members are worth most",
        TieBreak::Members => "the family with most living members",
        TieBreak::Bodyguards => "the family with most bodyguards",
        TieBreak::Income => "the family that earned most from sites in that year",
        TieBreak::First => "the earliest in that year's order",
        TieBreak::Last => "the latest in that year's order",
        _ => return None,
    })
}
