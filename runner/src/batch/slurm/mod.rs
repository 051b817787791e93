//! A batch on Slurm: a job array for all that is missing, a second for the games that must wait for
//! learners, and one job that merges after them.

mod options;
mod queue;
mod sbatch;
pub(crate) mod task;

use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use capone_reports::words;

use super::job::{Part, Splitting};
use super::stored::Batch;
use super::summary::BatchSummary;
use super::{alarm, index};
use crate::error::{Error, Result};
use crate::experiment::Shard;
use crate::input::numbers;
use crate::runtime::Runtime;
use crate::store::{Folder, SLURM, digest};
use crate::study::flags::RunningFlags;
use options::UserOptions;
pub(super) use queue::is_queued;
use sbatch::{JobId, Script};

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Slurm")]
#[group(skip)]
pub(crate) struct SlurmFlags {
    /// Submit what is missing as a Slurm job array, with a merge after it
    #[arg(long)]
    slurm: bool,
    /// Split each job that can be split into this many tasks; each learner of --learn is a task
    /// before them [default: 1]
    #[arg(long, value_name = "N", requires = "slurm")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    shards: Option<u32>,
    /// Ask for this partition
    #[arg(long, value_name = "NAME", requires = "slurm")]
    partition: Option<String>,
    /// Ask for this much time for each task, in Slurm's words, as 4:00:00
    #[arg(long, value_name = "TIME", requires = "slurm")]
    time: Option<String>,
    /// Ask for this many CPUs for each task, which uses them all
    #[arg(long, value_name = "N", requires = "slurm")]
    #[arg(value_parser = numbers::threads)]
    cpus_per_task: Option<usize>,
    /// Pass any other option to sbatch, as --sbatch=--account=games; repeatable
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// In a script: play this job; FILE is then the batch's folder
    #[arg(long, hide = true, conflicts_with_all = ["slurm", "task_merge"])]
    pub(crate) task: Option<String>,
    /// In a script: play only this part of the job
    #[arg(long, hide = true, requires = "task", value_parser = numbers::shard)]
    task_shard: Option<Shard>,
    /// In a script: train only the job's learner with this number
    #[arg(long, hide = true, requires = "task", conflicts_with = "task_shard")]
    task_learner: Option<NonZeroUsize>,
    /// In a script: merge what the tasks have played
    #[arg(long, hide = true, conflicts_with = "slurm")]
    pub(crate) task_merge: bool,
}

/// What came of handing a batch to Slurm.
pub(crate) enum Submission {
    /// In a dry run: the scripts that would be submitted.
    Scripts(String),
    /// Every job was complete already.
    NothingLeft(BatchSummary),
    Queued(Queued),
}

/// A batch in Slurm's queue.
pub(crate) struct Queued {
    pub(crate) dir: String,
    pub(crate) logs: PathBuf,
    /// The number of tasks in each array.
    tasks: Vec<usize>,
    /// Whether the user has asked to wait for its end.
    pub(crate) is_awaited: bool,
    /// The arrays, and then the merge.
    jobs: Vec<JobId>,
}

impl Queued {
    /// The job number of each array, with the number of its tasks. A second waits for the first.
    pub(crate) fn arrays(&self) -> impl Iterator<Item = (&str, usize)> {
        self.jobs.iter().map(|job| job.number.as_str()).zip(self.tasks.iter().copied())
    }

    /// The job number of the merge.
    pub(crate) fn merge(&self) -> &str {
        &self.jobs[self.jobs.len() - 1].number
    }

    /// Waits until the tasks and the merge have ended, and says what came of them.
    pub(crate) fn wait(&self, runtime: &Runtime) -> Result<BatchSummary> {
        queue::wait_for(&self.jobs)?;
        // After a merge this only finds what is missing. If Slurm has lost the merge, it makes up for it.
        task::merge(Path::new(&self.dir), runtime)
    }
}

impl SlurmFlags {
    pub(crate) fn is_wanted(&self) -> bool {
        self.slurm
    }

    pub(crate) fn splitting(&self) -> Splitting {
        Splitting { shards: self.shards.unwrap_or(1), learners: self.slurm }
    }

    /// What a task is to play of its job.
    pub(crate) fn part(&self) -> Part {
        let learner = self.task_learner.map(|number| Part::Learner(number.get() - 1));
        learner.or(self.task_shard.map(Part::Shard)).unwrap_or(Part::Whole)
    }

    pub(crate) fn submit(
        &self,
        batch: &Batch,
        flags: &RunningFlags,
        dry_run: bool,
        runtime: &Runtime,
    ) -> Result<Submission> {
        let (site, user) = (Site::new(&batch.dir, runtime)?, UserOptions::read(&self.sbatch)?);
        let summary = BatchSummary::new(batch);
        let arrays = arrays(batch, &summary);
        // Each script waits for the jobs before it, whose numbers it is given.
        let script = |before: &[&str]| match arrays.get(before.len()) {
            Some(tasks) => self.array(&site, &user, tasks, flags, before),
            None => self.merge(&site, &user, before),
        };
        if dry_run {
            let scripts =
                (0..=arrays.len()).map(|count| script(&["ARRAY_ID", "SECOND_ID"][..count]));
            return Ok(Submission::Scripts(scripts.map(|it| it.to_string()).collect()));
        }
        sbatch::check_installed()?;
        queue::check_name(&site.name)?;
        let folder = Folder::lock(&batch.dir)?;
        queue::check_remembered(&batch.dir)?;
        batch.save(&folder, &runtime.registry)?;
        index::write(&summary, &folder, runtime)?;
        if summary.is_complete() {
            return Ok(Submission::NothingLeft(summary));
        }
        // Slurm makes no folder for a log.
        let logs = batch.dir.join(SLURM);
        fs::create_dir_all(&logs).map_err(|cause| Error::unwritable(&logs, cause))?;
        alarm::reset(&summary.jobs, &folder);
        let (mut jobs, mut folder) = (Vec::<JobId>::new(), Some(folder));
        while jobs.len() <= arrays.len() {
            // The merge needs the lock, and may start at once.
            folder.take_if(|_| jobs.len() == arrays.len());
            let before = Vec::from_iter(jobs.iter().map(|job| job.number.as_str()));
            let submitted = script(&before).submit(jobs.first());
            jobs.push(submitted.map_err(|error| half_submitted(error, &before))?);
            queue::remember(&batch.dir, &jobs)?;
        }
        let (dir, tasks, is_awaited) =
            (site.dir, arrays.iter().map(Vec::len).collect(), user.waits);
        Ok(Submission::Queued(Queued { dir, logs, tasks, is_awaited, jobs }))
    }

    fn array(
        &self,
        site: &Site,
        user: &UserOptions,
        tasks: &[String],
        flags: &RunningFlags,
        after: &[&str],
    ) -> Script {
        let own = [
            Some(format!("--array=1-{}{}", tasks.len(), user.throttle)),
            Some(site.log("task-%A_%a")),
            self.cpus_per_task.map(|cpus| format!("--cpus-per-task={cpus}")),
        ];
        // Without `--threads`, a task would use every CPU of a node that does not confine jobs.
        let threads =
            flags.threads.map_or("\"${SLURM_CPUS_ON_NODE:-1}\"".into(), |n| n.to_string());
        let limit = flags.time_limit.map(|limit| format!(" --time-limit {}s", limit.as_secs_f64()));
        let mut body = "case $SLURM_ARRAY_TASK_ID in\n".to_owned();
        body.extend(tasks.iter().zip(1..).map(|(task, id)| format!("{id}) set -- {task} ;;\n")));
        // With `exec` the signal before a preemption reaches capone, and its status reaches Slurm.
        body += &format!(
            "*) exit 2 ;;\nesac\nexec {} \"$@\" --threads {threads}{}\n",
            site.command(),
            limit.unwrap_or_default()
        );
        Script { options: self.options(site, own, user, after), body }
    }

    fn merge(&self, site: &Site, user: &UserOptions, after: &[&str]) -> Script {
        let own = [Some(site.log("merge-%j")), Some("--cpus-per-task=1".to_owned())];
        let body = format!("exec {} --task-merge\n", site.command());
        Script { options: self.options(site, own, user, after), body }
    }

    /// A script's options: those that all scripts have, its `own`, and then the user's, which win. It
    /// is to start `after` the jobs with these numbers.
    fn options(
        &self,
        site: &Site,
        own: impl IntoIterator<Item = Option<String>>,
        user: &UserOptions,
        after: &[&str],
    ) -> Vec<String> {
        let fixed = ["--ntasks=1", "--requeue", "--open-mode=append"].map(str::to_owned);
        let place = [format!("--job-name={}", site.name), format!("--chdir={}", site.dir)];
        let asked = [("partition", &self.partition), ("time", &self.time)];
        let asked = asked.map(|(name, value)| value.as_ref().map(|it| format!("--{name}={it}")));
        let hold = (user.holds && after.is_empty()).then(|| "--hold".to_owned());
        let optional = own.into_iter().chain([hold]).chain(asked).flatten();
        // It comes last, and so replaces any dependency of the user's, for which the first array has
        // waited. With `afterok`, one failed task would leave the others pending for ever.
        let dependency =
            (!after.is_empty()).then(|| format!("--dependency=afterany:{}", after.join(":")));
        let options = place.into_iter().chain(fixed).chain(optional);
        options.chain(user.passed_on.clone()).chain(dependency).collect()
    }
}

/// The command-line flags of each task that has work left, by array. The tasks that need a learner
/// who is still to be trained make up the second.
fn arrays(batch: &Batch, summary: &BatchSummary) -> Vec<Vec<String>> {
    let mut arrays = [Vec::new(), Vec::new()];
    for (_, job) in batch.jobs.iter().enumerate().filter(|(at, _)| !summary.is_finished(*at)) {
        let (task, parts) =
            (format!("--task {}", shell_words::quote(&job.name)), batch.open_parts_of(job));
        let after_learners = usize::from(matches!(parts.first(), Some(Part::Learner(_))));
        for part in parts {
            match part {
                Part::Learner(index) => {
                    arrays[0].push(format!("{task} --task-learner {}", index + 1))
                }
                Part::Shard(shard) => {
                    arrays[after_learners].push(format!("{task} --task-shard {shard}"))
                }
                Part::Whole => arrays[after_learners].push(task.clone()),
            }
        }
    }
    arrays.into_iter().filter(|tasks| !tasks.is_empty()).collect()
}

/// sbatch's refusal of a script, after it has taken the arrays with these numbers.
fn half_submitted(error: Error, arrays: &[&str]) -> Error {
    if arrays.is_empty() {
        return error;
    }
    Error::Failed(format!(
        "{error}\nThe tasks of array {} are submitted; when they have ended, submit again for the rest.",
        words::list(arrays)
    ))
}

/// Where the program and the batch are. Every node must see both at these paths.
struct Site {
    /// The words that start capone.
    program: Vec<String>,
    dir: String,
    /// The name of the Slurm jobs, which differs from folder to folder.
    name: String,
}

impl Site {
    fn new(dir: &Path, runtime: &Runtime) -> Result<Self> {
        let text = |path: std::io::Result<PathBuf>| {
            let path = path.map_err(Error::bad_input)?;
            // Given a backslash, Slurm drops it and ignores `%a`, so all tasks would share one log.
            let is_unfit = |letter: char| letter.is_control() || cfg!(unix) && letter == '\\';
            let text = path.to_str().filter(|text| !text.contains(is_unfit));
            let advice = || {
                format!(
                    "the path {} has a character that Slurm cannot take; rename it",
                    path.display()
                )
            };
            text.map(str::to_owned).ok_or_else(|| Error::BadInput(advice()))
        };
        let dir = text(path::absolute(dir).map(|path| path.components().collect()))?;
        let name = format!("capone-{}", &digest(&dir)[..8]);
        let (file, arguments) = match runtime.program.split_first() {
            Some((file, arguments)) => (PathBuf::from(file), arguments),
            None => (env::current_exe().map_err(Error::bad_input)?, &[][..]),
        };
        if !file.is_file() {
            return Err(Error::BadInput(format!(
                "--slurm: the scripts would start {}, which is not there; install capone again",
                file.display()
            )));
        }
        let words = [file].into_iter().chain(arguments.iter().map(PathBuf::from));
        Ok(Self { program: words.map(|word| text(Ok(word))).collect::<Result<_>>()?, dir, name })
    }

    /// Slurm reads `%` in the whole path of a log, even in the part that `--chdir` would supply.
    fn log(&self, pattern: &str) -> String {
        format!("--output={}/{SLURM}/{pattern}.log", self.dir.replace('%', "%%"))
    }

    fn command(&self) -> String {
        shell_words::join(self.program.iter().map(String::as_str).chain(["batch", &self.dir]))
    }
}
