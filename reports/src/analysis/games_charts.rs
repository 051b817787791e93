//! The charts that any run can have: wins by seat and by bot, and the length of a game.

use super::result::CellResult;
use crate::cell::CellName;
use crate::chart::{Across, BARS, Figure, Mark, Reference, Scale, Span, Style};
use crate::measure::Measure;
use crate::stats::ALPHA;
use crate::words;

/// The cells behind one figure, and how they fall into series.
struct Slice<'a> {
    /// What to add to the title.
    suffix: String,
    cells: Vec<&'a CellResult<'a>>,
    series: fn(&CellResult<'_>) -> String,
}

impl<'a> Slice<'a> {
    /// With two or three variants, each line-up gets a figure that compares them. With more, only
    /// the first is drawn, which is the base game.
    fn all(cells: &'a [CellResult<'a>]) -> Vec<Self> {
        let mut variants = words::groups(cells, |it| &it.name().variant);
        match variants.len() {
            0 => Vec::new(),
            2..=3 => (words::groups(cells, |it| it.kind_of_player()).into_iter().take(6))
                .map(|(players, cells)| Self {
                    suffix: format!(", among {players}"),
                    cells,
                    series: |it| words::compact(&it.name().variant),
                })
                .collect(),
            count => vec![Self {
                suffix: if count > 1 { ", in the base game" } else { "" }.to_owned(),
                cells: variants.swap_remove(0).1,
                series: |it| it.kind_of_player(),
            }],
        }
    }

    fn seats(&self, figure: Figure, tolerance: Option<f64>) -> Figure {
        let marks = self.cells.iter().flat_map(|played| {
            played.players().seats().filter_map(|seat| {
                let rate = played.estimate(Measure::SeatWins(seat), ALPHA)?;
                let mark = Mark::new(seat.number().into(), rate).in_series((self.series)(played));
                let fair = Reference::around(played.fair_share()?, tolerance);
                Some(mark.with_players(played.players()).against(fair))
            })
        });
        let fair_shares_differ =
            words::groups(&self.cells, |it| it.players()).iter().any(|(_, all)| {
                let fair = |played: &CellResult<'_>| played.fair_share().unwrap_or_default();
                all.iter().any(|played| (fair(played) - fair(all[0])).abs() > 0.002)
            });
        figure
            .saying([BARS])
            .saying(tolerance.map(words::tolerance_band))
            .saying(fair_shares_differ.then_some(
                "Unfinished games lower the fair share; the line is that of the first series.",
            ))
            .plots(marks, Style::Dots, Across::Whole("seat"), Span::AroundReference(Scale::Percent))
    }

    fn lengths(&self) -> Figure {
        /// A length that fewer games have would not show.
        const VISIBLE: f64 = 0.015;
        let shares = |played: &&'a CellResult<'a>| {
            let finished = played.finished() as f64;
            played
                .tally
                .lengths
                .iter()
                .map(move |(&years, &games)| (years, games as f64 / finished))
        };
        let visible = self.cells.iter().flat_map(shares).filter(|&(_, share)| share >= VISIBLE);
        let longest = visible.map(|(years, _)| years).max().unwrap_or_default();
        let marks = self.cells.iter().flat_map(|played| {
            shares(played).filter(move |&(years, _)| years <= longest).map(|(years, share)| {
                let mark = Mark::plain(years.into(), share).with_players(played.players());
                mark.in_series((self.series)(played))
            })
        });
        let tail = |played| shares(played).filter(|it| it.0 > longest).map(|it| it.1).sum::<f64>();
        let cut = self.cells.iter().map(tail).reduce(f64::max).filter(|&share| share > 0.0);
        let cut = cut.map(|share| {
            let share = words::percent(share.max(0.001));
            format!("Up to {share} take more than {longest} years, and are not shown.")
        });
        let series = words::groups(&self.cells, |it| (self.series)(it)).len();
        let is_crowded = series > 1 && usize::from(longest) * series > 28;
        let style = if is_crowded { Style::Lines } else { Style::Bars };
        Figure::new(format!("Length of a game{}", self.suffix), "The share of the finished games.")
            .saying(cut)
            .saying(unfinished_warning(self.cells.iter().copied()))
            .plots(marks, style, Across::Whole("years"), Span::FromZero(Scale::Percent))
    }
}

fn seat_figure(suffix: &str) -> Figure {
    Figure::new(format!("Win rate by seat{suffix}"), "The dashed line is the fair share.")
}

/// Each seat's win rate, with the band of the tolerance if the seats are judged.
pub fn seats(cells: &[CellResult<'_>], tolerance: Option<f64>) -> Vec<Figure> {
    Slice::all(cells).iter().map(|it| it.seats(seat_figure(&it.suffix), tolerance)).collect()
}

/// The same for a single line-up, small enough to be a main chart.
pub fn compact_seats(cells: &[CellResult<'_>]) -> Option<Figure> {
    Some(Slice::all(cells).first()?.seats(seat_figure("").compact(), None))
}

/// How many games last each number of years.
pub fn lengths(cells: &[CellResult<'_>]) -> Option<Figure> {
    Slice::all(cells).first().map(Slice::lengths)
}

/// Each bot's wins at tables that several share, as multiples of the fair share.
pub fn bots(cells: &[CellResult<'_>]) -> Figure {
    let marks = cells.iter().filter(|played| played.cell.sides.len() > 1).flat_map(|played| {
        played.cell.sides.iter().zip(0..).filter_map(|(label, side)| {
            let fair = played.fair_share().filter(|&fair| fair > 0.0)?;
            let wins = played.estimate(Measure::SideWins(side), ALPHA)?.map(|rate| rate / fair);
            let mark = Mark::new(words::bot(label), wins).against(Reference::at(1.0));
            Some(mark.in_series(format_args!("{} players", played.players())))
        })
    });
    Figure::new(
        "Wins by bot",
        "For each seat that the bot holds. The dashed line is the fair share.",
    )
    .saying([BARS])
    .forests(marks, Scale::Plain, "times the fair share")
}

/// A caption's warning about those of some cells that have many unfinished games, if any has.
pub fn unfinished_warning<'a>(
    cells: impl IntoIterator<Item = &'a CellResult<'a>>,
) -> Option<String> {
    let affected = cells.into_iter().filter_map(|it| Some((it.name(), it.many_unfinished()?)));
    let places = words::groups(affected, |(cell, _)| (&cell.variant, cell.players));
    let places = places.iter().map(|((variant, players), shares)| {
        let most = words::percent(shares.iter().map(|(_, share)| *share).fold(0.0, f64::max));
        match variant.as_str() {
            CellName::BASE => format!("{most} with {players} players"),
            _ => format!("{most} with {players} players under `{}`", words::compact(variant)),
        }
    });
    let places = Some(words::some(places, 4)).filter(|places| !places.is_empty())?;
    Some(format!("Beware of unfinished games, which these figures leave out: {places}."))
}
