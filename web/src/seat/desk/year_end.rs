//! The three decisions at a year's end: bail, rehiring and investing.

use std::ops::RangeInclusive;

use capone_engine::{Members, Move};
use capone_reports::{board, words};
use maud::{Markup, html};

use super::button::Button;
use super::stake::{member_button, member_label, toggled};
use super::{Desk, Panel};
use crate::seat::draft::Draft;

fn panel(body: Markup) -> Panel {
    Panel { kind: "year-end", body, hand: None }
}

pub(super) fn bail(desk: &Desk<'_>) -> Panel {
    let position = desk.view.position();
    let family = position.family(desk.view.seat());
    let members = desk.draft.members & family.prisoners();
    panel(html! {
        (desk.prompt("for whom do you pay bail?"))
        p.tip { "You have " (family.cash()) ". A prisoner earns nothing, moves down a block each year, and goes home from block 1." }
        div.choices.pieces-at-home {
            @for (place, member) in family.prisoners().iter().enumerate() {
                @let (bail, block) = (position.bail(Members::only(member)), family.block(member).unwrap_or_default());
                (member_button(member, &Draft { members: toggled(members, member), ..desk.draft.clone() })
                    .numbered(place)
                    .pressed(members.contains(member))
                    .with(member_label(member, &format!("{}, block {block}", board::short(bail)))))
            }
        }
        div.choices { (desk.confirm(Move::Bail(members), || desk.deed(Move::Bail(members)))) }
    })
}

pub(super) fn rehire(desk: &Desk<'_>) -> Panel {
    let position = desk.view.position();
    let family = position.family(desk.view.seat());
    let parked = words::counted(family.bodyguards_parked().into(), "bodyguard");
    panel(html! {
        (desk.prompt("how many bodyguards do you rehire?"))
        p.tip {
            "You have " (family.cash()) ", and " (parked) " in the park. Each costs " (desk.view.rules().rehire_price())
            " to keep. The others leave for good."
        }
        (counts(desk, 0..=position.rehire_limit() as i8, |count| Move::Rehire(count.unsigned_abs()), |count| count.to_string()))
    })
}

pub(super) fn invest(desk: &Desk<'_>) -> Panel {
    let (position, rules) = (desk.view.position(), desk.view.rules());
    let family = position.family(desk.view.seat());
    let label = |steps: i8| match steps {
        0 => "None".to_owned(),
        1.. => steps.to_string(),
        _ => format!("Sell {}", steps.unsigned_abs()),
    };
    panel(html! {
        (desk.prompt("how many levels do you buy?"))
        p.tip {
            "You have " (family.cash()) ", and level " (family.level()) " of " (rules.goal()) ". A level costs "
            (rules.invest_price()) @if family.level() > 0 { ", and sells for " (rules.invest_refund()) } "."
        }
        (counts(desk, position.investments(), Move::Invest, label))
    })
}

/// A button for each number, and the one that makes the move. None is chosen beforehand, since people
/// would follow that, and their games would show it.
fn counts(
    desk: &Desk<'_>,
    range: RangeInclusive<i8>,
    mv: fn(i8) -> Move,
    label: impl Fn(i8) -> String,
) -> Markup {
    let chosen = desk.draft.count.filter(|count| range.contains(count));
    html! {
        div.choices.counts {
            @for count in range {
                @let button = Button::drafting(&format!("count-{count}"), &Draft { count: Some(count), ..desk.draft.clone() });
                @let button = if (0..10).contains(&count) { button.key(&count.to_string()) } else { button };
                (button.class(if count < 0 { "quiet" } else { "" }).pressed(chosen == Some(count)).with(label(count)))
            }
        }
        div.choices { @if let Some(count) = chosen { (desk.confirm(mv(count), || desk.deed(mv(count)))) } }
    }
}
