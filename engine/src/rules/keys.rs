//! Every rule key, declared once. Parsing, `rules show`, sweeps, signatures, the reference page and
//! the key's reader on `Rules` follow from its entry. [`super::declare`] explains the form.
//!
//! # Adding a key
//!
//! Declare it here; one that every card, house rule or family has goes into `CARD_KEYS`, `HOUSE_KEYS` or
//! `FAMILY_KEYS`. What remains is what the rule means:
//!
//! - Its effect, in `position`. Money moves through `pay` or `charge`, with an `Income` or an `Expense`,
//!   and the compiler shows where a new one must be counted and told.
//! - Its sentence for a rulebook, in `reports/src/rulebook/wording.rs`. If its last word is no good label
//!   in the workbench's form, give it one in `labels.rs` beside that.
//! - Its tests: a worked example, and a line in `TABLE` in `tests/engine/keys.rs`, which restates each key
//!   independently.
//! - Its row in docs/rules.md, which `UPDATE_DOCS=1 cargo test -p capone-engine reference` writes.
//!
//! Three lists are choices, and leave a new key out until you add it: the levers of `rebalance`
//! (`levers/defaults.rs`), the rules that training varies (`training/src/variety.rs`), and those that the
//! network sees (`rule_features.rs`). The last needs a new training.

use super::declare::{field, key_list, rule_keys};
use super::item::ItemKind;
use super::key::Kind::{
    Businesses, Count, CountsBySeat, Flag, MembersBySeat, MoneyList, TieBreaks, Word,
};
use super::key::Source::{Assumed, Ours, Published, Sheet};
use super::key::{Key, Kind, Source};
use super::value::Value;
use crate::{Aim, Members, Money, StartPlayer, TieBreak, Trigger, TurnOrder};

const FROM_ZERO: Kind = Kind::Money { least: 0 };
const FROM_A_THOUSAND: Kind = Kind::Money { least: 1000 };
const ACTION_CARDS: Kind = Count { least: 0, most: 8 };

const fn member(standard: &'static str, by: &'static str) -> Key {
    Key::new(FROM_A_THOUSAND, standard, Published(by))
}

const fn card_value(standard: &'static str, source: Source) -> Key {
    Key::new(FROM_A_THOUSAND, standard, source)
        .meaning("The least that a stake on this business must be worth.")
}

const fn assumed_card_value(standard: &'static str) -> Key {
    card_value(standard, Assumed).trying_with("illegal.card_value", &["5000", "30000"])
}

rule_keys! {
    /// The cash that each family starts with.
    "setup.start_cash": Key::new(FROM_ZERO, "100000", Published("1"));
    /// Extra start cash for seat 1, 2 and so on. Missing entries are 0.
    "setup.seat_bonus": Key::new(MoneyList { fewest: 0, most: 6 }, "[]", Ours);
    /// The level at which seat 1, 2 and so on starts; below the goal. Missing entries are 0.
    "setup.seat_level": Key::lever(CountsBySeat { most: 29 }, "[]").probed_at(&["0,3,1"]);
    /// Extra bodyguards for seat 1, 2 and so on. A family has at most 15 in all.
    "setup.seat_bodyguards": Key::lever(CountsBySeat { most: 15 }, "[]").probed_at(&["0,7,1"]);
    /// Further members that seat 1, 2 and so on does not have.
    "setup.seat_without": Key::lever(MembersBySeat, "[]").probed_at(&["[[],[don,novice]]"]);
    /// The cards dealt to each seat every year.
    "setup.hand_size": Key::new(Count { least: 1, most: 8 }, "5", Sheet)
        .except(6, "4")
        => hand_size: u8;
    /// The most cards that a seat may exchange; 8 allows any whole hand.
    "setup.max_exchange": Key::new(Count { least: 0, most: 8 }, "8", Ours) => max_exchange: u8;
    /// Who opens each year after the first: the next seat, always seat 1, the richest family, the
    /// poorest, or one drawn by lot.
    "setup.start_player": Key::new(Word(StartPlayer::NAMES), "rotate", Sheet)
        .with_optional_words(1)
        .probed_at(&["random"])
        => start_player: StartPlayer;
    /// How the others follow the start player: clockwise, anticlockwise in even years, by wealth, with
    /// every second round of cards reversed, or with each round begun one place later.
    "setup.turn_order": Key::lever(Word(TurnOrder::NAMES), "clockwise")
        .probed_at(&["alternating", "richest_first", "poorest_first", "snake", "shifting"])
        => turn_order: TurnOrder;
    /// What the bank pays at each deal to the first, second and so on in the year's order.
    "setup.order_bonus": Key::lever(MoneyList { fewest: 0, most: 6 }, "[]")
        .probed_at(&["1k,0,20k"])
        => order_bonus: [Money];
    /// Whether unused cards are discarded face up. The short rules suggest that they are.
    "setup.discard_face_up": Key::new(Flag, "false", Published("2"))
        .trying(&["true"])
        => discard_face_up: bool;
    /// After this many years a game counts as unfinished.
    "setup.max_years": Key::new(Count { least: 1, most: 200 }, "50", Ours) => max_years: u8;

    /// The Don's value. He shares a site with no other member.
    "family.don": member("100000", "3, 4");
    /// The Mama's value. She shares a site with one member at most.
    "family.mama": member("60000", "3, 4");
    /// The right hand's value. Source 4 says 40,000.
    "family.right_hand": member("50000", "3").trying(&["40000"]);
    /// The collector's value.
    "family.collector": member("40000", "4");
    /// The lawyer's value.
    "family.lawyer": member("40000", "4");
    /// The accountant's value.
    "family.accountant": member("30000", "4");
    /// The secretary's value.
    "family.secretary": member("30000", "4");
    /// The novice's value.
    "family.novice": member("20000", "4");
    /// Members that no family has.
    "family.without": Key::lever(Kind::Members, "[]").probed_at(&["mama"]);
    /// Members who are replaced. After each year's income, grant and tax, each of them who is in the
    /// harbour comes home.
    "family.heirs": Key::lever(Kind::Members, "[]").probed_at(&["don,novice"]) => heirs: Members;

    /// The bodyguards that each family starts with.
    "bodyguards.count": Key::new(Count { least: 0, most: 15 }, "8", Published("1"))
        => bodyguards: u8;
    /// What one bodyguard adds to a stake.
    "bodyguards.value": Key::new(FROM_A_THOUSAND, "5000", Sheet) => bodyguard_value: Money;
    /// The price of keeping one ousted bodyguard at the year's end.
    "bodyguards.rehire_price": Key::new(FROM_ZERO, "5000", Sheet) => rehire_price: Money;
    /// Whether bodyguards on a site earn their value too. The short rules name members only.
    "bodyguards.earn": Key::new(Flag, "true", Published("5")).trying(&["false"]);

    /// Businesses that are left out, with their cards.
    "illegal.closed": Key::new(Businesses, "[]", Ours).sizing_the_deck();
    /// The cards of each illegal business in the deck.
    "illegal.cards_per_business": Key::new(Count { least: 1, most: 8 }, "4", Sheet)
        .except(3, "3")
        .sizing_the_deck();
    /// The sites of each illegal business on the board.
    "illegal.sites_per_business": Key::new(Count { least: 1, most: 3 }, "2", Sheet)
        => sites_per_business: u8;
    /// By how much a stake must beat the value of a rival's site.
    "illegal.takeover_margin": Key::new(FROM_ZERO, "5000", Sheet) => takeover_margin: Money;
    /// Whether the year's very last card allows only the smallest stake.
    "illegal.last_card_limit": Key::new(Flag, "true", Sheet) => last_card_limit: bool;
    /// The most members in one stake. Bodyguards do not count, nor do those who already stand on the
    /// site.
    "illegal.max_members": Key::lever(Count { least: 1, most: 8 }, "8")
        .probed_at(&["1", "3"])
        => max_members: u8;

    "illegal.card_value.weapons_shop": card_value("30000", Published("1"));
    "illegal.card_value.bank": assumed_card_value("30000");
    "illegal.card_value.jeweller": assumed_card_value("20000");
    "illegal.card_value.casino": assumed_card_value("20000");
    "illegal.card_value.print_shop": assumed_card_value("20000");
    "illegal.card_value.night_club": assumed_card_value("15000");
    "illegal.card_value.loan_office": assumed_card_value("15000");
    "illegal.card_value.pawnshop": assumed_card_value("10000");
    "illegal.card_value.bar": assumed_card_value("10000");
    "illegal.card_value.currency_exchange": assumed_card_value("10000");

    /// The number of legal businesses.
    "legal.businesses": Key::new(Count { least: 0, most: 12 }, "8", Published("4"))
        .sizing_the_deck();
    /// The cards of each legal business in the deck. A business pays only once a year.
    "legal.cards_per_business": Key::new(Count { least: 1, most: 4 }, "1", Sheet).sizing_the_deck();
    /// What a legal business pays at level 1, 2 and so on. The last entry repeats.
    "legal.income": Key::new(MoneyList { fewest: 1, most: 30 },
        "[5000, 10000, 15000, 20000, 25000, 30000, 35000, 40000, 45000]", Assumed)
        .trying(&["[10000, 20000, 30000, 40000, 50000, 60000, 70000, 80000, 90000]"]);

    /// The price of one level.
    "invest.price": Key::new(FROM_A_THOUSAND, "100000", Sheet) => invest_price: Money;
    /// What selling one level brings; at most the price.
    "invest.refund": Key::new(FROM_ZERO, "50000", Sheet) => invest_refund: Money;
    /// The level that ends the game.
    "invest.goal": Key::new(Count { least: 1, most: 30 }, "10", Sheet) => goal: u8;
    /// The most levels that a family may buy in a year.
    "invest.max_steps": Key::lever(Count { least: 1, most: 30 }, "30")
        .probed_at(&["1"])
        => max_steps: u8;

    /// The game also ends after this year, and the families at the highest level contend; 0 for never.
    "end.after_years": Key::lever(Count { least: 0, most: 200 }, "0")
        .probed_at(&["2"])
        => after_years: Option<u8>;
    /// What decides among the contenders, tried in this order. A tie after the last is a shared win.
    "end.tie_breaks": Key::lever(TieBreaks, "[cash, family]")
        .probed_at(&["[]", "members,first", "bodyguards,last", "income,family"])
        .probed_under(&[("invest.goal", "1")])
        => tie_breaks: [TieBreak];

    /// What the bank pays each of the poorest families after the income step, unless all are equal.
    "catch_up.grant": Key::lever(FROM_ZERO, "0").probed_at(&["30k"]) => grant: Money;
    /// What each of the richest families pays the bank at the same moment, as far as its cash goes.
    "catch_up.tax": Key::lever(FROM_ZERO, "0").probed_at(&["90k"]) => tax: Money;

    /// Whether action cards hit only members on sites, or those at home too.
    "actions.reach": Key::new(Word(&["board", "anywhere"]), "board", Assumed)
        .trying(&["anywhere"])
        => reach_anywhere: bool = "anywhere";
    /// The cards that send a rival's member away for the year.
    "actions.distraction.cards": Key::new(ACTION_CARDS, "3", Sheet).sizing_the_deck();
    /// The cards that jail a rival's member.
    "actions.fbi.cards": Key::new(ACTION_CARDS, "1", Sheet).sizing_the_deck();
    /// The block in which a prisoner starts. He moves down one at each year's end.
    "actions.fbi.sentence": Key::new(Count { least: 1, most: 5 }, "3", Assumed)
        .trying(&["2"])
        => sentence: u8;
    /// Bail is this much times the block that the prisoner is in.
    "actions.fbi.bail_per_block": Key::new(FROM_ZERO, "20000", Assumed)
        .trying(&["50000"])
        => bail_per_block: Money;
    /// The cards that collect protection money.
    "actions.protection.cards": Key::new(ACTION_CARDS, "1", Sheet).sizing_the_deck();
    /// Whether every rival pays protection, or one whom the player chooses.
    "actions.protection.payers": Key::new(Word(&["all", "one"]), "all", Assumed)
        .trying(&["one"])
        => all_pay_protection: bool = "all";
    /// The protection money for each site that the payer holds.
    "actions.protection.per_site": Key::new(FROM_ZERO, "10000", Assumed)
        .trying_with("actions.protection", &["0"])
        => protection_per_site: Money;
    /// The protection money that a payer owes whatever it holds.
    "actions.protection.flat": Key::new(FROM_ZERO, "0", Assumed)
        .trying_with("actions.protection", &["50000"])
        => protection_flat: Money;
    /// The cards that allow a stake on any rival's site.
    "actions.takeover.cards": Key::new(ACTION_CARDS, "1", Sheet).sizing_the_deck();
    /// Where the pieces go that a takeover card beats.
    "actions.takeover.victims": Key::new(Word(&["harbour", "home"]), "harbour", Assumed)
        .trying(&["home"])
        => takeover_sends_home: bool = "home";
    /// The offers that cannot be refused.
    "actions.offer.cards": Key::new(ACTION_CARDS, "2", Sheet).sizing_the_deck();
    /// Whether an offer clears a whole site or kills one member. The source describes the English
    /// edition.
    "actions.offer.victims": Key::new(Word(&["site", "member"]), "site", Published("6"))
        .trying(&["member"])
        => offer_clears_site: bool = "site";
}

/// The keys that each card of one's own has, under `cards.NAME`. The effects apply in this order.
pub(super) static CARD_KEYS: &[Key] = key_list! {
    /// The copies in the deck.
    "count": Key::lever(ACTION_CARDS, "1").sizing_the_deck();
    /// What the card is aimed at. The victim is the rival aimed at, or the owner of the member or site.
    "aim": Key::lever(Word(Aim::NAMES), "none");
    /// What the player pays the bank. Without that much cash the card can only be discarded.
    "cost": Key::lever(FROM_ZERO, "0");
    /// What each victim pays the player, as far as its cash goes.
    "take": Key::lever(FROM_ZERO, "0");
    /// What each victim pays on top for each site that it holds.
    "take_per_site": Key::lever(FROM_ZERO, "0");
    /// The levels that each victim loses, with no refund.
    "demote": Key::lever(Count { least: 0, most: 5 }, "0");
    /// Where the member goes, or all members on the site. A site's bodyguards go home with them, or
    /// else to the park.
    "send": Key::lever(Word(&["none", "home", "away", "jail", "harbour"]), "none");
    /// Whether the site and its members are safe from rivals until the year's end, or until it is
    /// emptied.
    "shield": Key::lever(Flag, "false");
    /// What the bank pays the player.
    "gain": Key::lever(FROM_ZERO, "0");
};

/// The keys that each house rule has, under `house.NAME`.
pub(super) static HOUSE_KEYS: &[Key] = key_list! {
    /// What sets the rule off: any stake, a stake on a rival's site, a discard, members sent to the
    /// harbour, the end of a round of cards, or the deal.
    "when": Key::required(Word(Trigger::NAMES));
    /// The rounds of cards in which it holds; all, if none is listed. The deal has no round.
    "rounds": Key::lever(Kind::Rounds, "[]");
    /// The families for which it holds. Richest and poorest go by wealth: all who are tied count, and
    /// nobody does if all are equal.
    "only": Key::lever(Kind::Only, "anyone");
    /// What the bank pays the family.
    "gain": Key::lever(FROM_ZERO, "0");
    /// The share of the value that the bank pays on top, rounded down to $1,000. The value is that of
    /// the pieces staked, of the members lost, or at a round's end what the family's sites would pay.
    "percent": Key::lever(Count { least: 0, most: 200 }, "0");
    /// What the family then pays the bank, as far as its cash goes.
    "cost": Key::lever(FROM_ZERO, "0");
};

/// The keys that each named family has, under `families.NAME`.
pub(super) static FAMILY_KEYS: &[Key] = key_list! {
    /// Extra start cash.
    "cash": Key::lever(FROM_ZERO, "0");
    /// Levels on top of the one at which its seat starts. The sum stays below the goal.
    "level": Key::lever(Count { least: 0, most: 29 }, "0");
    /// Extra bodyguards. A family has at most 15 in all.
    "bodyguards": Key::lever(Count { least: 0, most: 15 }, "0");
    /// Further members that it does not have.
    "without": Key::lever(Kind::Members, "[]");
};

/// The key that has the name of an item itself, as `house.early_bird`.
pub(super) static SWITCH: Key =
    Key::lever(Kind::Switch, "true").meaning("Whether it is in the rules at all.");

/// The rule sets under which all items of one kind are signed together; see [`Key::probed_at`].
pub(super) fn item_probes(kind: ItemKind) -> &'static [&'static str] {
    match kind {
        ItemKind::Card => CARD_PROBES,
        ItemKind::HouseRule => HOUSE_PROBES,
        ItemKind::Family => FAMILY_PROBES,
    }
}

const CARD_PROBES: &[&str] = &[
    "cards.a.cost=50k cards.a.gain=60k cards.b.aim=all_rivals cards.b.demote=1 \
     cards.c.aim=rival cards.c.take=9k cards.d.aim=richest_rival cards.d.take_per_site=7k",
    "cards.a.aim=rival_member cards.a.send=home cards.b.aim=rival_site cards.b.send=jail \
     cards.c.aim=rival_site cards.c.send=away cards.d.aim=own_prisoner cards.d.send=home",
    "cards.a.aim=own_site cards.a.shield=true cards.a.count=8 cards.b.aim=own_site \
     cards.b.send=home cards.c.aim=own_dead cards.c.send=home",
];

const HOUSE_PROBES: &[&str] = &[
    "house.a.when=stake house.a.rounds=1,3 house.a.percent=33 house.b.when=outbid \
     house.b.gain=9k house.b.cost=150k house.c.when=discard house.c.only=richest house.c.cost=7k",
    "house.a.when=loss house.a.percent=55 house.b.when=round_end house.b.only=poorest \
     house.b.percent=15 house.c.when=deal house.c.only=richest house.c.cost=40k",
];

const FAMILY_PROBES: &[&str] = &[
    "families.a.cash=90k families.b.level=2 families.b.without=don house.c.when=deal \
     house.c.only=b house.c.gain=20k",
    "families.a.bodyguards=7 families.b.cash=1k families.c.cash=200k families.d.level=1 \
     families.e.without=mama,novice",
];
