//! The program's end of the protocol: it follows a game through the messages, and so gets real views.

use std::collections::HashMap;
use std::sync::Arc;

use capone_engine::owned::{Known, OwnedView, PublicYear};
use capone_engine::record::{CardName, WrittenMove};
use capone_engine::{Cast, Hand, Move, PlayerCount, PublicMove, Rules, Seat, Settings};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use crate::protocol::VERSION;

/// What a message asks of the program.
pub enum Asked {
    /// Nothing but to send this line.
    Answer(String),
    /// To answer `{}`, and to seed its random numbers for the coming game with this.
    Start(u32),
    /// To choose a move and, if the flag is set, to add its reasons.
    Choose(Box<OwnedView>, bool),
}

/// Why a message cannot be followed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    /// It is no JSON, or a field has the wrong type.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// A message of this type lacks a field.
    #[error("`{0}` lacks a field")]
    MissingField(String),
    /// No game has been started.
    #[error("`choose` came before `start_game`")]
    NoGame,
    /// The rules refuse what it says, for this reason.
    #[error("{0}")]
    Impossible(String),
}

/// Follows the games of one seat at a time.
#[derive(Default)]
pub struct Follower {
    /// A cache, keyed by the text of the message. A run has few sets of rules, and many games of
    /// each.
    compiled: HashMap<(PlayerCount, String), Arc<Rules>>,
    game: Option<Followed>,
}

struct Followed {
    rules: Arc<Rules>,
    known: Known,
    /// At the latest decision: the mover and the seats after it in the year's order, with their levels.
    from_mover: Vec<(Seat, u8)>,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    players: Option<PlayerCount>,
    seat: Option<Seat>,
    seed: Option<u32>,
    rules: Option<&'a RawValue>,
    /// Their names in `start_game`. Those of `end_game` are of another type, and are not read.
    families: Option<&'a RawValue>,
    view: Option<SeatView<'a>>,
    #[serde(default)]
    explain: bool,
}

#[derive(Deserialize)]
struct SeatView<'a> {
    year: usize,
    start_player: Seat,
    hand: Vec<CardName>,
    exchanged: Vec<CardName>,
    discarded: Vec<CardName>,
    families: Vec<Family>,
    /// Most were in the last message too, and are not read again.
    #[serde(borrow)]
    moves: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Family {
    level: u8,
}

fn impossible(why: impl ToString) -> MessageError {
    MessageError::Impossible(why.to_string())
}

impl Follower {
    /// Takes in one message.
    pub fn read(&mut self, line: &str) -> Result<Asked, MessageError> {
        let message: Message<'_> = serde_json::from_str(line)?;
        let lacks = || MessageError::MissingField(message.kind.to_owned());
        match message.kind {
            "hello" => {
                let omit = ["legal", "unseen", "sites", "harm"];
                Ok(Asked::Answer(json!({"protocol": VERSION, "omit": omit}).to_string()))
            }
            "start_game" => {
                let (players, rules) = message.players.zip(message.rules).ok_or_else(lacks)?;
                let (seat, seed) = message.seat.zip(message.seed).ok_or_else(lacks)?;
                let rules = self.compile(players, rules.get())?;
                let [hand, exchanged, discarded] = [Hand::EMPTY; 3];
                let names = message.families.map_or("[]", RawValue::get);
                let names: Vec<String> = serde_json::from_str(names)?;
                let cast = Cast::from_names(&names, &rules).map_err(impossible)?;
                let known = Known { seat, cast, years: Vec::new(), hand, exchanged, discarded };
                self.game = Some(Followed { rules, known, from_mover: Vec::new() });
                Ok(Asked::Start(seed))
            }
            "choose" => {
                let game = self.game.as_mut().ok_or(MessageError::NoGame)?;
                let view = game.follow(message.view.as_ref().ok_or_else(lacks)?)?;
                Ok(Asked::Choose(Box::new(view), message.explain))
            }
            _ => Ok(Asked::Answer("{}".to_owned())),
        }
    }

    fn compile(&mut self, players: PlayerCount, values: &str) -> Result<Arc<Rules>, MessageError> {
        let key = (players, values.to_owned());
        if let Some(rules) = self.compiled.get(&key) {
            return Ok(Arc::clone(rules));
        }
        let settings = Settings::from_json(players, &serde_json::from_str(values)?);
        let rules = Arc::new(settings.and_then(Rules::new).map_err(impossible)?);
        self.compiled.insert(key, Arc::clone(&rules));
        Ok(rules)
    }
}

impl Followed {
    fn follow(&mut self, seen: &SeatView<'_>) -> Result<OwnedView, MessageError> {
        let Self { rules, known, from_mover } = self;
        if seen.year > known.years.len() {
            // A seat's last decision of a year is its investment. No message lists the investments
            // from there on, but the new year's levels tell them.
            if let Some(last_year) = known.years.last_mut() {
                for &(seat, before) in &*from_mover {
                    let now = seen.families.get(seat.index()).map_or(before, |it| it.level);
                    let steps = now.wrapping_sub(before) as i8;
                    last_year.moves.push((seat, PublicMove::Open(Move::Invest(steps))));
                }
            }
            known.years.push(PublicYear { start: seen.start_player, moves: Vec::new() });
        }
        let moves =
            &mut known.years.last_mut().ok_or_else(|| impossible("years count from 1"))?.moves;
        for written in seen.moves.iter().skip(moves.len()) {
            moves.push(public_move(written, rules)?);
        }
        known.hand = hand(&seen.hand, rules)?;
        known.exchanged = hand(&seen.exchanged, rules)?;
        known.discarded = hand(&seen.discarded, rules)?;

        // A view shows the same whichever hidden cards its game has.
        let view = OwnedView::new(known.redeal(rules, 0).map_err(impossible)?, known.seat);
        let position =
            view.deciding().ok_or_else(|| impossible("it is not this seat's turn"))?.position();
        let later = position.order().skip(position.place_of(known.seat));
        *from_mover = later.map(|seat| (seat, position.family(seat).level())).collect();
        Ok(view)
    }
}

fn hand(names: &[CardName], rules: &Rules) -> Result<Hand, MessageError> {
    if names.len() > Hand::CAPACITY {
        return Err(impossible(format!("no hand has {} cards", names.len())));
    }
    names.iter().map(|name| name.card(rules).map_err(impossible)).collect()
}

/// Reads an entry of a view's `moves`.
fn public_move(written: &RawValue, rules: &Rules) -> Result<(Seat, PublicMove), MessageError> {
    let json: Json = serde_json::from_str(written.get())?;
    let mv = match json["move"].as_str() {
        Some("exchange") => PublicMove::Exchanged(u8::deserialize(&json["cards"])?),
        Some("discard") if json["card"].is_null() => PublicMove::FaceDown,
        _ => {
            let written = WrittenMove::deserialize(&json)?;
            PublicMove::Open(written.to_move(Hand::EMPTY, rules).map_err(impossible)?)
        }
    };
    Ok((Seat::deserialize(&json["seat"])?, mv))
}

#[cfg(test)]
mod tests {
    use capone_engine::Stream;
    use capone_engine::owned::OwnedGame;
    use capone_engine::testing::random_rules_with_levers;

    use super::*;
    use crate::omitted::Omitted;
    use crate::protocol::Message;
    use capone_engine::fuzz;

    fn tell(follower: &mut Follower, message: &Message) -> Asked {
        follower.read(std::str::from_utf8(&message.line()).unwrap()).unwrap()
    }

    #[test]
    fn the_short_messages_give_the_very_view_that_they_were_made_from() {
        let (mut stream, mut follower) = (Stream::new(8), Follower::default());
        let Asked::Answer(hello) = tell(&mut follower, &Message::Hello { protocol: VERSION })
        else {
            panic!("`hello` needs no decision")
        };
        let omitted =
            Omitted::read(&serde_json::from_str::<Json>(&hello).unwrap()["omit"]).unwrap();
        let mut later_years = 0;
        for deal in 0..40 {
            let rules = Arc::new(random_rules_with_levers(&mut stream));
            let seat = Seat::ALL[deal % rules.players().get()];
            let mut game = OwnedGame::new(rules, 1, deal as u64);
            tell(&mut follower, &Message::start_game(game.get().position(), seat, 0));
            while game.get().ending().is_none() && game.get().position().year() <= 4 {
                let view = game.get().view();
                if view.seat() == seat {
                    let message = Message::choose(&view, &omitted, false);
                    let Asked::Choose(followed, _) = tell(&mut follower, &message) else {
                        panic!("`choose` needs a decision")
                    };
                    assert_eq!(followed.known(), OwnedView::new(game.clone(), seat).known());
                    let whole = |view| Message::choose(&view, &Omitted::default(), false).line();
                    assert_eq!(whole(followed.deciding().unwrap()), whole(view));
                    later_years += usize::from(view.position().year() > 1);
                }
                let moves = view.legal_moves();
                game.play(moves[stream.below(moves.len() as u32) as usize]).unwrap();
            }
        }
        assert!(later_years > 200, "{later_years}");
    }

    #[test]
    fn mutated_messages_never_panic() {
        let omitted = Omitted::read(&json!(["legal", "unseen", "sites", "harm"])).unwrap();
        let mut refused = 0;
        fuzz::check(20, |fuzzer| {
            let rules = Arc::new(random_rules_with_levers(&mut fuzzer.0));
            let seat = Seat::ALL[0];
            let mut game = OwnedGame::new(rules, 1, 0);
            let mut messages = vec![Message::start_game(game.get().position(), seat, 0)];
            while game.get().ending().is_none() && game.get().position().year() <= 2 {
                let view = game.get().view();
                messages
                    .extend((view.seat() == seat).then(|| Message::choose(&view, &omitted, false)));
                let mv = fuzzer.pick(&view.legal_moves());
                game.play(mv).unwrap();
            }
            let lines =
                Vec::from_iter(messages.iter().map(|it| String::from_utf8(it.line()).unwrap()));
            let mut follower = Follower::default();
            for _ in 0..30 {
                let mut lines = lines.clone();
                let line = &mut lines[fuzzer.0.below(messages.len() as u32) as usize];
                // Most mutations break the JSON, and another digit reaches the checks behind it.
                let digits = Vec::from_iter(line.match_indices(char::is_numeric).map(|it| it.0));
                let (at, digit) = (fuzzer.pick(&digits), fuzzer.0.below(10).to_string());
                let renumbered = [&line[..at], &digit, &line[at + 1..]].concat();
                let mutated = fuzzer.mutated(line);
                *line = fuzzer.pick(&[mutated, renumbered]);
                refused += lines.iter().filter(|line| follower.read(line).is_err()).count();
            }
        });
        assert!(refused > 100, "{refused}");
    }
}
