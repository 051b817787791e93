//! Where things stand in a playtest sheet: its header and its columns.

use std::cmp::Reverse;
use std::fmt::Display;

use capone_engine::names::excerpt;
use capone_reports::words;

use super::cells;
use super::columns::{self, Column, Match, Naming};
use super::minutes::Unit;
use super::row::Row;

/// A message lists no more headings than this.
const MOST_HEADINGS: usize = 12;

/// For each of [`Column::ALL`], the places of the headings that may stand for it, the surest first.
type Candidates = [Vec<(usize, Match)>; Column::ALL.len()];

/// A sheet's header, and what it says.
#[derive(Debug)]
pub(super) struct Layout {
    /// With each heading cut short enough for a message.
    header: Row,
    candidates: Candidates,
    /// The results that the sheet lacks, though no `--column` says so.
    missing: Vec<Column>,
    unit: Unit,
}

/// Why a header cannot be used. Each names its row.
#[derive(Debug, thiserror::Error)]
pub(super) enum HeaderError {
    #[error(
        "row {row}: two columns are named `{column}`: `{one}` and `{other}`; rename one, or choose \
         with `--column {column}=HEADER`"
    )]
    Duplicate { row: usize, column: &'static str, one: String, other: String },
    #[error("row {row}: `--column {column}={heading}` names no heading; they are {known}")]
    UnknownHeading { row: usize, column: &'static str, heading: String, known: String },
}

impl Layout {
    /// The layout of a table and its rows below the header, or `None` if it has no header. That is
    /// the first row that names `players` and one result.
    pub(super) fn find<'a>(
        rows: &'a [Row],
        namings: &[Naming],
    ) -> Option<Result<(Self, &'a [Row]), HeaderError>> {
        let place = rows.iter().position(|row| is_header(&candidates(row, namings)))?;
        Some(Self::new(&rows[place], namings).map(|layout| (layout, &rows[place + 1..])))
    }

    fn new(header: &Row, namings: &[Naming]) -> Result<Self, HeaderError> {
        check_namings(header, namings)?;
        let candidates = candidates(header, namings);
        for column in Column::ALL {
            if let [(one, sure), (other, as_sure), ..] = candidates[column as usize][..]
                && sure == as_sure
            {
                let [one, other] = [one, other].map(|place| excerpt(&header.cells[place]));
                let (row, column) = (header.number, column.name());
                return Err(HeaderError::Duplicate { row, column, one, other });
            }
        }
        let is_missing = |column: &Column| {
            candidates[*column as usize].is_empty() && namings.iter().all(|it| it.column != *column)
        };
        let missing = Column::RESULTS.into_iter().filter(is_missing).collect();
        let minutes = candidates[Column::Minutes as usize].first();
        let unit = minutes.map_or(Unit::Minutes, |it| columns::unit_of(&header.cells[it.0]));
        let header =
            Row { number: header.number, cells: header.cells.iter().map(excerpt).collect() };
        Ok(Self { header, candidates, missing, unit })
    }

    pub(super) fn header(&self) -> &Row {
        &self.header
    }

    /// The unit of a bare number under `minutes`.
    pub(super) fn unit(&self) -> Unit {
        self.unit
    }

    pub(super) fn place(&self, column: Column) -> Option<usize> {
        self.candidates[column as usize].first().map(|&(place, _)| place)
    }

    /// The place of the last column that is read.
    pub(super) fn last_place(&self) -> usize {
        Column::ALL.into_iter().filter_map(|column| self.place(column)).max().unwrap_or_default()
    }

    /// A row's cell in a column, as it was typed; empty if there is none.
    pub(super) fn typed<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.place(column).and_then(|place| row.cells.get(place)).map_or("", String::as_str)
    }

    /// That cell in lower case, unless it is blank.
    pub(super) fn cell(&self, row: &Row, column: Column) -> Option<String> {
        Some(self.typed(row, column).to_lowercase()).filter(|cell| !cells::is_blank(cell))
    }

    pub(super) fn has_players(&self, row: &Row) -> bool {
        self.cell(row, Column::Players).is_some_and(|cell| cells::players(&cell).is_ok())
    }

    /// Whether a row notes nothing of a game: it is empty, or it repeats the header, as where two
    /// sheets were pasted together.
    pub(super) fn is_idle(&self, row: &Row) -> bool {
        let mut of_a_game = [Column::Players].into_iter().chain(Column::RESULTS);
        of_a_game.all(|column| self.cell(row, column).is_none())
            || Column::ALL.into_iter().all(|it| self.cell(row, it) == self.cell(&self.header, it))
    }

    /// A message about one cell. `advice` says what would be right.
    pub(super) fn about(&self, row: &Row, column: Column, advice: impl Display) -> String {
        let heading = self.typed(&self.header, column);
        row.says(match self.typed(row, column) {
            "" => format!("`{heading}` is empty; {advice}"),
            typed => format!("`{}` under `{heading}`: {advice}", excerpt(typed)),
        })
    }

    /// A warning for each column that a second heading may stand for.
    pub(super) fn rivals(&self) -> Vec<String> {
        let heading = |place: usize| &self.header.cells[place];
        let rivals = Column::ALL.into_iter().filter_map(|column| {
            let [(read, _), (rival, _), ..] = self.candidates[column as usize][..] else {
                return None;
            };
            let (name, read, rival) = (column.name(), heading(read), heading(rival));
            Some(format!(
                "`{read}` is read as `{name}`, and `{rival}` is taken as notes; \
                 `--column {name}=HEADER` chooses"
            ))
        });
        rivals.collect()
    }

    /// If a result is missing while unknown headings are taken as notes, one of those may be it.
    pub(super) fn unread(&self) -> Option<String> {
        let is_unknown = |&place: &usize| {
            !columns::is_for_notes(&self.header.cells[place])
                && Column::ALL.into_iter().all(|column| self.place(column) != Some(place))
        };
        let unknown = (0..self.header.cells.len()).filter(is_unknown);
        let unknown = Vec::from_iter(unknown.map(|place| &*self.header.cells[place]));
        self.missing.first().filter(|_| !unknown.is_empty()).map(|first| {
            let names = self.missing.iter().map(|column| format!("`{}`", column.name()));
            format!(
                "no column is named {}; taken as notes: {}. To read one of them, give `--column \
                 {}=HEADER`",
                Vec::from_iter(names).join(" or "),
                quoted(unknown),
                first.name()
            )
        })
    }
}

fn candidates(row: &Row, namings: &[Naming]) -> Candidates {
    let mut candidates = Candidates::default();
    let headings = row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    for (place, heading) in headings {
        let is_free = |(column, _): &(Column, Match)| namings.iter().all(|it| it.column != *column);
        let reading = match namings.iter().find(|naming| naming.names(heading)) {
            Some(naming) => Some((naming.column, Match::Name)),
            None => Column::headed(heading).filter(is_free),
        };
        if let Some((column, how)) = reading {
            candidates[column as usize].push((place, how));
        }
    }
    candidates.iter_mut().for_each(|places| places.sort_by_key(|&(_, how)| Reverse(how)));
    candidates
}

fn is_header(candidates: &Candidates) -> bool {
    let has = |column: Column| !candidates[column as usize].is_empty();
    has(Column::Players) && Column::RESULTS.into_iter().any(has)
}

/// Refuses a `--column` whose heading is not in the header.
fn check_namings(header: &Row, namings: &[Naming]) -> Result<(), HeaderError> {
    let is_unknown =
        |it: &&Naming| !it.heading.is_empty() && !header.filled().any(|cell| it.names(cell));
    let Some(Naming { column, heading }) = namings.iter().find(is_unknown) else { return Ok(()) };
    Err(HeaderError::UnknownHeading {
        row: header.number,
        column: column.name(),
        heading: excerpt(heading),
        known: quoted(header.filled()),
    })
}

/// Why none of these rows is a header, judging by the one that looks most like one.
pub(super) fn why_no_header<'a>(rows: impl Iterator<Item = &'a Row>, namings: &[Naming]) -> String {
    let likeness = |row: &Row| {
        let known = candidates(row, namings).iter().filter(|places| !places.is_empty()).count();
        (known, row.filled().filter(|cell| cell.starts_with(char::is_alphabetic)).count())
    };
    let worded = rows.filter(|row| row.filled().nth(1).is_some() && likeness(row) > (0, 1));
    let needs = "no row names the columns. The sheet needs a header with `players` and any of \
                 `winner`, `years` and `minutes`";
    let Some(row) = worded.min_by_key(|row| Reverse(likeness(row))) else {
        return format!("{needs}; `--column NAME=HEADER` reads any other heading");
    };
    if let Err(why) = check_namings(row, namings) {
        return why.to_string();
    }
    let has_players = !candidates(row, namings)[Column::Players as usize].is_empty();
    format!(
        "{needs}. If row {} is the header, say which of {} is which, as `--column {}=HEADER`",
        row.number,
        quoted(row.filled()),
        if has_players { Column::Winner } else { Column::Players }.name()
    )
}

/// Some headings or names of tabs, for a message.
pub(super) fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    words::some(names.into_iter().map(|name| format!("`{}`", excerpt(name))), MOST_HEADINGS)
}
