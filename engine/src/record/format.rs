//! The version of the record format.

/// The format that this build writes. The standard rules belong to it, since a record holds only
/// what differs from them.
pub const FORMAT: u32 = 1;
