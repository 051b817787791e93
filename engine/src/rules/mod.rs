//! The rules in force: declared as keys, layered into settings, compiled into tables.

mod amount;
mod cards;
mod compile;
mod declare;
mod error;
mod house_rules;
mod item;
mod item_keys;
mod key;
mod keys;
pub mod lever_probes;
mod lookup;
mod read;
mod settings;
mod validate;
mod value;

use std::fmt;

pub use error::{KeyError, RulesError, ValueError};
pub use item::{Item, ItemKind};
pub use key::{Key, Kind, Source};
pub use keys::KEYS;
pub use lookup::{Assumption, assumptions};
pub use settings::{Change, Layer, Settings};
pub use value::Value;

use self::keys::{KeyFields, key_readers};
use crate::company::{Company, PartyTable};
use crate::order::Order;
use crate::{
    Action, Business, Card, CardCounts, HouseRule, Member, Members, Money, NamedFamily, Pile,
    PlayerCount, Seat, Site, Sites, Stake, UnknownName, names,
};

/// Valid rules for one player count, compiled into tables.
///
/// ```
/// use capone_engine::{PlayerCount, Rules};
///
/// let rules = Rules::with(PlayerCount::SIX, &[("invest.goal", "12"), ("invest.price", "80k")])?;
/// assert_eq!((rules.goal(), rules.hand_size()), (12, 4));
/// assert!(Rules::with(PlayerCount::SIX, &[("invest.refund", "200k")]).is_err());
/// # Ok::<(), capone_engine::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    settings: Settings,
    players: PlayerCount,
    keys: KeyFields,
    bodyguard_earnings: Money,
    sites: Sites,
    start_cash: [Money; 6],
    start_level: [u8; 6],
    start_bodyguards: [u8; 6],
    left_out: [Members; 6],
    /// By start player.
    clockwise: [Order; 6],
    /// By the cards still to be played, which place in the year's order plays the next.
    places: [u8; 64],
    last_year: u8,
    /// By card.
    actions: [Option<Action>; 32],
    card_names: [&'static str; 32],
    members_value: [Money; 256],
    /// The parties that `illegal.max_members` allows.
    parties: &'static PartyTable,
    /// By company and by the members at home, the most valuable party that may go.
    best_party: [[Members; 256]; 6],
    /// The value of that party.
    best_value: [[Money; 256]; 6],
    /// 2^40 divided by a bodyguard's value, rounded up. Multiplying by it replaces a slow division.
    bodyguard_reciprocal: u64,
    card_value_at: [Money; 32],
    lowest_card_value: Option<Money>,
    /// By site, the bodyguards that make exactly its card value; `u8::MAX` if no number does.
    exact_bodyguards: [u8; 32],
    /// By site, the members who reach its card value alone.
    reaching: [Members; 32],
    /// By set of members, those of the lowest value.
    lowest: [Members; 256],
    sites_of: [Sites; 10],
    legal_income: [Money; 31],
    deck: CardCounts,
    pub(crate) pile: Pile,
    house_rules: Vec<HouseRule>,
    named_families: Vec<NamedFamily>,
}

impl Rules {
    /// The standard rules.
    pub fn standard(players: PlayerCount) -> Self {
        Self::compile(Settings::standard(players), Vec::new())
    }

    /// The standard rules with some dotted keys changed, each value written as for `--set`.
    pub fn with(players: PlayerCount, changes: &[(&str, &str)]) -> Result<Self, RulesError> {
        let changes = changes.iter().map(|&(key, value)| (key.to_owned(), value.into())).collect();
        Self::new(Settings::from_json(players, &changes)?)
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many families play.
    #[inline]
    pub fn players(&self) -> PlayerCount {
        self.players
    }

    /// What one bodyguard on a site earns: his value, or nothing.
    #[inline]
    pub fn bodyguard_earnings(&self) -> Money {
        self.bodyguard_earnings
    }

    /// The sites in play.
    #[inline]
    pub fn sites(&self) -> Sites {
        self.sites
    }

    /// The last year that can be played: `end.after_years`, or else `setup.max_years`.
    #[inline]
    pub fn last_year(&self) -> u8 {
        self.last_year
    }

    /// The aim and effects of an action card, printed or one's own. The cards of businesses have
    /// none, and neither has the takeover, which stakes.
    #[inline]
    pub fn action(&self, card: Card) -> Option<&Action> {
        self.actions[card.index()].as_ref()
    }

    /// Each kind of card that the deck has, with those of one's own last.
    #[inline]
    pub fn cards(&self) -> impl Iterator<Item = Card> + Clone {
        Card::every().filter(|&card| self.deck[card] > 0)
    }

    /// A card's name in files and on the command line.
    pub fn card_name(&self, card: Card) -> &'static str {
        self.card_names[card.index()]
    }

    /// The printed card, or the card of one's own, that has this name.
    pub fn card_named(&self, typed: &str) -> Result<Card, UnknownName> {
        let known =
            &self.card_names[..Card::ALL.len() + self.settings.each(ItemKind::Card).count()];
        let place = |name: &str| known.iter().position(|&known| known == name);
        let place = match place(typed) {
            Some(place) => place,
            None => place(names::find("card", typed, known)?).expect("it was found there"),
        };
        Ok(Card::at(place as u8))
    }

    /// How many of each card the deck has.
    #[inline]
    pub fn deck(&self) -> &CardCounts {
        &self.deck
    }

    /// How many cards are played in a year.
    #[inline]
    pub fn turns_a_year(&self) -> u8 {
        self.hand_size() * u8::from(self.players)
    }

    /// The house rules, in the order in which they apply.
    #[doc(hidden)]
    #[inline]
    pub fn house_rules(&self) -> &[HouseRule] {
        &self.house_rules
    }

    /// Whether there is any house rule.
    #[inline]
    pub fn has_house_rules(&self) -> bool {
        !self.house_rules.is_empty()
    }

    /// The named families, in alphabetical order.
    #[doc(hidden)]
    #[inline]
    pub fn named_families(&self) -> &[NamedFamily] {
        &self.named_families
    }

    /// A seat's start cash, with its bonus. What a named family brings comes on top, here and in the
    /// three methods that follow.
    #[inline]
    pub fn start_cash(&self, seat: Seat) -> Money {
        self.start_cash[seat.index()]
    }

    /// The level at which a seat starts.
    #[inline]
    pub fn start_level(&self, seat: Seat) -> u8 {
        self.start_level[seat.index()]
    }

    /// The bodyguards that a seat starts with, its extra ones included.
    #[inline]
    pub fn start_bodyguards(&self, seat: Seat) -> u8 {
        self.start_bodyguards[seat.index()]
    }

    /// The members that a seat's family does not have.
    #[inline]
    pub fn left_out(&self, seat: Seat) -> Members {
        self.left_out[seat.index()]
    }

    /// One member's value.
    #[inline]
    pub fn member_value(&self, member: Member) -> Money {
        self.members_value(Members::only(member))
    }

    /// The value of some members together.
    #[inline]
    pub fn members_value(&self, members: Members) -> Money {
        self.members_value[usize::from(members.0)]
    }

    /// The value of some members and bodyguards together.
    #[inline]
    pub fn pieces_value(&self, members: Members, bodyguards: u8) -> Money {
        self.members_value(members) + self.bodyguard_value() * bodyguards
    }

    /// What a stake is worth.
    #[inline]
    pub fn stake_value(&self, stake: Stake) -> Money {
        self.pieces_value(stake.members, stake.bodyguards)
    }

    /// What these pieces earn if they stand on sites at the year's end.
    #[inline]
    pub fn earnings(&self, members: Members, bodyguards: u8) -> Money {
        self.members_value(members) + self.bodyguard_earnings * bodyguards
    }

    /// The least that a stake on a business must be worth.
    #[inline]
    pub fn card_value(&self, business: Business) -> Money {
        self.card_value_at(Site::of(business, 0))
    }

    /// The lowest card value of any business that is open.
    #[doc(hidden)]
    #[inline]
    pub fn lowest_card_value(&self) -> Option<Money> {
        self.lowest_card_value
    }

    /// The sites of a business; none, if it is closed.
    #[inline]
    pub fn sites_of(&self, business: Business) -> Sites {
        self.sites_of[business.index()]
    }

    /// What a legal business pays a family at this level.
    #[inline]
    pub fn legal_income(&self, level: u8) -> Money {
        self.legal_income[usize::from(level).min(self.legal_income.len() - 1)]
    }

    #[inline]
    pub(crate) fn clockwise_from(&self, start: Seat) -> Order {
        self.clockwise[start.index()]
    }

    #[inline(always)]
    pub(crate) fn place_with_turns_left(&self, left: u8) -> u8 {
        self.places[usize::from(left % 64)]
    }

    #[inline]
    pub(crate) fn card_value_at(&self, site: Site) -> Money {
        self.card_value_at[site.index()]
    }

    #[inline]
    pub(crate) fn exact_bodyguards(&self, site: Site) -> u8 {
        self.exact_bodyguards[site.index()]
    }

    /// The most valuable party from `home` for a site on which the family has no member yet.
    #[doc(hidden)]
    #[inline]
    pub fn strongest_party(&self, home: Members) -> Members {
        self.best_party(Company::Nobody, home)
    }

    #[inline(always)]
    pub(crate) fn parties(&self, company: Company, home: Members) -> &'static [Members] {
        self.parties.of(company, home)
    }

    #[inline]
    pub(crate) fn best_party(&self, company: Company, home: Members) -> Members {
        self.best_party[company as usize][usize::from(home.0)]
    }

    #[inline]
    pub(crate) fn best_value(&self, company: Company, home: Members) -> Money {
        self.best_value[company as usize][usize::from(home.0)]
    }

    /// The fewest bodyguards that are worth `amount`. It is exact below 2^24 thousands, which no
    /// site can reach.
    #[doc(hidden)]
    #[inline]
    pub fn bodyguards_worth(&self, amount: Money) -> u32 {
        let rounded_up = amount.thousands() + self.bodyguard_value().thousands() - 1;
        ((u64::from(rounded_up) * self.bodyguard_reciprocal) >> 40) as u32
    }

    /// Those of `home` with the lowest value that reaches the card value of `site`.
    #[inline]
    pub(crate) fn lowest_reaching(&self, home: Members, site: Site) -> Members {
        self.lowest[usize::from((home & self.reaching[site.index()]).0)]
    }
}

key_readers!();

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.settings == other.settings
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changed = self.settings.differences(&Settings::standard(self.players));
        write!(f, "Rules({} players, {})", self.players, serde_json::Value::from(changed))
    }
}
