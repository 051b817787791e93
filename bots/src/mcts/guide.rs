//! What the search needs to know about the game and its players.

use std::any::Any;

use capone_engine::{Move, PlayerCount, State, Stream, View};

use crate::Context;

/// The most candidates that the search ever asks for.
pub(super) const MOST_CANDIDATES: usize = 96;

/// A move that is worth searching.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// How promising it looks before any search; see [`Guide::prior_weight`].
    pub(super) prior: f32,
    /// Random bits, which order candidates of equal priors.
    pub(super) tie_breaker: u32,
}

impl Candidate {
    /// Inserts itself into `list`, which keeps the `width` most promising candidates in order.
    #[inline]
    pub(super) fn enter(self, list: &mut Vec<Self>, width: usize) {
        let place = list
            .partition_point(|old| (old.prior, old.tie_breaker) >= (self.prior, self.tie_breaker));
        if place < width {
            list.truncate(width - 1);
            list.insert(place, self);
        }
    }
}

/// Gives a search its priors, its model of the rivals, its rollout policy and its value.
///
/// For each decision the search asks for [`candidates`](Self::candidates). If there are several, it
/// calls [`infer`](Self::infer) once, and then in turn [`redeal`](Self::redeal) and
/// [`evaluate`](Self::evaluate) for each candidate that is still in the running. None of them may
/// allocate.
pub(super) trait Guide: Send + 'static {
    /// What the bot's factory prepares for the rules in force.
    type Shared: Any;

    /// The weight of the progressive bias: a candidate's score is its mean value, plus this times its
    /// prior divided by its visits.
    fn prior_weight(&self, players: PlayerCount) -> f32;

    /// Forgets the last game.
    fn start_game(&mut self);

    /// See [`Bot::catch_up`](crate::Bot::catch_up).
    fn catch_up(&mut self, _memory: &dyn Any) {}

    /// The priors: fills `list` with 1 to `width` legal moves, the most promising first.
    fn candidates(
        &mut self,
        shared: &Self::Shared,
        view: &View<'_>,
        width: usize,
        stream: &mut Stream,
        list: &mut Vec<Candidate>,
    );

    /// Tells the reader of explanations why a decision had only one candidate, if it can say.
    fn explain_unsearched(&mut self, _: &Self::Shared, _: &View<'_>, _: &Context<'_>) {}

    /// The opponent model: infers the rivals' cards from their moves.
    fn infer(&mut self, shared: &Self::Shared, view: &View<'_>, stream: &mut Stream);

    /// Samples a determinization of all that the seat cannot see. `uses` is the number of
    /// candidates that will be evaluated on it. The guide keeps whatever a state cannot hold, such as
    /// the stock and the random stream of the rollouts.
    fn redeal<'g>(&mut self, view: &View<'g>, uses: usize, stream: &mut Stream) -> State<'g>;

    /// The rollout and the value: the seat's chance of winning if it plays `first` in `state`, which
    /// is the last redeal.
    fn evaluate(
        &mut self,
        shared: &Self::Shared,
        view: &View<'_>,
        state: &State<'_>,
        first: Move,
    ) -> f32;
}
