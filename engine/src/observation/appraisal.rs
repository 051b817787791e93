//! The figures that several features need, worked out once for a decision.

use super::habits::Habits;
use super::scales::{CardPurpose, PURPOSES, Scales};
use crate::{Card, CardCounts, CardKind, Family, Feuds, Hand, Phase, Position, Seat, Site, View};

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
    /// That of the seat of `view`.
    #[inline]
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
    /// That, with all that it could still stake this year if it has the cards.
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
    /// By seat.
    pub(super) standings: [FamilyFigures; 6],
    /// The share of the unseen cards that are in the rivals' hands.
    pub(super) in_rivals_hands: f32,
    pub(super) unseen_by_purpose: [f32; PURPOSES],
    /// By seat, the largest value that it can outbid, and its share of the unseen cards.
    bidders: [(f32, f32); 6],
}

impl<'a> Appraisal<'a> {
    /// Works out the figures.
    #[inline]
    pub fn new(scales: &'a Scales, perspective: Perspective<'a>) -> Self {
        let Perspective { position, hand, unseen, feuds, habits } = perspective;
        let (rules, mover) = (position.rules(), position.to_move());
        let closer = habits.turn_order(position).last().filter(|_| rules.last_card_limit());
        let per_unseen = 1.0 / unseen.total().max(1) as f32;
        let (mut standings, mut bidders) = ([FamilyFigures::default(); 6], [(0.0, 0.0); 6]);
        let (mut best_rival_prospect, mut rivals_cards) = (0.0f32, 0);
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
            let cards = family.cards() * u8::from(free_turns > 0);
            // The slack makes up for rounding: amounts differ by a thousand dollars or not at all.
            let reach = strength - scales.margin + 1e-5;
            bidders[seat.index()] = (reach, f32::from(cards) * per_unseen);
            if seat != mover {
                best_rival_prospect = best_rival_prospect.max(prospect);
                rivals_cards += family.cards();
            }
        }
        let mut unseen_by_purpose = [0.0; PURPOSES];
        for &(card, purpose) in &scales.actions {
            unseen_by_purpose[purpose as usize] += f32::from(unseen[card]);
        }
        let count = |is: fn(CardKind) -> bool| hand.iter().filter(|it| is(it.kind())).count() as u8;
        let in_rivals_hands = f32::from(rivals_cards) * per_unseen;
        Self {
            scales,
            position,
            hand,
            unseen,
            business_cards: count(|kind| matches!(kind, CardKind::Illegal(_))),
            legal_cards: count(|kind| kind == CardKind::Legal),
            best_rival_prospect,
            rivals_clearing: unseen_by_purpose[CardPurpose::Clearing as usize] * in_rivals_hands,
            feuds,
            habits,
            standings,
            in_rivals_hands,
            unseen_by_purpose,
            bidders,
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

    /// How many places clockwise from the mover a seat is. Families are observed in this order.
    #[inline(always)]
    pub fn place_of(&self, seat: Seat) -> usize {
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
        self.threat_to(self.seat(), value)
    }

    /// Like [`Self::threat`], for any `owner`. The mover's own cards are seen, and do not count.
    #[inline(always)]
    pub(super) fn threat_to(&self, owner: Seat, value: f32) -> f32 {
        let mut threat = 0.0;
        for (seat, &(reach, share)) in self.bidders.iter().enumerate() {
            let counts = (seat != owner.index()) & (seat != self.seat().index()) & (reach >= value);
            threat += if counts { share } else { 0.0 };
        }
        threat
    }

    /// Whether `seat`, holding `hand`, has the card, the pieces and a turn to outbid on `site`.
    #[inline(always)]
    pub fn can_outbid(&self, seat: Seat, hand: Hand, site: Site, value: f32) -> bool {
        let (reach, share) = self.bidders[seat.index()];
        let has_card =
            hand.contains(Card::illegal(site.business())) | hand.contains(Card::TAKEOVER);
        has_card & (reach >= value) & (share > 0.0)
    }

    /// The turns of this year that have been played.
    #[inline(always)]
    pub(super) fn turns_played(&self) -> usize {
        let (position, all) = (self.position, self.position.rules().turns_a_year());
        if position.phase() == Phase::Exchange { 0 } else { (all - position.turns_left()).into() }
    }
}
