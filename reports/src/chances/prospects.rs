//! How the families stand in the race, and the features that an oddsmaker makes of that.

use capone_engine::{Members, Money, Position, Seat, TieBreak};

/// The features of the question whether this year is the last.
pub(super) const ENDING_FEATURES: usize = 5;
/// The features of one family: those of its prospects, and then one for each handicap.
pub(super) const FAMILY_FEATURES: usize = OF_PROSPECTS + 6;
const OF_PROSPECTS: usize = 15;

/// What a family usually gains in a year, in a whole family's yearly earnings.
const USUAL_YIELD: f32 = 0.6;
/// By a family's free turns, the share of its pieces at home that it can hope to be paid for.
const USUALLY_PAID: [f32; 4] = [0.0, 0.45, 0.6, 0.65];
/// The share of the members on sites who are lost, if a whole year's turns are still to come.
const USUALLY_LOST: f32 = 0.2;
/// The spread of a family's wealth after one year, and after the year's last card.
const YEARS_SPREAD: f32 = 0.3;
const LEAST_SPREAD: f32 = 0.015;

/// By seat, which of six constant advantages an oddsmaker learns for it. They stand for all that a
/// position does not show, such as who the better player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicaps([u8; 6]);

impl Handicaps {
    /// One for each seat, for a table at which nobody changes seats.
    pub const BY_SEAT: Self = Self([0, 1, 2, 3, 4, 5]);

    /// One for each side, given the side in each seat. Sides beyond the sixth share the last. Where
    /// one side has all seats, each seat gets its own.
    pub fn of_sides(sides: &[u8]) -> Self {
        if sides.iter().all(|&side| side == sides[0]) {
            return Self::BY_SEAT;
        }
        Self(std::array::from_fn(|seat| sides.get(seat).map_or(0, |&side| side.min(5))))
    }
}

/// How one family stands. Amounts are in a whole family's yearly earnings.
#[derive(Clone, Copy, Debug, Default)]
struct Family {
    wealth: f32,
    /// Its wealth with what its sites would pay now.
    secured: f32,
    /// The wealth that it can expect at the year's end.
    expected: f32,
    /// What it can hope to earn from the stakes that it has yet to make this year.
    to_come: f32,
    /// Its strongest party at home, if it has a turn to stake it in.
    party: f32,
    largest_site: f32,
    /// The value of the pieces that it can expect to have next year.
    power: f32,
    bodyguards: f32,
    /// The most that its levels can be worth after this year, by `invest.max_steps` and the goal.
    ceiling: f32,
    /// Its score in the first tie-break, unless that is cash.
    tie_break: f32,
    /// How late its last turn of the year comes, from 0 to 1; 0 once it has no card.
    lateness: f32,
    /// 1 if it makes the year's last stake that no rule limits.
    has_last_word: f32,
    place: usize,
    handicap: usize,
}

/// How all families stand, during a year's exchange or turns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospects {
    families: [Family; 6],
    pub(super) players: usize,
    /// The share of the year's turns that are still to come.
    turns_left: f32,
    /// The years that `end.after_years` allows after this one.
    years_allowed: Option<u8>,
    goal: f32,
    level_price: f32,
    /// The most that a family can invest in one year.
    yearly_limit: f32,
    cash_breaks_ties: bool,
}

/// Whether a game ends with the present year.
pub(super) enum Ending {
    Certain,
    Impossible,
    /// It depends on these features.
    Open([f32; ENDING_FEATURES]),
}

impl Prospects {
    pub(super) fn of(position: &Position<'_>, handicaps: Handicaps) -> Self {
        let (rules, players) = (position.rules(), position.rules().players());
        let unit = 1.0 / rules.earnings(Members::ALL, rules.bodyguards()).thousands() as f32;
        let amount = |money: Money| money.thousands() as f32 * unit;
        let cards: u8 = players.seats().map(|seat| position.family(seat).cards()).sum();
        let turns_left = f32::from(cards) / f32::from(rules.turns_a_year());
        let lost = USUALLY_LOST * turns_left.sqrt();
        let first_tie_break = rules.tie_breaks().first().copied();

        let mut families = [Family::default(); 6];
        for (place, seat) in position.order().enumerate() {
            // Every seat moves once in the year's last round.
            let is_its_last_turn = |&after: &u8| position.seat_with_turns_left(after + 1) == seat;
            let turns_after = (0..players.into()).find(is_its_last_turn).unwrap_or_default();
            let family = position.family(seat);
            let is_limited = rules.last_card_limit() && turns_after == 0;
            let free_turns = family.cards().saturating_sub(is_limited.into());

            let party = amount(rules.members_value(rules.strongest_party(family.home())));
            let others = amount(rules.members_value(family.home())) - party;
            let guards = amount(rules.bodyguard_earnings() * family.bodyguards_home());
            let stakeable = party + guards + 0.6 * others * flag(free_turns > 1);
            let to_come = stakeable * USUALLY_PAID[usize::from(free_turns.min(3))];
            let at_risk = lost * amount(rules.members_value(family.on_sites()));
            let secured = amount(position.wealth(seat) + position.income(seat));
            let lasting = family.alive() | (family.harbour() & rules.heirs());
            let prisoners = amount(rules.members_value(family.prisoners()));
            let open_sites = (family.sites() - position.shielded_sites()).iter();
            let highest_level = (family.level() + rules.max_steps()).min(rules.goal());
            families[seat.index()] = Family {
                wealth: amount(position.wealth(seat)),
                secured,
                expected: secured + to_come - at_risk,
                to_come,
                party: party * flag(free_turns > 0),
                largest_site: amount(
                    open_sites.map(|it| position.site_value(it)).max().unwrap_or_default(),
                ),
                power: amount(rules.pieces_value(lasting, family.bodyguards()))
                    - prisoners / 2.0
                    - at_risk,
                bodyguards: amount(rules.bodyguard_value() * family.bodyguards()),
                ceiling: amount(rules.invest_price() * highest_level),
                tie_break: first_tie_break
                    .map_or(0.0, |it| tie_break_score(position, it, seat, unit)),
                lateness: flag(family.cards() > 0)
                    * (1.0 - f32::from(turns_after) / (players.get() - 1) as f32),
                has_last_word: flag(
                    free_turns > 0 && turns_after == u8::from(rules.last_card_limit()),
                ),
                place,
                handicap: handicaps.0[seat.index()].into(),
            };
        }
        Self {
            families,
            players: players.get(),
            turns_left,
            years_allowed: rules.after_years().map(|last| last - position.year()),
            goal: amount(rules.invest_price() * rules.goal()),
            level_price: amount(rules.invest_price()),
            yearly_limit: amount(rules.invest_price() * rules.max_steps()),
            cash_breaks_ties: first_tie_break == Some(TieBreak::Cash),
        }
    }

    fn families(&self) -> &[Family] {
        &self.families[..self.players]
    }

    fn highest(&self, figure: impl Fn(&Family) -> f32) -> f32 {
        self.families().iter().map(figure).fold(f32::MIN, f32::max)
    }

    /// The spread of a family's wealth at the end of this year.
    fn spread(&self) -> f32 {
        LEAST_SPREAD + YEARS_SPREAD * self.turns_left.sqrt()
    }

    /// Each family's wealth, as the only feature of the logit that an oddsmaker has to beat.
    pub(super) fn wealth(&self) -> [[f32; 1]; 6] {
        self.families.map(|family| [family.wealth])
    }

    pub(super) fn ending(&self) -> Ending {
        let may_reach_goal = |family: &Family| flag(family.ceiling >= self.goal);
        if self.years_allowed == Some(0) {
            return Ending::Certain;
        } else if self.highest(may_reach_goal) == 0.0 {
            return Ending::Impossible;
        }
        let past_goal = |wealth: f32| clipped((wealth - self.goal) / self.spread());
        let total: f32 = self.families().iter().map(|it| it.expected).sum();
        Ending::Open([
            1.0,
            past_goal(self.highest(|it| it.expected * may_reach_goal(it))),
            past_goal(self.highest(|it| it.secured * may_reach_goal(it))),
            past_goal(total / self.players as f32),
            self.turns_left,
        ])
    }

    /// The features for who wins, if the game ends with this year.
    pub(super) fn if_it_ends_now(&self) -> [[f32; FAMILY_FEATURES]; 6] {
        let invested = |family: &Family| family.expected.min(family.ceiling);
        let needed = match self.years_allowed {
            // The highest level wins then. The slack makes up for rounding.
            Some(0) => {
                (self.highest(invested) / self.level_price + 1e-3).floor() * self.level_price
            }
            _ => self.goal,
        };
        self.features(self.spread(), 0.0, |family| needed - invested(family))
    }

    /// The features for who wins, if the game goes on.
    pub(super) fn if_it_goes_on(&self) -> [[f32; FAMILY_FEATURES]; 6] {
        let for_cash = (self.goal - self.highest(|it| it.expected)).max(0.0) / USUAL_YIELD + 0.2;
        let for_steps =
            ((self.goal - self.highest(|it| it.ceiling)) / self.yearly_limit - 1e-3).ceil();
        let years =
            for_cash.max(for_steps).min(self.years_allowed.unwrap_or(8).into()).clamp(1.0, 8.0);
        let ceiling = |family: &Family| family.ceiling + self.yearly_limit * years.ceil();
        let needed = self.highest(ceiling).min(self.goal);
        // Independent years add up their variances.
        let spread = YEARS_SPREAD * (years + self.turns_left).sqrt();
        self.features(spread, years, |family| needed - ceiling(family))
    }

    /// The features for a game that lasts about so many more `years`. Each advantage is divided by the
    /// `spread` of the outcome, so that it counts for more as the end comes near. `shortfall` is by how
    /// much a family misses the level that wins.
    fn features(
        &self,
        spread: f32,
        years: f32,
        shortfall: impl Fn(&Family) -> f32,
    ) -> [[f32; FAMILY_FEATURES]; 6] {
        let richest = self.highest(|it| it.expected);
        let is_alone = self.families().iter().filter(|it| it.expected == richest).count() == 1;
        let runner_up =
            self.highest(|it| if is_alone && it.expected == richest { 0.0 } else { it.expected });
        let best_tie_break = self.highest(|it| it.tie_break);
        let (weight, by_cash) = (1.0 / spread, flag(self.cash_breaks_ties));
        // What counts during this year's turns, and what counts only in the years after it.
        let (this_year, later) = (weight * self.turns_left.sqrt(), weight * flag(years > 0.0));
        // As printed, the start player moves on by one seat a year.
        let place_in = |family: &Family, years: usize| {
            (family.place + 8 * self.players - years) % self.players
        };
        let lateness = |place: usize| YEARS_SPREAD * place as f32 / (self.players - 1) as f32;
        let next_year = later / (years * years).max(1.0);
        let mut all = [[0.0; FAMILY_FEATURES]; 6];
        for (features, family) in all.iter_mut().zip(self.families()) {
            let behind = clipped(weight * (family.expected - richest));
            let best_rival = if family.expected == richest { runner_up } else { richest };
            let lead = weight * (family.expected - best_rival);
            features[..OF_PROSPECTS].copy_from_slice(&[
                // The race.
                by_cash * behind,
                by_cash * lead / (1.0 + lead.abs()),
                (1.0 - by_cash) * behind,
                clipped(-weight * shortfall(family).max(0.0)),
                clipped(weight * (family.tie_break - best_tie_break)),
                // The rest of this year.
                weight * family.to_come,
                this_year * family.party,
                this_year * family.largest_site,
                this_year * YEARS_SPREAD * family.lateness,
                weight * YEARS_SPREAD * family.has_last_word,
                // The years to come.
                later * YEARS_SPREAD * family.power * (years + 0.5),
                later * family.bodyguards,
                next_year * lateness(place_in(family, 1)),
                next_year * YEARS_SPREAD * flag(place_in(family, 1) == self.players - 1),
                later * lateness(place_in(family, years.round() as usize)),
            ]);
            features[OF_PROSPECTS + family.handicap] = (years + self.turns_left).sqrt();
        }
        all
    }
}

/// A family's score in a tie-break, scaled to vary about as much as wealth does.
fn tie_break_score(position: &Position<'_>, tie_break: TieBreak, seat: Seat, unit: f32) -> f32 {
    match tie_break {
        TieBreak::Cash => 0.0,
        TieBreak::Income => position.income(seat).thousands() as f32 * unit,
        TieBreak::Family => position.tie_break_score(tie_break, seat) as f32 * unit,
        _ => position.tie_break_score(tie_break, seat) as f32 / 8.0,
    }
}

fn flag(holds: bool) -> f32 {
    holds.into()
}

/// Beyond so many spreads an outcome is certain, and more would only upset the fit.
fn clipped(spreads: f32) -> f32 {
    spreads.clamp(-8.0, 8.0)
}
