//! The columns of a playtest sheet, and the headings that people give them.

use capone_engine::names::{self, UnknownName};

use super::minutes::Unit;
use super::row::words_of;

/// A column that is read. All others are notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Players,
    Winner,
    Years,
    Minutes,
    Rules,
    Fun,
}

/// How surely a heading stands for its column. Of several headings, the surest is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Match {
    /// A known heading with a remark in brackets, as `Winner (name)`.
    WithRemark,
    Synonym,
    Name,
}

// Headings are compared in lower case, and by their letters alone.

/// Headings that say how long a game was only if a unit follows, as in `Length in years`.
const LENGTHS: &str = "length gamelength time gametime totaltime timeplayed timetaken zeit länge";
const DURATIONS: &str = "duration gameduration playtime playingtime dauer spieldauer spielzeit";
const NOTES: &str = "note notes comment comments remark remarks notiz notizen bemerkung bemerkungen \
                     anmerkung anmerkungen kommentar kommentare";

impl Column {
    pub(super) const ALL: [Self; 6] =
        [Self::Players, Self::Winner, Self::Years, Self::Minutes, Self::Rules, Self::Fun];
    /// Those that are compared with the simulation. A sheet needs one of them.
    pub(super) const RESULTS: [Self; 3] = [Self::Winner, Self::Years, Self::Minutes];

    pub(super) fn name(self) -> &'static str {
        ["players", "winner", "years", "minutes", "rules", "fun"][self as usize]
    }

    fn named(name: &str) -> Option<Self> {
        let name = if name == "version" { "rules" } else { name };
        Self::ALL.into_iter().find(|column| column.name() == name)
    }

    /// Other headings that can mean nothing else.
    fn synonyms(self) -> &'static str {
        match self {
            Self::Players => {
                "playercount playerscount numberofplayers noofplayers noplayers numplayers nplayers \
                 ofplayers spieler spielerzahl spieleranzahl anzahlspieler anzahlderspieler"
            }
            Self::Winner => "winners winningseat winningseats winnerseat wonby sieger gewinner",
            Self::Years => "yearsplayed gameyears numberofyears noofyears yrs jahre spieljahre",
            Self::Minutes => "mins minutesplayed minuten hours stunden",
            Self::Rules => {
                "ruleset rulesfile rulesversion ruleversion variant edition regeln regelversion \
                 variante"
            }
            Self::Fun => "funrating spaß spass spielspaß spielspass",
        }
    }

    /// The column that a heading stands for, if it is a known one.
    pub(super) fn headed(heading: &str) -> Option<(Self, Match)> {
        let by_synonym = |letters: &str| {
            Self::ALL.into_iter().find(|column| is_among(column.synonyms(), letters))
        };
        let whole = letters(heading);
        if let Some(column) = Self::named(&whole) {
            return Some((column, Match::Name));
        }
        if let Some(column) = by_synonym(&whole).or_else(|| length_column(&whole)) {
            return Some((column, Match::Synonym));
        }
        let (before, remark) = heading.split_once(['(', '['])?;
        let before = letters(before);
        // `Duration (turns)` is no time, but `Duration (h:mm)` is.
        let is_clock = remark.contains(':') && is_among(DURATIONS, &before);
        let column = Self::named(&before).or_else(|| by_synonym(&before));
        Some((column.or(is_clock.then_some(Self::Minutes))?, Match::WithRemark))
    }
}

/// The column of a heading such as `Duration`, `Time (min)` or `Length in years`.
fn length_column(letters: &str) -> Option<Column> {
    if is_among(DURATIONS, letters) {
        return Some(Column::Minutes);
    }
    let stems = DURATIONS.split(' ').chain(LENGTHS.split(' '));
    stems.filter_map(|stem| letters.strip_prefix(stem)).find_map(|unit| {
        match unit.strip_prefix("in").unwrap_or(unit) {
            "years" | "jahre" | "jahren" => Some(Column::Years),
            unit => Unit::named(unit).map(|_| Column::Minutes),
        }
    })
}

/// The unit of the bare numbers under a heading of the column `minutes`.
pub(super) fn unit_of(heading: &str) -> Unit {
    let unit = words_of(heading).last().and_then(|word| Unit::named(word));
    unit.filter(|_| !heading.trim_end_matches(':').contains(':')).unwrap_or(Unit::Minutes)
}

/// Whether a heading promises free text, or nothing.
pub(super) fn is_for_notes(heading: &str) -> bool {
    heading.is_empty() || is_among(NOTES, &letters(heading))
}

fn letters(heading: &str) -> String {
    words_of(heading).concat()
}

fn is_among(known: &str, letters: &str) -> bool {
    known.split(' ').any(|word| word == letters)
}

/// One `--column NAME=HEADER`.
#[derive(Clone, Debug)]
pub(crate) struct Naming {
    pub(super) column: Column,
    /// Empty if the sheet is to be read without this column.
    pub(super) heading: String,
}

/// What is wrong with the `--column` flags.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NamingError {
    #[error("write NAME=HEADER, such as minutes=Time, or \"winner=Who won\"")]
    Form,
    #[error(transparent)]
    UnknownColumn(#[from] UnknownName),
    #[error("every sheet needs `players`; write its heading after the `=`")]
    NoPlayers,
    #[error("`{0}` is named twice; leave one out")]
    RepeatedColumn(&'static str),
    #[error("`{0}` is given for two columns; it can be only one")]
    RepeatedHeading(String),
}

impl Naming {
    pub(crate) fn parse(typed: &str) -> Result<Self, NamingError> {
        let (name, heading) = typed.split_once('=').ok_or(NamingError::Form)?;
        let known = Column::ALL.map(Column::name).into_iter().chain(["version"]);
        let name = names::find("column", name, known)?;
        let column = Column::named(name).expect("the name is that of a column");
        if column == Column::Players && heading.trim().is_empty() {
            return Err(NamingError::NoPlayers);
        }
        Ok(Self { column, heading: heading.trim().to_owned() })
    }

    /// Whether it names this heading, in any letter case and with any spaces.
    pub(super) fn names(&self, heading: &str) -> bool {
        let folded = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
        !heading.is_empty() && folded(heading) == folded(&self.heading)
    }

    /// Refuses flags that contradict each other.
    pub(crate) fn check_all(all: &[Self]) -> Result<(), NamingError> {
        for (place, naming) in all.iter().enumerate() {
            if all[..place].iter().any(|it| it.column == naming.column) {
                return Err(NamingError::RepeatedColumn(naming.column.name()));
            }
            if all[..place].iter().any(|it| it.names(&naming.heading)) {
                return Err(NamingError::RepeatedHeading(names::excerpt(&naming.heading)));
            }
        }
        Ok(())
    }
}
