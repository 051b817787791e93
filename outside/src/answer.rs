//! A program's answer: one line of JSON, and what can be wrong with it.

use capone_bots::FaultKind;
use capone_engine::names::UnknownName;
use capone_engine::record::WrittenMove;
use capone_engine::{Move, View};
use serde::Deserialize;
use serde_json::Value as Json;

/// How an answer breaks the protocol.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AnswerError {
    #[error("that is not one line of JSON; print all else to standard error")]
    NotJson,
    #[error("the answer to `hello` must be {{\"protocol\": {expected}}}")]
    Protocol { expected: u32 },
    #[error("`omit` is a list, such as [\"legal\"]")]
    OmitIsNoList,
    #[error("`omit`: {0}")]
    UnknownPart(UnknownName),
    #[error("this message takes the answer {{}}; send exactly one line for each")]
    OutOfStep,
    #[error("that is no move ({0})")]
    NoMove(serde_json::Error),
    #[error("that move is illegal: {0}")]
    Illegal(String),
    #[error("it needs a `score`, a `chance` from 0 to 1, or a `win_chance` with `visits`")]
    ReasonWithoutWorth,
}

impl AnswerError {
    pub(crate) fn kind(&self) -> FaultKind {
        if let Self::Illegal(_) = self { FaultKind::IllegalMove } else { FaultKind::BadAnswer }
    }
}

pub(crate) fn parse(line: &[u8]) -> Result<Json, AnswerError> {
    // Some Windows runtimes start their output with a byte-order mark.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    serde_json::from_slice(line).map_err(|_| AnswerError::NotJson)
}

/// The legal move that an answer or a reason names.
pub(crate) fn legal_move(json: &Json, view: &View<'_>) -> Result<Move, AnswerError> {
    let written = WrittenMove::deserialize(json).map_err(AnswerError::NoMove)?;
    written.to_legal_move(view).map_err(|why| AnswerError::Illegal(why.to_string()))
}

#[cfg(test)]
mod tests {
    use capone_engine::testing::random_rules_with_levers;
    use capone_engine::{Deal, Game};
    use serde_json::json;

    use super::*;
    use capone_engine::fuzz;

    #[test]
    fn a_printed_move_parses_to_itself_and_a_mutated_one_is_refused_or_legal() {
        fuzz::check(30, |fuzzer| {
            let rules = random_rules_with_levers(&mut fuzzer.0);
            let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
            while game.ending().is_none() && game.position().year() <= 3 {
                let (view, mv) = (game.view(), fuzzer.pick(&game.view().legal_moves()));
                let read = |line: &str| legal_move(&parse(line.as_bytes())?, &view);
                let line = json!(WrittenMove::new(mv, view.hand(), &rules)).to_string();
                match (read(&line).unwrap(), mv) {
                    // A line names the cards of an exchange, and not which copies they are.
                    (Move::Exchange(one), Move::Exchange(other)) => {
                        let given = |picks| *view.hand().split(picks).0.counts().as_array();
                        assert_eq!(given(one), given(other), "{line}");
                    }
                    (parsed, _) => assert_eq!(parsed, mv, "{line}"),
                }
                for _ in 0..10 {
                    if let Ok(mv) = read(&fuzzer.mutated(&line)) {
                        assert!(view.position().check(view.hand(), mv).is_ok());
                    }
                }
                game.play(mv).unwrap();
            }
        });
    }
}
