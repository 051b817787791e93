//! The rules under which each lever's signature is taken. Stored runs hold those signatures, so a
//! line here never changes, and a new lever gets lines of its own.

/// The name under which all cards of one's own are signed.
pub(super) const OWN_CARDS: &str = "cards";

/// A lever, and the changes that make one rule set for it.
#[rustfmt::skip]
const PROBES: &[(&str, &str)] = &[
    ("setup.start_player", "setup.start_player=random"),
    ("setup.turn_order", "setup.turn_order=alternating"),
    ("setup.turn_order", "setup.turn_order=richest_first"),
    ("setup.turn_order", "setup.turn_order=poorest_first"),
    ("setup.turn_order", "setup.turn_order=snake"),
    ("setup.turn_order", "setup.turn_order=shifting"),
    ("setup.order_bonus", "setup.order_bonus=1k,0,20k"),
    ("setup.seat_without", "setup.seat_without=[[],[don,novice]]"),
    ("setup.seat_bodyguards", "setup.seat_bodyguards=0,7,1"),
    ("setup.seat_level", "setup.seat_level=0,3,1"),
    ("family.without", "family.without=mama"),
    ("invest.max_steps", "invest.max_steps=1"),
    ("end.after_years", "end.after_years=2"),
    ("end.tie_breaks", "invest.goal=1 end.tie_breaks=[]"),
    ("end.tie_breaks", "invest.goal=1 end.tie_breaks=members,first"),
    ("end.tie_breaks", "invest.goal=1 end.tie_breaks=bodyguards,last"),
    ("end.tie_breaks", "invest.goal=1 end.tie_breaks=income,family"),
    ("catch_up.grant", "catch_up.grant=30k"),
    ("catch_up.tax", "catch_up.tax=90k"),
    (OWN_CARDS, "cards.a.cost=50k cards.a.gain=60k cards.b.aim=all_rivals cards.b.demote=1 \
        cards.c.aim=rival cards.c.take=9k cards.d.aim=richest_rival cards.d.take_per_site=7k"),
    (OWN_CARDS, "cards.a.aim=rival_member cards.a.send=home cards.b.aim=rival_site cards.b.send=jail \
        cards.c.aim=rival_site cards.c.send=away cards.d.aim=own_prisoner cards.d.send=home"),
    (OWN_CARDS, "cards.a.aim=own_site cards.a.shield=true cards.a.count=8 cards.b.aim=own_site \
        cards.b.send=home cards.c.aim=own_dead cards.c.send=home"),
];

/// The rule sets of one lever, each as keys with their values.
pub(super) fn of(lever: &str) -> impl Iterator<Item = Vec<(&'static str, &'static str)>> {
    let lines = PROBES.iter().filter(move |(signed, _)| *signed == lever);
    lines.map(|(_, changes)| {
        changes.split_whitespace().filter_map(|it| it.split_once('=')).collect()
    })
}
