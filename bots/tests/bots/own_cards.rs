//! A card that may be exchanged for nothing cannot harm a holder who plays it well.

use capone_engine::testing::with_one_random_card;
use capone_engine::{PlayerCount, Rules, Stream};

use crate::arena::{STYLES, fair_shares};

/// What a player wins who always gives the card up, among players of its style who do as they like.
fn fair_shares_without(style: &str, rules: &Rules, games: u64, bar: f64) -> f64 {
    let bot = format!("heuristic:style={style}");
    fair_shares(&format!("{bot},never=it"), &bot, rules, games, bar)
}

#[test]
fn no_random_card_harms_the_heuristic() {
    let mut stream = Stream::new(22);
    for number in 0..64 {
        let (players, style) = (PlayerCount::ALL[number % 4], STYLES[number / 4 % 4]);
        let rules = with_one_random_card(players, &mut stream);
        // A few games clear most cards, and only the others need a close look.
        if fair_shares_without(style, &rules, 600, 1.04) > 1.04 {
            let without = fair_shares_without(style, &rules, 8_000, 1.08);
            assert!(without < 1.08, "{style}: {without} under {:?}", rules.settings().to_json());
        }
    }
}

/// Each of these was worth 1.2 to 1.5 fair shares to a player who gave it up.
#[test]
fn a_card_for_ones_own_site_or_a_dear_attack_does_no_harm() {
    for (players, card) in [
        (PlayerCount::SIX, "aim=own_site shield=true"),
        (PlayerCount::FIVE, "aim=own_site gain=15k"),
        (PlayerCount::FIVE, "aim=rival_site cost=87k take_per_site=18k demote=3 send=jail"),
    ] {
        let keys = card.split(' ').chain(["count=3"]).map(|key| format!("cards.it.{key}"));
        let keys: Vec<String> = keys.collect();
        let changes: Vec<_> = keys.iter().map(|key| key.split_once('=').unwrap()).collect();
        let without =
            fair_shares_without("balanced", &Rules::with(players, &changes).unwrap(), 6_000, 1.08);
        assert!(without < 1.08, "{card}: {without}");
    }
}
