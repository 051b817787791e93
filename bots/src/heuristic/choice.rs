//! Choosing a move. In a turn, a move's score is what it brings now, less what its card and pieces
//! promised for later. The best move is then the one that would gain least from waiting.

use capone_engine::{Card, CardKind, Move, Phase, Position};
use fearless_simd::Simd;

use super::cards::Cards;
use super::families::Families;
use super::house::HouseTerms;
use super::knowledge::Knowledge;
use super::policy::Policy;
use super::staking::is_allowed;
use super::turn::Turn;
use super::units::points;
use crate::best::Best;
use crate::card_sets::{ACTIONS, ILLEGAL, LEGAL, OWN, bit, cards_in};
use crate::packed::PackedMove;
use crate::vectors::vectorised;

impl Policy {
    /// The best move.
    #[inline(never)]
    pub(crate) fn choose(&self, position: &Position<'_>, knows: &Knowledge<'_>) -> Move {
        let phase = position.phase();
        if phase == Phase::Play && position.rules().has_house_rules() {
            return self.turn_under_house_rules(position, knows);
        }
        let families = &mut Families::unread(position);
        vectorised!(self.level, simd => self.choose_in(simd, phase, families, position, knows))
    }

    /// The same to be inlined, for a caller that has chosen its instructions, knows the phase, and keeps
    /// the families' figures from turn to turn. It takes no account of house rules.
    #[inline(always)]
    pub(crate) fn choose_in(
        &self,
        simd: impl Simd,
        phase: Phase,
        families: &mut Families,
        position: &Position<'_>,
        knows: &Knowledge<'_>,
    ) -> Move {
        match phase {
            Phase::Play => self.turn(simd, families, position, knows, None),
            Phase::Exchange => Move::Exchange(self.exchange(position, knows.hand)),
            Phase::Bail => Move::Bail(self.bail(position)),
            Phase::Rehire => Move::Rehire(self.rehire(position)),
            _ => Self::investment(position),
        }
    }

    /// It invests all it can: a level costs the same in any year, and rivals can take cash.
    #[inline(always)]
    pub(crate) fn investment(position: &Position<'_>) -> Move {
        Move::Invest(*position.investments().end())
    }

    #[inline(always)]
    fn turn(
        &self,
        simd: impl Simd,
        families: &mut Families,
        position: &Position<'_>,
        knows: &Knowledge<'_>,
        house: Option<&HouseTerms>,
    ) -> Move {
        let cards = Cards::of(simd, position, knows);
        let mut turn = Turn::without_risks(simd, self, position, knows, (&cards, families), house);
        let mut best = Best::new(PackedMove::discard(Card::OFFER), knows.random_bits);
        if turn.is_too_early_to_stake() {
            for card in cards_in(cards.held & ILLEGAL) {
                best.offer(turn.discard_score(card), PackedMove::discard(card));
                best.pass_over();
            }
        } else {
            turn.weigh_risks();
            turn.each_business_card(
                cards.held,
                #[inline(always)]
                |score, packed| best.offer(score, packed),
            );
        }
        turn.each_other_card(
            cards.held,
            #[inline(always)]
            |score, packed| best.offer(score, packed),
        );
        turn.complete(best.get())
    }

    /// Any card may end a round, after which a house rule can pay everybody. So no family's figures are
    /// kept from the turn before.
    #[inline(never)]
    fn turn_under_house_rules(&self, position: &Position<'_>, knows: &Knowledge<'_>) -> Move {
        let (house, families) = (self.house_terms(position), &mut Families::unread(position));
        vectorised!(self.level, simd => self.turn(simd, families, position, knows, house.as_ref()))
    }

    /// Hands `visit` each move that it weighs, with its score. [`Self::choose`] takes a highest one.
    pub(crate) fn each_scored(
        &self,
        position: &Position<'_>,
        knows: &Knowledge<'_>,
        mut visit: impl FnMut(Move, f32),
    ) {
        match position.phase() {
            Phase::Play => vectorised!(self.level, simd => {
                let (cards, families) = (Cards::of(simd, position, knows), &mut Families::unread(position));
                let house = self.house_terms(position);
                let turn = Turn::new(simd, self, position, knows, (&cards, families), house.as_ref());
                turn.each_option(cards.held, |score, packed| {
                    if is_allowed(score) {
                        visit(turn.complete(packed), score);
                    }
                });
            }),
            Phase::Exchange => self.each_exchange(position, knows.hand, visit),
            Phase::Bail => self.each_bail(position, visit),
            Phase::Rehire => self.each_rehire(position, visit),
            _ => {}
        }
    }
}

impl<S: Simd> Turn<'_, S> {
    /// Scores the uses of each card in the set `cards`, and its discard where that can be best.
    #[inline(always)]
    pub(super) fn each_option(&self, cards: u32, mut visit: impl FnMut(f32, PackedMove)) {
        self.each_business_card(cards, &mut visit);
        self.each_other_card(cards, visit);
    }

    #[inline(always)]
    fn each_business_card(&self, cards: u32, visit: impl FnMut(f32, PackedMove)) {
        let mut visit = self.with_card_terms(visit);
        for card in cards_in(cards & ILLEGAL) {
            self.each_business_option(card, &mut visit);
        }
    }

    #[inline(always)]
    fn each_other_card(&self, cards: u32, visit: impl FnMut(f32, PackedMove)) {
        let mut visit = self.with_card_terms(visit);
        for card in cards_in(cards & LEGAL) {
            let (haste, can_open) =
                (self.policy.weights.legal_haste * self.policy.unit, self.position.can_open(card));
            visit(haste, PackedMove::legal(card, can_open));
            if self.house.is_some() && can_open {
                visit(haste - self.legal_income(), PackedMove::discard(card));
            }
        }
        for card in cards_in(cards & ACTIONS) {
            self.each_action(card, &mut visit);
        }
        if cards & OWN != 0 {
            self.each_own_card(cards, &mut visit);
        }
    }

    /// Wraps `visit` so that each score gains its [`Self::card_terms`].
    #[inline(always)]
    fn with_card_terms(
        &self,
        mut visit: impl FnMut(f32, PackedMove),
    ) -> impl FnMut(f32, PackedMove) {
        #[inline(always)]
        move |score, packed| match self.house {
            Some(house) => visit(score + self.card_terms(house, packed), packed),
            None => visit(score, packed),
        }
    }

    /// What the house rules pay for a discard now, less what they would pay for its card later. What
    /// they pay for a stake is in the stake's score.
    #[inline(always)]
    fn card_terms(&self, house: &HouseTerms, packed: PackedMove) -> f32 {
        let (card, later_discard) = (packed.card(), house.own.later_discard.fixed);
        let later = match card.kind() {
            CardKind::Legal if self.position.can_open(card) => {
                (later_discard - self.legal_income()).max(0.0)
            }
            CardKind::Legal | CardKind::Illegal(_) => later_discard,
            // An action card will mostly find a target, which spares it a costly discard.
            _ => later_discard.max(0.0),
        };
        if packed.is_discard() { house.own.discard.fixed - later } else { -later }
    }

    #[inline(always)]
    fn legal_income(&self) -> f32 {
        let level = self.position.family(self.position.to_move()).level();
        points(self.position.rules().legal_income(level))
    }

    #[inline(always)]
    fn each_own_card(&self, cards: u32, visit: &mut impl FnMut(f32, PackedMove)) {
        for own in self.policy.own_cards.iter().filter(|own| cards & bit(own.card) != 0) {
            self.judge()
                .own_options(own)
                .as_slice()
                .iter()
                .for_each(|&(score, packed)| visit(score, packed));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use capone_engine::testing::random_rules_with_levers;
    use capone_engine::{Deal, Game, Stream};
    use fearless_simd::Level;

    use super::*;
    use crate::heuristic::{Style, Weights};

    #[test]
    fn the_baseline_instructions_give_the_same_scores_as_the_best() {
        let mut stream = Stream::new(4);
        for style in Style::ALL.into_iter().cycle().take(200) {
            let rules = random_rules_with_levers(&mut stream);
            let best = Policy::new(&rules, style.weights());
            let plain = Policy { level: Level::baseline(), ..Policy::new(&rules, style.weights()) };
            let mut game = Game::new(&rules, Deal::new(4, rules.players(), 0));
            while game.ending().is_none() {
                let knows = Knowledge::whole(&game.view(), stream.bits());
                let verdict = |policy: &Policy| {
                    let mut scores = Vec::new();
                    policy
                        .each_scored(game.position(), &knows, |mv, score| scores.push((mv, score)));
                    (policy.choose(game.position(), &knows), scores)
                };
                let (mv, scores) = verdict(&best);
                assert_eq!(verdict(&plain), (mv, scores), "{rules:?}");
                game.play(mv).unwrap();
            }
        }
    }

    #[test]
    fn its_short_cuts_miss_no_better_turn_under_any_weights() {
        let (mut stream, mut turns) = (Stream::new(5), 0);
        for _ in 0..300 {
            let rules = random_rules_with_levers(&mut stream);
            let drawn =
                BTreeMap::from_iter(Weights::parameters().into_iter().filter_map(|weight| {
                    let (least, most) = weight.number_range()?.into_inner();
                    (stream.below(3) == 0)
                        .then(|| (weight.name(), least + stream.unit() * (most - least)))
                }));
            let weights = Weights::from_fn(|name, usual| *drawn.get(name).unwrap_or(&usual));
            let policy = Policy::new(&rules, weights);
            let mut game = Game::new(&rules, Deal::new(5, rules.players(), 0));
            while game.ending().is_none() && game.position().year() <= 4 {
                let knows = Knowledge::whole(&game.view(), stream.bits());
                let chosen = policy.choose(game.position(), &knows);
                if chosen.card().is_some() {
                    let (mut best, mut of_chosen) = (f32::MIN, f32::MIN);
                    policy.each_scored(game.position(), &knows, |mv, score| {
                        best = best.max(score);
                        of_chosen = if mv == chosen { of_chosen.max(score) } else { of_chosen };
                    });
                    assert_eq!(of_chosen, best, "{chosen:?} with {drawn:?} under {rules:?}");
                    turns += 1;
                }
                game.play(chosen).unwrap();
            }
        }
        assert!(turns > 10_000, "{turns}");
    }
}
