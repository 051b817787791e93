//! The action cards, under each of their options.

use capone_engine::{Illegal, Members, Phase};

use crate::script::{Script, k, members, named, seat};

fn wrong_target(card: &str) -> Illegal {
    Illegal::WrongTarget(named(card))
}

#[test]
fn a_distracted_member_earns_nothing_and_returns() {
    let mut game = Script::new("", "bank bar / distraction");
    game.play(1, "bank bank_1 lawyer 1").play(2, "distraction 1 lawyer");
    assert_eq!(game.family(1).away(), members("lawyer"));
    assert_eq!(game.on("bank_1"), Some((1, Members::NONE, 1)), "the rest stays, however little");
    assert_eq!(game.refused(1, "bar bar_1 lawyer"), Illegal::NotAtHome);
    assert_eq!(game.end_year().cash(), [105, 100, 100]);
    assert_eq!(game.family(1).home(), Members::ALL);
}

#[test]
fn a_site_is_empty_once_its_only_piece_is_taken() {
    let mut game = Script::new("", "bank / distraction / bank");
    game.play(1, "bank bank_1 don").play(2, "distraction 1 don");
    assert_eq!(game.on("bank_1"), None);
    game.play(3, "bank bank_1 accountant");
    assert_eq!(game.family(1).harbour(), Members::NONE);
}

#[test]
fn only_a_rivals_member_on_a_site_is_within_reach() {
    for card in ["distraction", "fbi", "offer"] {
        let mut game = Script::new("actions.offer.victims=member", &format!("bank / bar {card}"));
        assert_eq!(game.clone().uses(2, card), []);
        game.play(1, "bank bank_1 lawyer 2").play(2, "bar bar_1 don");
        assert_eq!(game.uses(2, card).len(), 1);
        for target in ["1 don", "2 don", "3 lawyer", "4 lawyer", "bank_1", "1", ""] {
            assert_eq!(game.refused(2, &format!("{card} {target}")), wrong_target(card));
        }
        assert_eq!(game.play(2, &format!("{card} 1 lawyer")).family(1).on_sites(), Members::NONE);
    }
}

#[test]
fn reach_anywhere_adds_those_at_home_and_nobody_else() {
    let changes = "actions.reach=anywhere actions.offer.victims=member";
    let mut game = Script::new(changes, "bank / distraction fbi offer distraction");
    game.play(1, "bank bank_1 lawyer");
    assert_eq!(game.uses(2, "fbi").len(), 16);
    game.play(2, "distraction 1 don").play(2, "fbi 1 mama").play(2, "offer 1 novice");
    assert_eq!(game.family(1).home(), members("right_hand collector accountant secretary"));
    assert_eq!(game.uses(2, "distraction").len(), 13);
    for gone in ["don", "mama", "novice"] {
        assert_eq!(game.refused(2, &format!("distraction 1 {gone}")), wrong_target("distraction"));
    }
}

#[test]
fn the_fbi_jails_in_the_block_of_the_sentence() {
    for sentence in 1..=5 {
        let mut game = Script::new(&format!("actions.fbi.sentence={sentence}"), "bank / fbi");
        game.play(1, "bank bank_1 mama").play(2, "fbi 1 mama");
        for block in (1..=sentence).rev() {
            assert_eq!(game.family(1).block(named("mama")), Some(block));
            game.end_year();
        }
        assert_eq!((game.family(1).home(), game.cash()[0]), (Members::ALL, 100));
    }
}

#[test]
fn every_rival_pays_protection_for_its_sites() {
    let mut game = Script::of(4, "", "bar bar / bank / / casino protection");
    game.play(1, "bar bar_1 don").play(2, "bank bank_1 6").play(4, "casino casino_1 don");
    game.play(1, "bar bar_2 2");
    assert_eq!(game.refused(4, "protection 1"), wrong_target("protection"));
    assert_eq!(game.play(4, "protection").cash(), [80, 90, 100, 130]);
}

#[test]
fn protection_takes_at_most_all_cash() {
    let changes = "setup.start_cash=0 setup.seat_bonus=55k,70k actions.protection.flat=50k";
    let mut game = Script::new(changes, "bar / bank / protection");
    game.play(1, "bar bar_1 don").play(2, "bank bank_1 don").play(3, "protection");
    assert_eq!(game.cash(), [0, 10, 115]);
}

#[test]
fn one_payer_is_any_rival_even_one_who_pays_nothing() {
    let mut game = Script::new("actions.protection.payers=one", "bar / protection");
    game.play(1, "bar bar_1 don");
    assert_eq!(game.uses(2, "protection").len(), 2);
    for target in ["", "2", "4"] {
        assert_eq!(game.refused(2, &format!("protection {target}")), wrong_target("protection"));
    }
    assert_eq!(game.clone().play(2, "protection 3").cash(), [100, 100, 100]);
    assert_eq!(game.play(2, "protection 1").cash(), [90, 110, 100]);
    assert_eq!(Script::new("", "protection").play(1, "protection").cash(), [100, 100, 100]);
}

#[test]
fn the_takeover_card_stakes_on_a_rivals_site_alone() {
    let mut game = Script::new("", "bank / bar takeover");
    assert_eq!(game.clone().uses(2, "takeover"), []);
    game.play(1, "bank bank_1 lawyer 1").play(2, "bar bar_1 novice");
    for site in ["bank_2", "bar_1"] {
        let why = game.refused(2, &format!("takeover {site} don"));
        assert_eq!(why, Illegal::WrongSite(named("takeover"), named(site)));
    }
    assert_eq!(game.refused(2, "takeover bank_1 lawyer 1"), Illegal::TooLow(k(45), k(50)));
    game.play(2, "takeover bank_1 right_hand");
    assert_eq!(game.on("bank_1"), Some((2, members("right_hand"), 0)));
    let victim = game.family(1);
    assert_eq!((victim.harbour(), victim.bodyguards_parked()), (members("lawyer"), 1));
}

#[test]
fn the_takeover_card_has_the_value_and_last_card_limit_of_its_site() {
    let mut game = Script::new("", "bank bar / distraction / takeover");
    game.play(1, "bank bank_1 lawyer 1").play(2, "distraction 1 lawyer");
    assert_eq!(game.refused(3, "takeover bank_1 novice"), Illegal::TooLow(k(20), k(30)));
    game.play(1, "bar bar_1 2").until_last_card();
    assert_eq!(game.stakes(3, "takeover", "bank_1"), [(Members::NONE, 6)]);
    assert_eq!(game.stakes(3, "takeover", "bar_1"), []);
}

#[test]
fn victims_sent_home_can_be_staked_again() {
    let mut game = Script::new("actions.takeover.victims=home", "bank bar / takeover bar");
    game.play(1, "bank bank_1 lawyer 8").play(2, "takeover bank_1 don");
    game.play(1, "bar bar_1 lawyer 8").play(2, "bar bar_1 mama right_hand");
    assert_eq!(game.family(1).harbour(), members("lawyer"), "a business card still kills");
    assert_eq!(game.family(1).bodyguards_parked(), 8);
}

#[test]
fn an_offer_clears_a_rivals_site() {
    let mut game = Script::new("actions.reach=anywhere", "bank / bar offer");
    game.play(1, "bank bank_1 mama novice 2").play(2, "bar bar_1 don");
    for target in ["bar_1", "bank_2", "1 mama", "1 don"] {
        assert_eq!(game.refused(2, &format!("offer {target}")), wrong_target("offer"));
    }
    game.play(2, "offer bank_1");
    assert_eq!(game.on("bank_1"), None);
    let victim = game.family(1);
    assert_eq!((victim.harbour(), victim.bodyguards_parked()), (members("mama novice"), 2));
}

#[test]
fn an_offer_to_a_member_leaves_the_rest() {
    let mut game = Script::new("actions.offer.victims=member", "bank / offer");
    game.play(1, "bank bank_1 mama novice 2").play(2, "offer 1 mama");
    assert_eq!(game.on("bank_1"), Some((1, members("novice"), 2)));
    assert_eq!(game.family(1).harbour(), members("mama"));
}

#[test]
fn the_table_remembers_who_hit_whom() {
    let mut game = Script::new("", "bank / distraction / offer");
    game.play(1, "bank bank_1 mama novice 2").play(2, "distraction 1 mama");
    game.play(3, "offer bank_1").end_year().until_phase(Phase::Play);
    let view = game.game.view();
    assert_eq!([2, 3].map(|by| view.harm(seat(1), seat(by))), [k(60), k(30)]);
    assert_eq!([1, 2].map(|victim| view.last_hit_by(seat(victim))), [Some(seat(3)), None]);
}
