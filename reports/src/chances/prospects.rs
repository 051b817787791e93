//! How the families stand in the race, by all that is public.

use capone_engine::{Members, Money, Position, Seat, TieBreak};

/// By a family's free turns, the share of its pieces at home that it can hope to be paid for.
const USUALLY_PAID: [f32; 4] = [0.0, 0.45, 0.6, 0.65];
/// The share of the members beyond its strongest party that it stakes too, if it has the turns.
const OF_THE_OTHERS: f32 = 0.6;
/// The share of the members on sites who are lost, if a whole year's turns are still to come.
const USUALLY_LOST: f32 = 0.2;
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
pub(super) struct Family {
    pub(super) wealth: f32,
    /// Its wealth with what its sites would pay now.
    pub(super) secured: f32,
    /// The wealth that it can expect at the year's end.
    pub(super) expected: f32,
    /// What it can hope to earn from the stakes that it has yet to make this year.
    pub(super) to_come: f32,
    /// Its strongest party at home, if it has a turn to stake it in.
    pub(super) party: f32,
    pub(super) largest_site: f32,
    /// The value of the pieces that it can expect to have next year.
    pub(super) power: f32,
    pub(super) bodyguards: f32,
    /// The most that its levels can be worth after this year, by `invest.max_steps` and the goal.
    pub(super) ceiling: f32,
    /// Its score in the first tie-break, unless that is cash.
    pub(super) tie_break: f32,
    /// How late its last turn of the year comes, from 0 to 1; 0 once it has no card.
    pub(super) lateness: f32,
    /// 1 if it makes the year's last stake that no rule limits.
    pub(super) has_last_word: f32,
    pub(super) place: usize,
    pub(super) handicap: usize,
}

/// How all families stand, during a year's exchange or turns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospects {
    pub(super) families: [Family; 6],
    pub(super) players: usize,
    /// The share of the year's turns that are still to come.
    pub(super) turns_left: f32,
    /// The years that `end.after_years` allows after this one.
    pub(super) years_allowed: Option<u8>,
    pub(super) goal: f32,
    pub(super) level_price: f32,
    /// The most that a family can invest in one year.
    pub(super) yearly_limit: f32,
    pub(super) cash_breaks_ties: bool,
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
            let stakeable = party + guards + OF_THE_OTHERS * others * flag(free_turns > 1);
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

pub(super) fn flag(holds: bool) -> f32 {
    holds.into()
}
