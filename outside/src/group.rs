//! A child process whose whole process tree is killed when it is dropped.
//!
//! It has a process group of its own, so a terminal's SIGINT reaches the run and not the bot.

use std::process::{ChildStderr, ChildStdin, ChildStdout};

pub(super) use system::Group;

type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// `process-wrap` would kill the group only while capone lives, so a watchdog is added by hand.
#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, ExitStatus, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// A program and all that it starts.
    pub(crate) struct Group {
        child: Child,
        /// A shell that leads the group, and kills it as soon as its own input closes. That happens
        /// however capone ends, even by SIGKILL.
        watchdog: Option<Child>,
    }

    impl Group {
        pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
            let watchdog = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn();
            let mut watchdog = match watchdog {
                // A system without a shell does without the watchdog.
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                watchdog => Some(watchdog?),
            };
            let group = watchdog.as_ref().map_or(0, |leader| leader.id() as i32);
            match command.process_group(group).spawn() {
                Ok(child) => Ok(Self { child, watchdog }),
                Err(error) => {
                    // Waiting closes its input, and so ends it.
                    watchdog.as_mut().map(Child::wait);
                    Err(error)
                }
            }
        }

        pub(crate) fn take_pipes(&mut self) -> super::Pipes {
            (self.child.stdin.take(), self.child.stdout.take(), self.child.stderr.take())
        }

        /// How the program itself ended, if it has.
        pub(crate) fn status(&mut self) -> Option<ExitStatus> {
            self.child.try_wait().ok().flatten()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            let leader = Pid::from_child(self.watchdog.as_ref().unwrap_or(&self.child));
            let _ = kill_process_group(leader, Signal::KILL);
            self.watchdog.as_mut().map(Child::wait);
            // It may have left the group.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::process::{Command, ExitStatus};

    use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};

    /// A program and all that it starts, held in a job object.
    pub(crate) struct Group(Box<dyn ChildWrapper>);

    impl Group {
        pub(crate) fn spawn(command: Command) -> io::Result<Self> {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            let mut command = CommandWrap::from(command);
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).spawn().map(Self)
        }

        pub(crate) fn take_pipes(&mut self) -> super::Pipes {
            (self.0.stdin().take(), self.0.stdout().take(), self.0.stderr().take())
        }

        /// How the program itself ended, if it has. Its children may still live.
        pub(crate) fn status(&mut self) -> Option<ExitStatus> {
            self.0.inner_mut().try_wait().ok().flatten()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            if self.0.start_kill().is_ok() {
                let _ = self.0.inner_mut().wait();
            }
        }
    }
}
