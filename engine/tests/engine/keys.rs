//! The rule keys against a second, separate statement of their defaults, ranges and sources.

use std::collections::BTreeSet;

use capone_engine::record::Year;
use capone_engine::{
    Deal, ItemKind, KEYS, Key, Kind, PlayerCount, Rules, Seats, Settings, Stream, Value,
    assumptions,
};
use serde_json::{Value as Json, json};

use crate::random::recorded;
use crate::script::{k, named, players, rules};

/// Key, default with four players, least, most, source. `-` marks a key that is no number.
const TABLE: &str = "
    setup.start_cash 100000 0 10000000 published 1
    setup.seat_bonus [] - - ours
    setup.hand_size 5 1 8 sheet
    setup.max_exchange 8 0 8 ours
    setup.start_player rotate - - sheet
    setup.discard_face_up false - - published 2
    setup.max_years 50 1 200 ours
    setup.turn_order clockwise - - ours
    setup.order_bonus [] - - ours
    setup.seat_without [] - - ours
    setup.seat_bodyguards [] - - ours
    setup.seat_level [] - - ours
    end.after_years 0 0 200 ours
    end.tie_breaks [cash,family] - - ours
    invest.max_steps 30 1 30 ours
    catch_up.grant 0 0 10000000 ours
    catch_up.tax 0 0 10000000 ours
    family.without [] - - ours
    family.heirs [] - - ours
    illegal.max_members 8 1 8 ours
    family.don 100000 1000 10000000 published 3, 4
    family.mama 60000 1000 10000000 published 3, 4
    family.right_hand 50000 1000 10000000 published 3
    family.collector 40000 1000 10000000 published 4
    family.lawyer 40000 1000 10000000 published 4
    family.accountant 30000 1000 10000000 published 4
    family.secretary 30000 1000 10000000 published 4
    family.novice 20000 1000 10000000 published 4
    bodyguards.count 8 0 15 published 1
    bodyguards.value 5000 1000 10000000 sheet
    bodyguards.rehire_price 5000 0 10000000 sheet
    bodyguards.earn true - - published 5
    illegal.card_value.weapons_shop 30000 1000 10000000 published 1
    illegal.card_value.bank 30000 1000 10000000 assumed
    illegal.card_value.jeweller 20000 1000 10000000 assumed
    illegal.card_value.casino 20000 1000 10000000 assumed
    illegal.card_value.print_shop 20000 1000 10000000 assumed
    illegal.card_value.night_club 15000 1000 10000000 assumed
    illegal.card_value.loan_office 15000 1000 10000000 assumed
    illegal.card_value.pawnshop 10000 1000 10000000 assumed
    illegal.card_value.bar 10000 1000 10000000 assumed
    illegal.card_value.currency_exchange 10000 1000 10000000 assumed
    illegal.closed [] - - ours
    illegal.cards_per_business 4 1 8 sheet
    illegal.sites_per_business 2 1 3 sheet
    illegal.takeover_margin 5000 0 10000000 sheet
    illegal.last_card_limit true - - sheet
    legal.businesses 8 0 12 published 4
    legal.cards_per_business 1 1 4 sheet
    legal.income [5000,10000,15000,20000,25000,30000,35000,40000,45000] - - assumed
    invest.price 100000 1000 10000000 sheet
    invest.refund 50000 0 10000000 sheet
    invest.goal 10 1 30 sheet
    actions.distraction.cards 3 0 8 sheet
    actions.fbi.cards 1 0 8 sheet
    actions.protection.cards 1 0 8 sheet
    actions.takeover.cards 1 0 8 sheet
    actions.offer.cards 2 0 8 sheet
    actions.reach board - - assumed
    actions.fbi.sentence 3 1 5 assumed
    actions.fbi.bail_per_block 20000 0 10000000 assumed
    actions.protection.payers all - - assumed
    actions.protection.per_site 10000 0 10000000 assumed
    actions.protection.flat 0 0 10000000 assumed
    actions.takeover.victims harbour - - assumed
    actions.offer.victims site - - published 6";

fn key(name: &str) -> &'static Key {
    Key::find(name).unwrap()
}

#[test]
fn every_key_has_its_default_range_and_source() {
    let lines: Vec<&str> = TABLE.trim().lines().collect();
    for key in KEYS.iter() {
        let is_its_line = |line: &&str| line.split_whitespace().next() == Some(key.name);
        assert!(
            lines.iter().any(is_its_line),
            "add a line for `{}` to `TABLE` in this file",
            key.name
        );
    }
    for line in lines {
        let words: Vec<&str> = line.trim().splitn(5, ' ').collect();
        let key = key(words[0]);
        assert_eq!(key.standard(PlayerCount::FOUR).to_string(), words[1], "{key}");
        assert_eq!(key.source.to_string(), words[4], "{key}");
        let (Ok(least), Ok(most)) = (words[2].parse::<i64>(), words[3].parse::<i64>()) else {
            continue;
        };
        let step = if most > 200 { 1000 } else { 1 };
        let fits = [least - step, least, most, most + step].map(|n| key.read(&json!(n)).is_ok());
        assert_eq!(fits, [false, true, true, false], "{key}");
        assert!(key.read(&json!(least as f64 + step as f64 / 2.0)).is_err(), "{key}");
    }
}

#[test]
fn only_three_and_six_players_have_exceptions() {
    let four = Settings::standard(PlayerCount::FOUR);
    let differences = |count| json!(Settings::standard(players(count)).differences(&four));
    assert_eq!(differences(3), json!({"illegal.cards_per_business": 3}));
    assert_eq!(differences(5), json!({}));
    assert_eq!(differences(6), json!({"setup.hand_size": 4}));
}

#[test]
fn lists_have_their_lengths_and_words_their_choices() {
    let fits = |name, len| key(name).read(&json!(vec![0; len])).is_ok();
    assert_eq!([0, 6, 7].map(|len| fits("setup.seat_bonus", len)), [true, true, false]);
    assert_eq!([0, 1, 30, 31].map(|len| fits("legal.income", len)), [false, true, true, false]);
    for (name, words) in [
        ("setup.start_player", &["rotate", "fixed", "leader", "trailer", "random"][..]),
        (
            "setup.turn_order",
            &["clockwise", "alternating", "richest_first", "poorest_first", "snake", "shifting"],
        ),
        ("actions.reach", &["board", "anywhere"]),
        ("actions.protection.payers", &["all", "one"]),
        ("actions.takeover.victims", &["harbour", "home"]),
        ("actions.offer.victims", &["site", "member"]),
    ] {
        assert_eq!(key(name).kind, Kind::Word(words));
    }
}

#[test]
fn no_value_of_any_shape_panics_or_passes_unasked() {
    let misfits =
        json!([null, {}, [[[]]], [null], "é", -1, 1e300, u64::MAX, "NaN", "inf", [-1000]]);
    for key in KEYS.iter().chain(ItemKind::ALL.into_iter().flat_map(ItemKind::keys)) {
        // Any word or number may be the name of a family.
        let is_a_name =
            |misfit: &&Json| key.kind == Kind::Only && (misfit.is_u64() || misfit.is_string());
        for misfit in misfits.as_array().unwrap().iter().filter(|it| !is_a_name(it)) {
            let error = key.read(misfit).expect_err(&format!("{key} = {misfit}"));
            assert!(error.to_string().contains(key.name), "{error}");
        }
    }
}

#[test]
fn the_decks_have_their_sizes() {
    assert_eq!([3, 4, 5, 6].map(|count| rules(count, "").deck().total()), [46, 56, 56, 56]);
    let actions = ["distraction", "fbi", "protection", "takeover", "offer"];
    assert_eq!(actions.map(|card| rules(4, "").deck()[named(card)]), [3, 1, 1, 1, 2]);
    let most = actions.map(|card| format!("actions.{card}.cards=8")).join(" ");
    let businesses = "illegal.cards_per_business=8 legal.businesses=12 legal.cards_per_business=4";
    assert_eq!(rules(3, &format!("{most} {businesses}")).deck().total(), 168);
}

#[test]
fn a_closed_business_loses_its_cards_and_sites() {
    let rules = rules(4, "illegal.closed=bar,bank");
    assert_eq!((rules.deck().total(), rules.deck()[named("bar")]), (48, 0));
    assert_eq!((rules.sites().len(), rules.sites_of(named("bank")).len()), (16, 0));
}

#[test]
fn the_refund_and_the_deck_are_checked_as_a_whole() {
    let error = |count, changes: &[_]| Rules::with(players(count), changes).unwrap_err();
    assert_eq!(rules(4, "invest.refund=100k").invest_refund(), k(100));
    assert!(error(4, &[("invest.price", "49k")]).to_string().contains("`invest.refund`"));
    assert_eq!(rules(6, "setup.hand_size=8 legal.businesses=0").deck().total(), 48);
    let short = [("setup.hand_size", "8"), ("legal.businesses", "0"), ("actions.fbi.cards", "0")];
    assert!(error(6, &short).to_string().contains("has 47 cards, but the deal needs 48"));
    assert!(Rules::with(players(5), &short).is_ok());
}

#[test]
fn the_assumptions_are_those_of_the_rules() {
    let written = |changes: Vec<(&Key, Value)>| {
        changes.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
    };
    let nine = |value| {
        "bank jeweller casino print_shop night_club loan_office pawnshop bar currency_exchange"
            .split(' ')
            .map(|business| format!("illegal.card_value.{business}={value}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let expected = [
        "setup.discard_face_up=true",
        "family.right_hand=40000",
        "bodyguards.earn=false",
        &nine(5000),
        &nine(30000),
        "legal.income=[10000,20000,30000,40000,50000,60000,70000,80000,90000]",
        "actions.reach=anywhere",
        "actions.fbi.sentence=2",
        "actions.fbi.bail_per_block=50000",
        "actions.protection.payers=one",
        "actions.protection.per_site=0 actions.protection.flat=50000",
        "actions.takeover.victims=home",
        "actions.offer.victims=member",
    ];
    let found: Vec<String> = assumptions().into_iter().map(|one| written(one.changes)).collect();
    assert_eq!(found, expected);
}

/// Values other than the standard one: every word, and one number nearby.
fn other_values(key: &Key) -> BTreeSet<String> {
    let standard = key.standard(PlayerCount::FOUR);
    let mut others = match (key.kind, &standard) {
        (_, Value::Money(amount)) => [(amount.dollars() + 5000).to_string()].into(),
        (Kind::Members, _) => ["don".to_owned()].into(),
        (Kind::MembersBySeat, _) => ["[[],[don]]".to_owned()].into(),
        (Kind::CountsBySeat { .. }, _) => ["0,1".to_owned()].into(),
        (Kind::TieBreaks, _) => ["last".to_owned()].into(),
        (_, Value::Count(8..)) => ["2".to_owned()].into(),
        (_, Value::Count(count)) => [(count + 1).to_string()].into(),
        (_, Value::Flag(flag)) => [(!flag).to_string()].into(),
        (Kind::Word(words), _) => words.iter().map(|word| word.to_string()).collect(),
        (_, Value::MoneyList(_)) => ["5000".to_owned()].into(),
        _ => BTreeSet::from(["bar".to_owned()]),
    };
    others.remove(&standard.to_string());
    others
}

#[test]
fn every_key_changes_some_game() {
    // What the table gets to see is part of a game, since one key changes nothing else.
    let game = |rules: &Rules, number| -> (Vec<Year>, Seats, usize) {
        let deal = Deal::new(1, rules.players(), number);
        let mut shown = 0;
        let record = recorded(rules, deal, &mut Stream::new(number), |game| {
            shown += game.position().shown().total();
        });
        (record.years, record.winners, shown)
    };
    let standard = Rules::standard(PlayerCount::FOUR);
    assert!(game(&standard, 0) == game(&standard, 0));
    for key in KEYS {
        for value in other_values(key) {
            let changed = rules(4, &format!("{key}={value}"));
            let differs = (0..50).any(|number| game(&changed, number) != game(&standard, number));
            assert!(differs, "{key}={value} changes no game");
        }
    }
}
