//! Starting the server, and taking its connections.

mod guard;
mod port;

use std::fs;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::extract::Path;
use axum::response::Redirect;
use axum::routing::get;
use capone_bots::Cancel;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

use crate::access::address::{Address, PublicUrl};
use crate::access::keys::{self, Secret};
use crate::app::App;
use crate::library::Library;
use crate::refusal::{Refusal, Result};
use crate::room::Room;
use crate::sync::lock;
use crate::work::line::Line;
use crate::work::look::Looks;
use crate::{host, limits, seat};

/// The folder, within the served one, of the secret and the port. The caller makes it, and locks it.
pub const STATE: &str = ".capone-web";

/// How often the server looks whether it is to stop.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// What the flags of `capone web` say.
#[derive(Clone, Debug)]
pub struct Options {
    /// The folder to serve.
    pub folder: PathBuf,
    /// The address to listen at.
    pub listen: IpAddr,
    /// Without it, the folder's last port.
    pub port: Option<u16>,
    /// Where a proxy or a tunnel offers the server.
    pub public_url: Option<PublicUrl>,
}

/// A server that has its port, and is ready to serve.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    app: Arc<App>,
    ticket: String,
}

impl Server {
    /// Takes the port, and sets up the folder's unfinished games again.
    pub fn start(options: Options, library: Arc<dyn Library>) -> Result<Self> {
        let folder = options.folder.canonicalize().map_err(Refusal::bad_input)?;
        let state = options.folder.join(STATE);
        // The secret must not be committed with the games.
        fs::write(state.join(".gitignore"), "*\n").map_err(Refusal::failed)?;
        let secret = Secret::open(&state.join("secret"))?;
        let listener = port::listen(options.listen, options.port, &state.join("port"), &*library)?;
        let socket = listener.local_addr().map_err(Refusal::failed)?;

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(Refusal::failed)?;
        let entered = runtime.enter();
        let listener =
            listener.set_nonblocking(true).and_then(|()| TcpListener::from_std(listener));
        let app = Arc::new(App {
            room: Room::open(folder.clone(), Arc::clone(&library)),
            folder,
            address: Address { socket, public: options.public_url },
            secret,
            line: Line::new(Arc::clone(&library)),
            looks: Looks::new(Arc::clone(&library)),
            saving: Mutex::default(),
            last_asked: Mutex::default(),
            library,
            analysing: Arc::default(),
        });
        drop(entered);
        Ok(Self {
            runtime,
            listener: listener.map_err(Refusal::failed)?,
            app,
            ticket: keys::nonce(),
        })
    }

    /// The host's page: behind the proxy or the tunnel, if there is one.
    pub fn host_link(&self) -> String {
        let public = self.app.address.public();
        public.map_or_else(
            || self.local_host_link(),
            |url| format!("{url}/{}", host::path(&self.app)),
        )
    }

    /// The host's page for a browser on this computer.
    pub fn local_host_link(&self) -> String {
        format!("{}/{}", self.app.address.local(), host::path(&self.app))
    }

    /// A link that leads to that page once. Other users of the computer can read the address with which
    /// a browser is started, so that must not hold the key.
    pub fn link_for_one_use(&self) -> String {
        format!("{}/enter/{}", self.app.address.local(), self.ticket)
    }

    /// Serves until `stop` is cancelled.
    pub fn serve(self, stop: &Cancel) {
        let Self { runtime, listener, app, ticket } = self;
        // The verdicts are then at hand when the host first looks for them.
        let library = Arc::clone(&app.library);
        std::thread::spawn(move || library.results(false));
        let (routes, places) =
            (routes(Arc::clone(&app), ticket), Arc::new(Semaphore::new(limits::CONNECTIONS)));
        runtime.block_on(async {
            while !stop.is_cancelled() {
                match tokio::time::timeout(HEARTBEAT, listener.accept()).await {
                    Ok(Ok((stream, _))) => {
                        tokio::spawn(converse(stream, routes.clone(), Arc::clone(&places)));
                    }
                    // The process may be out of files for a moment.
                    Ok(Err(_)) => tokio::time::sleep(HEARTBEAT).await,
                    Err(_nobody_came) => {}
                }
            }
        });
        app.line.close();
        // Every write is atomic, so nothing else that is still at work needs to finish.
        runtime.shutdown_timeout(Duration::from_secs(2));
    }
}

fn routes(app: Arc<App>, ticket: String) -> Router {
    let (ticket, host_page) =
        (Arc::new(Mutex::new(Some(ticket))), format!("../{}", host::path(&app)));
    let enter = |Path(given): Path<String>| async move {
        let used = lock(&ticket).take_if(|ticket| *ticket == given);
        used.map(|_| Redirect::to(&host_page)).ok_or(keys::WRONG_LINK)
    };
    let mut routes = Router::new()
        .route("/enter/{ticket}", get(enter))
        .merge(host::routes(&app))
        .merge(seat::routes());
    if let Some(path) = app.address.public_path() {
        routes = routes.clone().nest(path, routes);
    }
    routes
        .fallback(async || keys::WRONG_LINK)
        .layer(axum::middleware::from_fn_with_state(Arc::clone(&app), guard::guard))
        .with_state(app)
}

/// Answers the requests of one connection, if there is a place for it.
async fn converse(mut stream: TcpStream, routes: Router, places: Arc<Semaphore>) {
    const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\nThe server has too many connections.";
    // Whatever fails here is the other side's affair: it has gone, or has sent no HTTP.
    let Ok(_place) = places.try_acquire() else {
        let _ = stream.write_all(FULL).await;
        return;
    };
    let _ = stream.set_nodelay(true);
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::PATIENCE)
        .max_buf_size(limits::HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes))
        .await;
}
