//! The worked examples of the rules.

use capone_engine::{Illegal, Members, Outcome, Phase, Seats};

use crate::script::{Script, k, members, named, seat};

#[test]
fn the_accountant_and_three_bodyguards_beat_the_lawyer() {
    let mut game = Script::new("", "weapons_shop / weapons_shop");
    game.play(1, "weapons_shop weapons_shop_1 lawyer");
    let short = game.refused(2, "weapons_shop weapons_shop_1 accountant 2");
    assert_eq!(short, Illegal::TooLow(k(40), k(45)));
    game.play(2, "weapons_shop weapons_shop_1 accountant 3");
    assert_eq!(game.on("weapons_shop_1"), Some((2, members("accountant"), 3)));
    assert_eq!(game.on("weapons_shop_2"), None);
    assert_eq!(game.family(1).harbour(), members("lawyer"));
}

#[test]
fn a_member_and_three_bodyguards_pay_their_value() {
    let mut game = Script::new("", "jeweller");
    game.play(1, "jeweller jeweller_1 secretary 3").end_year();
    assert_eq!(game.cash(), [145, 100, 100]);
}

#[test]
fn the_mama_and_the_novice_take_only_bodyguards_in() {
    let mut game = Script::new("", "casino casino");
    game.play(1, "casino casino_1 mama novice");
    let only_bodyguards: Vec<_> = (4..=8).map(|count| (Members::NONE, count)).collect();
    assert_eq!(game.stakes(1, "casino", "casino_1"), only_bodyguards);
    assert_eq!(game.refused(1, "casino casino_1 3"), Illegal::TooLow(k(15), k(20)));
    assert_eq!(game.refused(1, "casino casino_1 lawyer"), Illegal::BadCompany);
    game.play(1, "casino casino_1 4");
    assert_eq!(game.position().site_value(named("casino_1")), k(100));
}

#[test]
fn the_bank_as_the_last_card() {
    for count in [6, 8] {
        let mut game = Script::new(&format!("bodyguards.count={count}"), "/ / bank");
        assert_eq!(game.until_last_card().stakes(3, "bank", "bank_1"), [(Members::NONE, 6)]);
    }

    let mut game = Script::new("bodyguards.count=5", "/ / bank");
    let alone = [(members("accountant"), 0), (members("secretary"), 0)];
    assert_eq!(game.until_last_card().stakes(3, "bank", "bank_2"), alone);
    for other in ["novice", "don", "novice 2", "accountant 1", "accountant secretary"] {
        assert_eq!(game.refused(3, &format!("bank bank_1 {other}")), Illegal::LastCard);
    }

    let mut game = Script::new("bodyguards.count=5", "/ / bar casino pawnshop bank");
    game.play(3, "bar bar_1 don").play(3, "casino casino_1 mama right_hand");
    game.play(3, "pawnshop pawnshop_1 collector lawyer accountant secretary");
    assert_eq!(game.family(3).home(), members("novice"));
    assert_eq!(game.until_last_card().uses(3, "bank"), []);
}

#[test]
fn the_don_serves_three_years() {
    let mut game = Script::new("", "bank / fbi");
    game.play(1, "bank bank_1 don").play(2, "fbi 1 don").until_phase(Phase::Bail);
    assert_eq!(game.family(1).block(named("don")), Some(2));
    assert_eq!(game.clone().play(1, "bail don").cash(), [60, 100, 100]);
    game.end_year().end_year();
    assert_eq!(game.family(1).block(named("don")), Some(1));
    assert_eq!(game.until_last_card().family(1).prisoners(), members("don"));
    game.until_phase(Phase::Invest);
    assert_eq!((game.position().year(), game.family(1).home()), (3, Members::ALL));
}

#[test]
fn cash_decides_whoever_invested_first() {
    for (bonus, winner) in [("35000,20000", 1), ("20000,35000", 2)] {
        let mut game = Script::new(&format!("setup.start_cash=1M setup.seat_bonus={bonus}"), "");
        game.play(1, "invest 10").play(2, "invest 10").end_year();
        let ending = game.game.ending().unwrap();
        assert_eq!((ending.outcome, ending.winners), (Outcome::Cash, Seats::only(seat(winner))));
    }
}
