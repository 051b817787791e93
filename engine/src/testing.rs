//! Helpers that the tests of several crates share.

use serde_json::{Map, Value as Json, json};

use crate::history::FaceDown;
use crate::{Business, Deal, Game, KEYS, Key, Kind, Pile, PlayerCount, Rules, Settings, Stream};

/// Valid rules with a random player count, and a random share of their keys changed.
pub fn random_rules(stream: &mut Stream) -> Rules {
    loop {
        let players = PlayerCount::ALL[stream.below(4) as usize];
        let share = stream.unit();
        let mut changes = Map::new();
        for key in KEYS {
            if stream.unit() < share {
                changes.insert(key.to_string(), random_value(key, stream));
            }
        }
        let settings = Settings::from_json(players, &changes).expect("each value fits its key");
        if let Ok(rules) = Rules::new(settings) {
            return rules;
        }
    }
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
        Kind::Count { least, most } => {
            json!(u32::from(least) + stream.below((most - least + 1).into()))
        }
        Kind::Flag => json!(stream.below(2) == 0),
        Kind::Word(words) => json!(words[stream.below(words.len() as u32) as usize]),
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
        let FaceDown { exchanged, discarded } = game.face_down[rival];
        other.state.hands[rival] = anew(game.state.hands[rival]);
        other.face_down[rival] =
            FaceDown { exchanged: anew(exchanged), discarded: anew(discarded) };
    }
    other.dealer.stock.refill(&unseen, Stream::new(stream.bits()), 0);
    other.dealer.deal = Deal::new(stream.bits(), players, 0);
    other
}
