//! Games that pick no winner. All seats fare alike in them, which must not pass for fairness.

use std::fmt;

use crate::words;

/// Why the games of a table say nothing about its seats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoContest {
    /// This share of the games never ended.
    Unfinished(f64),
    /// So many families win together that the game has hardly a loser. It holds the share of the
    /// finished games that have several winners.
    SharedWins(f64),
}

impl NoContest {
    /// The share of the games that it concerns.
    pub fn share(self) -> f64 {
        let (Self::Unfinished(share) | Self::SharedWins(share)) = self;
        share
    }

    /// One reason for all of these, as a clause: `12.0% to 86.0% of the games are unfinished`.
    pub fn reason(all: impl IntoIterator<Item = Self>) -> Option<String> {
        let (mut unfinished, mut shared) = (Vec::new(), Vec::new());
        for one in all {
            match one {
                Self::Unfinished(share) => unfinished.push(share),
                Self::SharedWins(share) => shared.push(share),
            }
        }
        let clause = |shares: Vec<f64>, what: &str| {
            let range = words::percent_range(shares.iter().copied());
            (!shares.is_empty()).then(|| format!("{range} of the games {what}"))
        };
        let clauses = [clause(unfinished, "are unfinished"), clause(shared, "end in a shared win")];
        clauses.into_iter().flatten().reduce(|first, second| format!("{first}, and {second}"))
    }
}

/// The mark that follows a figure: `68.0% unfinished`.
impl fmt::Display for NoContest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unfinished(share) => write!(f, "{} unfinished", words::percent(share)),
            Self::SharedWins(share) => write!(f, "{} shared wins", words::percent(share)),
        }
    }
}
