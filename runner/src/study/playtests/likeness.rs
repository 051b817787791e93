//! Which bots would have made the people's moves. Each is asked with the view that the person had.

use capone_bots::learned::Model;
use capone_bots::what_if::Analyst;
use capone_bots::{BotError, BotSpec};
use capone_engine::record::{Mover, Record};
use capone_engine::{Card, CardKind, Move, Stream, View};

use crate::error::{Error, Result};
use crate::input::sheet::Choices;
use crate::replay::stand_ins::StandIns;
use crate::runtime::Runtime;

/// Holds the people's moves against those of some bots.
pub(super) struct Likener<'a> {
    pub(super) bots: Vec<BotSpec>,
    pub(super) runtime: &'a Runtime,
}

impl Likener<'_> {
    /// The people's decisions in a game that has been checked, and how often each bot agrees.
    pub(super) fn choices(&self, record: &Record) -> Result<Choices> {
        let Runtime { registry, cancel, .. } = self.runtime;
        let rules = record.compile_rules().map_err(Error::bad_input)?;
        let mut bots = StandIns::new(&Vec::from_iter(&self.bots), &rules, registry, cancel)
            .map_err(Error::failed)?;
        let mut players = bots.players();
        let analyst = |_| Analyst::new(Model::shipped(), &rules, cancel);
        let mut analysts = Vec::from_iter(record.players.seats().map(analyst));
        let mut times = record.sitting.iter().flat_map(|it| &it.times);

        let alike = self.bots.iter().map(|bot| (bot.label.clone(), 0)).collect();
        let (mut choices, mut outcome) = (Choices { decisions: 0, alike }, Ok::<_, BotError>(()));
        let retraced = record.retrace(&mut (), |view, made| {
            let analyst = &mut analysts[view.seat().index()];
            analyst.follow(view);
            let is_a_persons = times.next().is_some_and(|it| matches!(it.by, Mover::Person { .. }));
            if !is_a_persons
                || view.legal_moves().into_iter().all(|other| are_alike(view, made, other))
            {
                return;
            }
            choices.decisions += 1;
            for (bot, player) in self.bots.iter().zip(&mut players) {
                match analyst.opinion_of(player, view, Stream::new(choices.decisions.into())) {
                    Ok(own) => {
                        *choices.alike.entry(bot.label.clone()).or_default() +=
                            u32::from(are_alike(view, made, favourite(&own)))
                    }
                    Err(failure) => outcome = Err(failure),
                }
            }
        });
        retraced.map_err(Error::bad_input)?;
        outcome.map(|()| choices).map_err(Error::failed)
    }
}

/// Of a bot's move and those that it weighed, the one that it likes best. A bot that varies its moves would
/// otherwise seem unlike even its own play.
fn favourite(opinion: &[Move]) -> Move {
    *opinion.get(1).unwrap_or(&opinion[0])
}

/// Whether two moves come to the same. Two legal businesses or two empty sites of one business do not differ,
/// and nor do stakes within a quarter of the larger's value, since nobody would match a bot piece for piece.
fn are_alike(view: &View<'_>, one: Move, other: Move) -> bool {
    let kind = |card: Card| (card.kind() != CardKind::Legal).then_some(card);
    let given_up = |picks| {
        let mut cards = Vec::from_iter(view.hand().split(picks).0.iter().map(kind));
        cards.sort_unstable();
        cards
    };
    match (one, other) {
        (Move::Exchange(one), Move::Exchange(other)) => given_up(one) == given_up(other),
        (Move::Discard(one), Move::Discard(other)) => kind(one) == kind(other),
        (Move::Legal(_), Move::Legal(_)) => true,
        (
            Move::Stake { card, site, stake },
            Move::Stake { card: its_card, site: its_site, stake: its_stake },
        ) => {
            let is_empty = |site| view.position().holding(site).owner().is_none();
            let [ours, its] = [stake, its_stake].map(|it| view.rules().stake_value(it).thousands());
            card == its_card
                && (site == its_site || is_empty(site) && is_empty(its_site))
                && 4 * ours.abs_diff(its) <= ours.max(its)
        }
        _ => one == other,
    }
}
