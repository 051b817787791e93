//! Which mechanisms matter, as a table and in words.

use capone_engine::Mechanism;
use capone_reports::measure::{CardEvent, CourseMeasure, Measure, NamedCard};
use capone_reports::report::Overview;
use capone_reports::stats::Estimate;
use capone_reports::table::ResultTable;
use capone_reports::words;

use super::case::{Case, Denial, alpha_among};
use super::suspect::card_in_words;
use super::worth::{ESSENTIAL, NOTABLE, Verdict, Worth};

/// With fewer uses a game than this, a verdict says more about the bots than about the mechanism.
const RARE: f64 = 0.01;
const UNUSED: &str = "unused";

/// The card that a name of `never=` stands for, if it is no mechanism.
fn card_name(denied: &str) -> &str {
    denied.strip_prefix("cards.").unwrap_or(denied)
}

/// How often one undenied player uses it in a game.
fn uses(case: &Case<'_>, denied: &str) -> Option<f64> {
    if let Ok(mechanism) = denied.parse() {
        return case.base.value(Measure::Course(CourseMeasure::Uses(mechanism)));
    }
    let mut cards = NamedCard::printed().chain(case.base.tally.own_cards());
    let card = cards.find(|card| card.to_string() == card_name(denied))?;
    Some(case.base.value(Measure::Card(card, CardEvent::Used))? / case.players().get() as f64)
}

pub(super) fn in_words(denied: &str) -> String {
    match denied.parse() {
        Ok(Mechanism::Exchange) => "exchanging cards",
        Ok(Mechanism::Outbid) => "outbidding",
        Ok(Mechanism::Reinforce) => "reinforcing a site",
        Ok(Mechanism::Legal) => "the legal businesses",
        Ok(Mechanism::Bail) => "paying bail",
        Ok(Mechanism::Rehire) => "rehiring bodyguards",
        Ok(Mechanism::Sell) => "selling levels",
        Err(_) => return card_in_words(card_name(denied)),
    }
    .to_owned()
}

impl Denial<'_> {
    /// The win rate with the mechanism, minus that without it.
    pub(super) fn difference(&self) -> Option<Estimate> {
        let (worth, with) = self.worth.zip(self.played.fair_share())?;
        Some(worth.loss.map(|share| share * with))
    }
}

pub(super) fn table<'a>(cases: impl Iterator<Item = &'a Case<'a>>) -> ResultTable {
    let about = "How often a player wins with a mechanism, and when it alone must do without. \
                 `difference` is the first minus the second. It is 95% sure that all differences \
                 of a line-up and player count lie within their ranges at once.";
    ResultTable::of(
        "mechanisms",
        about,
        cases.flat_map(|case| case.denials.iter().map(move |it| (case, it))),
    )
    .cell(|(case, _)| case.base.name())
    .column("mechanism", |(_, it)| it.denied)
    .number("uses_per_game", |(case, it)| uses(case, it.denied))
    .rate("win_rate_with", |(_, it)| it.played.fair_share())
    .rate("win_rate_without", |(_, it)| it.played.value(Measure::HERO))
    .rate_with_interval("difference", |(_, it)| it.difference())
    .column("verdict", |(_, it)| it.worth.map_or(Verdict::Undecided, |it| it.verdict).name())
    .table()
}

/// One mechanism over all player counts.
pub(super) struct MechanismWorth<'a> {
    pub(super) denied: &'a str,
    /// By kind of player. Those who are idle only because they hardly ever try it are left out.
    worths: Vec<(String, Option<Worth>)>,
    /// The kinds of player who are left out.
    unused_by: Vec<String>,
}

impl<'a> MechanismWorth<'a> {
    pub(super) fn all(cases: &[Case<'a>]) -> Vec<Self> {
        let tried = cases.iter().filter(|case| !case.denials.is_empty());
        let kinds = words::groups(tried.clone(), |case| case.kind());
        let names = words::groups(tried.flat_map(|case| &case.denials), |it| it.denied);
        names.into_iter().map(|(denied, _)| Self::new(denied, &kinds)).collect()
    }

    fn new(denied: &'a str, kinds: &[(String, Vec<&Case<'a>>)]) -> Self {
        let worth = |cases: &[&Case<'a>]| {
            let trials =
                cases.iter().flat_map(|case| &case.denials).filter(|it| it.denied == denied);
            let cells = Vec::from_iter(trials.clone().map(|it| it.played));
            let together = Worth::of(&cells, alpha_among(cases.first()?.denials.len()))?;
            Some(together.or_strongest(trials.filter_map(|it| it.worth)))
        };
        let (mut worths, mut unused_by) = (Vec::new(), Vec::new());
        for (kind, cases) in kinds {
            let is_used = cases.iter().any(|case| uses(case, denied).is_some_and(|it| it >= RARE));
            match worth(cases) {
                None | Some(Worth { verdict: Verdict::Idle | Verdict::Undecided, .. })
                    if !is_used =>
                {
                    unused_by.push(kind.clone());
                }
                worth => worths.push((kind.clone(), worth)),
            }
        }
        Self { denied, worths, unused_by }
    }

    /// The verdict of each kind of player, as a word.
    pub(super) fn by_kind(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let tried = self.worths.iter().map(|(kind, worth)| {
            (kind.as_str(), worth.map_or(Verdict::Undecided, |it| it.verdict).name())
        });
        tried.chain(self.unused_by.iter().map(|kind| (kind.as_str(), UNUSED)))
    }

    fn kinds_with(&self, verdict: Verdict) -> Vec<&str> {
        let has_it = |worth: &Option<Worth>| worth.is_some_and(|it| it.verdict == verdict);
        self.worths.iter().filter(|(_, worth)| has_it(worth)).map(|(kind, _)| &**kind).collect()
    }

    /// The strongest verdict that any kind of player gives it, so it is idle only if it is shown to
    /// help or harm nobody. If it helps some kinds and harms others, it has both verdicts, and if
    /// nobody tries it, none.
    fn verdicts(&self) -> Vec<Verdict> {
        let is_given = |verdict: &Verdict| !self.kinds_with(*verdict).is_empty();
        let helps = [Verdict::Essential, Verdict::Matters].into_iter().find(is_given);
        let harms = Some(Verdict::Harmful).filter(is_given);
        match (helps, harms) {
            _ if self.worths.is_empty() => Vec::new(),
            (None, None) => {
                vec![Some(Verdict::Idle).filter(is_given).unwrap_or(Verdict::Undecided)]
            }
            _ => helps.into_iter().chain(harms).collect(),
        }
    }

    /// The players for whom a verdict holds, as the subject of a sentence. Nothing if most kinds of
    /// player give that verdict and none gives another.
    fn holds_only_for(&self, verdict: Verdict) -> Option<String> {
        let kinds = self.kinds_with(verdict);
        let undecided = self.kinds_with(Verdict::Undecided).len();
        let all = self.worths.len() + self.unused_by.len();
        let is_general = kinds.len() + undecided == self.worths.len() && 2 * kinds.len() > all;
        if is_general || verdict == Verdict::Undecided {
            None
        } else if kinds.len() > 2 {
            Some(format!("Of the {all} kinds of player, {}", kinds.len()))
        } else {
            Some(format!("The {} players", words::list(kinds)))
        }
    }
}

/// One sentence for each verdict and the players for whom it holds, the strongest verdict first.
pub(super) fn verdicts_in_words(summaries: &[MechanismWorth<'_>]) -> String {
    let judged =
        summaries.iter().flat_map(|it| it.verdicts().into_iter().map(move |verdict| (verdict, it)));
    let mut groups = words::groups(judged, |&(verdict, it)| (verdict, it.holds_only_for(verdict)));
    groups.sort_by_key(|((verdict, only_for), _)| (*verdict as usize, only_for.is_some()));
    let verdicts = groups.iter().map(|((verdict, only_for), those)| {
        let players = only_for.as_deref().unwrap_or("Players");
        let mechanisms = words::list(those.iter().map(|(_, it)| in_words(it.denied)));
        match verdict {
            Verdict::Essential => format!("{players} cannot do without {mechanisms}."),
            Verdict::Matters => format!("{players} gain from {mechanisms}."),
            Verdict::Idle => format!("{players} gain next to nothing from {mechanisms}."),
            Verdict::Harmful => format!("{players} misplay {mechanisms}, and do better without."),
            Verdict::Undecided => format!("These games cannot tell the worth of {mechanisms}."),
        }
    });
    let unused = summaries.iter().filter(|it| it.worths.is_empty());
    let unused = words::list(unused.map(|it| in_words(it.denied)));
    let caveat = (!unused.is_empty()).then(|| {
        format!("These bots hardly ever try {unused}, so their games say nothing about that.")
    });
    Vec::from_iter(verdicts.chain(caveat)).join(" ")
}

pub(super) fn overview(mechanisms: &[MechanismWorth<'_>]) -> Option<Overview> {
    let kinds = Vec::from_iter(mechanisms.first()?.by_kind().map(|(kind, _)| kind));
    let mut overview = Overview::new(
        "How the wins of a player change when it alone must do without: over all its tables, or at \
         the one table where that shows",
        ["without"].iter().chain(&kinds),
    );
    for MechanismWorth { denied, worths, .. } in mechanisms {
        let cells = kinds.iter().map(|kind| match worths.iter().find(|it| it.0 == *kind) {
            Some((_, worth)) => change_in_words(*worth),
            None => UNUSED.to_owned(),
        });
        overview.rows.push([in_words(denied)].into_iter().chain(cells).collect());
    }
    Some(overview)
}

/// Says what each verdict means.
pub(super) fn note() -> String {
    format!(
        "A mechanism is essential if a player who is denied it surely loses over {} of its wins. It \
         matters if the player surely loses, and by {notable} or more; it is harmful if the player \
         gains as much, which is the bot's fault, since nobody has to use it; and it is idle if the \
         change is surely under {notable}. That is its worth to these bots: people may use it \
         better, and enjoy it anyway.",
        words::whole_percent(ESSENTIAL),
        notable = words::whole_percent(NOTABLE),
    )
}

/// `-38% essential`, or the verdict alone where the figure would be only noise.
fn change_in_words(worth: Option<Worth>) -> String {
    match worth {
        Some(Worth { verdict: Verdict::Undecided, .. }) | None => "undecided".to_owned(),
        Some(Worth { verdict: Verdict::Idle, .. }) => "idle".to_owned(),
        Some(Worth { loss, verdict }) => {
            format!("{}% {}", words::signed(-100.0 * loss.value), verdict.name())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Harmful, Idle, Matters, Undecided};
    use super::*;

    /// A mechanism with the verdicts of four kinds of player.
    fn summary(denied: &str, verdicts: [Verdict; 4]) -> MechanismWorth<'_> {
        let loss = Estimate { value: 0.0, low: 0.0, high: 0.0 };
        let kinds = ["balanced", "cautious", "aggressive", "vengeful"].map(String::from);
        let worths = verdicts.map(|verdict| Some(Worth { loss, verdict }));
        MechanismWorth {
            denied,
            worths: kinds.into_iter().zip(worths).collect(),
            unused_by: Vec::new(),
        }
    }

    #[test]
    fn a_mechanism_that_helps_some_players_and_harms_others_is_named_for_both() {
        assert_eq!(
            verdicts_in_words(&[summary("outbid", [Matters, Undecided, Undecided, Harmful])]),
            "The balanced players gain from outbidding. The vengeful players misplay \
             outbidding, and do better without."
        );
    }

    #[test]
    fn a_verdict_that_holds_only_for_some_players_has_a_sentence_of_its_own() {
        let summaries = [
            summary("reinforce", [Undecided, Idle, Undecided, Undecided]),
            summary("bail", [Idle; 4]),
            MechanismWorth { denied: "sell", worths: Vec::new(), unused_by: vec!["all".into()] },
            summary("rehire", [Matters, Matters, Matters, Idle]),
        ];
        assert_eq!(
            verdicts_in_words(&summaries),
            "Of the 4 kinds of player, 3 gain from rehiring bodyguards. Players gain next to \
             nothing from paying bail. The cautious players gain next to nothing from reinforcing \
             a site. These bots hardly ever try selling levels, so their games say nothing about that."
        );
    }
}
