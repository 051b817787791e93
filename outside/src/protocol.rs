//! The messages that an outside bot gets. `choose` is built from the seat's view alone, so it
//! cannot give away what the seat does not see.

use std::collections::BTreeMap;

use capone_engine::record::{CardName, WrittenMove};
use capone_engine::{
    Hand, HouseRule, Member, Members, Outcome, Phase, PlayerCount, Position, PublicMove, Seat,
    Seats, Site, Tariff, TieBreak, TurnOrder, View,
};
use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::legal::Legal;
use crate::omitted::Omitted;

/// The protocol's version. It rises only if an existing program could break, not for a new field.
pub(crate) const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Message {
    Hello {
        protocol: u32,
    },
    StartGame {
        players: PlayerCount,
        seat: Seat,
        seed: u32,
        rules: Map<String, Json>,
        /// The family in each seat, if the rules have named ones.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        families: Vec<String>,
    },
    Choose {
        view: Box<SeatView>,
        #[serde(skip_serializing_if = "Option::is_none")]
        legal: Option<Legal>,
        /// Whether anybody will read the reasons for the move.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        explain: bool,
    },
    EndGame {
        outcome: Option<Outcome>,
        winners: Seats,
        year: u8,
        families: Vec<Family>,
        /// Only for a tie-break that `outcome` does not name.
        #[serde(skip_serializing_if = "Option::is_none")]
        decided_by: Option<TieBreak>,
    },
}

impl Message {
    /// `position` is any of the game's; it tells the rules, and which family sits where.
    pub(crate) fn start_game(position: &Position<'_>, seat: Seat, seed: u32) -> Self {
        let rules = position.rules();
        Self::StartGame {
            players: rules.players(),
            seat,
            seed,
            rules: rules.settings().to_json(),
            families: position.cast().names(rules),
        }
    }

    pub(crate) fn choose(view: &View<'_>, omitted: &Omitted, explain: bool) -> Self {
        let legal = omitted.unless("legal", || Legal::new(view));
        Self::Choose { view: Box::new(SeatView::new(view, omitted)), legal, explain }
    }

    pub(crate) fn end_game(end: &Position<'_>) -> Self {
        Self::EndGame {
            outcome: end.ending().map(|ending| ending.outcome),
            winners: end.ending().map_or(Seats::NONE, |ending| ending.winners),
            year: end.year(),
            families: families(end),
            decided_by: (end.ending().and_then(|ending| ending.decided_by))
                .filter(|by| !matches!(by, TieBreak::Cash | TieBreak::Family)),
        }
    }

    pub(crate) fn line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("every key is text");
        line.push(b'\n');
        line
    }

    /// Says at which point of the game this is sent, for an error message.
    pub(crate) fn occasion(&self) -> String {
        match self {
            Self::Hello { .. } => "at `hello`".to_owned(),
            Self::StartGame { .. } => "at `start_game`".to_owned(),
            Self::Choose { view, .. } => format!("in the {} phase", view.phase),
            Self::EndGame { .. } => "at `end_game`".to_owned(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct SeatView {
    seat: Seat,
    year: u8,
    phase: Phase,
    start_player: Seat,
    /// Only where `setup.turn_order` is not clockwise.
    #[serde(flatten)]
    order: Option<YearOrder>,
    turns_left: u8,
    stock: u8,
    hand: Vec<CardName>,
    exchanged: Vec<CardName>,
    discarded: Vec<CardName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unseen: Option<Map<String, Json>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    families: Option<Vec<Family>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sites: Option<Vec<HeldSite>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<PastMove>>,
    /// By victim, then by culprit.
    #[serde(skip_serializing_if = "Option::is_none")]
    harm: Option<Vec<Vec<u64>>>,
    /// By trigger, what the house rules would pay and charge this seat now.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    house: BTreeMap<&'static str, Payments>,
}

#[derive(Serialize)]
struct Payments {
    gain: u64,
    percent: u16,
    cost: u64,
}

fn house(view: &View<'_>) -> BTreeMap<&'static str, Payments> {
    let payments = |rule: &HouseRule| {
        let Tariff { gain, percent, cost } = view.position().tariff(rule.when, view.seat());
        (rule.when.name(), Payments { gain: gain.dollars(), percent, cost: cost.dollars() })
    };
    view.rules().house_rules().iter().map(payments).collect()
}

#[derive(Serialize)]
struct YearOrder {
    order: Vec<Seat>,
    /// Who plays each card that is left this year.
    turns: Vec<Seat>,
}

impl SeatView {
    fn new(view: &View<'_>, omitted: &Omitted) -> Self {
        let (position, seats) = (view.position(), view.rules().players().seats());
        let (rules, unseen) = (view.rules(), view.unseen());
        let unseen = rules.cards().map(|card| (card, unseen[card]));
        let harm_to = |victim| seats.clone().map(|by| view.harm(victim, by).dollars()).collect();
        Self {
            seat: view.seat(),
            year: position.year(),
            phase: position.phase(),
            start_player: position.start_player(),
            order: (rules.turn_order() != TurnOrder::Clockwise).then(|| YearOrder {
                order: position.order().collect(),
                turns: position.turns().collect(),
            }),
            turns_left: position.turns_left(),
            stock: position.stock(),
            hand: CardName::each(view.hand().iter(), rules),
            exchanged: CardName::each(view.exchanged().iter(), rules),
            discarded: CardName::each(view.discarded().iter(), rules),
            unseen: omitted.unless("unseen", || {
                (unseen.filter(|&(_, count)| count > 0))
                    .map(|(card, count)| (rules.card_name(card).to_owned(), count.into()))
                    .collect()
            }),
            families: omitted.unless("families", || families(position)),
            sites: omitted.unless("sites", || {
                position.held_sites().iter().map(|site| HeldSite::new(position, site)).collect()
            }),
            moves: omitted.unless("moves", || {
                let mut moves = Vec::new();
                view.retrace(|before, mv| moves.push(PastMove::new(before, mv)));
                moves
            }),
            harm: omitted.unless("harm", || seats.clone().map(harm_to).collect()),
            house: house(view),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Family {
    seat: Seat,
    cash: u64,
    level: u8,
    cards: u8,
    home: Members,
    on_sites: Members,
    away: Members,
    /// Each prisoner's block.
    jail: BTreeMap<Member, u8>,
    harbour: Members,
    bodyguards: Bodyguards,
}

#[derive(Serialize)]
struct Bodyguards {
    home: u8,
    on_sites: u8,
    legal: u8,
    park: u8,
}

fn families(position: &Position<'_>) -> Vec<Family> {
    let written = |seat| {
        let family = position.family(seat);
        let with_block = |member| Some((member, family.block(member)?));
        Family {
            seat,
            cash: family.cash().dollars(),
            level: family.level(),
            cards: family.cards(),
            home: family.home(),
            on_sites: family.on_sites(),
            away: family.away(),
            jail: family.prisoners().iter().filter_map(with_block).collect(),
            harbour: family.harbour(),
            bodyguards: Bodyguards {
                home: family.bodyguards_home(),
                on_sites: family.bodyguards_on_sites(),
                legal: family.bodyguards_legal(),
                park: family.bodyguards_parked(),
            },
        }
    };
    position.rules().players().seats().map(written).collect()
}

#[derive(Serialize)]
struct HeldSite {
    site: Site,
    seat: Option<Seat>,
    members: Members,
    bodyguards: u8,
    value: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shielded: bool,
}

impl HeldSite {
    fn new(position: &Position<'_>, site: Site) -> Self {
        let holding = position.holding(site);
        Self {
            site,
            seat: holding.owner(),
            members: holding.members(),
            bodyguards: holding.bodyguards(),
            value: position.site_value(site).dollars(),
            shielded: position.shielded_sites().contains(site),
        }
    }
}

#[derive(Serialize)]
struct PastMove {
    seat: Seat,
    #[serde(flatten)]
    seen: Seen,
}

/// A move without its face-down cards.
#[derive(Serialize)]
#[serde(tag = "move", rename_all = "snake_case")]
enum Seen {
    Exchange {
        cards: u8,
    },
    Discard,
    #[serde(untagged)]
    Open(WrittenMove),
}

impl PastMove {
    fn new(before: &Position<'_>, mv: PublicMove) -> Self {
        let seen = match mv {
            PublicMove::Exchanged(cards) => Seen::Exchange { cards },
            PublicMove::Open(mv) => Seen::Open(WrittenMove::new(mv, Hand::EMPTY, before.rules())),
            _ => Seen::Discard,
        };
        Self { seat: before.to_move(), seen }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use capone_engine::testing::{random_rules_with_levers, with_other_secrets};
    use capone_engine::{Deal, Game, Stream};
    use serde_json::json;

    use super::*;

    fn whole_message(view: &View<'_>) -> Vec<u8> {
        Message::choose(view, &Omitted::default(), false).line()
    }

    /// Visits the first decisions of random games under random rules.
    fn each_decision(mut visit: impl FnMut(&Game<'_>, &mut Stream)) {
        let mut stream = Stream::new(4);
        for number in 0..20 {
            let rules = random_rules_with_levers(&mut stream);
            let mut game = Game::new(&rules, Deal::new(1, rules.players(), number));
            for _ in 0..100 {
                if game.ending().is_none() {
                    visit(&game, &mut stream);
                    let moves = game.view().legal_moves();
                    game.play(moves[stream.below(moves.len() as u32) as usize]).unwrap();
                }
            }
        }
    }

    #[test]
    fn a_message_is_the_same_whatever_the_seat_cannot_see() {
        each_decision(|game, stream| {
            let other = with_other_secrets(game, stream);
            assert_eq!(whole_message(&game.view()), whole_message(&other.view()));
        });
    }

    #[test]
    fn families_and_house_rules_are_sent_only_under_rules_that_have_them() {
        let sent = |changes: &[(&str, &str)]| {
            let rules = capone_engine::Rules::with(PlayerCount::THREE, changes).unwrap();
            let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
            let start = json!(Message::start_game(game.position(), Seat::ALL[0], 0));
            let choose = json!(Message::choose(&game.view(), &Omitted::default(), false));
            (start.get("families").cloned(), choose["view"].get("house").cloned())
        };
        assert_eq!(sent(&[]), (None, None));
        let (families, house) = sent(&[
            ("families.rossi", "true"),
            ("house.a.when", "stake"),
            ("house.a.percent", "60"),
            ("house.b.when", "stake"),
            ("house.b.cost", "5k"),
        ]);
        let mut families: Vec<String> = serde_json::from_value(families.unwrap()).unwrap();
        families.sort();
        assert_eq!(families, ["plain", "plain", "rossi"]);
        assert_eq!(house, Some(json!({"stake": {"gain": 0, "percent": 60, "cost": 5000}})));
    }

    /// Unfolds `legal` as the manual says.
    fn unfolded(legal: &Json, bodyguard: u64) -> Vec<Json> {
        let list = |json: &Json| json.as_array().unwrap().clone();
        let mut moves = list(&legal["moves"]);
        for stake in list(&legal["stakes"]) {
            let before = moves.len();
            for place in list(&stake["parties"]) {
                let party = &legal["parties"][place.as_u64().unwrap() as usize];
                let worth = |count: &u64| party["value"].as_u64().unwrap() + count * bodyguard;
                let counts = (0..=stake["most_bodyguards"].as_u64().unwrap())
                    .filter(|count| worth(count) >= stake["minimum"].as_u64().unwrap());
                assert!(counts.clone().next().is_some(), "a listed party can reach the minimum");
                moves.extend(counts.map(|count| {
                    json!({"move": "stake", "card": stake["card"], "site": stake["site"],
                           "members": party["members"], "bodyguards": count})
                }));
            }
            assert!(moves.len() > before);
        }
        moves
    }

    #[test]
    fn the_staged_form_unfolds_to_exactly_the_legal_moves() {
        let mut stakes = 0;
        each_decision(|game, stream| {
            let view = game.view();
            if view.position().phase() == Phase::Play && stream.below(10) != 0 {
                return;
            }
            let message: Json = serde_json::from_slice(&whole_message(&view)).unwrap();
            stakes += message["legal"]["stakes"].as_array().unwrap().len();
            let offered = unfolded(&message["legal"], view.rules().bodyguard_value().dollars());
            let text = |mut mv: Json| {
                if let Some(Json::Array(cards)) = mv.get_mut("give") {
                    cards.sort_by_key(Json::to_string);
                }
                mv.to_string()
            };
            let count = offered.len();
            let offered: BTreeSet<_> = offered.into_iter().map(text).collect();
            let legal = view
                .legal_moves()
                .into_iter()
                .map(|mv| WrittenMove::new(mv, view.hand(), view.rules()));
            assert_eq!(offered, legal.map(|mv| text(json!(mv))).collect());
            assert_eq!(offered.len(), count, "no move is offered twice");
        });
        assert!(stakes > 100, "{stakes}");
    }
}
