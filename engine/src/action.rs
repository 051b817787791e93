//! What an action card does: an aim, and effects on what it is aimed at.

use crate::Money;
use crate::names::named_enum;

named_enum! {
    /// What an action card is aimed at. `richest_rival` goes by wealth, and the player chooses
    /// among equals. `rival_member` is one within reach.
    ///
    /// ```
    /// use capone_engine::Aim;
    ///
    /// assert!("richest_rival".parse::<Aim>()?.is_hostile());
    /// assert!(!Aim::OwnSite.is_hostile());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[non_exhaustive]
    Aim, "aim", 9:
    None = "none",
    AllRivals = "all_rivals",
    Rival = "rival",
    RichestRival = "richest_rival",
    RivalMember = "rival_member",
    RivalSite = "rival_site",
    OwnSite = "own_site",
    OwnPrisoner = "own_prisoner",
    OwnDead = "own_dead",
}

impl Aim {
    /// Whether the card has rivals as its victims.
    #[inline]
    pub const fn is_hostile(self) -> bool {
        !matches!(self, Self::None | Self::OwnSite | Self::OwnPrisoner | Self::OwnDead)
    }
}

named_enum! {
    /// Where members are sent. The bodyguards of a site go home with `home`, and otherwise to the
    /// park. `away` lasts until the year's end.
    ///
    /// ```
    /// use capone_engine::{Card, Fate, PlayerCount, Rules};
    ///
    /// let rules = Rules::standard(PlayerCount::FOUR);
    /// assert_eq!(rules.action(Card::FBI).and_then(|fbi| fbi.send), Some(Fate::Jail));
    /// ```
    Fate, "place", 4:
    Home = "home",
    Away = "away",
    Jail = "jail",
    Harbour = "harbour",
}

/// The aim and the effects of an action card. The effects apply in the order of the fields.
///
/// The printed distraction, FBI, protection and offer are described in this way too.
///
/// ```
/// use capone_engine::{Aim, Card, Fate, PlayerCount, Rules};
///
/// let raid = [("cards.raid.aim", "rival_site"), ("cards.raid.send", "jail")];
/// let rules = Rules::with(PlayerCount::FOUR, &raid)?;
/// let raid = rules.action(rules.card_named("raid")?).expect("it is an action card");
/// assert_eq!((raid.aim, raid.send), (Aim::RivalSite, Some(Fate::Jail)));
/// assert_eq!(rules.action(Card::FBI).map(|fbi| fbi.aim), Some(Aim::RivalMember));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// What the card is aimed at.
    pub aim: Aim,
    /// What the player pays the bank. Without that much cash the card can only be discarded.
    pub cost: Money,
    /// What each victim pays the player, as far as its cash goes.
    pub take: Money,
    /// What each victim pays on top for each site that it holds.
    pub take_per_site: Money,
    /// The levels that each victim loses, with no refund.
    pub demote: u8,
    /// Where the member goes, or all members on the site.
    pub send: Option<Fate>,
    /// Whether the site and its members are safe from rivals until the year's end.
    pub shield: bool,
    /// What the bank pays the player.
    pub gain: Money,
    /// Whether the victims are asked to pay. Protection asks even if its amounts are set to 0.
    pub(crate) collects: bool,
}

impl Action {
    /// A card with this aim and no effect yet.
    pub(crate) const fn aimed_at(aim: Aim) -> Self {
        Self {
            aim,
            cost: Money::ZERO,
            take: Money::ZERO,
            take_per_site: Money::ZERO,
            demote: 0,
            send: None,
            shield: false,
            gain: Money::ZERO,
            collects: false,
        }
    }

    /// Whether it takes money from its victims.
    #[inline]
    pub const fn collects(&self) -> bool {
        self.collects
    }
}
