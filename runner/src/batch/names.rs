//! The names that a job can have. Each is also the name of the job's folder.

use capone_engine::names::excerpt;

use crate::store::{BATCH, INDEX};

/// The folder of the shards and logs.
pub(super) const SLURM: &str = "slurm";

/// Refuses a name that would not be one folder of the job's own.
pub(super) fn check(name: &str) -> Result<(), String> {
    // Only ASCII has characters that mean something in a path.
    let is_plain = |letter: char| match letter.is_ascii() {
        true => letter.is_alphanumeric() || " _-.+=,".contains(letter),
        false => !letter.is_control(),
    };
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(is_plain)
        || name.ends_with('.')
        || name.len() > 100
    {
        return Err(format!(
            "the name `{}` cannot be a folder's; use up to 100 letters, digits, spaces and _ - .",
            excerpt(name)
        ));
    } else if [BATCH, INDEX, SLURM].contains(&name.to_lowercase().as_str()) {
        return Err(format!("the batch needs the name `{name}` for itself; choose another"));
    }
    Ok(())
}

/// Refuses a name that Windows takes for a device, such as `con` or `Aux.2`.
pub(super) fn check_for_windows(name: &str) -> Result<(), String> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt")).unwrap_or_default();
    let is_port = port.chars().count() == 1 && "0123456789¹²³".contains(port);
    if is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        return Err(format!(
            "the name `{name}` is reserved on Windows, where no folder can have it; choose another"
        ));
    }
    Ok(())
}
