//! What a brief takes from its run, beside the study's finding.

use capone_engine::Settings;
use capone_reports::analysis::character::{Character, SkillTests};
use capone_reports::analysis::proposal::Terms;
use capone_reports::analysis::{families, main_cells};
use capone_reports::brief::{Brief, Subject};
use capone_reports::length::Pace;
use capone_reports::words;

use super::introduction::Manner;
use super::printed;
use crate::error::Result;
use crate::store::Run;

/// The brief of a finding, with the options that the run holds. `pace` is the study's own.
pub(in crate::study) fn of<'a>(
    run: &'a Run,
    subject: Subject<'a>,
    terms: Terms,
    pace: Pace,
) -> Result<Option<Brief<'a>>> {
    let (options, before) = (run.manifest.brief.as_ref(), subject.before());
    let to_printed = |it: &Settings| {
        let own = run.experiment().settings(it.players(), &Default::default())?;
        run.experiment().settings(it.players(), &printed::changes(&own))
    };
    let is_seated = |label| before.cells().any(|played| played.cell.sides.contains(label));
    let manners = run.lineups().bots.iter().filter(|bot| is_seated(&bot.label)).map(|bot| {
        match Manner::of(bot) {
            Manner::Known(manner) => manner,
            Manner::Changed(_) => "a computer player that the designer has adjusted",
            Manner::Unknown => "a program that the designer supplied",
        }
    });
    let cells = run.played();
    let (families, skill) = (
        families::of_edition(subject.last(), &main_cells(&cells), terms.tolerance),
        SkillTests::among(&cells),
    );
    let characters =
        subject.editions().into_iter().map(|it| Character::new(it.cells().copied(), &skill));
    Ok(Some(Brief {
        families,
        characters: characters.collect(),
        title: options.and_then(|it| it.title.as_deref()),
        printed: before.rules.iter().map(to_printed).collect::<Result<_>>()?,
        manners: words::groups(manners, |manner| *manner).into_iter().map(|it| it.0).collect(),
        pace: options.and_then(|it| it.seconds_per_turn).unwrap_or(pace),
        subject,
        terms,
    }))
}
