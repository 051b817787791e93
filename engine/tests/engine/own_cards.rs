//! A worked example for each aim and effect of a card of one's own, and the cards that are refused.

use capone_engine::{Card, Deal, Illegal, Phase, Rules, Stream};

use crate::random::recorded;
use crate::script::{Script, k, members, named, players, rules};

/// The changes that give the card `mine` these `key=value` words.
fn mine(fields: &str) -> String {
    fields.split_whitespace().map(|field| format!("cards.mine.{field} ")).collect()
}

const MINE: Card = Card::OWN[0];

#[test]
fn a_card_needs_its_whole_cost_before_it_gains() {
    let card = mine("cost=101k gain=150k") + "setup.seat_bonus=1k";
    let mut game = Script::new(&card, "mine / mine");
    assert_eq!(game.play(1, "mine").cash(), [150, 100, 100]);
    assert_eq!(game.refused(2, "mine"), Illegal::TooDear(k(101), k(100)));
    assert_eq!(game.uses(2, "mine"), []);
}

#[test]
fn all_rivals_pay_and_lose_levels_as_far_as_they_can() {
    let card = mine("aim=all_rivals take=95k take_per_site=4k demote=2");
    let mut game = Script::new(&(card + "setup.seat_level=3,3,1"), "mine / bar / bar bank");
    game.play(2, "bar bar_1 don").play(3, "bar bar_2 don").play(3, "bank bank_1 mama");
    assert_eq!(game.play(1, "mine").cash(), [299, 1, 0]);
    assert_eq!([1, 2, 3].map(|at| game.family(at).level()), [3, 1, 0]);
}

#[test]
fn a_rival_is_any_and_the_richest_goes_by_wealth() {
    let table = "setup.seat_level=5,1 setup.seat_bonus=0,0,100k,99k";
    let mut game = Script::of(4, &(mine("aim=richest_rival take=10k") + table), "mine");
    assert_eq!(game.uses(1, "mine").len(), 2);
    assert_eq!(game.refused(1, "mine 4"), Illegal::WrongTarget(MINE));
    assert_eq!(game.play(1, "mine 2").cash(), [110, 90, 200, 199]);
    let mut game = Script::of(4, &(mine("aim=rival take=10k") + table), "mine");
    assert_eq!(game.refused(1, "mine 1"), Illegal::WrongTarget(MINE));
    assert_eq!(game.play(1, "mine 4").cash(), [110, 100, 200, 189]);
}

#[test]
fn a_site_pays_before_it_is_sent_away() {
    for (place, bodyguards_home) in [("home", 8), ("away", 5), ("jail", 5), ("harbour", 5)] {
        let card = mine(&format!("aim=rival_site take_per_site=7k send={place}"));
        let mut game = Script::new(&card, "bar / mine");
        game.play(1, "bar bar_1 mama novice 3").play(2, "mine bar_1");
        assert_eq!((game.on("bar_1"), game.cash()), (None, vec![93, 107, 100]));
        let (family, both) = (game.family(1), members("mama novice"));
        let places = [family.home(), family.away(), family.prisoners(), family.harbour()];
        let found = ["home", "away", "jail", "harbour"].into_iter().zip(places);
        assert!(found.filter(|(_, there)| *there & both == both).map(|it| it.0).eq([place]));
        assert_eq!(family.bodyguards_home(), bodyguards_home);
        assert_eq!(family.bodyguards_parked(), 8 - bodyguards_home);
        assert_eq!(family.block(named("mama")), (place == "jail").then_some(3));
    }
}

#[test]
fn a_member_who_is_sent_home_leaves_his_bodyguards_and_can_be_staked_again() {
    let mut game = Script::new(&mine("aim=rival_member send=home take=1k"), "bar bank / mine");
    game.play(1, "bar bar_1 don 2");
    assert_eq!(game.refused(2, "mine 1 mama"), Illegal::WrongTarget(MINE));
    game.play(2, "mine 1 don").play(1, "bank bank_1 don");
    assert_eq!((game.on("bar_1"), game.cash()), (Some((1, members(""), 2)), vec![99, 101, 100]));
}

#[test]
fn a_shield_keeps_off_every_stake_and_card_until_the_year_ends() {
    let card = mine("aim=own_site shield=true") + "actions.reach=anywhere";
    let mut game = Script::new(&card, "bar mine bar / bar takeover offer fbi");
    game.play(1, "bar bar_1 novice");
    assert_eq!(game.refused(1, "mine bar_2"), Illegal::WrongTarget(MINE));
    game.play(1, "mine bar_1");
    for attack in ["bar bar_1 don", "takeover bar_1 don", "offer bar_1", "fbi 1 novice"] {
        assert_eq!(game.refused(2, attack), Illegal::Shielded(named("bar_1")), "{attack}");
    }
    game.play(2, "fbi 1 don").play(1, "bar bar_1 lawyer");
    assert_eq!(game.refused(2, "offer bar_1"), Illegal::Shielded(named("bar_1")));
    game.end_year().play(1, "bar bar_1 novice").play(2, "offer bar_1");
}

#[test]
fn leaving_a_site_brings_all_home_and_ends_its_shield() {
    let cards = mine("aim=own_site send=home") + "cards.wall.aim=own_site cards.wall.shield=true";
    let mut game = Script::new(&cards, "bar wall mine bar / offer");
    game.play(1, "bar bar_1 don 8").play(1, "wall bar_1").play(1, "mine bar_1");
    assert_eq!((game.family(1).home().len(), game.family(1).bodyguards_home()), (8, 8));
    game.play(1, "bar bar_1 don").play(2, "offer bar_1");
}

#[test]
fn a_prisoner_and_one_of_the_dead_come_home_but_nobody_who_was_left_out() {
    for (aim, hit) in [("own_prisoner", "fbi 1 don"), ("own_dead", "offer bar_1")] {
        let card = mine(&format!("aim={aim} send=home")) + "family.without=mama";
        let mut game = Script::new(&card, "bar mine bank / fbi offer / mine");
        game.play(1, "bar bar_1 don").play(2, hit);
        assert_eq!(game.refused(3, "mine 1 don"), Illegal::WrongTarget(MINE));
        assert_eq!(game.refused(1, "mine 1 mama"), Illegal::WrongTarget(MINE));
        game.play(1, "mine 1 don").play(1, "bank bank_1 don");
        assert_eq!(game.until_phase(Phase::Invest).cash(), [200, 100, 100]);
    }
}

#[test]
fn each_printed_action_can_be_written_as_a_card_of_ones_own() {
    for (printed, fields) in [
        (Card::DISTRACTION, "aim=rival_member send=away"),
        (Card::FBI, "aim=rival_member send=jail"),
        (Card::PROTECTION, "aim=all_rivals take_per_site=10k"),
        (Card::OFFER, "aim=rival_site send=harbour"),
    ] {
        let rules = rules(4, &mine(fields));
        assert_eq!(rules.action(MINE), rules.action(printed), "{printed}");
    }
}

#[test]
fn cards_go_by_their_names_in_whatever_order_they_are_written() {
    let one = rules(4, "cards.tip.gain=5k cards.Big-Raid.gain=9k cards.tip.count=8");
    let other = rules(4, "cards.big_raid.gain=9k cards.tip.count=8 cards.tip.gain=5k");
    assert_eq!(one, other);
    let names: Vec<_> = one.cards().skip(23).map(|card| one.card_name(card)).collect();
    assert_eq!((names, one.deck().total()), (vec!["big_raid", "tip"], 65));
    assert!(one.card_named("tipp").unwrap_err().to_string().contains("did you mean `tip`"));
    assert_eq!(Illegal::NotInHand(MINE).explain(&one), "the hand holds no big_raid card");
    let record = recorded(&one, Deal::new(1, one.players(), 0), &mut Stream::new(1), |_| {});
    let line = serde_json::to_string(&record).unwrap();
    assert!(line.contains(r#""move":"action","card":"tip"}"#), "{line}");
}

#[test]
fn the_largest_deck_is_dealt() {
    let printed = ["distraction", "fbi", "protection", "takeover", "offer"];
    let printed = printed.map(|card| format!("actions.{card}.cards=8 ")).concat();
    let own = ["a", "b", "c", "d", "e"].map(|it| format!("cards.{it}.count=8 cards.{it}.gain=1k "));
    let rest = "illegal.cards_per_business=8 legal.businesses=12 legal.cards_per_business=4";
    let rules = rules(6, &format!("{printed}{}{rest} setup.hand_size=8", own.concat()));
    assert_eq!(rules.deck().total(), 208);
    let record = recorded(&rules, Deal::new(1, rules.players(), 0), &mut Stream::new(1), |_| {});
    assert_eq!(record.replay(&mut ()), Ok(()));
}

fn refusal(changes: &str) -> String {
    let changes: Vec<_> =
        changes.split_whitespace().map(|it| it.split_once('=').unwrap()).collect();
    Rules::with(players(4), &changes).unwrap_err().to_string()
}

#[test]
fn a_card_that_makes_no_sense_is_refused_by_name() {
    for (fields, advice) in [
        ("count=2", "has no effect"),
        ("aim=rival cost=5k", "has no effect"),
        ("aim=rival gain=5k", "does nothing to a rival"),
        ("take=5k", "need a rival"),
        ("aim=own_site take_per_site=5k", "need a rival"),
        ("aim=own_dead send=home demote=1", "need a rival"),
        ("aim=rival_site shield=true", "needs the aim own_site"),
        ("aim=own_site shield=true send=home", "keep one"),
        ("aim=own_site send=jail", "can only be home"),
        ("aim=own_prisoner gain=5k", "must be home"),
        ("aim=own_dead send=away", "must be home"),
        ("aim=richest_rival send=jail", "nobody to send"),
        ("send=home gain=5k", "nobody to send"),
    ] {
        let error = refusal(&mine(fields));
        assert!(error.contains("the card `mine`") && error.contains(advice), "{fields}: {error}");
    }
}

#[test]
fn bad_names_and_a_sixth_card_are_refused() {
    let six = ["a", "b", "c", "d", "e", "f"].map(|it| format!("cards.{it}.gain=1k ")).concat();
    for (changes, advice) in [
        (six.as_str(), "at most 5 fit"),
        ("cards.fbi.gain=1k", "`fbi` is a printed card"),
        ("cards.fbi.count=3", "`actions.fbi.cards`"),
        ("card.raid.gain=1k", "did you mean `cards.raid.gain`"),
        ("cards.raid.gain=9k cards.riad.cost=1k", "did you mean the card `raid`"),
        ("cards.legal_12.gain=1k", "is a printed card"),
        ("cards.a<b.gain=1k", "cannot name a card"),
        ("cards..gain=1k", "cannot name a card"),
        ("cards.raid=2", "as in `cards.raid.gain = 20_000`"),
        ("cards.raid.gian=1k", "did you mean `gain`"),
        ("cards.raid.demote=6", "`cards.raid.demote` takes a whole number from 0 to 5"),
    ] {
        assert!(refusal(changes).contains(advice), "{}", refusal(changes));
    }
}
