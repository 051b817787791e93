//! The steps of a year, from the deal to the investments.

use capone_engine::{Illegal, Members, Move, Phase, Picks, PublicMove};

use crate::script::{Script, cards, k, members, named};

fn public_moves(game: &Script) -> Vec<PublicMove> {
    let mut moves = Vec::new();
    game.game.view().retrace(|_, mv| moves.push(mv));
    moves
}

#[test]
fn a_family_starts_at_home_with_its_cash_and_bonus() {
    let game = Script::of(5, "setup.seat_bonus=0,5000,0,20000", "");
    assert_eq!(game.cash(), [100, 105, 100, 120, 100]);
    for family in (1..=5).map(|seat| game.family(seat)) {
        assert_eq!((family.level(), family.home(), family.bodyguards_home()), (0, Members::ALL, 8));
    }
}

#[test]
fn every_round_goes_clockwise_from_the_start_player() {
    for (count, hand_size) in [(3, 5), (4, 5), (5, 5), (6, 4)] {
        let mut game = Script::of(count, "", "");
        for year in 0..=count {
            let round: Vec<u8> = (0..count).map(|step| (year + step) % count + 1).collect();
            assert_eq!(game.order(Phase::Exchange), round);
            assert_eq!(game.order(Phase::Play), round.repeat(hand_size));
            assert_eq!(game.position().phase(), Phase::Invest, "nobody has bail or rehiring");
            assert_eq!(game.order(Phase::Invest), round);
        }
    }
}

#[test]
fn an_exchange_draws_as_many_and_shows_only_their_number() {
    let mut game = Script::new("", "bank bar fbi casino bar | offer jeweller");
    game.play(1, "exchange bank fbi").until_phase(Phase::Play);
    let view = game.game.view();
    assert_eq!(Vec::from_iter(view.hand().iter()), cards("bar casino bar offer jeweller"));
    assert_eq!(Vec::from_iter(view.exchanged().iter()), cards("bank fbi"));
    assert_eq!(public_moves(&game), [2, 0, 0].map(PublicMove::Exchanged));
    assert_eq!((game.position().shown().total(), game.position().stock()), (0, 46 - 15 - 2));
}

#[test]
fn an_exchange_is_limited_by_the_rules_the_hand_and_the_stock() {
    assert_eq!(Script::new("", "").game.view().legal_moves().len(), 32);
    let sixth = Move::Exchange(Picks::NONE.with(5));
    assert_eq!(Script::new("", "").game.play(sixth), Err(Illegal::NoSuchPick));
    let mut game = Script::new("setup.max_exchange=1", "bank bar");
    assert_eq!(game.refused(1, "exchange bank bar"), Illegal::TooManyExchanged(1));
    game.play(1, "exchange bar");

    // 52 cards less six hands of eight leave four.
    let hands = "bank bank bank / bar bar / casino";
    let mut game = Script::of(6, "setup.hand_size=8 legal.businesses=4", hands);
    game.play(1, "exchange bank bank bank");
    assert_eq!(game.refused(2, "exchange bar bar"), Illegal::TooManyExchanged(1));
    game.play(2, "exchange bar");
    assert_eq!(game.refused(3, "exchange casino"), Illegal::TooManyExchanged(0));
}

#[test]
fn a_discard_is_face_down_unless_the_rules_say_otherwise() {
    let open = PublicMove::Open(Move::Discard(named("fbi")));
    for (face_up, seen) in [(false, PublicMove::FaceDown), (true, open)] {
        let mut game = Script::new(&format!("setup.discard_face_up={face_up}"), "fbi / bar");
        game.play(1, "discard fbi");
        assert_eq!(public_moves(&game).last(), Some(&seen));
        assert_eq!(game.position().shown()[named("fbi")], u8::from(face_up));
        assert_eq!(game.play(2, "bar bar_1 2").position().shown()[named("bar")], 1);
        assert_eq!(game.end_year().position().shown().total(), 0);
    }
}

#[test]
fn sites_pay_and_everybody_goes_home() {
    for (earn, cash) in [(true, [230, 120, 100]), (false, [220, 100, 100])] {
        let mut game = Script::new(&format!("bodyguards.earn={earn}"), "bank bar / casino");
        game.play(1, "bank bank_1 don 2").play(2, "casino casino_2 4").play(1, "bar bar_1 novice");
        assert_eq!(game.until_phase(Phase::Invest).cash(), cash);
        assert!(game.position().held_sites().is_empty());
        assert_eq!((game.family(1).home(), game.family(2).bodyguards_home()), (Members::ALL, 8));
    }
}

#[test]
fn bail_goes_by_the_block_and_by_what_the_family_has() {
    let changes = "actions.reach=anywhere actions.fbi.bail_per_block=40k";
    let mut game = Script::new(changes, "/ fbi");
    game.play(2, "fbi 1 don").end_year().play(2, "fbi 1 mama");
    assert_eq!(game.refused(1, "bail don mama"), Illegal::TooDear(k(120), k(100)));
    assert_eq!(game.refused(1, "bail novice"), Illegal::NotInJail(named("novice")));
    assert_eq!(game.clone().play(1, "bail don").cash()[0], 60);
    game.play(1, "bail mama");
    assert_eq!((game.cash()[0], game.family(1).home()), (20, Members::ALL - members("don")));
}

#[test]
fn bail_and_rehiring_are_moves_even_without_money() {
    let changes = "actions.reach=anywhere setup.start_cash=0";
    let mut game = Script::new(changes, "bar / fbi fbi offer offer / bar");
    game.end_year().play(2, "fbi 1 don").play(3, "bar bar_1 2").play(1, "bar bar_2 2");
    game.play(2, "fbi 3 don").play(2, "offer bar_1").play(2, "offer bar_2");
    assert_eq!(
        game.until_phase(Phase::Bail).game.view().legal_moves(),
        [Move::Bail(Members::NONE)]
    );
    assert_eq!(game.order(Phase::Bail), [3, 1]);
    assert_eq!(game.game.view().legal_moves(), [Move::Rehire(0)]);
    assert_eq!(game.order(Phase::Rehire), [3, 1]);
}

#[test]
fn a_prisoner_freed_by_the_income_step_needs_no_bail() {
    let mut game = Script::new("actions.reach=anywhere actions.fbi.sentence=1", "fbi");
    game.play(1, "fbi 2 don").until_last_card().pass();
    assert_eq!(game.position().phase(), Phase::Invest);
}

#[test]
fn bodyguards_not_rehired_are_gone_for_good() {
    let mut game = Script::new("bodyguards.rehire_price=30k", "bar / offer");
    game.play(1, "bar bar_1 5").play(2, "offer bar_1");
    assert_eq!(game.refused(1, "rehire 6"), Illegal::NotParked(5));
    assert_eq!(game.refused(1, "rehire 4"), Illegal::TooDear(k(120), k(100)));
    game.play(1, "rehire 2").end_year().until_last_card().pass();
    assert_eq!((game.cash()[0], game.family(1).bodyguards()), (40, 5));
    assert_eq!(game.position().phase(), Phase::Invest);
}

#[test]
fn free_bail_and_rehiring_need_no_cash() {
    let changes = "setup.start_cash=0 bodyguards.rehire_price=0 actions.fbi.bail_per_block=0";
    let mut game = Script::new(changes, "bar / fbi / offer");
    game.play(1, "bar bar_1 don 8").play(2, "fbi 1 don").play(3, "offer bar_1");
    game.play(1, "bail don").play(1, "rehire 8");
    assert_eq!((game.family(1).home(), game.family(1).bodyguards_home()), (Members::ALL, 8));
}

#[test]
fn levels_are_bought_at_the_price_and_sold_at_the_refund() {
    let mut game = Script::new("setup.start_cash=350k", "");
    assert_eq!(game.refused(1, "invest 4"), Illegal::TooDear(k(400), k(350)));
    assert_eq!(game.refused(1, "invest -1"), Illegal::LevelOutOfRange(10));
    game.play(1, "invest 3").end_year();
    assert_eq!((game.cash()[0], game.family(1).level()), (50, 3));
    assert_eq!(game.refused(1, "invest -4"), Illegal::LevelOutOfRange(10));
    game.play(1, "invest -2");
    assert_eq!((game.cash()[0], game.family(1).level()), (150, 1));
    let mut game = Script::new("setup.start_cash=2M", "");
    assert_eq!(game.refused(1, "invest 11"), Illegal::LevelOutOfRange(10));
}

#[test]
fn a_family_without_pieces_plays_on() {
    let mut game = Script::new("bodyguards.count=0", "bar bar bank / offer offer offer");
    game.play(1, "bar bar_1 don").play(2, "offer bar_1");
    game.play(1, "bar bar_1 mama novice").play(2, "offer bar_1");
    game.play(1, "bank bank_1 right_hand collector lawyer accountant secretary");
    game.play(2, "offer bank_1").end_year();
    assert_eq!((game.family(1).alive(), game.uses(1, "bar")), (Members::NONE, vec![]));
    assert_eq!(game.play(1, "invest 1").family(1).level(), 1);
}
