//! `never=`: a denied bot does without, and plays as well as it can otherwise.

use std::collections::BTreeSet;

use capone_bots::table::Player;
use capone_bots::{Bot, BotError, Context, Factory, Parameter, Params, Prepared, Registry, Worth};
use capone_engine::testing::random_rules_with_levers;
use capone_engine::{Card, Event, Move, Phase, PlayerCount, Position, Rules, Stream, View};

use crate::arena::{BUILT_IN, LEVERS, Side, Watch, fair_shares, four_players, play};

const NAMES: [&str; 13] = [
    "exchange",
    "outbid",
    "reinforce",
    "legal",
    "bail",
    "rehire",
    "sell",
    "distraction",
    "fbi",
    "protection",
    "takeover",
    "offer",
    "raid",
];

fn denied(spec: &str, what: &str) -> String {
    format!("{spec}{}never={what}", if spec.contains(':') { ',' } else { ':' })
}

/// What a move uses. It is worked out here, apart from the code under test.
fn uses(position: &Position<'_>, mv: Move) -> Vec<&'static str> {
    let name = |card| position.rules().card_name(card);
    match mv {
        Move::Exchange(picks) if picks.bits() != 0 => vec!["exchange"],
        Move::Stake { card, site, .. } => match position.holding(site).owner() {
            None => vec![],
            Some(owner) if owner == position.to_move() => vec!["reinforce"],
            Some(_) if card == Card::TAKEOVER => vec!["outbid", "takeover"],
            Some(_) => vec!["outbid"],
        },
        Move::Legal(_) => vec!["legal"],
        Move::Action { card, .. } => vec![name(card)],
        Move::Bail(members) if members.bits() != 0 => vec!["bail"],
        Move::Rehire(count) if count > 0 => vec!["rehire"],
        Move::Invest(steps) if steps < 0 => vec!["sell"],
        _ => vec![],
    }
}

/// All that some players use in one game.
fn used<'p>(
    rules: &Rules,
    number: u64,
    players: impl IntoIterator<Item = Player<'p>>,
) -> BTreeSet<&'static str> {
    let mut all = BTreeSet::new();
    let mut watch = Watch(|event, position: &Position<'_>| {
        if let Event::Chose { mv, .. } = event {
            all.extend(uses(position, mv));
        }
    });
    play(rules, number, players, &mut watch);
    all
}

fn used_by(spec: &str, rules: &Rules, games: u64) -> BTreeSet<&'static str> {
    let mut side = Side::new(spec, rules);
    (0..games).flat_map(|number| used(rules, number, side.players())).collect()
}

#[test]
fn a_denied_bot_does_without_that_and_keeps_all_else() {
    let rules = Rules::with(PlayerCount::FOUR, &LEVERS[7..10]).unwrap();
    let spec = "random:all_moves=true";
    assert_eq!(used_by(spec, &rules, 20), NAMES.into());
    for name in NAMES {
        let kept =
            NAMES.into_iter().filter(|&it| it != name && (name, it) != ("outbid", "takeover"));
        assert_eq!(used_by(&denied(spec, name), &rules, 20), kept.collect(), "{name}");
    }
}

#[test]
fn every_built_in_bot_obeys_any_denials_under_random_rules() {
    let mut stream = Stream::new(15);
    for spec in BUILT_IN {
        for _ in 0..if spec.starts_with("mcts") { 4 } else { 60 } {
            let rules = random_rules_with_levers(&mut stream);
            let own = rules.settings().names_of(capone_engine::ItemKind::Card);
            let names: BTreeSet<_> = NAMES.into_iter().chain(own).collect();
            let names: BTreeSet<_> =
                names.into_iter().filter(|_| stream.below(3) == 0).chain(["sell"]).collect();
            let spec = denied(spec, &Vec::from_iter(names.iter().copied()).join("+"));
            assert!(used_by(&spec, &rules, 1).is_disjoint(&names), "{spec} under {rules:?}");
        }
    }
}

/// Nobody watches, so a table of these bots would take the shortcut if it were allowed to.
#[test]
fn a_denial_holds_in_an_unwatched_game() {
    let rules = four_players();
    for spec in ["random", "greedy", "heuristic"] {
        let mut side = Side::new(&denied(spec, "outbid+offer"), &rules);
        for number in 0..20 {
            let end = play(&rules, number, side.players(), &mut ()).end;
            assert!(rules.players().seats().all(|seat| end.family(seat).harbour().is_empty()));
        }
    }
}

#[test]
fn denying_what_a_bot_does_not_do_changes_no_game() {
    let rules = four_players();
    for spec in ["random", "greedy", "heuristic"] {
        let [mut free, mut bound] = [spec, &denied(spec, "sell")].map(|it| Side::new(it, &rules));
        (0..20).for_each(|number| {
            assert_eq!(free.events(&rules, number), bound.events(&rules, number))
        });
    }
}

#[test]
fn a_forbidden_stake_gives_way_to_the_best_allowed_move() {
    let rules = four_players();
    let [mut free, mut bound] =
        ["heuristic", "heuristic:never=outbid"].map(|spec| Side::new(spec, &rules));
    let mut replaced = 0;
    for number in 0..100 {
        Side::new("heuristic", &rules).each_decision(&rules, number, |game| {
            if game.view().hand().contains(Card::TAKEOVER) {
                // It is useless to the denied bot, which the next test is about.
                return;
            }
            let is_allowed = |mv| !uses(game.position(), mv).contains(&"outbid");
            let (wish, weighed) = free.explain(&game.view(), 1);
            let (mv, shown) = bound.explain(&game.view(), 1);
            assert_eq!(mv, bound.choose(&game.view(), 1), "explaining changed the move");
            assert!(shown.iter().all(|it| is_allowed(it.mv)));
            if is_allowed(wish) {
                return assert_eq!(mv, wish);
            }
            let scores = weighed.iter().filter(|it| is_allowed(it.mv)).map(|it| match it.worth {
                Worth::Score(score) => (it.mv, score),
                other => panic!("{other:?} is no score"),
            });
            let own = scores.clone().find(|&(other, _)| other == mv).unwrap().1;
            assert!(scores.clone().all(|(_, score)| score <= own));
            replaced += 1;
        });
    }
    assert!(replaced > 20, "{replaced}");
}

#[test]
fn a_useless_card_is_exchanged_or_else_discarded_before_any_other() {
    let rules = four_players();
    let mut held = 0;
    let mut bound = Side::new("heuristic:never=offer", &rules);
    for number in 0..50 {
        Side::new("heuristic", &rules).each_decision(&rules, number, |game| {
            let hand = game.view().hand();
            if hand.contains(Card::OFFER) {
                held += 1;
                match bound.choose(&game.view(), 1) {
                    Move::Exchange(picks) => assert!(!hand.split(picks).1.contains(Card::OFFER)),
                    Move::Discard(card) => assert_eq!(card, Card::OFFER),
                    mv => assert_ne!(mv.card(), Some(Card::OFFER)),
                }
            }
        });
    }
    assert!(held > 100);
}

/// Outbidding is worth about a tenth of a good player's wins. A careless substitute for each
/// forbidden stake would cost far more.
#[test]
fn a_denied_bot_stays_a_good_player() {
    for spec in ["heuristic", "learned"] {
        let shares = fair_shares(
            &denied(spec, "outbid+reinforce"),
            "heuristic",
            &four_players(),
            1200,
            0.75,
        );
        assert!(shares > 0.75, "{spec} wins {shares} fair shares");
    }
}

#[test]
fn a_denied_bot_allocates_nothing() {
    let rules = Rules::with(PlayerCount::FIVE, LEVERS).unwrap();
    play(&rules, 0, Side::new("random", &rules).players(), &mut ());
    for spec in BUILT_IN {
        let mut side = Side::new(&denied(spec, "outbid+reinforce+legal+raid+fbi"), &rules);
        let games = if spec.starts_with("mcts") { 1 } else { 50 };
        let counted = allocation_counter::measure(|| {
            (0..games).for_each(|number| _ = play(&rules, number, side.players(), &mut ()));
        });
        assert_eq!(counted.count_total, 0, "{spec}");
    }
}

/// A bot of a user's, which explains nothing. It takes the last legal move.
struct Last {
    has_own_never: bool,
}

impl Factory for Last {
    fn name(&self) -> &str {
        "last"
    }

    fn about(&self) -> &str {
        ""
    }

    fn parameters(&self) -> Vec<Parameter> {
        Vec::from_iter(self.has_own_never.then(|| Parameter::whole("never", 0, 0..=9, "")))
    }

    fn create(&self, _: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Self { ..*self }))
    }
}

impl Bot for Last {
    fn choose(&mut self, view: &View<'_>, _: &mut Context<'_>) -> Result<Move, BotError> {
        let moves = view.legal_moves();
        // Keeping its hand leaves it cards with which to outbid.
        Ok(if view.position().phase() == Phase::Exchange {
            moves[0]
        } else {
            moves[moves.len() - 1]
        })
    }
}

#[test]
fn a_users_bot_can_be_denied_unless_it_has_a_parameter_of_that_name() {
    let (rules, prepared) = (four_players(), &Prepared::default());
    let outbids = |has_own_never, spec: &str| {
        let registry = Registry::default().with(Last { has_own_never });
        let (factory, bot) = (registry.factory("last").unwrap(), registry.parse(spec).unwrap());
        let mut copies = [(); 4].map(|()| factory.create(&bot.params).unwrap());
        (0..3).any(|number| {
            let players =
                copies.iter_mut().map(|it| Player { bot: it.as_mut(), prepared, salt: 0 });
            used(&rules, number, players).contains("outbid")
        })
    };
    assert!(outbids(false, "last"));
    assert!(!outbids(false, "last:never=outbid"));
    assert!(outbids(true, "last:never=3"));
}

#[test]
fn a_denial_has_one_spelling_and_other_bots_store_none() {
    let registry = Registry::default();
    let params = |spec| registry.parse(spec).unwrap().params;
    assert!(!params("heuristic").has("never"));
    assert_eq!(params("greedy:never=FBI + Bail+cards.raid").text("never"), "bail+fbi+raid");
    assert_eq!(params("greedy:never=cards.bail+bail").text("never"), "bail+cards.bail");
}

#[test]
fn a_denial_that_could_deny_nothing_is_refused() {
    let registry = Registry::default();
    let rules = [Rules::with(PlayerCount::FOUR, &[("actions.fbi.cards", "0")]).unwrap()];
    for (what, advice) in [
        ("", "joined by +"),
        ("bail+", "joined by +"),
        ("bail+BAIL", "twice"),
        ("casino", "the card of a business"),
        ("outbidd", "did you mean `outbid`?"),
        ("raid", "unknown mechanism or action card `raid`"),
        ("fbi", "the deck has no `fbi`"),
    ] {
        let bot = registry.parse(&denied("greedy", what));
        let refusal = bot.and_then(|bot| registry.check_denial(&bot, &rules)).unwrap_err();
        assert!(refusal.to_string().contains(advice), "{what}: {refusal}");
    }
}
