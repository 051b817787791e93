//! The stages of a move, and an option of one.

use std::ops::Deref;

use capone_engine::{Card, Members, Move, Phase, Picks, Seat, Site};

use crate::learned::features::{Appraisal, padded};

/// The size of an option's feature vector.
pub const OPTION_FEATURES: usize = 64;

/// No stage has more options: eight cards, each with its discard, every site and every rival.
pub(crate) const MOST_OPTIONS: usize = 8 * (1 + 30 + 5);

/// No move has more stages: one for each card of an exchange, or for each prisoner.
pub(crate) const MOST_STAGES: usize = 8;

/// The policy head that scores a stage. Each has layers of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Exchange,
    Card,
    Stake,
    YearEnd,
    Guess,
}

impl Head {
    pub(crate) const COUNT: usize = Self::Guess as usize + 1;
}

/// A move that is partly chosen. Each variant names the stage that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartialMove {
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
    Partial(PartialMove),
    Move(Move),
}

/// One option of a stage.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct StageOption {
    pub features: [f32; OPTION_FEATURES],
    /// The rival that it harms, by its place from the mover.
    pub victim: Option<usize>,
    /// A fixed offset to its logit. It lets an untrained network finish its games.
    pub(crate) prior: f32,
    pub(crate) next: Next,
}

/// A reusable buffer of options, which are written in place. Building one elsewhere and moving it in
/// would cost as much as computing its features.
pub struct Options {
    /// Those from `len` on are stale, and are overwritten.
    places: Vec<StageOption>,
    len: usize,
}

impl Options {
    const UNUSED: StageOption = StageOption {
        features: [0.0; _],
        victim: None,
        prior: 0.0,
        next: Next::Partial(PartialMove::Card),
    };

    /// Preallocates room for so many options.
    pub(crate) fn with_capacity(options: usize) -> Self {
        Self { places: Vec::with_capacity(options), len: 0 }
    }

    /// Appends an option whose first features are given, and returns it for the rest to be written.
    #[inline(always)]
    pub(super) fn add<const N: usize>(
        &mut self,
        next: Next,
        features: [f32; N],
    ) -> &mut StageOption {
        if self.len == self.places.len() {
            self.places.push(Self::UNUSED);
        }
        let option = &mut self.places[self.len];
        self.len += 1;
        (option.victim, option.prior, option.next) = (None, 0.0, next);
        option.features.fill(0.0);
        option.features[..N].copy_from_slice(&padded::<N, N>(features));
        option
    }

    /// Replaces all by copies of these.
    pub(crate) fn replace(&mut self, options: &[StageOption]) {
        options.clone_into(&mut self.places);
        self.len = options.len();
    }

    /// Keeps only the first so many.
    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl Deref for Options {
    type Target = [StageOption];

    #[inline(always)]
    fn deref(&self) -> &[StageOption] {
        &self.places[..self.len]
    }
}

impl PartialMove {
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

    pub(crate) fn head(self) -> Head {
        match self {
            Self::Exchange { .. } => Head::Exchange,
            Self::Card => Head::Card,
            Self::Party { .. } | Self::Bodyguards { .. } => Head::Stake,
            Self::Bail { .. } | Self::Rehire | Self::Invest => Head::YearEnd,
            Self::Guess(_) => Head::Guess,
        }
    }
}
