//! One step of a story.

use std::fmt;

use maud::{Markup, html};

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
    Standings {
        /// Them all, for a terminal.
        table: Overview,
        /// Each family's level and cash, a sentence each.
        sentences: Vec<String>,
    },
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
            Self::Standings { table, .. } => write!(f, "\n{}", terminal::overview(table)),
            Self::Ending(text) => write!(f, "\n{}", terminal::wrapped(text, "")),
        }
    }
}

/// A passage as paragraphs of a page.
pub fn told(passage: &Passage) -> Markup {
    html! {
        @match passage {
            Passage::Remark(text) => p { (text) },
            Passage::Rules(rules) => ul { @for rule in rules { li { (rule) } } },
            Passage::Deal { heading, hands } => { p { b { (heading) "." } } p.hands { (hands.join(" ")) } }
            Passage::Move { text, alternatives } => {
                p { (text) }
                @for line in alternatives { p.small.reason { (line) } }
            }
            Passage::Income(sentences) => p { @for sentence in sentences { span { (sentence) } " " } },
            Passage::Standings { table, sentences } => p { b { (table.title) ". " } (sentences.join(" ")) },
            Passage::Ending(text) => p { b { (text) } },
        }
    }
}
