//! The stages of a move, and an option of one.

use capone_engine::observation::{Appraisal, padded};
use capone_engine::{Card, Members, Move, Phase, Picks, Seat, Site};

/// The numbers that describe one option.
pub(crate) const OPTION_FEATURES: usize = 64;

/// No stage has more options: eight cards, each with its discard, every site and every rival.
pub(crate) const MOST_OPTIONS: usize = 8 * (1 + 30 + 5);

/// No move has more stages: one for each card of an exchange, or for each prisoner.
pub(crate) const MOST_STAGES: usize = 8;

/// What a stage is about. Each topic has layers of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Exchange,
    Card,
    Stake,
    YearEnd,
    Guess,
}

/// A move that is partly chosen. Each variant names the stage that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Draft {
    /// Whether to give up the card at `place`, beside the earlier `picks`.
    Exchange {
        place: u8,
        picks: Picks,
    },
    /// Which card to play, and at what.
    Card,
    /// Which members to stake.
    Party {
        card: Card,
        site: Site,
    },
    /// How many bodyguards go with them.
    Bodyguards {
        card: Card,
        site: Site,
        members: Members,
    },
    /// Whether to free the first of the `undecided` prisoners.
    Bail {
        undecided: Members,
        freed: Members,
    },
    Rehire,
    Invest,
    /// No part of a move: which card this rival holds.
    Guess(Seat),
}

/// Where an option leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Draft(Draft),
    Move(Move),
}

/// One option of a stage.
#[derive(Clone, Copy)]
pub(crate) struct StageOption {
    pub(crate) features: [f32; OPTION_FEATURES],
    /// The rival that it harms, by its place from the mover.
    pub(crate) victim: Option<usize>,
    /// Added to its score. It lets an untrained network finish its games.
    pub(crate) prior: f32,
    pub(crate) next: Next,
}

impl StageOption {
    #[inline]
    pub(super) fn new<const N: usize>(next: Next, features: [f32; N]) -> Self {
        Self { features: padded(features), victim: None, prior: 0.0, next }
    }
}

impl Draft {
    /// The first stage of the move that is due.
    pub(crate) fn first(known: &Appraisal<'_>) -> Self {
        match known.position.phase() {
            Phase::Exchange => Self::Exchange { place: 0, picks: Picks::NONE },
            Phase::Play => Self::Card,
            Phase::Bail => {
                Self::Bail { undecided: known.own_family().prisoners(), freed: Members::NONE }
            }
            Phase::Rehire => Self::Rehire,
            _ => Self::Invest,
        }
    }

    pub(crate) fn topic(self) -> Topic {
        match self {
            Self::Exchange { .. } => Topic::Exchange,
            Self::Card => Topic::Card,
            Self::Party { .. } | Self::Bodyguards { .. } => Topic::Stake,
            Self::Bail { .. } | Self::Rehire | Self::Invest => Topic::YearEnd,
            Self::Guess(_) => Topic::Guess,
        }
    }
}
