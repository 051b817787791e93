//! The limits of the server. Beyond each, a request is refused at once.

use std::time::Duration;

/// The games that are open at once. Finished ones do not count.
pub const OPEN_GAMES: usize = 100;

/// The connections that are open at once. Most systems allow a process 1,024 open files.
pub const CONNECTIONS: usize = 800;

/// The requests that wait for one game's next move, so that no link can take all connections.
pub const WAITING_AT_A_TABLE: usize = 24;

/// The bytes of a request's address and headers.
pub const HEAD_BYTES: usize = 32 << 10;

/// The bytes of a request's body. The form of the largest rules has less than half.
pub const BODY_BYTES: usize = 256 << 10;

/// How long a request's head or body may take to arrive.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// The characters of a person's name.
pub const NAME_LENGTH: usize = 24;

/// The studies that are running or wait in line.
pub const WAITING_STUDIES: usize = 20;
