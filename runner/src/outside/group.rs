//! A child process that takes its own children with it when it is dropped.
//!
//! It stands in a process group of its own, so Ctrl-C at a terminal reaches the run and not the bot.

use std::io;
use std::process::{Child, Command, Stdio};

/// A program and all that it starts.
pub(super) struct Group {
    pub(super) child: Child,
    /// Leads the group, and kills it when its input closes: so even if this process is killed.
    #[cfg(unix)]
    watchdog: Option<Child>,
}

#[cfg(unix)]
impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        // A system without a shell does without the watchdog.
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .ok();
        match command.process_group(watchdog.as_ref().map_or(0, |dog| dog.id() as i32)).spawn() {
            Ok(child) => Ok(Self { child, watchdog }),
            Err(error) => {
                watchdog.as_mut().map(Child::wait);
                Err(error)
            }
        }
    }

    fn kill_descendants(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        let leader = Pid::from_child(self.watchdog.as_ref().unwrap_or(&self.child));
        let _ = kill_process_group(leader, Signal::KILL);
        self.watchdog.as_mut().map(Child::wait);
    }
}

#[cfg(windows)]
impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        Ok(Self { child: command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()? })
    }

    fn kill_descendants(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &self.child.id().to_string()])
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill_descendants();
        // It may have left the group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
