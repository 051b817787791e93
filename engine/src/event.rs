//! What happens in a game, for whoever watches all of it.

use crate::{Fate, Hand, HouseRuleId, Members, Money, Move, Seat, Site};

/// Something that happened. Observers see hidden cards too, so no bot is ever one.
#[expect(missing_docs, reason = "the fields are named for what they hold")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A year begins; its hands follow.
    YearBegan,
    /// A seat got its hand.
    Dealt { seat: Seat, hand: Hand },
    /// A seat decided. The position is the one before the move.
    Chose { seat: Seat, mv: Move },
    /// The cards of the exchange just chosen.
    Exchanged { seat: Seat, gave: Hand, drew: Hand },
    /// Pieces were taken from a site, or from home if there is no site.
    Hit { by: Seat, victim: Seat, site: Option<Site>, members: Members, bodyguards: u8, fate: Fate },
    /// A family got money.
    Paid { seat: Seat, amount: Money, source: Income },
    /// A family paid the bank.
    Charged { seat: Seat, amount: Money, reason: Expense },
    /// A card cost a rival so many levels, which is none if it had none.
    Demoted { by: Seat, victim: Seat, levels: u8 },
    /// A card brought a family's own pieces home from a site, from jail or from the harbour.
    Recalled { seat: Seat, members: Members, bodyguards: u8 },
    /// A card put a shield on a site.
    Shielded { seat: Seat, site: Site },
    /// The last card is played. The pieces still stand on their sites.
    PlayEnded,
    /// Prisoners have served their time.
    Released { seat: Seat, members: Members },
    /// Heirs have taken the places of these dead members.
    Replaced { seat: Seat, members: Members },
    /// All have invested. The position has the year's standings, and the ending if there is one.
    YearEnded,
}

/// What the bank takes money for, beside what a move itself buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expense {
    /// The cost of an action card.
    Card,
    /// `catch_up.tax`.
    Tax,
    /// The `cost` of this house rule.
    HouseRule(HouseRuleId),
}

/// Where money comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Income {
    /// The family's sites, at the year's end.
    Sites,
    /// A legal business.
    Legal,
    /// What an action card, such as protection, takes from this rival.
    Protection(Seat),
    /// Investments sold.
    Sale,
    /// The `gain` of an action card.
    Card,
    /// `setup.order_bonus`.
    OrderBonus,
    /// `catch_up.grant`.
    Grant,
    /// The `gain` and `percent` of this house rule.
    HouseRule(HouseRuleId),
}
