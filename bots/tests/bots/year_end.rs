//! The search bails, rehires and sells where that is plainly right, and not where it is plainly wrong.

use capone_engine::{Member, Move, Phase, PlayerCount, Position, Rules};

use crate::arena::Side;

const SEARCH: &str = "mcts:iterations=20";

/// A card that pays five times its cost, which is more than any family earns in a year.
const JACKPOT: &[(&str, &str)] = &[
    ("cards.jackpot.count", "8"),
    ("cards.jackpot.cost", "400k"),
    ("cards.jackpot.gain", "2M"),
    ("setup.start_cash", "0"),
    ("setup.seat_level", "8,8,8"),
    ("invest.goal", "30"),
];

/// Asserts that `spec` makes a move that `is_right` in every position of `phase` that `is_asked`,
/// in some games of three `heuristic`.
#[track_caller]
fn assert_always(
    (spec, changes): (&str, &[(&str, &str)]),
    phase: Phase,
    is_asked: impl Fn(&Position<'_>) -> bool,
    is_right: impl Fn(&Position<'_>, Move) -> bool,
) {
    let rules = Rules::with(PlayerCount::THREE, changes).unwrap();
    let (mut bot, mut table) = (Side::new(spec, &rules), Side::new("heuristic", &rules));
    let (mut asked, mut wrong) = (0, Vec::new());
    for number in 0..30 {
        table.each_decision(&rules, number, |game| {
            let position = game.position();
            if position.phase() == phase && is_asked(position) {
                asked += 1;
                let mv = bot.choose(&game.view(), 1);
                if !is_right(position, mv) {
                    wrong.push((number, position.year(), mv));
                }
            }
        });
    }
    assert!(asked >= 10, "only {asked} positions");
    assert!(wrong.is_empty(), "of {asked} moves, these are wrong: {wrong:?}");
}

fn can_rehire_in_year_1(position: &Position<'_>) -> bool {
    position.year() == 1 && position.rehire_limit() > 0
}

fn game_ends_this_year(position: &Position<'_>) -> bool {
    let rules = position.rules();
    rules.players().seats().any(|seat| position.wealth(seat) >= rules.invest_price() * rules.goal())
}

#[test]
fn it_rehires_every_bodyguard_who_has_years_to_earn_his_price() {
    let all = |position: &Position<'_>, mv| mv == Move::Rehire(position.rehire_limit());
    assert_always((SEARCH, &[]), Phase::Rehire, can_rehire_in_year_1, all);
}

#[test]
fn it_rehires_nobody_at_a_high_price_or_at_the_end() {
    let nobody = |_: &Position<'_>, mv| mv == Move::Rehire(0);
    let dear = [("bodyguards.rehire_price", "100k")];
    assert_always((SEARCH, &dear), Phase::Rehire, can_rehire_in_year_1, nobody);
    // After the last year only levels and cash count.
    let in_year_2 = |position: &Position<'_>| position.year() == 2 && position.rehire_limit() > 0;
    assert_always((SEARCH, &[("end.after_years", "2")]), Phase::Rehire, in_year_2, nobody);
}

#[test]
fn it_bails_the_don_for_a_small_price_and_not_for_a_large_one() {
    let can_bail_the_don = |position: &Position<'_>| {
        let family = position.family(position.to_move());
        position.year() <= 2
            && family.prisoners().contains(Member::Don)
            && position.bail(family.prisoners()) <= family.cash()
    };
    for (price, bails) in [("2k", true), ("150k", false)] {
        let changes = [
            ("actions.fbi.bail_per_block", price),
            ("actions.fbi.cards", "6"),
            ("actions.reach", "anywhere"),
            ("setup.max_exchange", "0"),
            ("setup.start_cash", "400k"),
            ("invest.goal", "18"),
        ];
        let is_right = |_: &Position<'_>, mv| matches!(mv, Move::Bail(freed) if freed.contains(Member::Don) == bails);
        assert_always((SEARCH, &changes), Phase::Bail, can_bail_the_don, is_right);
    }
}

#[test]
fn it_invests_all_it_can_unless_a_good_card_needs_cash() {
    let goes_on = |position: &Position<'_>| !game_ends_this_year(position);
    let all = |position: &Position<'_>, mv| mv == Move::Invest(*position.investments().end());
    assert_always((SEARCH, &[]), Phase::Invest, goes_on, all);
    let bad_card = [("cards.it.count", "4"), ("cards.it.cost", "250k"), ("cards.it.gain", "1k")];
    assert_always((SEARCH, &bad_card), Phase::Invest, goes_on, all);
}

#[test]
fn it_sells_levels_to_pay_for_a_card_that_wins_the_game() {
    let cash =
        |position: &Position<'_>| position.family(position.to_move()).cash().dollars() as i64;
    let lacks_the_cost = |position: &Position<'_>| position.year() == 1 && cash(position) < 400_000;
    let raises_the_cost = |position: &Position<'_>, mv| {
        let Move::Invest(steps) = mv else { return false };
        let left = cash(position) - 50_000 * i64::from(steps);
        (400_000..450_000).contains(&left)
    };
    assert_always((SEARCH, JACKPOT), Phase::Invest, lacks_the_cost, raises_the_cost);
}
