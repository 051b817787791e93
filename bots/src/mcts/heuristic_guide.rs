//! The heuristic as the search's guide: its scores are the priors, its styles model the rivals, it
//! plays the rollouts to the year's end, and a fitted valuation judges that.

use capone_engine::{Card, Move, Phase, Rules, State, Stream, View};

use super::belief::Belief;
use super::candidates;
use super::descent::Descent;
use super::fit;
use super::guide::{Candidate, Guide};
use super::styles::Styles;
use super::value::{self, Valuation};
use crate::heuristic::{Knowledge, Policy, Style};
use crate::{BotError, Cancel};

/// What the guide knows of one set of rules.
pub(super) struct Strategy {
    /// By style.
    policies: [Policy; Style::ALL.len()],
    valuation: Valuation,
}

impl Strategy {
    pub(super) fn new(rules: &Rules, cancel: &Cancel) -> Result<Self, BotError> {
        let policies = Style::ALL.map(|style| Policy::new(rules, style.weights()));
        let valuation = fit::by_self_play(rules, &policies, cancel)?;
        Ok(Self { policies, valuation })
    }

    fn policy(&self, style: Style) -> &Policy {
        &self.policies[style as usize]
    }

    /// How the searching seat itself plays in a rollout.
    fn own_policy(&self) -> &Policy {
        self.policy(Style::Balanced)
    }
}

pub(super) struct HeuristicGuide {
    styles: Styles,
    belief: Belief,
    descent: Descent,
    /// By seat, the style that it has in the last redeal.
    drawn_styles: [Style; 6],
    /// The heuristic's own chance in every rollout of the last redeal.
    rollout_stream: Stream,
}

impl HeuristicGuide {
    pub(super) fn new(iterations: u32, infers: bool) -> Self {
        Self {
            styles: Styles::new(),
            belief: Belief::new(infers),
            descent: Descent::new(iterations),
            drawn_styles: [Style::Balanced; 6],
            rollout_stream: Stream::new(0),
        }
    }
}

impl Guide for HeuristicGuide {
    type Shared = Strategy;

    // The priors are in a family's yearly earnings.
    const PRIOR_WEIGHT: f32 = 3.0;

    fn start_game(&mut self) {
        self.styles = Styles::new();
    }

    fn candidates(
        &mut self,
        strategy: &Strategy,
        view: &View<'_>,
        width: usize,
        stream: &mut Stream,
        list: &mut Vec<Candidate>,
    ) {
        // This must see every decision, even one that is not searched, or it would miss a year.
        self.styles.observe(&strategy.policies, view, stream);
        let knows = Knowledge::whole(view, 0);
        candidates::list(strategy.own_policy(), view.position(), &knows, width, stream, list);
    }

    fn infer(&mut self, strategy: &Strategy, view: &View<'_>, stream: &mut Stream) {
        self.descent.clear();
        self.belief.observe(|seat| strategy.policy(self.styles.likeliest(seat)), view, stream);
    }

    fn redeal<'g>(&mut self, view: &View<'g>, uses: usize, stream: &mut Stream) -> State<'g> {
        self.drawn_styles = [Style::Balanced; 6];
        for rival in view.rules().players().rivals_of(view.seat()) {
            self.drawn_styles[rival.index()] = self.styles.draw(rival, stream);
        }
        // The more moves share a redeal, the more it pays to make it unlike the last.
        let state = self.belief.redeal(view, 2 + 2 * uses / 5, stream);
        self.rollout_stream = Stream::new(stream.bits());
        state
    }

    fn evaluate(
        &mut self,
        strategy: &Strategy,
        view: &View<'_>,
        state: &State<'_>,
        first: Move,
    ) -> f32 {
        let (mut state, mut feuds, mut stream) =
            (*state, *view.feuds(), self.rollout_stream.clone());
        let (seat, styles) = (view.seat(), self.drawn_styles);
        // The seat draws from one end and its rivals from the other, so that how many cards it takes
        // does not change theirs.
        let mut stock = self.belief.stock().iter().copied();
        let mut mv = first;
        self.descent.begin();
        loop {
            let own = state.position().to_move() == seat;
            self.descent.see(mv, own, view.rules());
            state.play_trusted_before(&mut feuds, mv, || -> Card {
                let card = if own { stock.next() } else { stock.next_back() };
                card.expect("an exchange is limited by the stock")
            });
            let position = state.position();
            if matches!(position.phase(), Phase::Deal | Phase::Over) {
                break;
            }
            let (mover, hand) = (position.to_move(), state.hand(position.to_move()));
            let mut selected = None;
            if mover == seat && position.phase() == Phase::Play {
                selected = self.descent.select(hand, |width, list| {
                    let (knows, stream) = (Knowledge::of(hand, &feuds, 0), &mut stream.clone());
                    candidates::list(strategy.own_policy(), position, &knows, width, stream, list);
                });
            }
            let knows = Knowledge::of(hand, &feuds, stream.bits());
            mv = selected
                .unwrap_or_else(|| strategy.policy(styles[mover.index()]).choose(position, &knows));
        }
        let enemies = value::enemies(strategy.own_policy(), state.position(), &feuds, styles);
        let worth = strategy.valuation.worth(state.position(), enemies, seat);
        self.descent.back_up(worth);
        worth
    }
}
