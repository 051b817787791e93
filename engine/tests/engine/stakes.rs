//! Illegal and legal business cards.

use capone_engine::{Illegal, Members, Move, Phase, Stake};

use crate::script::{Script, k, members, named};

#[test]
fn a_stake_reaches_the_card_value_with_any_mix() {
    let game = Script::new("", "bank");
    for enough in ["6", "novice 2", "accountant", "don 8", "lawyer collector novice"] {
        assert!(game.clone().play(1, &format!("bank bank_2 {enough}")).on("bank_2").is_some());
    }
    for (short, worth) in [("5", 25), ("novice 1", 25), ("", 0)] {
        let why = game.clone().refused(1, &format!("bank bank_2 {short}"));
        assert_eq!(why, Illegal::TooLow(k(worth), k(30)));
    }
}

#[test]
fn a_card_is_for_the_sites_of_its_own_business() {
    let wrong = |site| Illegal::WrongSite(named("bank"), named(site));
    let mut game = Script::new("", "bank");
    assert_eq!(game.refused(1, "bank casino_1 don"), wrong("casino_1"));
    assert_eq!(game.refused(1, "bank bank_3 don"), wrong("bank_3"));
    assert_eq!(game.refused(1, "casino casino_1 don"), Illegal::NotInHand(named("casino")));
    let mut game = Script::new("illegal.sites_per_business=1", "bank");
    assert_eq!(game.refused(1, "bank bank_2 don"), wrong("bank_2"));
    let mut game = Script::new("illegal.sites_per_business=3", "bank");
    assert!(game.play(1, "bank bank_3 don").on("bank_3").is_some());
}

#[test]
fn pieces_on_a_site_do_not_move_again() {
    let mut game = Script::new("", "bank bank");
    game.play(1, "bank bank_1 lawyer 5");
    assert_eq!(game.refused(1, "bank bank_2 lawyer"), Illegal::NotAtHome);
    assert_eq!(game.refused(1, "bank bank_2 don 4"), Illegal::NotAtHome);
    game.play(1, "bank bank_2 don 3");
    assert_eq!(game.family(1).sites().len(), 2, "a family may hold both sites of a business");
}

#[test]
fn the_don_stands_alone_and_the_mama_with_one() {
    let game = Script::new("", "bar bar");
    for party in ["don novice", "don mama", "mama lawyer novice"] {
        assert_eq!(game.clone().refused(1, &format!("bar bar_1 {party}")), Illegal::BadCompany);
    }
    for (first, then, allowed) in [
        ("don", "novice", false),
        ("don", "2", true),
        ("novice", "don", false),
        ("2", "don", true),
        ("mama", "novice", true),
        ("mama", "don", false),
        ("mama", "lawyer novice", false),
        ("novice", "mama 1", true),
        ("novice", "mama lawyer", false),
        ("lawyer novice", "mama", false),
        ("lawyer novice", "right_hand collector accountant secretary", true),
    ] {
        let (mut game, then) = (game.clone(), format!("bar bar_1 {then}"));
        game.play(1, &format!("bar bar_1 {first}"));
        if allowed {
            game.play(1, &then);
        } else {
            assert_eq!(game.refused(1, &then), Illegal::BadCompany, "{first}, then {then}");
        }
    }
}

#[test]
fn a_beaten_rival_is_no_company() {
    let mut game = Script::new("", "bar / bar / bar");
    game.play(1, "bar bar_1 novice").play(2, "bar bar_1 don");
    game.play(3, "bar bar_1 mama right_hand");
    assert_eq!(game.on("bar_1"), Some((3, members("mama right_hand"), 0)));
}

#[test]
fn a_takeover_kills_members_and_parks_bodyguards() {
    let mut game = Script::new("", "bar / bar");
    game.play(1, "bar bar_1 lawyer novice 3").play(2, "bar bar_1 don");
    let victim = game.family(1);
    assert_eq!(victim.harbour(), members("lawyer novice"));
    assert_eq!((victim.bodyguards_parked(), victim.bodyguards_home()), (3, 5));
    assert_eq!(game.until_phase(Phase::Rehire).cash(), [100, 200, 100]);
    game.end_year().end_year();
    assert_eq!(game.family(1).home(), Members::ALL - members("lawyer novice"));
}

#[test]
fn the_margin_is_a_rule_key() {
    let mut game = Script::new("illegal.takeover_margin=0", "bar / bar");
    game.play(1, "bar bar_1 lawyer").play(2, "bar bar_1 collector");
    assert_eq!(game.on("bar_1"), Some((2, members("collector"), 0)));
    let mut game = Script::new("illegal.takeover_margin=20k", "bar / bar");
    game.play(1, "bar bar_1 lawyer");
    assert_eq!(game.refused(2, "bar bar_1 right_hand 1"), Illegal::TooLow(k(55), k(60)));
}

#[test]
fn a_takeover_also_reaches_the_card_value() {
    let mut game = Script::new("", "bank / distraction bank");
    game.play(1, "bank bank_1 lawyer 1").play(2, "distraction 1 lawyer");
    assert_eq!(game.refused(2, "bank bank_1 novice"), Illegal::TooLow(k(20), k(30)));
}

#[test]
fn the_last_card_takes_a_member_where_bodyguards_are_never_exact() {
    let mut game = Script::new("bodyguards.value=7000", "/ / bank");
    let alone = [(members("accountant"), 0), (members("secretary"), 0)];
    assert_eq!(game.until_last_card().stakes(3, "bank", "bank_1"), alone);
}

#[test]
fn the_last_card_must_still_beat_a_rival_and_keep_company() {
    let mut game = Script::new("", "bank / / bank");
    game.play(1, "bank bank_1 accountant").until_last_card();
    assert_eq!(game.stakes(3, "bank", "bank_1"), []);
    assert_eq!(game.stakes(3, "bank", "bank_2"), [(Members::NONE, 6)]);

    let mut game = Script::new("bodyguards.count=2", "bar / / bar bar");
    game.play(1, "bar bar_1 2").play(3, "bar bar_2 don 1").until_last_card();
    assert_eq!(game.stakes(3, "bar", "bar_1"), [(members("novice"), 0)]);
    assert_eq!(game.refused(3, "bar bar_2 novice"), Illegal::BadCompany);
}

#[test]
fn only_the_very_last_card_is_limited() {
    let mut game = Script::new("", "/ bank / bank");
    game.until(|position| position.turns_left() == 2).play(2, "bank bank_1 don 8");
    assert_eq!(game.refused(3, "bank bank_2 don 8"), Illegal::LastCard);
    let mut game = Script::new("illegal.last_card_limit=false", "/ / bank");
    assert_eq!(game.until_last_card().play(3, "bank bank_2 don 8").cash(), [100, 100, 240]);
}

#[test]
fn a_legal_business_needs_a_level() {
    let mut game = Script::new("", "legal_1");
    assert_eq!(game.refused(1, "legal_1"), Illegal::NoInvestment);
    game.play(1, "invest 1").end_year().play(1, "legal_1");
    assert_eq!(game.cash(), [5, 100, 100], "it pays at once");
    assert_eq!((game.family(1).bodyguards_home(), game.family(1).bodyguards_legal()), (7, 1));
    game.end_year();
    assert_eq!((game.cash()[0], game.family(1).bodyguards_home()), (5, 8), "and nothing more");
}

#[test]
fn a_legal_business_needs_a_bodyguard_at_home() {
    let mut game = Script::new("bodyguards.count=1", "legal_1 legal_2 bar");
    game.play(1, "invest 1").end_year().play(1, "legal_1");
    assert_eq!(game.refused(1, "legal_2"), Illegal::NoBodyguard);
    assert_eq!(game.refused(1, "bar bar_1 novice 1"), Illegal::NotAtHome);
}

#[test]
fn a_legal_business_pays_once_a_year() {
    let mut game = Script::new("legal.cards_per_business=2", "legal_1 / legal_1");
    game.play(1, "invest 1").play(2, "invest 1").end_year();
    let mut discarded = game.clone();
    game.play(2, "legal_1");
    assert_eq!(game.refused(1, "legal_1"), Illegal::AlreadyUsed(named("legal_1")));
    assert_eq!(game.end_year().play(1, "legal_1").cash(), [5, 5, 100]);
    assert_eq!(discarded.play(2, "discard legal_1").play(1, "legal_1").cash(), [5, 0, 100]);
}

#[test]
fn legal_income_follows_the_level_and_its_last_entry_repeats() {
    for (income, level, paid) in
        [("", 4, 20), ("", 9, 45), ("", 11, 45), ("legal.income=0,7000", 1, 0)]
            .into_iter()
            .chain([2, 3].map(|level| ("legal.income=0,7000", level, 7)))
    {
        let changes = format!("invest.goal=12 setup.start_cash={}k {income}", 100 * level);
        let mut game = Script::new(&changes, "legal_3");
        game.play(1, &format!("invest {level}")).end_year().play(1, "legal_3");
        assert_eq!(game.cash()[0], paid, "{income} at level {level}");
    }
}

#[test]
fn a_card_is_used_only_in_its_own_way() {
    let mut game = Script::new("", "legal_1 fbi bank");
    game.until_phase(Phase::Play);
    let stake = Stake { members: members("don"), bodyguards: 0 };
    for mv in [
        Move::Legal(named("bank")),
        Move::Stake { card: named("fbi"), site: named("bank_1"), stake },
        Move::Stake { card: named("legal_1"), site: named("bank_1"), stake },
    ] {
        assert_eq!(game.game.play(mv), Err(Illegal::WrongUse(mv.card().unwrap())));
    }
    assert_eq!(game.game.play(Move::Invest(0)), Err(Illegal::WrongPhase(Phase::Play)));
}
