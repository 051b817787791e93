//! Features of the race to the goal that only some rules make matter.

use capone_engine::{Phase, Seat, TieBreak};

use super::appraisal::Appraisal;
use super::numbers::softsign;

/// The years that the limit on steps adds to a family's way to the goal.
#[inline(always)]
pub(super) fn extra_years(known: &Appraisal<'_>, seat: Seat) -> f32 {
    let rules = known.position.rules();
    if rules.max_steps() >= rules.goal() {
        return 0.0;
    }
    let levels_left = rules.goal() - known.position.family(seat).level();
    (levels_left.saturating_sub(1) / rules.max_steps()).min(3).into()
}

/// How far a family is ahead of its best rival in the first tie-break. Cash needs no such feature,
/// since wealth tells it.
#[inline(always)]
pub(super) fn tie_break_lead(known: &Appraisal<'_>, seat: Seat) -> f32 {
    match known.position.rules().tie_breaks().first() {
        None | Some(TieBreak::Cash) => 0.0,
        Some(&tie_break) => lead_in(tie_break, known, seat),
    }
}

fn lead_in(tie_break: TieBreak, known: &Appraisal<'_>, seat: Seat) -> f32 {
    let (position, rules) = (known.position, known.position.rules());
    let year_is_open = matches!(position.phase(), Phase::Exchange | Phase::Play);
    let score = |seat| match tie_break {
        TieBreak::Income if year_is_open => position.income(seat).thousands(),
        _ => position.tie_break_score(tie_break, seat),
    };
    let best_rival = rules.players().rivals_of(seat).map(score).max().unwrap_or_default();
    let lead = score(seat) as f32 - best_rival as f32;
    let in_thousands = matches!(tie_break, TieBreak::Family | TieBreak::Income);
    2.0 * softsign(if in_thousands { lead / 30.0 } else { lead })
}
