//! Why a move is refused.

use crate::{Card, Member, Money, Phase, Rules, Site};

/// Why a move cannot be made. The message is meant for a player.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::{Illegal, Move, Phase};
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// let why = game.play(Move::Invest(1)).unwrap_err();
/// assert_eq!(why, Illegal::WrongPhase(Phase::Exchange));
/// assert_eq!(why.to_string(), "that move does not belong to the exchange phase");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum Illegal {
    #[error("that move does not belong to the {0} phase")]
    WrongPhase(Phase),
    #[error("the hand has no such card to give up")]
    NoSuchPick,
    #[error("at most {0} cards can be exchanged")]
    TooManyExchanged(u8),
    #[error("the hand holds no {0} card")]
    NotInHand(Card),
    #[error("the {0} card is not played that way")]
    WrongUse(Card),
    #[error("a legal business needs investment level 1 or more")]
    NoInvestment,
    #[error("a legal business needs a bodyguard at home")]
    NoBodyguard,
    #[error("{0} has been used this year")]
    AlreadyUsed(Card),
    #[error("the {0} card cannot be staked on {1}")]
    WrongSite(Card, Site),
    #[error("the stake has pieces that are not at home")]
    NotAtHome,
    #[error("the Don shares a site with no other member, and the Mama with one at most")]
    BadCompany,
    #[error("the stake is worth {0}, and must be worth {1}")]
    TooLow(Money, Money),
    #[error(
        "the year's last card allows only the exact card value in bodyguards, or else the lowest \
         member who reaches it, alone"
    )]
    LastCard,
    #[error("the {0} card cannot be aimed there")]
    WrongTarget(Card),
    #[error("the {0} is not in jail")]
    NotInJail(Member),
    #[error("only {0} bodyguards are in the park")]
    NotParked(u8),
    #[error("the level must stay between 0 and {0}")]
    LevelOutOfRange(u8),
    #[error("that costs {0}, and the family has {1}")]
    TooDear(Money, Money),
    #[error("{0} has a shield until the year's end")]
    Shielded(Site),
    #[error("the level can rise by at most {0} in a year")]
    TooManyLevels(u8),
    #[error("a stake may have at most {0} member{s}", s = if *.0 == 1 { "" } else { "s" })]
    TooManyMembers(u8),
}

impl Illegal {
    /// The message, with a card of one's own under the name that `rules` give it.
    pub fn explain(self, rules: &Rules) -> String {
        self.naming(self.card_name(rules))
    }

    /// The card that it is about, if that can be one of one's own.
    fn card(self) -> Option<Card> {
        match self {
            Self::NotInHand(card) | Self::WrongUse(card) | Self::WrongTarget(card) => Some(card),
            _ => None,
        }
    }

    /// The name that `rules` give that card.
    pub(crate) fn card_name(self, rules: &Rules) -> Option<&'static str> {
        self.card().map(|card| rules.card_name(card))
    }

    /// The message, with that card under `name`.
    pub(crate) fn naming(self, name: Option<&str>) -> String {
        match self.card().zip(name) {
            Some((card, name)) => self.to_string().replace(&card.to_string(), name),
            None => self.to_string(),
        }
    }
}
