//! The charts of a diagnosis: causes, places in the order, rounds of cards and mechanisms.

use capone_reports::analysis::fairness;
use capone_reports::analysis::games_charts::unfinished_warning;
use capone_reports::chart::{Across, BARS, Figure, Mark, Reference, Scale, Span, Style};
use capone_reports::measure::{TurnKind, Year};

use super::case::Case;
use super::findings::DiagnoseFindings;
use super::inquiry::Inquiry;
use super::{causes, mechanisms, positions, rounds};

const CAUSES: &str = "The top row has your rules, and each other row one change to them. A suspect is \
                      a cause if its mark is further left than chance explains, which the table says.";
/// The suspects that fit the first screen of a page.
const MAIN_ROWS: usize = 6;

/// The suspects that narrow the gap most, at the table with the largest advantage.
pub(super) fn clearest(findings: &DiagnoseFindings<'_>) -> Option<Figure> {
    let foci = findings.counts.iter().map(|count| &count.focus);
    let inquiry = foci.max_by(|a, b| a.sure_advantage().total_cmp(&b.sure_advantage()))?;
    let mut gaps = Vec::from_iter(causes::rows(inquiry).filter_map(|(change, table, _)| {
        Some((change, table.distance().filter(|_| table.played.many_unfinished().is_none())?))
    }));
    gaps.get_mut(1..)?.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let marks = gaps.into_iter().take(1 + MAIN_ROWS).map(|(change, gap)| Mark::new(change, gap));
    let title = format!(
        "The least fair seat of {}, among {}",
        inquiry.case.players(),
        inquiry.case.base.kind_of_player()
    );
    Some(fairness::gap_chart(&title, marks, findings.design.tolerance).saying([CAUSES]))
}

pub(super) fn all(findings: &DiagnoseFindings<'_>) -> Vec<Figure> {
    let cases = Vec::from_iter(findings.inquiries.iter().map(|inquiry| &inquiry.case));
    let stakes = Figure::new(
        "When do players stake?",
        "The share of turns that put pieces on a site. A line that starts low shows players who wait.",
    );
    let discards = Figure::new(
        "When do players discard?",
        "The share of turns in which the card is laid aside unused.",
    );
    vec![
        causes(&findings.inquiries, findings.design.tolerance),
        wins_by_place(&cases),
        income_by_place(&cases),
        by_round(stakes, &cases, TurnKind::Stake),
        by_round(discards, &cases, TurnKind::Discard),
        mechanisms(&cases),
    ]
}

/// A mark in the panel of a case's player count, and the series of its kind of player.
fn of_case<At>(mark: Mark<At>, case: &Case<'_>) -> Mark<At> {
    mark.with_players(case.players()).in_series(case.base.kind_of_player())
}

fn causes(inquiries: &[Inquiry<'_>], tolerance: f64) -> Figure {
    let gaps = inquiries.iter().flat_map(|inquiry| {
        let rows = causes::rows(inquiry);
        rows.filter_map(|(change, table, _)| {
            Some(of_case(Mark::new(change, table.distance()?), &inquiry.case))
        })
    });
    let tables = inquiries.iter().flat_map(causes::rows).map(|(_, table, _)| &table.played);
    fairness::gap_chart("What causes the seat advantage?", gaps, tolerance)
        .saying([CAUSES])
        .saying(unfinished_warning(tables))
}

fn wins_by_place(cases: &[&Case<'_>]) -> Figure {
    let marks = cases.iter().flat_map(|case| {
        let even_share = Reference::at(1.0 / case.players().get() as f64);
        positions::places(case.players()).filter_map(move |place| {
            let (_, rate) = positions::win_rate(case, Year::Last, place)?;
            Some(of_case(Mark::new(place.into(), rate).against(even_share), case))
        })
    });
    let caption = "The games won by whoever moves first, second and so on in the game's last year. \
                   The dashed line is an even share.";
    let figure = Figure::new("Which place in the order wins?", caption).saying([BARS]);
    figure.plots(
        marks,
        Style::Lines,
        Across::Whole("place in the order"),
        Span::FromZero(Scale::Percent),
    )
}

fn income_by_place(cases: &[&Case<'_>]) -> Figure {
    let marks = cases.iter().flat_map(|case| {
        positions::places(case.players()).filter_map(|place| {
            let income = positions::income(case, Year::Number(1), place)?;
            Some(of_case(Mark::plain(place.into(), income), case))
        })
    });
    let caption = "The mean income of whoever moves first, second and so on in the first year.";
    let figure = Figure::new("What each place earns in year 1", caption);
    figure.plots(
        marks,
        Style::Lines,
        Across::Whole("place in the order"),
        Span::FromZero(Scale::Dollars),
    )
}

fn by_round(figure: Figure, cases: &[&Case<'_>], kind: TurnKind) -> Figure {
    let marks = cases.iter().flat_map(|case| {
        let shares = rounds::shares(case, kind).into_iter().zip(1u8..);
        shares.map(|(share, round)| of_case(Mark::plain(round.into(), share.value), case))
    });
    figure.plots(
        marks,
        Style::Lines,
        Across::Whole("round of cards"),
        Span::FromZero(Scale::Percent),
    )
}

fn mechanisms(cases: &[&Case<'_>]) -> Figure {
    let marks = cases.iter().flat_map(|case| {
        case.denials.iter().filter_map(|denial| {
            let mark = Mark::new(mechanisms::in_words(denial.denied), denial.difference()?);
            Some(of_case(mark.against(Reference::at(0.0)), case))
        })
    });
    let caption = "How many more games in 100 a player wins with the mechanism than when it alone \
                   must do without. Further right is more important.";
    let figure = Figure::new("Which mechanisms matter?", caption).saying([BARS]);
    figure.forests(marks, Scale::Points, "percentage points")
}
