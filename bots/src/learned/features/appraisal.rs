//! The figures that several features need, worked out once for a decision.

use capone_engine::{
    Business, Card, CardCounts, Family, Feuds, Hand, Phase, Position, Seat, Site, View,
};

use super::habits::Habits;
use super::house::HouseTerms;
use super::numbers::{flag, larger};
use super::scales::{CardPurpose, PURPOSES, Scales};

/// All that the seat to move knows. A search makes one for each seat of a redeal.
#[derive(Clone, Copy)]
pub struct Perspective<'a> {
    /// All that is public.
    pub position: &'a Position<'a>,
    /// The seat's cards.
    pub hand: Hand,
    /// The cards that it has not seen this year.
    pub unseen: CardCounts,
    /// Who has hit whom.
    pub feuds: &'a Feuds,
    /// How each seat has played. They must have followed the game up to this decision.
    pub habits: &'a Habits,
}

impl<'a> Perspective<'a> {
    /// The perspective of the seat whose view this is.
    #[inline(always)]
    pub fn of(view: &View<'a>, habits: &'a Habits) -> Self {
        let (position, hand, feuds) = (view.position(), view.hand(), view.feuds());
        Self { position, hand, unseen: view.unseen(), feuds, habits }
    }
}

/// How one family stands. Amounts are in a whole family's yearly earnings.
#[derive(Clone, Copy, Debug, Default)]
pub struct FamilyFigures {
    /// Its wealth with what its sites would pay now.
    pub secured: f32,
    /// `secured`, plus all that it could still stake this year if it has the cards.
    pub prospect: f32,
    /// The largest stake that it could make.
    pub strength: f32,
    /// Its remaining turns, without the year's last one if the rules limit that stake.
    pub free_turns: u8,
}

/// A [`Perspective`] with the figures that follow from it.
pub struct Appraisal<'a> {
    /// The tables of the rules in force.
    pub scales: &'a Scales,
    /// All that is public.
    pub position: &'a Position<'a>,
    /// The mover's cards.
    pub hand: Hand,
    /// The cards that the mover has not seen this year.
    pub unseen: CardCounts,
    /// How many cards of the hand are for illegal businesses.
    pub business_cards: u8,
    /// How many cards of the hand are for legal businesses.
    pub legal_cards: u8,
    /// The highest [`FamilyFigures::prospect`] among the rivals.
    pub best_rival_prospect: f32,
    /// How many cards that clear a site the rivals would hold, if their hands were random.
    pub rivals_clearing: f32,
    pub(super) feuds: &'a Feuds,
    pub(super) habits: &'a Habits,
    /// By seat, under house rules.
    house: Option<[&'a HouseTerms; 6]>,
    /// By seat.
    pub(super) standings: [FamilyFigures; 6],
    /// The share of the unseen cards that are in the rivals' hands.
    pub(super) in_rivals_hands: f32,
    pub(super) unseen_by_purpose: [f32; PURPOSES],
    /// How often the hand holds each card.
    pub(super) held: CardCounts,
    /// By seat, the largest value that it can outbid. Two unused places fill up a vector.
    reach: [f32; 8],
    /// By seat, the cards with which it can still outbid.
    bidding_cards: [i32; 8],
    /// Like `bidding_cards`, with none for the mover, whose cards are seen.
    rivals_bidding_cards: [i32; 8],
    /// 1 divided by the number of unseen cards.
    per_unseen: f32,
}

impl<'a> Appraisal<'a> {
    /// Works out the figures.
    #[inline(always)]
    pub fn new(scales: &'a Scales, perspective: Perspective<'a>) -> Self {
        let Perspective { position, hand, unseen, feuds, habits } = perspective;
        let (rules, mover) = (position.rules(), position.to_move());
        let closer = habits.seat_by_turn(position).last().filter(|_| rules.last_card_limit());
        // A deck has fewer than 256 cards, and bytes add up fastest.
        let per_unseen = 1.0 / f32::from(unseen.as_array().iter().sum::<u8>().max(1));
        let mut standings = [FamilyFigures::default(); 6];
        let (mut reach, mut bidding_cards) = ([0.0; 8], [0; 8]);
        let mut rivals_bidding_cards = [0; 8];
        let (mut best_rival_prospect, mut all_cards) = (0.0f32, 0);
        for seat in rules.players().seats() {
            let family = position.family(seat);
            let free_turns = family.cards().saturating_sub((closer == Some(&seat)).into());
            let secured = scales.amount(position.wealth(seat) + position.income(seat));
            let guards = family.bodyguards_home();
            let wages = scales.guard_wage * f32::from(guards * u8::from(free_turns > 0));
            let prospect = secured + scales.stakeable(family.home(), free_turns) + wages;
            let strength = scales.strength(family.home(), guards);
            standings[seat.index()] = FamilyFigures { secured, prospect, strength, free_turns };
            // A stake can be outbid with any card of the hand, as long as one turn is free.
            bidding_cards[seat.index()] = (family.cards() * u8::from(free_turns > 0)).into();
            rivals_bidding_cards[seat.index()] =
                bidding_cards[seat.index()] * i32::from(seat != mover);
            // The slack makes up for rounding: amounts differ by a thousand dollars or not at all.
            reach[seat.index()] = strength - scales.margin + 1e-5;
            let rivals_prospect = prospect * flag(seat != mover);
            best_rival_prospect = larger(best_rival_prospect, rivals_prospect);
            all_cards += family.cards();
        }
        let (rivals_cards, held) = (all_cards - position.family(mover).cards(), hand.counts());
        let mut unseen_by_purpose = [0.0; PURPOSES];
        for &(card, purpose) in &scales.actions {
            unseen_by_purpose[purpose as usize] += f32::from(unseen[card]);
        }
        let (businesses, others) = held.as_array().split_at(Business::ALL.len());
        let in_rivals_hands = f32::from(rivals_cards) * per_unseen;
        Self {
            scales,
            position,
            hand,
            unseen,
            business_cards: businesses.iter().sum(),
            legal_cards: others[..Card::DISTRACTION.index() - businesses.len()].iter().sum(),
            best_rival_prospect,
            rivals_clearing: unseen_by_purpose[CardPurpose::Clearing as usize] * in_rivals_hands,
            feuds,
            habits,
            house: scales.house.as_ref().map(|table| table.by_seat(position)),
            standings,
            in_rivals_hands,
            unseen_by_purpose,
            held,
            reach,
            bidding_cards,
            rivals_bidding_cards,
            per_unseen,
        }
    }

    /// The seat to move.
    #[inline(always)]
    pub fn seat(&self) -> Seat {
        self.position.to_move()
    }

    /// The mover's family.
    #[inline(always)]
    pub fn own_family(&self) -> &'a Family {
        self.position.family(self.seat())
    }

    /// How the mover stands.
    #[inline(always)]
    pub fn own(&self) -> &FamilyFigures {
        self.standing(self.seat())
    }

    /// How a seat stands.
    #[inline(always)]
    pub fn standing(&self, seat: Seat) -> &FamilyFigures {
        &self.standings[seat.index()]
    }

    /// What the house rules pay a seat in its next turn, if there are any.
    #[inline(always)]
    pub fn house_terms(&self, seat: Seat) -> Option<&'a HouseTerms> {
        self.house.as_ref().map(|by_seat| by_seat[seat.index()])
    }

    /// How many seats clockwise from the mover `seat` is. Families are observed in this order.
    #[inline(always)]
    pub fn distance_to(&self, seat: Seat) -> usize {
        let (seat, mover) = (seat.index(), self.seat().index());
        if seat >= mover {
            seat - mover
        } else {
            seat + self.position.rules().players().get() - mover
        }
    }

    /// The value of the pieces on a site.
    #[inline(always)]
    pub fn site_value(&self, site: Site) -> f32 {
        self.scales.amount(self.position.site_value(site))
    }

    /// What a legal business would pay the mover.
    #[inline(always)]
    pub fn legal_income(&self) -> f32 {
        self.scales.amount(self.position.rules().legal_income(self.own_family().level()))
    }

    /// The chance that one given unseen card is with a rival who could outbid `value` of the
    /// mover's, if hands were random.
    #[inline(always)]
    pub fn threat(&self, value: f32) -> f32 {
        self.cards_that_outbid(value) as f32 * self.per_unseen
    }

    /// Like [`Self::threat`], for any `owner`. The mover's own cards are seen, and do not count.
    #[inline(always)]
    pub(super) fn threat_to(&self, owner: Seat, value: f32) -> f32 {
        let owners = self.rivals_bidding_cards[owner.index()]
            * i32::from(self.reach[owner.index()] >= value);
        (self.cards_that_outbid(value) - owners) as f32 * self.per_unseen
    }

    /// The cards of the mover's rivals who could outbid `value`.
    #[inline(always)]
    fn cards_that_outbid(&self, value: f32) -> i32 {
        let by_seat: [i32; 8] = std::array::from_fn(|seat| {
            self.rivals_bidding_cards[seat] & -i32::from(self.reach[seat] >= value)
        });
        by_seat.into_iter().sum()
    }

    /// Whether `seat`, holding `hand`, has the card, the pieces and a turn to outbid on `site`.
    #[inline(always)]
    pub fn can_outbid(&self, seat: Seat, hand: Hand, site: Site, value: f32) -> bool {
        let has_card =
            hand.contains(Card::illegal(site.business())) | hand.contains(Card::TAKEOVER);
        has_card & (self.reach[seat.index()] >= value) & (self.bidding_cards[seat.index()] > 0)
    }

    /// The turns of this year that have been played.
    #[inline(always)]
    pub(super) fn turns_played(&self) -> usize {
        let (position, all) = (self.position, self.position.rules().turns_a_year());
        if position.phase() == Phase::Exchange { 0 } else { (all - position.turns_left()).into() }
    }
}
