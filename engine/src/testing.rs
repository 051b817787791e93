//! Helpers that the tests of several crates share.

use serde_json::{Map, Value as Json, json};

use crate::history::FaceDown;
use crate::{
    Aim, Business, Deal, Game, ItemKind, KEYS, Key, Kind, Member, Only, Pile, PlayerCount, Rules,
    Settings, StartPlayer, Stream, TieBreak, Trigger,
};

/// Valid rules with a random player count, and a random share of the printed game's keys changed.
pub fn random_rules(stream: &mut Stream) -> Rules {
    loop {
        let players = PlayerCount::ALL[stream.below(4) as usize];
        let changes = random_changes(KEYS.iter().filter(|key| !key.optional), stream);
        if let Some(rules) = compiled(players, &changes) {
            return rules;
        }
    }
}

/// Like [`random_rules`], with [`with_random_levers`] on top.
pub fn random_rules_with_levers(stream: &mut Stream) -> Rules {
    with_random_levers(&random_rules(stream), stream)
}

/// `base` with a random share of the levers in force, and random cards, families and house rules.
pub fn with_random_levers(base: &Rules, stream: &mut Stream) -> Rules {
    let (players, mut changes) = (base.players(), base.settings().to_json());
    let mut levers = random_changes(KEYS.iter().filter(|key| key.optional), stream);
    if stream.below(4) == 0 {
        levers.insert("setup.start_player".into(), json!(StartPlayer::Random));
    }
    // Keeping only the levers that go with the rest is much quicker than drawing all again.
    for (key, value) in levers {
        changes.insert(key.clone(), value);
        if compiled(players, &changes).is_none() {
            changes.remove(&key);
        }
    }
    for name in &["raid", "bribe", "x_2", "amnesty", "tip"][..stream.below(6) as usize] {
        changes.extend(random_card(name, stream));
    }
    let families = &FAMILY_NAMES[..stream.below(17).saturating_sub(8) as usize];
    for name in families {
        changes.insert(format!("families.{name}"), json!({}));
        for (field, value) in random_changes(ItemKind::Family.keys(), stream) {
            let key = format!("families.{name}.{field}");
            changes.insert(key.clone(), value);
            if compiled(players, &changes).is_none() {
                changes.remove(&key);
            }
        }
    }
    for name in &HOUSE_RULE_NAMES[..stream.below(13).saturating_sub(4) as usize] {
        changes.extend(random_house_rule(name, families, stream));
    }
    compiled(players, &changes).expect("each lever and item was checked")
}

const FAMILY_NAMES: [&str; 8] = ["rossi", "7", "a", "a_finished", "bank", "neri", "o_x", "zito"];
const HOUSE_RULE_NAMES: [&str; 8] = ["rent", "fine", "b_2", "a", "z", "offer", "dues", "toll"];

/// The keys of a house rule that makes sense among these families.
fn random_house_rule(name: &str, families: &[&str], stream: &mut Stream) -> Map<String, Json> {
    let when = Trigger::ALL[stream.below(Trigger::ALL.len() as u32) as usize];
    let declared = families.iter().map(|family| (format!("families.{family}"), json!({})));
    loop {
        let mut fields = random_changes(ItemKind::HouseRule.keys(), stream);
        fields.insert("when".into(), json!(when));
        if !families.is_empty() && stream.below(3) == 0 {
            fields.insert(
                "only".into(),
                json!(families[stream.below(families.len() as u32) as usize]),
            );
        }
        let named = |(field, value)| (format!("house.{name}.{field}"), value);
        let rule: Map<_, _> = fields.into_iter().map(named).collect();
        if has_sound_items(&rule.clone().into_iter().chain(declared.clone()).collect()) {
            return rule;
        }
    }
}

fn has_sound_items(changes: &Map<String, Json>) -> bool {
    let settings = Settings::from_json(PlayerCount::FOUR, changes);
    settings.expect("each value fits its key").validate_items().is_ok()
}

/// The standard rules with three copies of one random card of one's own, which is called `it`.
pub fn with_one_random_card(players: PlayerCount, stream: &mut Stream) -> Rules {
    let mut card = random_card("it", stream);
    card.insert("cards.it.count".into(), json!(3));
    compiled(players, &card).expect("the card was checked")
}

/// The keys of a card that makes sense.
fn random_card(name: &str, stream: &mut Stream) -> Map<String, Json> {
    // Only one aim allows a shield, and few random mixes have one, so shields are drawn apart.
    let shield = stream.below(8) == 0;
    let aim =
        if shield { Aim::OwnSite } else { Aim::ALL[stream.below(Aim::ALL.len() as u32) as usize] };
    loop {
        let mut fields = random_changes(ItemKind::Card.keys(), stream);
        fields.insert("aim".into(), json!(aim));
        fields.insert("shield".into(), json!(shield));
        let named = |(field, value)| (format!("cards.{name}.{field}"), value);
        let card = fields.into_iter().map(named).collect();
        if has_sound_items(&card) {
            return card;
        }
    }
}

fn compiled(players: PlayerCount, changes: &Map<String, Json>) -> Option<Rules> {
    Rules::new(Settings::from_json(players, changes).expect("each value fits its key")).ok()
}

/// Random values for a random share of `keys`.
fn random_changes(
    keys: impl IntoIterator<Item = &'static Key>,
    stream: &mut Stream,
) -> Map<String, Json> {
    let (share, mut changes) = (stream.unit(), Map::new());
    for key in keys {
        if stream.unit() < share {
            changes.insert(key.to_string(), random_value(key, stream));
        }
    }
    changes
}

fn random_members(stream: &mut Stream) -> Json {
    let share = stream.unit() / 2.0;
    Member::ALL.iter().filter(|_| stream.unit() < share).map(|one| one.name()).collect()
}

fn random_value(key: &Key, stream: &mut Stream) -> Json {
    let amount = |least: u32, stream: &mut Stream| match stream.below(20) {
        0 => least,
        1 => 10_000_000,
        2..10 => least.max(5000 * stream.below(13)),
        _ => least + 1000 * stream.below(120),
    };
    match key.kind {
        Kind::Money { least } => json!(amount(least, stream)),
        // Over their whole ranges, these would hardly ever bind, or hardly ever fit.
        Kind::Count { least, .. }
            if matches!(
                key.name,
                "end.after_years" | "invest.max_steps" | "level" | "bodyguards"
            ) =>
        {
            json!(u32::from(least) + stream.below(7))
        }
        Kind::Count { least, most } => {
            json!(u32::from(least) + stream.below((most - least + 1).into()))
        }
        Kind::Flag | Kind::Switch => json!(stream.below(2) == 0),
        Kind::Word(_) => {
            let words = key.usual_words();
            json!(words[stream.below(words.len() as u32) as usize])
        }
        Kind::Members => random_members(stream),
        Kind::Rounds => (0..stream.below(4)).map(|_| 1 + stream.below(8)).collect(),
        Kind::Only => json!(Only::WORDS[stream.below(3) as usize]),
        Kind::MembersBySeat => (0..stream.below(7)).map(|_| random_members(stream)).collect(),
        Kind::CountsBySeat { .. } => (0..stream.below(7)).map(|_| stream.below(5)).collect(),
        Kind::TieBreaks => {
            let mut all = TieBreak::ALL;
            stream.shuffle(&mut all);
            json!(all[..stream.below(4) as usize])
        }
        Kind::MoneyList { fewest, most } => {
            let len = fewest as u32 + stream.below((most - fewest + 1) as u32);
            (0..len).map(|_| amount(0, stream)).collect()
        }
        Kind::Businesses => {
            let share = stream.unit();
            Business::ALL.iter().filter(|_| stream.unit() < share).map(|one| one.name()).collect()
        }
    }
}

/// The same game as far as the seat to move can tell, with all that it cannot see drawn anew:
/// rivals' hands and face-down cards, the stock, and later shuffles.
pub fn with_other_secrets<'r>(game: &Game<'r>, stream: &mut Stream) -> Game<'r> {
    let view = game.view();
    let players = view.rules().players();
    let mut unseen = Pile::new(&view.unseen());
    let mut other = game.clone();
    for rival in players.rivals_of(view.seat()).map(|rival| rival.index()) {
        let mut anew = |cards: crate::Hand| unseen.draw_hand(cards.len() as u8, stream);
        let FaceDown { exchanged, discarded, .. } = game.face_down[rival];
        other.state.hands[rival] = anew(game.state.hands[rival]);
        other.face_down[rival] = FaceDown::new(anew(exchanged), anew(discarded));
    }
    other.dealer.stock.refill(&unseen, Stream::new(stream.bits()), 0);
    other.dealer.deal = Deal::new(stream.bits(), players, 0);
    other
}
