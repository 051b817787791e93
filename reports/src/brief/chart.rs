//! The chart of a brief: each seat's lead or lag, before and after, at each player count.

use super::subject::Brief;
use crate::analysis::edition::Edition;
use crate::chart::{Across, Figure, Mark, Reference, Scale, Span, Style};
use crate::stats::Estimate;

pub(super) fn figure(brief: &Brief<'_>) -> Figure {
    let editions = brief.editions().into_iter();
    let marks = editions.flat_map(|(name, it)| bars(it).map(move |bar| bar.in_series(name)));
    let caption = "How many more (+) or fewer (−) games in 100 each seat wins than its fair share. \
                   Shorter bars are fairer. Seat 1 starts the game.";
    let range = "A bar covers that seat's results with every kind of player.";
    Figure::new("", caption).saying(brief.has_several_kinds().then_some(range)).compact().plots(
        marks,
        Style::Spans,
        Across::Whole("seat"),
        Span::AroundReference(Scale::Points),
    )
}

/// Each seat's bar, from its lowest to its highest deviation over the line-ups.
fn bars(edition: &Edition<'_>) -> impl Iterator<Item = Mark<f64>> {
    edition.counts().flat_map(move |players| {
        players.seats().filter_map(move |seat| {
            let deviations = edition.at(players).filter_map(|it| it.deviations.get(seat.index()));
            let values = deviations.map(|(_, deviation)| deviation.value);
            let (low, high) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
            let bar = Mark::new(seat.number().into(), Estimate { value: low, low, high });
            Some(bar.with_players(players).against(Reference::at(0.0)))
        })
    })
}
