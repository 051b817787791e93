//! What the fresh deals show about a search at each player count by itself.

use capone_engine::PlayerCount;
use capone_reports::analysis::CellResult;
use capone_reports::analysis::fairness::{self, Fairness, worst};
use capone_reports::analysis::proposal::Flaw;
use capone_reports::analysis::setbacks::Setback;
use capone_reports::report::Overview;
use capone_reports::{rulebook, words};
use serde::Serialize;

use super::design::RebalanceDesign;
use super::levers::Changes;
use super::pairs::{self, BeforeAfter};

/// What the fresh deals show about the target, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Attainment {
    Reached,
    Unconfirmed,
    Missed,
}

/// The result at one player count.
#[derive(Serialize)]
pub(super) struct AtCount<'a> {
    pub(super) players: PlayerCount,
    pub(super) target: Attainment,
    /// Why the target is missed or not confirmed.
    #[serde(skip)]
    reasons: Vec<String>,
    /// The tables of the line-ups for which the rules were made fair, and of the other styles.
    #[serde(skip)]
    searched: Vec<BeforeAfter<'a>>,
    #[serde(skip)]
    others: Vec<BeforeAfter<'a>>,
}

impl<'a> AtCount<'a> {
    pub(super) fn all(design: &RebalanceDesign, pairs: Vec<BeforeAfter<'a>>) -> Vec<Self> {
        let at_count = |(players, pairs): (_, Vec<BeforeAfter<'a>>)| {
            let (searched, others): (Vec<_>, _) = pairs
                .into_iter()
                .partition(|it| design.is_judged_by(&it.after.played.name().lineup));
            let (target, reasons) = attainment(design, &searched);
            Self { players, target, reasons, searched, others }
        };
        words::groups(pairs, |pair| pair.after.played.players()).into_iter().map(at_count).collect()
    }

    /// Rules that are surely unfair, and surely less fair than the user's, must not be taken.
    pub(super) fn flaw(&self) -> Option<Flaw> {
        let before = worst(self.searched.iter().map(|pair| &pair.before))?;
        let after = worst(self.searched.iter().map(|pair| &pair.after))?;
        let is_unfair = self.searched.iter().any(|pair| pair.after.verdict == Fairness::Unfair);
        (is_unfair && after.low > before.high).then_some(Flaw::LessFair(self.players))
    }

    /// What to change, what that does, and how far it meets the target.
    pub(super) fn in_words(&self, design: &RebalanceDesign) -> Option<String> {
        let after = &self.searched.first()?.after.played;
        let verdict = match self.target {
            Attainment::Reached => None,
            Attainment::Missed => {
                Some(format!("That misses the target, since {}.", words::some(&self.reasons, 3)))
            }
            Attainment::Unconfirmed => Some(format!(
                "It is not confirmed that this reaches the target: {}.",
                words::list(&self.reasons)
            )),
        };
        let sentences = [
            Some(self.recommendation(design, &after.cell.changes)),
            verdict,
            setbacks(&self.searched, design.tolerance),
            length_cap(design, after),
            under_other_styles(&self.others),
        ];
        Some(format!(
            "With {} players {}",
            self.players,
            Vec::from_iter(sentences.into_iter().flatten()).join(" ")
        ))
    }

    fn recommendation(&self, design: &RebalanceDesign, changes: &Changes) -> String {
        let [old, new] =
            [&Changes::new(), changes].map(|it| Vec::from_iter(design.settings(self.players, it)));
        let rules = rulebook::sentences(&old, &new).join(" ");
        let before = worst(self.searched.iter().map(|pair| &pair.before));
        let after = worst(self.searched.iter().map(|pair| &pair.after));
        let effect = after.map_or(String::new(), |after| {
            let gap = match before.filter(|_| !changes.is_empty()) {
                Some(before) => words::goes(words::gap(before.value), words::gap(after.value)),
                None => format!("is {}", words::gap(after.value)),
            };
            format!(" The worst seat {gap} points from an even share.")
        });
        if changes.is_empty() {
            format!("change nothing.{effect}")
        } else if self.flaw().is_some() {
            format!(
                "keep your own rules. The search ended on “{rules}”, which is less fair.{effect}"
            )
        } else {
            format!("the rulebook would say: “{rules}”{effect}")
        }
    }
}

/// The worst of the player counts.
pub(super) fn overall(counts: &[AtCount<'_>]) -> Option<Attainment> {
    counts.iter().map(|count| count.target).max()
}

/// Whether the rules that were found, in `file`, reach the target.
pub(super) fn target_in_words(
    design: &RebalanceDesign,
    counts: &[AtCount<'_>],
    file: &str,
) -> String {
    let length = design.wanted_length().map_or(String::new(), |it| format!(" and games of {it}"));
    let target = format!(
        "every seat within {} of an even share{length}",
        words::tolerance(design.tolerance)
    );
    let searched = counts.iter().flat_map(|count| &count.searched);
    match overall(counts) {
        Some(Attainment::Reached) => {
            format!(
                "{file} reaches the target, {target}, among {}.",
                words::kinds_of_player(
                    searched.map(|pair| pair.after.played.name().lineup.as_str())
                )
            )
        }
        Some(Attainment::Missed) => format!(
            "The target, {target}, was not reached with {} players. {file} has the best that was \
             found; letting the search change other rules with `--vary` may do better.",
            words::list(
                counts.iter().filter(|it| it.target == Attainment::Missed).map(|it| it.players)
            )
        ),
        _ => {
            format!("These games are too few to confirm that {file} reaches the target, {target}.")
        }
    }
}

/// Each table before and after.
pub(super) fn overview(pairs: &[BeforeAfter<'_>]) -> Overview {
    let title = "The worst seat, in points from an even share, and the years in a game; measured on \
                 deals that the search did not see";
    let mut overview =
        Overview::new(title, ["players", "among", "before", "after", "years before", "after"]);
    for BeforeAfter { before, after } in pairs {
        let name = after.played.name();
        let seats = [before, after].map(|it| it.worst_and_verdict());
        let years = [before, after].map(|it| it.played.years_in_words());
        let row = [name.players.to_string(), words::kind_of_player(&name.lineup)].into_iter();
        overview.rows.push(row.chain(seats).chain(years).collect());
    }
    overview
}

/// Names the kinds of player among whom the new rules are less fair.
fn setbacks(pairs: &[BeforeAfter<'_>], tolerance: f64) -> Option<String> {
    let (before, after) = pairs::sides(pairs);
    let mut setbacks = Setback::all(&before, &after, tolerance);
    // The recommendation already has the figures of the player count as a whole.
    setbacks.retain(|it| it.lineup.is_some());
    Setback::sentence(&setbacks, words::kind_of_player)
}

/// Whether the searched bots reach the target under the new rules, and if not, why.
fn attainment(design: &RebalanceDesign, searched: &[BeforeAfter<'_>]) -> (Attainment, Vec<String>) {
    let unfinished = fairness::no_contest_reason(searched.iter().map(|pair| pair.after.played));
    let (mut misses, mut doubts) = (Vec::from_iter(unfinished), Vec::new());
    for BeforeAfter { after, .. } in searched {
        let among = match searched.len() {
            1 => String::new(),
            _ => format!(" among {}", after.played.kind_of_player()),
        };
        match (after.verdict, after.played.no_contest(), after.worst()) {
            (Fairness::Unfair, _, Some((seat, it))) => {
                misses.push(format!("seat {seat} is at {} points{among}", words::points(it.value)));
            }
            (_, Some(_), _) => {}
            _ => doubts.extend(after.doubt.map(|doubt| doubt.to_string())),
        }
        if let Some(wanted) = design.wanted_length()
            && let Some(length) = wanted.measured(&after.played)
        {
            if length.high < wanted.least || length.low > wanted.most {
                let length = after.played.marked(wanted.amount(length.value));
                misses.push(format!("games last {length}{among}"));
            } else if length.low < wanted.least || length.high > wanted.most {
                doubts.push("the length is too near the end of its range to tell".to_owned());
            }
        }
    }
    doubts.dedup();
    if !misses.is_empty() {
        (Attainment::Missed, misses)
    } else if !doubts.is_empty() || searched.is_empty() {
        (Attainment::Unconfirmed, doubts)
    } else {
        (Attainment::Reached, Vec::new())
    }
}

/// Names `end.after_years` if, under the rules found, it keeps the games from being long enough.
fn length_cap(design: &RebalanceDesign, after: &CellResult<'_>) -> Option<String> {
    const KEY: &str = "end.after_years";
    let wanted = design.wanted_length()?;
    let (least, _) = wanted.in_years(after.turns_a_year()?);
    let rules = design.settings(after.players(), &after.cell.changes)?.to_json();
    let cap = rules.get(KEY)?.as_u64().filter(|&cap| cap > 0)?;
    let is_too_short = wanted.measured(after)?.value < wanted.least;
    (is_too_short && cap as f64 <= least).then(|| {
        format!(
            "`{KEY}` caps the length at {}; raise it, or let the search do so with `--vary`.",
            words::counted(cap, "year")
        )
    })
}

/// Whether the new rules are fair under the styles that the search did not use.
fn under_other_styles(others: &[BeforeAfter<'_>]) -> Option<String> {
    let with =
        |verdict| others.iter().map(|pair| &pair.after).filter(move |it| it.verdict == verdict);
    let styles =
        |verdict| words::kinds_of_player(with(verdict).map(|it| it.played.name().lineup.as_str()));
    if let Some(worst) = worst(with(Fairness::Unfair)) {
        Some(format!(
            "It is unfair, by up to {:.1} points, among {}, which the search did not use.",
            worst.value * 100.0,
            styles(Fairness::Unfair)
        ))
    } else if with(Fairness::Undecided).next().is_some() {
        Some(format!(
            "These games do not settle whether it is fair among {}.",
            styles(Fairness::Undecided)
        ))
    } else {
        others.first().map(|_| "It is fair under the other styles too.".to_owned())
    }
}
