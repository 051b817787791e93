//! The editions side by side: how fair each is, and what it loses of the user's game.

use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::chart::{Across, BARS, Figure, Mark, Reference, Scale, Span, Style};
use capone_reports::report::Overview;
use capone_reports::words;

use crate::study::rebalance::findings::{Offer, RebalanceFindings};
use crate::study::rebalance::limits::{RACE, VIOLENCE};
use crate::study::rebalance::shortlist::Kind;

const OWN_RULES: &str = "your rules";

/// `fairest`, or `closest and simplest`.
fn name(offer: &Offer<'_>) -> String {
    words::list(offer.kinds.iter().map(|kind| kind.name()))
}

/// The table of the choice, if there is more than one edition.
pub(super) fn overview(findings: &RebalanceFindings<'_>) -> Option<Overview> {
    findings.others.first()?;
    let title = "The choice, on fresh deals. Outright wins, killings and skill are multiples of yours, at \
                 the player count where they are lowest";
    let header =
        ["edition", "changes", "worst seat", "outright", "killings", "skill", "minutes", "advice"];
    let row = |name: String,
               changes: usize,
               edition: &Edition<'_>,
               kept: [Option<f64>; 3],
               advice: &str| {
        let worst =
            edition.contested_gap().map_or("no contest".to_owned(), |it| words::gap(it.value));
        let kept = kept.map(|it| it.map_or("-".to_owned(), |ratio| format!("{ratio:.2}")));
        let minutes = edition.range(
            |it| findings.design.seconds_per_turn.minutes(it.turns),
            |it| format!("{it:.0}"),
        );
        [&[name, changes.to_string(), worst][..], &kept, &[minutes, advice.to_owned()]].concat()
    };
    let mut overview = Overview::new(title, header);
    overview.rows.push(row(
        OWN_RULES.to_owned(),
        0,
        &findings.first.proposal.before,
        [Some(1.0); 3],
        "",
    ));
    for (place, offer) in findings.offers().enumerate() {
        let advice = match (offer.proposal.is_recommended(), place) {
            (true, 0) => "recommended",
            (true, _) => "good too",
            (false, _) if offer.proposal.flaws.is_empty() => "not confirmed",
            (false, _) => "rejected",
        };
        let kept =
            [RACE, VIOLENCE, Statistic::SkillGain].map(|it| offer.assessment.least_ratio(it));
        let files =
            Vec::from_iter(offer.kinds.iter().map(|it| findings.played.measured_file(it.file())));
        overview.rows.push(row(
            files.join(",\n"),
            offer.candidate.changes_in_print(),
            &offer.proposal.after,
            kept,
            advice,
        ));
    }
    Some(overview)
}

/// Each edition's worst seat against what it loses.
pub(super) fn chart(findings: &RebalanceFindings<'_>) -> Option<Figure> {
    findings.kinds().next()?;
    let own = (OWN_RULES.to_owned(), 0.0, &findings.first.proposal.before);
    let offers = findings.offers().map(|it| (name(it), it.assessment.loss(), &it.proposal.after));
    let marks = [own].into_iter().chain(offers).filter_map(|(name, loss, edition)| {
        let mark = Mark::new(loss, edition.contested_gap()?).in_series(name);
        Some(mark.against(Reference::up_to(findings.design.tolerance)))
    });
    let caption = "Lower is fairer: the worst seat is so many points from an even share. Further left, \
                   more of your game is kept. What is lost is the mean share by which the outright wins, \
                   the killings and the skill fall, and the length moves.";
    let figure = Figure::new("The worst seat, against what is lost", caption).saying([BARS]);
    let across = Across::Scaled("the share of your game that is lost", Scale::Percent);
    Some(figure.plots(marks, Style::Lines, across, Span::FromZero(Scale::Gap)))
}

/// What the table of the choice leaves a reader wondering about.
pub(super) fn remarks(findings: &RebalanceFindings<'_>) -> Option<String> {
    let gap = |offer: &Offer<'_>| offer.proposal.after.contested_gap().map(|it| it.value);
    let on_other = |offer: &Offer<'_>| match &offer.proposal.flaws[..] {
        [] => (gap(offer)? < gap(&findings.first)?).then(|| {
            format!(
                "The {} edition looks fairer on these deals, but was not surely so in the search.",
                name(offer)
            )
        }),
        flaws => Some(format!(
            "The {} edition is rejected, since on fresh deals {}.",
            name(offer),
            words::some(flaws, 1)
        )),
    };
    let is_every_kind = findings.first.kinds.len() == Kind::ALL.len() && findings.is_recommended();
    let on_first = is_every_kind.then(|| {
        "The search found no good edition that is simpler, or closer to your game.".to_owned()
    });
    let remarks = on_first.into_iter().chain(findings.others.iter().filter_map(on_other));
    Some(Vec::from_iter(remarks).join(" ")).filter(|it| !it.is_empty())
}

/// What the rulebook of each other edition would say.
pub(super) fn sentences(findings: &RebalanceFindings<'_>) -> Vec<String> {
    let sentence = |offer: &Offer<'_>| {
        let rules = offer.candidate.sentences(findings.design).join(" ");
        format!("The {} edition would say: {rules}", name(offer))
    };
    findings.others.iter().map(sentence).collect()
}

/// The editions of `candidates.csv`, for people.
pub(super) fn finalists(findings: &RebalanceFindings<'_>) -> Option<Overview> {
    let listed = findings.shortlist.as_ref()?.listed.iter();
    let listed = Vec::from_iter(listed.filter_map(|it| Some((it, it.figures.as_ref()?))));
    let title = format!(
        "The best editions in the search's finals, where chance may have moved a worst seat by {} points",
        words::margin(listed.first()?.1.worst_seat.margin())
    );
    let mut overview = Overview::new(
        title,
        ["kind", "worst seat", "years", "tie-breaks", "the rulebook would say"],
    );
    for (listed, figures) in listed {
        overview.rows.push(vec![
            Vec::from_iter(listed.kinds.iter().map(|it| it.name())).join("\n"),
            words::gap(figures.worst_seat.value),
            format!("{:.1}", figures.mean_years),
            words::whole_percent(figures.tiebreak_share),
            listed.candidate.sentences(findings.design).join("\n"),
        ]);
    }
    Some(overview)
}
