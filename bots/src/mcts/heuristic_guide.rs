//! The heuristic as the search's guide: its scores are the priors, its styles model the rivals, it
//! plays the rollouts to the year's end, and a fitted value function evaluates the leaf.

use capone_engine::{Card, Move, Phase, PlayerCount, PublicMove, Rules, State, Stream, View};

use super::belief::Belief;
use super::candidates;
use super::fit;
use super::guide::{Candidate, Guide};
use super::styles::Styles;
use super::transpositions::{Line, Transpositions};
use super::value::{self, ValueFunction};
use crate::heuristic::{Families, Knowledge, Policy, Style};
use crate::{BotError, Cancel};

/// What the guide knows of one set of rules.
pub(super) struct Strategy {
    /// By style.
    policies: [Policy; Style::ALL.len()],
    /// Evaluates the search's own investments.
    valuation: ValueFunction,
    /// Evaluates all other moves. Their rollouts invest everything, so what cash is left is an accident.
    valuation_ignoring_cash: ValueFunction,
}

impl Strategy {
    pub(super) fn new(rules: &Rules, cancel: &Cancel) -> Result<Self, BotError> {
        let policies = Style::ALL.map(|style| Policy::new(rules, style.weights()));
        let valuation = fit::by_self_play(rules, &policies, cancel)?;
        Ok(Self {
            policies,
            valuation,
            valuation_ignoring_cash: valuation.ignoring_cash_for_cards(),
        })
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
    /// By seat, the style that it has in the last redeal.
    drawn_styles: [Style; 6],
    /// Common random numbers: every rollout of the last redeal starts from this stream.
    rollout_stream: Stream,
    /// The rivals' moves depend on the redeal, so each has a root of its own.
    root: Line,
    /// By line, by the turns left and by the mover's hand.
    turns: Transpositions<Move, 256>,
}

impl HeuristicGuide {
    pub(super) fn new(infers: bool) -> Self {
        Self {
            styles: Styles::new(),
            belief: Belief::new(infers),
            drawn_styles: [Style::Balanced; 6],
            rollout_stream: Stream::new(0),
            root: Line::default(),
            turns: Transpositions::new(),
        }
    }
}

impl Guide for HeuristicGuide {
    type Shared = Strategy;

    /// The priors are the heuristic's scores, in a family's yearly earnings. The fewer the rivals, the
    /// more a rollout's result is the move's own doing.
    fn prior_weight(&self, players: PlayerCount) -> f32 {
        0.6 * (players.get() - 1) as f32
    }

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
        let (policy, knows) = (strategy.own_policy(), Knowledge::whole(view, 0));
        candidates::list(policy, view.position(), &knows, width, stream, list);
    }

    fn infer(&mut self, strategy: &Strategy, view: &View<'_>, stream: &mut Stream) {
        self.belief.observe(|seat| strategy.policy(self.styles.likeliest(seat)), view, stream);
    }

    fn redeal<'g>(&mut self, view: &View<'g>, uses: usize, stream: &mut Stream) -> State<'g> {
        self.drawn_styles = [Style::Balanced; 6];
        for rival in view.rules().players().rivals_of(view.seat()) {
            self.drawn_styles[rival.index()] = self.styles.draw(rival, stream);
        }
        // The more moves share a redeal, the more it pays to thin the chain.
        let state = self.belief.redeal(view, 2 + 2 * uses / 5, stream);
        self.rollout_stream = Stream::new(stream.bits());
        self.root = self.root.next_root();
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
        let mut families = Families::unread(state.position());
        // If the table sees which move `first` is, no other rollout of the redeal begins alike.
        let is_open = matches!(state.position().seen_of(first), PublicMove::Open(_));
        let mut line = (!is_open).then_some(self.root);
        loop {
            families.note(mv, state.position());
            let own = state.position().to_move() == seat;
            state.play_trusted_before(&mut feuds, mv, || -> Card {
                let card = if own { stock.next() } else { stock.next_back() };
                card.expect("an exchange is limited by the stock")
            });
            let position = state.position();
            let (mover, hand) = (position.to_move(), state.hand(position.to_move()));
            let knows = Knowledge::of(hand, &feuds, stream.bits());
            let policy = strategy.policy(styles[mover.index()]);
            let mut choose = || policy.choose_among(&mut families, position, &knows);
            mv = match (position.phase(), &mut line) {
                (Phase::Deal | Phase::Over, _) => break,
                (Phase::Invest, _) => Policy::investment(position),
                (Phase::Play, Some(line)) => {
                    let mv = self
                        .turns
                        .get_or_insert_with(line.key((position.turns_left(), hand)), choose);
                    // The rivals' turns follow from the redeal and from what they see of the seat's.
                    if mover == seat {
                        *line = line.then(position.seen_of(mv));
                    }
                    mv
                }
                (Phase::Exchange, Some(line)) => {
                    // A rival may find the stock shorter after one exchange than after another.
                    let mv = choose();
                    *line = line.then(mv);
                    mv
                }
                _ => choose(),
            };
        }
        let enemies = value::enemies(strategy.own_policy(), state.position(), &feuds, styles);
        let valuation = match first {
            Move::Invest(_) => &strategy.valuation,
            _ => &strategy.valuation_ignoring_cash,
        };
        valuation.value(state.position(), enemies, seat)
    }
}
