//! What one variant of a sweep changes, in words: first what every kind of player shows, and then
//! where they split.

use super::shifts::{Absence, Shift};
use capone_reports::analysis::statistic::Statistic;
use capone_reports::measure::metrics;
use capone_reports::words;

/// The statistics that a sentence names.
const MOST_NAMED: usize = 3;

/// The shifts of one statistic at one player count, one for each line-up.
struct Movement<'s, 'a>(Vec<&'s Shift<'a>>);

impl<'s, 'a> Movement<'s, 'a> {
    fn all(shifts: &[&'s Shift<'a>]) -> Vec<Self> {
        let key = |it: &&Shift<'_>| (it.played.players(), it.statistic.name());
        words::groups(shifts.iter().copied(), key).into_iter().map(|(_, all)| Self(all)).collect()
    }

    /// The shifts that are surely upwards (`sign` 1) or surely downwards (`sign` -1).
    fn sure(&self, sign: f64) -> Vec<&'s Shift<'a>> {
        let is_sure = |it: &&Shift<'_>| it.is_significant() && it.difference.value * sign > 0.0;
        self.0.iter().copied().filter(is_sure).collect()
    }

    fn is_agreed(&self) -> bool {
        [1.0, -1.0].into_iter().any(|sign| self.sure(sign).len() == self.0.len())
    }

    fn is_split(&self) -> bool {
        [1.0, -1.0].into_iter().all(|sign| !self.sure(sign).is_empty())
    }

    fn size(&self) -> f64 {
        self.0.iter().map(|shift| shift.relative_size()).sum::<f64>() / self.0.len() as f64
    }

    fn statistic(&self) -> Statistic {
        self.0[0].statistic
    }
}

/// Whether some figure surely moves in the same direction among every kind of player.
pub(super) fn is_any_agreed(shifts: &[&Shift<'_>]) -> bool {
    Movement::all(shifts).iter().any(Movement::is_agreed)
}

/// The sentences on a variant that has some significant shift. They follow the word "changes".
pub(super) fn in_words(shifts: &[&Shift<'_>], tolerance: f64) -> String {
    let (agreed, others): (Vec<_>, Vec<_>) =
        Movement::all(shifts).into_iter().partition(Movement::is_agreed);
    let changes = if agreed.is_empty() {
        let sure = shifts.iter().filter(|shift| shift.is_significant());
        main_changes(sure.map(|&shift| Movement(vec![shift])).collect(), |it| {
            it.0[0].in_words(true)
        })
    } else {
        main_changes(agreed, |it| Shift::mean_in_words(&it.0))
    };
    let sentences = [Some(changes), split(others), unmoved_seats(shifts, tolerance)];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// The most telling movement of each statistic: the family and the seat that move most and the length,
/// if they move, and then the rest by their size.
fn most_telling<'s, 'a>(mut moved: Vec<Movement<'s, 'a>>) -> Vec<Movement<'s, 'a>> {
    moved.sort_by(|a, b| b.size().total_cmp(&a.size()));
    if moved.iter().any(|it| !it.statistic().is_redundant()) {
        moved.retain(|it| !it.statistic().is_redundant());
    }
    let is_length: fn(Statistic) -> bool = |it| it.is(&metrics::YEARS);
    for is_wanted in [is_length, Statistic::is_of_a_seat, Statistic::is_of_a_family] {
        if let Some(place) = moved.iter().position(|it| is_wanted(it.statistic())) {
            moved[..=place].rotate_right(1);
        }
    }
    let statistics = words::groups(moved, |it| it.0[0].statistic.name());
    statistics.into_iter().filter_map(|(_, all)| all.into_iter().next()).collect()
}

fn main_changes(moved: Vec<Movement<'_, '_>>, said: fn(&Movement<'_, '_>) -> String) -> String {
    let telling = most_telling(moved);
    let more = if telling.len() > MOST_NAMED { "; and more, as sweep.csv shows" } else { "" };
    format!("{}{more}.", Vec::from_iter(telling.iter().take(MOST_NAMED).map(said)).join("; "))
}

/// The most telling figure that surely rises among some kinds of player and falls among others.
fn split(mut movements: Vec<Movement<'_, '_>>) -> Option<String> {
    movements.retain(Movement::is_split);
    let movement = most_telling(movements).into_iter().next()?;
    let [rising, falling] = [1.0, -1.0].map(|sign| {
        words::kinds_of_player(
            movement.sure(sign).iter().map(|it| it.played.name().lineup.as_str()),
        )
    });
    let Shift { statistic, played, .. } = movement.0[0];
    Some(format!(
        "Players split on {} with {} players, which rises among {rising} and falls among {falling}.",
        statistic.label(),
        played.players()
    ))
}

/// What is known of fairness, if the variant was not seen to move any seat's win rate.
fn unmoved_seats(shifts: &[&Shift<'_>], tolerance: f64) -> Option<String> {
    let seats: Vec<_> =
        shifts.iter().copied().filter(|shift| shift.statistic.is_of_a_seat()).collect();
    if seats.is_empty() || seats.iter().any(|shift| shift.is_significant()) {
        return None;
    }
    Some(match Absence::of(&seats, tolerance) {
        Absence::Proven => {
            format!("It surely moves no seat's chance by {}.", words::tolerance(tolerance))
        }
        Absence::TooFewGames(games) => format!(
            "Its effect on the seats is not settled; {} should do.",
            words::games_flag(games)
        ),
        Absence::NoContest => {
            "Too many games are unfinished or tied to settle its effect on the seats.".to_owned()
        }
    })
}
