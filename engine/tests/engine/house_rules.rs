//! A worked example for each trigger of a house rule, and for heirs and the limit on a stake.

use capone_engine::{Deal, Game, Illegal, Move, Phase, PlayerCount, Rules, Stream};

use crate::random::random_move;
use crate::script::{Script, k, members, rules, seat};

/// House rules from words such as `a.when=stake`, and other changes after a `|`.
fn house(changes: &str) -> String {
    let (house, others) = changes.split_once('|').unwrap_or((changes, ""));
    String::from_iter(house.split_whitespace().map(|change| format!("house.{change} "))) + others
}

#[test]
fn a_stake_earns_a_share_of_the_pieces_just_staked_in_the_listed_rounds() {
    let changes = house("a.when=stake a.rounds=1,2 a.percent=33 a.gain=1k");
    let mut game = Script::new(&changes, "bar bar bar / takeover");
    // 33% of $45,000 is $14,850.
    assert_eq!(game.play(1, "bar bar_1 lawyer 1").cash(), [115, 100, 100]);
    assert_eq!(game.play(1, "bar bar_1 novice").cash(), [122, 100, 100]);
    assert_eq!(game.play(2, "takeover bar_1 don").cash(), [122, 134, 100]);
    assert_eq!(game.play(1, "bar bar_2 mama").cash(), [122, 134, 100]);
}

#[test]
fn only_a_stake_on_a_rivals_site_outbids_and_it_is_a_stake_too() {
    let changes = house("a.when=outbid a.percent=50 b.when=stake b.cost=2k");
    let mut game = Script::new(&changes, "bar bar / bar");
    assert_eq!(game.play(1, "bar bar_1 novice").cash(), [98, 100, 100]);
    assert_eq!(game.play(2, "bar bar_1 mama").cash(), [98, 128, 100]);
    assert_eq!(game.play(1, "bar bar_2 don").cash(), [96, 128, 100]);
}

#[test]
fn a_discard_costs_the_richest_and_nobody_while_all_are_equal() {
    let fine = "a.when=discard a.only=richest a.cost=10k";
    let mut equal = Script::new(&house(fine), "bar");
    assert_eq!(equal.play(1, "discard bar").cash(), [100, 100, 100]);

    // Seat 2's level makes it as rich as seat 1. Once seat 1 has paid, seat 2 is the richest alone.
    let table = "setup.seat_bonus=100k setup.seat_level=0,1";
    let mut game = Script::new(&house(&format!("{fine} | {table}")), "bar / bar / bar");
    assert_eq!(game.play(1, "discard bar").cash(), [190, 100, 100]);
    assert_eq!(game.play(2, "discard bar").play(3, "discard bar").cash(), [190, 90, 100]);
}

#[test]
fn a_loss_pays_once_for_all_who_are_sent_to_the_harbour_by_one_move() {
    let changes = house("a.when=loss a.percent=50 a.gain=1k");
    let mut game = Script::new(&changes, "bar bank / offer fbi");
    game.play(1, "bar bar_1 mama novice 2").play(2, "offer bar_1");
    assert_eq!(game.cash(), [141, 100, 100], "the bodyguards do not count");
    game.play(1, "bank bank_1 don").play(2, "fbi 1 don");
    assert_eq!(game.cash(), [141, 100, 100], "jail is no loss");
}

#[test]
fn a_round_ends_for_all_and_the_last_one_before_the_income() {
    let changes = house("a.when=round_end a.percent=10 a.cost=1k | setup.hand_size=2");
    let mut game = Script::new(&changes, "bar / legal_12 bank");
    game.play(1, "bar bar_1 don 1").play(2, "discard legal_12");
    assert_eq!(game.cash(), [100, 100, 100]);
    assert_eq!(game.play(3, "discard legal_12").cash(), [109, 99, 99]);
    game.play(2, "bank bank_1 mama").until_phase(Phase::Invest);
    assert_eq!(game.cash(), [109 + 9 + 105, 99 + 5 + 60, 98]);
    assert_eq!(game.position().last_income(seat(1)), k(105), "the tie-break leaves the 10% out");
}

#[test]
fn the_deal_pays_after_the_order_bonus_and_ranks_are_fixed_before_the_first_rule() {
    let both = "a.when=deal a.only=poorest a.gain=50k b.when=deal b.only=poorest b.gain=1k";
    let mut game = Script::new(&house(&format!("{both} | setup.order_bonus=5k,5k")), "");
    assert_eq!(game.cash(), [105, 105, 151]);
    assert_eq!(game.end_year().cash(), [156, 110, 156]);
}

#[test]
fn rules_apply_by_name_and_a_family_pays_no_more_than_it_has() {
    let cash_with = |fine: &str| {
        let changes = format!("m.when=discard m.gain=30k {fine}.when=discard {fine}.cost=500k");
        Script::new(&house(&changes), "bar").play(1, "discard bar").cash()[0]
    };
    assert_eq!([cash_with("a"), cash_with("z")], [30, 0]);
}

#[test]
fn a_house_rule_that_makes_no_sense_is_refused_with_what_would_be_right() {
    for (changes, expected) in [
        ("a.gain=5k", "has no `when`"),
        ("a.when=stake", "give it a `gain`, `percent` or `cost`"),
        ("a.when=stake a.gain=5k a.cost=5k", "has no effect"),
        ("a.when=discard a.percent=5", "a discard has no value"),
        ("a.when=deal a.percent=5", "a deal has no value"),
        ("a.when=deal a.gain=5k a.rounds=1", "leave `rounds` out"),
        ("a.when=stake a.gain=5k a.rounds=9", "rounds from 1 to 8"),
        ("a.when=stake a.percent=201", "200"),
        ("a.when=deal a.gain=5k a.only=rosi | families.rossi=true", "did you mean `rossi`"),
    ] {
        let changes = house(changes);
        let changes =
            Vec::from_iter(changes.split_whitespace().map(|it| it.split_once('=').unwrap()));
        let error = Rules::with(PlayerCount::FOUR, &changes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn rules_that_breed_money_do_not_overflow() {
    let each = (1..=8).map(|it| format!("r{it}.when=round_end r{it}.gain=10M r{it}.percent=200 "));
    let members = ["don", "mama", "right_hand", "collector", "lawyer", "accountant"];
    let rich = String::from_iter(members.map(|member| format!("family.{member}=10M ")));
    let table = "setup.hand_size=8 setup.max_years=200 bodyguards.value=10M bodyguards.count=15 \
                 actions.offer.cards=0 actions.takeover.cards=0 bodyguards.rehire_price=0";
    let rules = rules(3, &house(&format!("{} | {rich} {table}", String::from_iter(each))));
    let (mut game, stream) =
        (Game::new(&rules, Deal::new(1, rules.players(), 0)), &mut Stream::new(1));
    while game.ending().is_none() {
        let mv = match game.position().phase() {
            Phase::Invest => Move::Invest(0),
            _ => random_move(&game.view(), stream),
        };
        game.play(mv).unwrap();
    }
    let cash =
        rules.players().seats().map(|seat| game.position().family(seat).cash()).max().unwrap();
    assert!(cash >= k(1_000_000_000) && cash < k(1_100_000_000), "{cash}");
}

#[test]
fn an_heir_comes_home_at_the_years_end_unless_the_member_was_left_out() {
    let changes = "family.heirs=don,mama setup.seat_without=[[mama]]";
    let mut game = Script::new(changes, "bar bank / offer offer");
    game.play(1, "bar bar_1 don").play(2, "offer bar_1");
    game.play(1, "bank bank_1 lawyer").play(2, "offer bank_1");
    assert_eq!(game.until_last_card().family(1).harbour(), members("don lawyer"));
    let family = game.until_phase(Phase::Invest).family(1);
    assert_eq!(family.harbour(), members("lawyer"));
    assert_eq!(family.home(), members("don right_hand collector accountant secretary novice"));
}

#[test]
fn the_limit_on_members_counts_neither_bodyguards_nor_those_on_the_site() {
    let mut game = Script::new("illegal.max_members=2", "bar bar");
    assert_eq!(game.refused(1, "bar bar_1 collector lawyer novice"), Illegal::TooManyMembers(2));
    game.play(1, "bar bar_1 collector lawyer 3").play(1, "bar bar_1 novice secretary");
    assert_eq!(game.on("bar_1"), Some((1, members("collector lawyer secretary novice"), 3)));
}
