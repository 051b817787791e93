//! The system's limits on open files and processes, which many outside bots can reach.

use std::io;

use capone_bots::BotError;

/// Raises this process's soft limit on open files as far as is allowed, the first time it is called.
/// The usual 1,024, or 256 on macOS, is too few for outside bots on a machine with many cores.
pub(crate) fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        /// The most that macOS grants, whatever its hard limit says.
        const ENOUGH: u64 = 10_240;
        static RAISED: std::sync::Once = std::sync::Once::new();
        RAISED.call_once(|| {
            let limit = getrlimit(Resource::Nofile);
            let wanted = limit.maximum.unwrap_or(ENOUGH).min(ENOUGH);
            if limit.current.is_some_and(|current| current < wanted) {
                // If this is refused, `why_not_started` names the limit once it is reached.
                let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
            }
        });
    }
}

/// Explains why a program could not be started, and does not blame it for a limit of the system.
pub(crate) fn why_not_started(error: &io::Error) -> BotError {
    #[cfg(unix)]
    {
        use rustix::io::Errno;

        let limit = match Errno::from_io_error(error) {
            Some(Errno::MFILE | Errno::NFILE) => Some(("open files", "ulimit -n")),
            Some(Errno::AGAIN) => Some(("processes", "ulimit -u")),
            _ => None,
        };
        if let Some((what, command)) = limit {
            return BotError::not_its_fault(format!(
                "the bot is not at fault: capone has reached the system's limit on {what}, and so \
                 cannot start it. Raise the limit with `{command}`, or use fewer --threads"
            ));
        }
    }
    BotError::new(format!("it could not be started: {error}"))
}
