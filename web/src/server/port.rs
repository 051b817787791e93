//! Finding a port. Links hold it, so a folder keeps the one that it had.

use std::fs;
use std::io::ErrorKind;
use std::net::{IpAddr, TcpListener};
use std::path::Path;

use crate::library::Library;
use crate::refusal::{Refusal, Result};

/// The port of a folder that has had none, if it is free.
const USUAL: u16 = 19_290;

/// Listens at the `given` port, or else at the one in the file `kept`, or else at any. That file then has it.
pub(super) fn listen(
    ip: IpAddr,
    given: Option<u16>,
    kept: &Path,
    library: &dyn Library,
) -> Result<TcpListener> {
    let former = fs::read_to_string(kept).ok().and_then(|text| text.trim().parse().ok());
    let port = given.or(former).unwrap_or(USUAL);
    let bound = match TcpListener::bind((ip, port)) {
        Err(cause) if given.is_none() && cause.kind() == ErrorKind::AddrInUse => {
            if former.is_some() {
                library.warn(&format!(
                    "another program has port {port}, so links that were sent before do not work; \
                     for those, end that program and start again with --port {port}"
                ));
            }
            TcpListener::bind((ip, 0))
        }
        bound => bound,
    };
    let listener = bound.map_err(|cause| match cause.kind() {
        ErrorKind::AddrNotAvailable => Refusal::BadInput(format!(
            "--listen {ip}: that is no address of this computer; 0.0.0.0 stands for all of them"
        )),
        _ => Refusal::BadInput(format!(
            "cannot listen at port {port}: {cause}; choose another with --port"
        )),
    })?;
    let port = listener.local_addr().map_err(Refusal::failed)?.port();
    fs::write(kept, port.to_string())
        .map_err(|cause| Refusal::BadInput(format!("cannot write {}: {cause}", kept.display())))?;
    Ok(listener)
}
