//! The observer that counts, during a game, what the metrics need.

use capone_engine::{
    Business, Card, Event, Income, Member, Move, Observer, Position, Seat, Seats, Stake,
};

/// Wealth is recorded for this many years.
pub const YEARS_FOLLOWED: usize = 20;

/// What can happen to a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardEvent {
    /// It came in the deal.
    Dealt,
    /// It came in an exchange.
    Drawn,
    /// It was given up in an exchange.
    Exchanged,
    /// It was played for its effect.
    Used,
    /// It was played without its effect.
    Discarded,
}

impl CardEvent {
    /// All of them, with their names.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Dealt, "dealt"),
        (Self::Drawn, "drawn"),
        (Self::Exchanged, "exchanged"),
        (Self::Used, "used"),
        (Self::Discarded, "discarded"),
    ];
}

/// Counts over one game. Money is in thousands.
#[derive(Clone, Debug, Default)]
pub struct MetricsObserver {
    pub(super) opened: [i64; 6],
    pub(super) first_leaders: Seats,
    pub(super) first_trailers: Seats,
    leaders: Seats,
    pub(super) lead_changes: i64,
    pub(super) stakes: i64,
    pub(super) staked: i64,
    pub(super) takeovers: i64,
    pub(super) stranded: Seats,
    pub(super) from_sites: i64,
    pub(super) from_legal: i64,
    pub(super) from_protection: i64,
    /// Whether the card last played was protection, since a card of one's own can take money too.
    protection_played: bool,
    pub(super) from_sales: i64,
    pub(super) bail: i64,
    pub(super) rehired: i64,
    pub(super) levels_sold: i64,
    /// The number of cards, indexed by [`CardEvent`] and then by card.
    pub(super) cards: [[u16; 32]; 5],
    /// The number of dealt hands that held a card, indexed by card and then by seat.
    pub(super) hands_with: [[u8; 6]; 32],
    /// Wealth at each year's end, indexed by year and then by seat.
    pub(super) wealth: [[u32; 6]; YEARS_FOLLOWED],
}

impl Observer for MetricsObserver {
    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        match event {
            Event::YearBegan => self.opened[position.start_player().index()] += 1,
            Event::Dealt { seat, hand } => {
                self.count(CardEvent::Dealt, hand.iter());
                hand.distinct().for_each(|card| self.hands_with[card.index()][seat.index()] += 1);
            }
            Event::Exchanged { gave, drew, .. } => {
                self.count(CardEvent::Exchanged, gave.iter());
                self.count(CardEvent::Drawn, drew.iter());
            }
            Event::Chose { seat, mv } => self.chose(seat, mv, position),
            Event::Paid { amount, source, .. } => {
                *match source {
                    Income::Sites => &mut self.from_sites,
                    Income::Legal => &mut self.from_legal,
                    Income::Protection(_) if self.protection_played => &mut self.from_protection,
                    Income::Sale => &mut self.from_sales,
                    Income::Protection(_) | Income::Card | Income::OrderBonus | Income::Grant => {
                        return;
                    }
                } += i64::from(amount.thousands());
            }
            Event::YearEnded => self.year_ended(position),
            _ => {}
        }
    }
}

impl MetricsObserver {
    #[inline]
    fn count(&mut self, event: CardEvent, cards: impl IntoIterator<Item = Card>) {
        cards.into_iter().for_each(|card| self.cards[event as usize][card.index()] += 1);
    }

    fn chose(&mut self, seat: Seat, mv: Move, position: &Position<'_>) {
        let discarded = matches!(mv, Move::Discard(_));
        self.count(if discarded { CardEvent::Discarded } else { CardEvent::Used }, mv.card());
        match mv {
            Move::Stake { site, stake, .. } => {
                self.stakes += 1;
                self.staked += i64::from(position.rules().stake_value(stake).thousands());
                self.takeovers += i64::from(position.holding(site).is_held_against(seat));
            }
            Move::Action { card, .. } => self.protection_played = card == Card::PROTECTION,
            Move::Bail(members) => self.bail += i64::from(position.bail(members).thousands()),
            Move::Rehire(count) => self.rehired += i64::from(count),
            Move::Invest(steps) => self.levels_sold -= i64::from(steps.min(0)),
            _ => {}
        }
    }

    fn year_ended(&mut self, position: &Position<'_>) {
        let seats = position.rules().players().seats();
        let wealth = Seat::ALL.map(|seat| position.wealth(seat).thousands());
        let amounts = seats.clone().map(|seat| wealth[seat.index()]);
        let with =
            |amount| seats.clone().filter(|seat| Some(wealth[seat.index()]) == amount).collect();
        let leaders: Seats = with(amounts.clone().max());
        if position.year() == 1 {
            (self.first_leaders, self.first_trailers) = (leaders, with(amounts.min()));
        } else {
            self.lead_changes += i64::from((leaders & self.leaders).is_empty());
        }
        self.leaders = leaders;
        if let Some(year) = self.wealth.get_mut(usize::from(position.year()) - 1) {
            *year = wealth;
        }
        self.stranded |= seats.filter(|&seat| !can_stake(position, seat)).collect();
    }
}

/// Whether a family has enough at home to stake on an empty site of the cheapest business.
fn can_stake(position: &Position<'_>, seat: Seat) -> bool {
    let (rules, family) = (position.rules(), position.family(seat));
    let open = Business::ALL.into_iter().filter(|&business| !rules.sites_of(business).is_empty());
    let Some(cheapest) = open.map(|business| rules.card_value(business)).min() else {
        return false;
    };
    let reaches = |members| {
        rules.stake_value(Stake { members, bodyguards: family.bodyguards_home() }) >= cheapest
    };
    // Staking all the ordinary members nearly always suffices, which saves trying every subset.
    reaches(family.home() - [Member::Don, Member::Mama].into_iter().collect())
        || family.home().subsets().filter(|party| party.may_share_a_site()).any(reaches)
}
