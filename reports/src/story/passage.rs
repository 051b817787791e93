//! One step of a story.

use std::fmt;

use crate::export::terminal;
use crate::report::Overview;

/// One step of a story. It prints as whole lines for a terminal.
#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    /// A paragraph outside the game.
    Remark(String),
    /// The rules that are not the standard ones, a sentence for each.
    Rules(Vec<String>),
    /// The start of a year, with the hands that the listener sees.
    Deal {
        /// Which year it is, and who opens it.
        heading: String,
        /// A sentence for each hand.
        hands: Vec<String>,
    },
    /// A move, and what came of it.
    Move {
        /// Its sentences.
        text: String,
        /// What the bot said and weighed, a line each.
        alternatives: Vec<String>,
    },
    /// The income, and who leaves jail, in sentences.
    Income(Vec<String>),
    /// The standings at a year's end.
    Standings(Overview),
    /// Who won, and how.
    Ending(String),
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = |lines: &[String], indent| -> String {
            lines.iter().map(|line| terminal::wrapped(line, indent)).collect()
        };
        match self {
            Self::Remark(text) => f.write_str(&terminal::wrapped(text, "")),
            Self::Rules(rules) => write!(f, "Changed rules:\n{}", each(rules, "- ")),
            Self::Deal { heading, hands } => {
                write!(f, "\n=== {heading} ===\n{}\n", each(hands, ""))
            }
            Self::Move { text, alternatives } => {
                write!(f, "{}{}", terminal::wrapped(text, "- "), each(alternatives, "      "))
            }
            Self::Income(sentences) => write!(f, "\n{}\n", each(sentences, "")),
            Self::Standings(standings) => write!(f, "\n{}", terminal::overview(standings)),
            Self::Ending(text) => write!(f, "\n{}", terminal::wrapped(text, "")),
        }
    }
}
