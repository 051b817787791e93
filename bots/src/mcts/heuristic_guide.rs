//! The heuristic as the search's guide: its scores are the priors, its styles model the rivals, it
//! plays the rollouts to the year's end, and a fitted value function evaluates the leaf.

use capone_engine::{Move, PlayerCount, PublicMove, Rules, State, Stream, View};

use super::belief::Belief;
use super::candidates;
use super::fit;
use super::guide::{Candidate, Guide};
use super::rollout::{KnownTurns, Rollout};
use super::styles::Styles;
use super::transpositions::Line;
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
    turns: KnownTurns,
    /// The figures of the position that is searched, which every rollout starts from.
    families: Option<Families>,
}

impl HeuristicGuide {
    pub(super) fn new(infers: bool) -> Self {
        Self {
            styles: Styles::new(),
            belief: Belief::new(infers),
            drawn_styles: [Style::Balanced; 6],
            rollout_stream: Stream::new(0),
            root: Line::default(),
            turns: KnownTurns::new(),
            families: None,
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
        self.families = Some(Families::read_from(strategy.own_policy(), view.position()));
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
        // If the table sees which move `first` is, no other rollout of the redeal begins alike.
        let is_open = matches!(state.position().seen_of(first), PublicMove::Open(_));
        let mut rollout = Rollout {
            state: *state,
            feuds: *view.feuds(),
            families: self.families.clone().expect("the search infers before it evaluates"),
            stream: self.rollout_stream.clone(),
            policies: self.drawn_styles.map(|style| strategy.policy(style)),
            stock: self.belief.stock(),
            line: (!is_open).then_some(self.root),
        };
        rollout.play(first, &mut self.turns);
        let end = rollout.state.position();
        let enemies = value::enemies(strategy.own_policy(), end, &rollout.feuds, self.drawn_styles);
        let valuation = match first {
            Move::Invest(_) => &strategy.valuation,
            _ => &strategy.valuation_ignoring_cash,
        };
        valuation.value(end, enemies, view.seat())
    }
}
