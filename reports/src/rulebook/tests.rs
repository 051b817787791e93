use capone_engine::{Change, KEYS, Kind, Layer};
use serde_json::{Value as Json, json};

use super::*;

fn rules(changes: &Json) -> [Settings; 4] {
    let changes = changes.as_object().unwrap().iter();
    let changes = changes.map(|(key, value)| Change::read(key, value, "test").unwrap());
    let layer = Layer { changes: changes.collect() };
    PlayerCount::ALL.map(|players| Settings::standard(players).with(&layer))
}

fn told(before: Json, after: Json) -> Vec<String> {
    sentences(&rules(&before), &rules(&after))
}

/// Values of a key that between them reach every wording that it has.
fn samples(key: &Key) -> Vec<Json> {
    match key.kind {
        Kind::Money { .. } => vec![json!(1000), json!(7000)],
        Kind::Count { least, most } => (least..=most).map(Json::from).collect(),
        Kind::Flag => vec![json!(true), json!(false)],
        Kind::Word(words) => words.iter().map(|&word| json!(word)).collect(),
        Kind::MoneyList { .. } => vec![json!([7000]), json!([0, 1000, 2000])],
        Kind::Businesses => vec![json!(["night_club", "bar"])],
        Kind::Members => vec![json!(["right_hand"])],
        Kind::MembersBySeat => vec![json!([[], ["right_hand", "don"]])],
        Kind::CountsBySeat { .. } => vec![json!([0, 2])],
        Kind::Rounds | Kind::Only | Kind::Switch => unreachable!("only items have such keys"),
        Kind::TieBreaks => {
            let all = ["cash", "family", "members", "bodyguards", "income", "first", "last"];
            all.map(|one| json!([one])).into_iter().chain([json!([])]).collect()
        }
    }
}

#[test]
fn every_value_of_every_key_has_a_sentence_of_its_own_without_a_key_in_it() {
    let mut seen = std::collections::HashMap::new();
    for (key, value) in
        KEYS.iter().flat_map(|key| samples(key).into_iter().map(move |it| (key, it)))
    {
        let (standard, changed) = (rules(&json!({})), rules(&json!({key.name: value})));
        for (before, after) in [(&standard, &changed), (&changed, &standard)] {
            let told = sentences(&before[1..2], &after[1..2]);
            assert_eq!(told.len(), usize::from(before[1] != after[1]), "{key} = {value}");
            for sentence in told {
                let body = sentence.strip_suffix('.').unwrap();
                assert!(!body.contains(['_', '.', '=', '[', '`']), "{sentence}");
                let meaning = (key.name, after[1].get(key).clone());
                assert_eq!(*seen.entry(sentence).or_insert(meaning.clone()), meaning);
            }
        }
    }
}

#[test]
fn a_number_comes_with_the_one_that_it_replaces() {
    assert_eq!(
        told(json!({}), json!({"invest.goal": 14, "catch_up.tax": 20_000, "setup.hand_size": 6})),
        [
            "Every year each family is dealt 6 cards.",
            "The game ends when a family reaches level 14 (it was 10).",
            "After each year's income, the bank takes $20,000 from the richest family by cash \
             and investments (in a tie, each tied family; none if all are tied).",
        ]
    );
}

#[test]
fn a_rule_for_some_player_counts_names_them() {
    let bonuses = json!({
        "players.3.setup.seat_bonus": [0, 5000],
        "players.4.setup.seat_bonus": [0, 5000],
        "players.6.setup.seat_bonus": [10_000, 0, 20_000],
    });
    assert_eq!(
        told(json!({}), bonuses),
        [
            "With 3 and 4 players, there is extra start cash: $5,000 for the second player.",
            "With 6 players, there is extra start cash: $10,000 for the first player and $20,000 for the third.",
        ]
    );
}

#[test]
fn a_card_of_ones_own_gets_one_sentence() {
    let raid = json!({
        "cards.big_raid.count": 2,
        "cards.big_raid.aim": "rival_site",
        "cards.big_raid.send": "jail",
        "cards.big_raid.cost": 20_000,
    });
    assert_eq!(
        told(json!({}), raid.clone()),
        [
            "The deck has 2 “Big raid” cards, which say: Pay the bank $20,000. Choose a site that a rival holds. The members on the site go to jail, and its bodyguards to the park."
        ]
    );
    assert_eq!(told(raid.clone(), json!({})), ["The “Big raid” cards are left out."]);
    assert!(told(raid.clone(), raid).is_empty());
}

#[test]
fn a_house_rule_says_when_whom_and_how_much() {
    let of = |rule: Json| {
        let keys = rule.as_object().unwrap().iter();
        let keys = keys.map(|(key, value)| (format!("house.early_bird.{key}"), value.clone()));
        told(json!({}), keys.collect()).concat().replace("Under the house rule “Early bird”, ", "")
    };
    assert_eq!(
        of(json!({"when": "stake", "rounds": [1], "percent": 60})),
        "whenever a family makes a stake with its first card of the year, the bank pays it 60% of \
         the value of the pieces staked, rounded down to whole thousands."
    );
    assert_eq!(
        of(json!({"when": "round_end", "rounds": [1, 3], "gain": 5000, "cost": 2000})),
        "after each year's first and third round of cards, the bank pays each family $5,000, and \
         then it pays the bank $2,000, as far as its cash goes."
    );
    let fine = of(json!({"when": "discard", "only": "richest", "cost": 10_000}));
    assert!(fine.starts_with("whenever the richest family discards a card, it pays"), "{fine}");
}

#[test]
fn named_families_are_told_with_the_lot_and_before_their_powers() {
    let families = json!({
        "families.di_napoli.bodyguards": 4,
        "families.di_napoli.without": ["novice"],
        "families.rossi": {},
        "house.a.when": "loss", "house.a.only": "rossi", "house.a.percent": 100,
    });
    let sentences = told(json!({}), families.clone());
    assert!(sentences[0].starts_with("Each player draws a named family by lot"));
    assert_eq!(
        sentences[1..],
        [
            "The Di Napoli family starts with 4 extra bodyguards, but plays without the novice.",
            "The Rossi family has a house rule of its own, “A”.",
            "Under the house rule “A”, whenever a move sends members of the Rossi family to the \
             harbour, the bank pays it 100% of those members' value.",
        ]
    );
    assert_eq!(told(families, json!({})).len(), 3);
}

#[test]
fn every_item_of_random_rules_has_a_sentence_without_a_key_in_it() {
    let stream = &mut capone_engine::Stream::new(3);
    for _ in 0..200 {
        let rules = capone_engine::testing::random_rules_with_levers(stream);
        let settings = std::slice::from_ref(rules.settings());
        let text = changes_to_standard(settings).join(" ");
        assert!(!text.contains(['_', '=', '[', '`']), "{text}");
        let house_rules = rules.house_rules().iter().map(|rule| nouns::title(rule.name));
        let families = rules.named_families().iter().map(|it| nouns::surname(it.name));
        assert!(house_rules.chain(families).all(|name| text.contains(&name)), "{text}");
    }
}
