//! The posterior over each rival's style, given how often each style would have made its moves.

use capone_engine::{Card, Hand, Move, Phase, Pile, PublicMove, Seat, Stream, View};

use crate::card_sets::ILLEGAL;
use crate::heuristic::{Knowledge, Policy, Style};

/// The hands that are sampled for each turn of a rival's.
const SAMPLED_HANDS: usize = 8;
/// The likelihood of a move that a style would not have made with any of them.
const MOVE_NOISE: f32 = 0.1;

/// The chance that a rival has the style that prevails at its table, and not one of its own. One
/// rival's few moves then tell of the others too.
const CONFORMITY: f32 = 0.7;

/// A number for each style.
type ByStyle = [f32; Style::ALL.len()];

const PRIOR: ByStyle = [0.25; 4];

/// What one game has shown of the rivals' styles.
pub(super) struct Styles {
    /// By seat, the likelihood of its turns in the years up to `year`.
    settled: [ByStyle; 6],
    year: u8,
    /// By seat, the posterior over the styles.
    posterior: [ByStyle; 6],
}

impl Styles {
    pub(super) fn new() -> Self {
        Self { settled: [[1.0; _]; 6], year: 0, posterior: [PRIOR; 6] }
    }

    /// Updates the posterior with this year's turns. It must be called at least once after the last of them, since a
    /// view does not show earlier years.
    pub(super) fn observe(&mut self, policies: &[Policy], view: &View<'_>, stream: &mut Stream) {
        let (phase, year) = (view.position().phase(), view.position().year());
        if year == self.year {
            return;
        }
        let mut unplayed = cards_shown(view);
        let (guess_pile, mut likelihoods) = (guess_pile(view), self.settled);
        view.retrace_feuds(|position, feuds, mv| {
            let seat = position.to_move();
            if position.phase() != Phase::Play || seat == view.seat() {
                return;
            }
            let known = unplayed[seat.index()];
            let mut fits = [MOVE_NOISE; Style::ALL.len()];
            for _ in 0..SAMPLED_HANDS {
                let (mut hand, mut pile) = (known, guess_pile);
                while hand.len() < position.family(seat).cards().into() {
                    hand = hand.with(pile.draw(stream));
                }
                let knows = Knowledge::of(hand, feuds, stream.bits());
                for (fit, policy) in fits.iter_mut().zip(policies) {
                    let same = match policy.choose(position, &knows) {
                        Move::Discard(_) if mv == PublicMove::FaceDown => true,
                        made => mv == PublicMove::Open(made),
                    };
                    *fit += f32::from(same) / SAMPLED_HANDS as f32;
                }
            }
            likelihoods[seat.index()] = normalised(product(likelihoods[seat.index()], fits));
            unplayed[seat.index()] = card_of(mv).map_or(known, |card| known.without(card));
        });
        if !matches!(phase, Phase::Exchange | Phase::Play) {
            (self.settled, self.year) = (likelihoods, year);
        }
        self.posterior = posterior(&likelihoods);
    }

    pub(super) fn likeliest(&self, seat: Seat) -> Style {
        let chance = |style: &Style| self.posterior[seat.index()][*style as usize];
        let likeliest = Style::ALL.into_iter().max_by(|a, b| chance(a).total_cmp(&chance(b)));
        likeliest.expect("there are styles")
    }

    /// Samples a style from the posterior of `seat`.
    pub(super) fn draw(&self, seat: Seat, stream: &mut Stream) -> Style {
        let mut draw = stream.unit() as f32;
        let mut styles = Style::ALL.into_iter().zip(self.posterior[seat.index()]);
        let drawn = styles.find(|(_, chance)| {
            draw -= chance;
            draw < 0.0
        });
        drawn.map_or(Style::Balanced, |(style, _)| style)
    }
}

fn card_of(mv: PublicMove) -> Option<Card> {
    match mv {
        PublicMove::Open(mv) => mv.card(),
        _ => None,
    }
}

/// By seat, the cards that it has shown this year.
fn cards_shown(view: &View<'_>) -> [Hand; 6] {
    let mut shown = [Hand::EMPTY; 6];
    view.retrace(|position, mv| {
        let hand = &mut shown[position.to_move().index()];
        *hand = card_of(mv).map_or(*hand, |card| hand.with(card));
    });
    shown
}

/// What the rest of a rival's hand is guessed from: the kinds of card that every style holds back.
fn guess_pile(view: &View<'_>) -> Pile {
    let mut kept = view.unseen();
    for card in Card::every() {
        if ILLEGAL >> card.index() & 1 == 0 && card != Card::OFFER {
            kept[card] = 0;
        }
    }
    let pile = Pile::new(&kept);
    if pile.cards().len() < Hand::CAPACITY { Pile::new(&view.unseen()) } else { pile }
}

/// The hierarchical posterior, marginalised over the table's prevailing style. A seat of which nothing is known changes nothing.
fn posterior(likelihoods: &[ByStyle; 6]) -> [ByStyle; 6] {
    let mut chances = [ByStyle::default(); 6];
    for (prevailing, prior) in PRIOR.into_iter().enumerate() {
        let mut expected = PRIOR.map(|chance| (1.0 - CONFORMITY) * chance);
        expected[prevailing] += CONFORMITY;
        let joint = likelihoods.map(|likelihood| product(expected, likelihood));
        let weight: f32 = joint.iter().map(|seat| seat.iter().sum::<f32>()).product();
        for (chances, joint) in chances.iter_mut().zip(joint) {
            chances
                .iter_mut()
                .zip(normalised(joint))
                .for_each(|(sum, it)| *sum += prior * weight * it);
        }
    }
    chances.map(normalised)
}

fn product(a: ByStyle, b: ByStyle) -> ByStyle {
    std::array::from_fn(|style| a[style] * b[style])
}

/// Normalises, with a floor that keeps every style possible.
fn normalised(numbers: ByStyle) -> ByStyle {
    let total: f32 = numbers.iter().sum();
    numbers.map(|number| (number / total).max(1e-6))
}

#[cfg(test)]
mod tests {
    use capone_engine::{Deal, Game, PlayerCount, Rules};

    use super::*;

    #[test]
    fn the_style_that_a_table_plays_comes_out_likeliest() {
        let rules = Rules::standard(PlayerCount::FOUR);
        let policies = Style::ALL.map(|style| Policy::new(&rules, style.weights()));
        let (watcher, rival) = (Seat::ALL[0], Seat::ALL[1]);
        for style in Style::ALL {
            let judged = |number: &u64| {
                let mut game = Game::new(&rules, Deal::new(5, rules.players(), *number));
                let (mut styles, mut stream) = (Styles::new(), Stream::new(*number));
                while game.ending().is_none() {
                    let view = game.view();
                    if view.seat() == watcher {
                        styles.observe(&policies, &view, &mut stream);
                    }
                    let knows = Knowledge::whole(&view, stream.bits());
                    let mv = policies[style as usize].choose(view.position(), &knows);
                    game.play(mv).expect("the heuristic moves legally");
                }
                styles.likeliest(rival) == style
            };
            // A blind guess would get 25 right.
            let right = (0..100).filter(judged).count();
            assert!(right >= 60, "{style:?}: {right} of 100");
        }
    }
}
