//! Every rule key, declared once. Parsing, `rules show`, sweeps and the reference page follow.

use super::key::Kind::{
    Businesses, Count, CountsBySeat, Flag, Members, MembersBySeat, Money, MoneyList, TieBreaks,
    Word,
};
use super::key::Source::{Assumed, Ours, Published, Sheet};
use super::key::{Key, Kind};
use crate::{Aim, StartPlayer, TurnOrder};

const FROM_ZERO: Kind = Money { least: 0 };
const FROM_A_THOUSAND: Kind = Money { least: 1000 };
const ACTION_CARDS: Kind = Count { least: 0, most: 8 };

const fn member(
    name: &'static str,
    standard: &'static str,
    by: &'static str,
    help: &'static str,
) -> Key {
    Key::new(name, FROM_A_THOUSAND, standard, Published(by), help)
}

const fn assumed_card_value(name: &'static str, standard: &'static str) -> Key {
    Key::new(name, FROM_A_THOUSAND, standard, Assumed, CARD_VALUE)
        .trying_with("illegal.card_value", &["5000", "30000"])
}

const CARD_VALUE: &str = "The least that a stake on this business must be worth.";

/// All rule keys, in the order in which users see them.
#[rustfmt::skip]
pub static KEYS: &[Key] = &[
    Key::new("setup.start_cash", FROM_ZERO, "100000", Published("1"),
        "The cash that each family starts with."),
    Key::new("setup.seat_bonus", MoneyList { fewest: 0, most: 6 }, "[]", Ours,
        "Extra start cash for seat 1, 2 and so on. Missing entries are 0."),
    Key::lever("setup.seat_level", CountsBySeat { most: 29 }, "[]",
        "The level at which seat 1, 2 and so on starts; below the goal. Missing entries are 0."),
    Key::lever("setup.seat_bodyguards", CountsBySeat { most: 15 }, "[]",
        "Extra bodyguards for seat 1, 2 and so on. A family has at most 15 in all."),
    Key::lever("setup.seat_without", MembersBySeat, "[]",
        "Further members that seat 1, 2 and so on does not have."),
    Key::new("setup.hand_size", Count { least: 1, most: 8 }, "5", Sheet,
        "The cards dealt to each seat every year.").except(6, "4"),
    Key::new("setup.max_exchange", Count { least: 0, most: 8 }, "8", Ours,
        "The most cards that a seat may exchange; 8 allows any whole hand."),
    Key::new("setup.start_player", Word(StartPlayer::NAMES), "rotate", Sheet,
        "Who opens each year after the first: the next seat, always seat 1, the richest family, the poorest, or one drawn by lot.")
        .with_optional_words(1),
    Key::lever("setup.turn_order", Word(TurnOrder::NAMES), "clockwise",
        "How the others follow the start player: clockwise, anticlockwise in even years, by wealth, with every second round of cards reversed, or with each round begun one place later."),
    Key::lever("setup.order_bonus", MoneyList { fewest: 0, most: 6 }, "[]",
        "What the bank pays at each deal to the first, second and so on in the year's order."),
    Key::new("setup.discard_face_up", Flag, "false", Published("2"),
        "Whether unused cards are discarded face up. The short rules suggest that they are.").trying(&["true"]),
    Key::new("setup.max_years", Count { least: 1, most: 200 }, "50", Ours,
        "After this many years a game counts as unfinished."),

    member("family.don", "100000", "3, 4", "The Don's value. He shares a site with no other member."),
    member("family.mama", "60000", "3, 4", "The Mama's value. She shares a site with one member at most."),
    member("family.right_hand", "50000", "3", "The right hand's value. Source 4 says 40,000.").trying(&["40000"]),
    member("family.collector", "40000", "4", "The collector's value."),
    member("family.lawyer", "40000", "4", "The lawyer's value."),
    member("family.accountant", "30000", "4", "The accountant's value."),
    member("family.secretary", "30000", "4", "The secretary's value."),
    member("family.novice", "20000", "4", "The novice's value."),
    Key::lever("family.without", Members, "[]",
        "Members that no family has."),

    Key::new("bodyguards.count", Count { least: 0, most: 15 }, "8", Published("1"),
        "The bodyguards that each family starts with."),
    Key::new("bodyguards.value", FROM_A_THOUSAND, "5000", Sheet,
        "What one bodyguard adds to a stake."),
    Key::new("bodyguards.rehire_price", FROM_ZERO, "5000", Sheet,
        "The price of keeping one ousted bodyguard at the year's end."),
    Key::new("bodyguards.earn", Flag, "true", Published("5"),
        "Whether bodyguards on a site earn their value too. The short rules name members only.").trying(&["false"]),

    Key::new("illegal.closed", Businesses, "[]", Ours,
        "Businesses that are left out, with their cards.").sizing_the_deck(),
    Key::new("illegal.cards_per_business", Count { least: 1, most: 8 }, "4", Sheet,
        "The cards of each illegal business in the deck.").except(3, "3").sizing_the_deck(),
    Key::new("illegal.sites_per_business", Count { least: 1, most: 3 }, "2", Sheet,
        "The sites of each illegal business on the board."),
    Key::new("illegal.takeover_margin", FROM_ZERO, "5000", Sheet,
        "By how much a stake must beat the value of a rival's site."),
    Key::new("illegal.last_card_limit", Flag, "true", Sheet,
        "Whether the year's very last card allows only the smallest stake."),

    Key::new("illegal.card_value.weapons_shop", FROM_A_THOUSAND, "30000", Published("1"), CARD_VALUE),
    assumed_card_value("illegal.card_value.bank", "30000"),
    assumed_card_value("illegal.card_value.jeweller", "20000"),
    assumed_card_value("illegal.card_value.casino", "20000"),
    assumed_card_value("illegal.card_value.print_shop", "20000"),
    assumed_card_value("illegal.card_value.night_club", "15000"),
    assumed_card_value("illegal.card_value.loan_office", "15000"),
    assumed_card_value("illegal.card_value.pawnshop", "10000"),
    assumed_card_value("illegal.card_value.bar", "10000"),
    assumed_card_value("illegal.card_value.currency_exchange", "10000"),

    Key::new("legal.businesses", Count { least: 0, most: 12 }, "8", Published("4"),
        "The number of legal businesses.").sizing_the_deck(),
    Key::new("legal.cards_per_business", Count { least: 1, most: 4 }, "1", Sheet,
        "The cards of each legal business in the deck. A business pays only once a year.").sizing_the_deck(),
    Key::new("legal.income", MoneyList { fewest: 1, most: 30 },
        "[5000, 10000, 15000, 20000, 25000, 30000, 35000, 40000, 45000]", Assumed,
        "What a legal business pays at level 1, 2 and so on. The last entry repeats.")
        .trying(&["[10000, 20000, 30000, 40000, 50000, 60000, 70000, 80000, 90000]"]),

    Key::new("invest.price", FROM_A_THOUSAND, "100000", Sheet,
        "The price of one level."),
    Key::new("invest.refund", FROM_ZERO, "50000", Sheet,
        "What selling one level brings; at most the price."),
    Key::new("invest.goal", Count { least: 1, most: 30 }, "10", Sheet,
        "The level that ends the game."),
    Key::lever("invest.max_steps", Count { least: 1, most: 30 }, "30",
        "The most levels that a family may buy in a year."),

    Key::lever("end.after_years", Count { least: 0, most: 200 }, "0",
        "The game also ends after this year, and the families at the highest level contend; 0 for never."),
    Key::lever("end.tie_breaks", TieBreaks, "[cash, family]",
        "What decides among the contenders, tried in this order. A tie after the last is a shared win."),

    Key::lever("catch_up.grant", FROM_ZERO, "0",
        "What the bank pays each of the poorest families after the income step, unless all are equal."),
    Key::lever("catch_up.tax", FROM_ZERO, "0",
        "What each of the richest families pays the bank at the same moment, as far as its cash goes."),

    Key::new("actions.reach", Word(&["board", "anywhere"]), "board", Assumed,
        "Whether action cards hit only members on sites, or those at home too.").trying(&["anywhere"]),
    Key::new("actions.distraction.cards", ACTION_CARDS, "3", Sheet,
        "The cards that send a rival's member away for the year.").sizing_the_deck(),
    Key::new("actions.fbi.cards", ACTION_CARDS, "1", Sheet,
        "The cards that jail a rival's member.").sizing_the_deck(),
    Key::new("actions.fbi.sentence", Count { least: 1, most: 5 }, "3", Assumed,
        "The block in which a prisoner starts. He moves down one at each year's end.").trying(&["2"]),
    Key::new("actions.fbi.bail_per_block", FROM_ZERO, "20000", Assumed,
        "Bail is this much times the block that the prisoner is in.").trying(&["50000"]),
    Key::new("actions.protection.cards", ACTION_CARDS, "1", Sheet,
        "The cards that collect protection money.").sizing_the_deck(),
    Key::new("actions.protection.payers", Word(&["all", "one"]), "all", Assumed,
        "Whether every rival pays protection, or one whom the player chooses.").trying(&["one"]),
    Key::new("actions.protection.per_site", FROM_ZERO, "10000", Assumed,
        "The protection money for each site that the payer holds.").trying_with("actions.protection", &["0"]),
    Key::new("actions.protection.flat", FROM_ZERO, "0", Assumed,
        "The protection money that a payer owes whatever it holds.").trying_with("actions.protection", &["50000"]),
    Key::new("actions.takeover.cards", ACTION_CARDS, "1", Sheet,
        "The cards that allow a stake on any rival's site.").sizing_the_deck(),
    Key::new("actions.takeover.victims", Word(&["harbour", "home"]), "harbour", Assumed,
        "Where the pieces go that a takeover card beats.").trying(&["home"]),
    Key::new("actions.offer.cards", ACTION_CARDS, "2", Sheet,
        "The offers that cannot be refused.").sizing_the_deck(),
    Key::new("actions.offer.victims", Word(&["site", "member"]), "site", Published("6"),
        "Whether an offer clears a whole site or kills one member. The source describes the English edition.")
        .trying(&["member"]),
];

/// The keys that each card of one's own has, under `cards.NAME`. The effects apply in this order.
#[rustfmt::skip]
pub static CARD_KEYS: &[Key] = &[
    Key::lever("count", ACTION_CARDS, "1",
        "The copies in the deck.").sizing_the_deck(),
    Key::lever("aim", Word(Aim::NAMES), "none",
        "What the card is aimed at. The victim is the rival aimed at, or the owner of the member or site."),
    Key::lever("cost", FROM_ZERO, "0",
        "What the player pays the bank. Without that much cash the card can only be discarded."),
    Key::lever("take", FROM_ZERO, "0",
        "What each victim pays the player, as far as its cash goes."),
    Key::lever("take_per_site", FROM_ZERO, "0",
        "What each victim pays on top for each site that it holds."),
    Key::lever("demote", Count { least: 0, most: 5 }, "0",
        "The levels that each victim loses, with no refund."),
    Key::lever("send", Word(&["none", "home", "away", "jail", "harbour"]), "none",
        "Where the member goes, or all members on the site. A site's bodyguards go home with them, or else to the park."),
    Key::lever("shield", Flag, "false",
        "Whether the site and its members are safe from rivals until the year's end, or until it is emptied."),
    Key::lever("gain", FROM_ZERO, "0",
        "What the bank pays the player."),
];
