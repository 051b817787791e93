//! The quick look's figures, as bars beside those of the printed game.

use capone_reports::analysis::glance::{Glance, Pair};
use capone_reports::stats::Estimate;
use capone_reports::words;
use maud::{Markup, html};

use crate::work::look::Sight;

/// The part of the page that shows the look with this number. The script asks for it again while it has `data-poll`.
pub(super) fn panel(number: u64, sight: Option<&Sight>) -> Markup {
    let is_playing = sight.is_some_and(|it| it.end.is_none());
    html! {
        div #glance data-slot data-poll=[is_playing.then(|| format!("look?number={number}"))] {
            @match sight {
                None => p.small { "Another tab has begun a look. Change something here to look again." },
                Some(Sight { end: Some(Err(why)), .. }) => p.why { (why) },
                Some(Sight { glance: None, .. }) => p.small { "The bots are playing…" },
                Some(Sight { glance: Some(glance), .. }) => (figures(glance, is_playing)),
            }
        }
    }
}

fn figures(glance: &Glance, is_playing: bool) -> Markup {
    html! {
        p.small.legend { span.bar.printed {} " printed " span.bar.yours {} " yours " span.whisker {} " what chance may account for" }
        @if let Some(why) = &glance.no_contest { p.why { "Under your rules, " (why) ". So the seats are not shown, and the other figures may mislead." } }
        table data-games=(glance.games) {
            @for pair in &glance.seats { (row(glance, pair, 2.0 * glance.fair_share)) }
            @for pair in &glance.play { (row(glance, pair, 1.5 * pair.base.value.abs())) }
        }
        p.small {
            "Means over " (words::counted(glance.kinds as u64, "kind")) " of player, who have each played " (words::count(glance.games))
            " games under both rules" @if is_playing { " so far" } ". A figure is called higher or lower only if the two ranges do not overlap. "
            "A fair seat wins " (words::percent(glance.fair_share)) "."
        }
    }
}

/// `usual_end` is where the scale ends, unless the figures go beyond. So it keeps still while they settle.
fn row(glance: &Glance, pair: &Pair, usual_end: f64) -> Markup {
    let end = usual_end.max(pair.base.high).max(pair.variant.high).max(f64::MIN_POSITIVE);
    let percent = |value: f64| format!("{:.1}%", (value / end).clamp(0.0, 1.0) * 100.0);
    let bar = |class: &str, Estimate { value, low, high }: Estimate| {
        html! {
            div.track {
                span class={ "bar " (class) } style={ "width:" (percent(value)) } {}
                span.whisker style={ "left:" (percent(low)) ";width:" (percent(high - low.max(0.0))) } {}
            }
        }
    };
    let [before, after] = [pair.base, pair.variant].map(|it| pair.statistic.in_words(it.value));
    html! {
        tr {
            th scope="row" { (words::capitalised(&pair.statistic.label())) }
            td.bars aria-hidden="true" { (bar("printed", pair.base)) (bar("yours", pair.variant)) }
            td { (before) br; b { (after) } }
            td.claim { @match glance.surely_rises(pair) { Some(true) => b { "▲ higher" }, Some(false) => b { "▼ lower" }, None => {} } }
        }
    }
}
