//! A game in play: it is changed by one request at a time, saved, and only then shown.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use capone_engine::record::Mover;
use capone_engine::{Seat, Seats};
use tokio::sync::{Semaphore, watch};

use super::game::{Game, Turn};
use super::roster::Rival;
use super::thinking;
use crate::access::keys;
use crate::library::Library;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::sync::lock;

/// How long a request waits for a change. Proxies give up on a silent one after half a minute or more.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// How long a bot waits before it tries again to save its move.
const RETRY: Duration = Duration::from_secs(2);

/// More searches at once than cores would end no sooner, and would crowd out the people's requests.
static CORES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(thread::available_parallelism().map_or(1, usize::from)));

/// What the players of a table are shown.
#[derive(Clone)]
pub(crate) struct Shown {
    pub(crate) game: Arc<Game>,
    /// It differs after every change, and after a restart.
    pub(crate) revision: u32,
    /// Whether a bot's move cannot be made or saved.
    pub(crate) is_stuck: bool,
}

/// A game, its folder, and those who wait for it.
pub(crate) struct Table {
    /// From the served folder.
    pub(crate) folder: PathBuf,
    library: Arc<dyn Library>,
    shown: watch::Sender<Shown>,
    /// Held while a change is saved. Readers never wait for it.
    changing: Mutex<()>,
    waiting: Semaphore,
    attendance: Mutex<Attendance>,
}

struct Attendance {
    /// By seat, when its browser last asked for the game.
    last_seen: [Option<Instant>; 6],
    /// The latest decision that its person has been shown, and when.
    asked: Option<(Turn, Instant)>,
    last_change: Instant,
}

impl Table {
    /// A table for a game that is on disk. Its bots begin to play.
    pub(super) fn open(folder: PathBuf, game: Game, library: Arc<dyn Library>) -> Arc<Self> {
        let revision = u32::from_le_bytes(keys::random());
        let attendance =
            Attendance { last_seen: [None; 6], asked: None, last_change: Instant::now() };
        let table = Arc::new(Self {
            folder,
            library,
            shown: watch::Sender::new(Shown { game: Arc::new(game), revision, is_stuck: false }),
            changing: Mutex::new(()),
            waiting: Semaphore::new(limits::WAITING_AT_A_TABLE),
            attendance: Mutex::new(attendance),
        });
        tokio::spawn(Arc::clone(&table).play_the_bots());
        table
    }

    pub(crate) fn shown(&self) -> Shown {
        self.shown.borrow().clone()
    }

    pub(crate) fn game(&self) -> Arc<Game> {
        self.shown().game
    }

    /// Changes the game. If `change` refuses, or the game cannot be saved, it stays as it was.
    pub(crate) fn change(&self, change: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        let _alone = lock(&self.changing);
        let mut game = Game::clone(&self.game());
        change(&mut game)?;
        self.library.write_record(&self.folder, game.record())?;
        lock(&self.attendance).last_change = Instant::now();
        self.show(|shown| (shown.game, shown.is_stuck) = (Arc::new(game), false));
        Ok(())
    }

    fn show(&self, change: impl FnOnce(&mut Shown)) {
        self.shown.send_modify(|shown| {
            change(shown);
            shown.revision = shown.revision.wrapping_add(1);
        });
    }

    /// Waits a while for another revision than `seen`, and says whether there is one.
    pub(crate) async fn changes_from(&self, seen: u32) -> Result<bool> {
        let full = |_| Refusal::Full("Too many browsers have this game open.".to_owned());
        let _place = self.waiting.try_acquire().map_err(full)?;
        let mut shown = self.shown.subscribe();
        let changed = shown.wait_for(|it| it.revision != seen);
        Ok(tokio::time::timeout(LONGEST_WAIT, changed).await.is_ok())
    }

    /// Notes that the browser of these seats is there.
    pub(crate) fn note_visit(&self, seats: Seats) {
        let mut attendance = lock(&self.attendance);
        seats.iter().for_each(|seat| attendance.last_seen[seat.index()] = Some(Instant::now()));
    }

    /// Whether a seat's browser has asked for the game lately. One that is hidden may ask only once a minute.
    pub(crate) fn is_attended(&self, seat: Seat) -> bool {
        let last_seen = lock(&self.attendance).last_seen[seat.index()];
        last_seen.is_some_and(|seen| seen.elapsed() < Duration::from_secs(70))
    }

    /// Starts the clock of a decision, when its person first sees it.
    pub(crate) fn note_asked(&self, turn: Turn) {
        let mut attendance = lock(&self.attendance);
        if attendance.asked.is_none_or(|(asked, _)| asked != turn) {
            attendance.asked = Some((turn, Instant::now()));
        }
    }

    /// The person who makes this decision now, with the time that it took.
    pub(crate) fn person_deciding(&self, turn: Turn) -> Mover {
        let attendance = lock(&self.attendance);
        let asked = attendance.asked.filter(|(asked, _)| *asked == turn);
        let since = asked.map_or(attendance.last_change, |(_, when)| when);
        Mover::Person { took_ms: since.elapsed().as_millis() as u64 }
    }

    /// Makes the bots' moves until the game is over. A bot thinks on a thread of its own, and holds no lock.
    async fn play_the_bots(self: Arc<Self>) {
        let mut changes = self.shown.subscribe();
        loop {
            let is_due = |shown: &Shown| shown.game.is_over() || shown.game.due_bot().is_some();
            let Ok(shown) = changes.wait_for(is_due).await.map(|it| it.clone()) else { return };
            if shown.game.is_over() {
                return;
            }
            let table = Arc::clone(&self);
            let searches = shown.game.due_bot().is_some_and(Rival::searches);
            let core = if searches { CORES.acquire().await.ok() } else { None };
            let moved = tokio::task::spawn_blocking(move || table.move_a_bot(&shown.game)).await;
            drop(core);
            match moved.unwrap_or_else(|panic| Err(Refusal::failed(panic))) {
                Ok(()) | Err(Refusal::Stale) => {}
                Err(why) => {
                    if !shown.is_stuck {
                        self.library
                            .warn(&format!("{} cannot go on: {why}", self.folder.display()));
                        self.show(|shown| shown.is_stuck = true);
                    }
                    tokio::time::sleep(RETRY).await;
                }
            }
        }
    }

    fn move_a_bot(&self, before: &Game) -> Result<()> {
        let rival = before.due_bot().ok_or(Refusal::Stale)?;
        let mv = thinking::choose(rival, before, self.library.registry())?;
        self.change(|game| {
            game.check_turn(before.turn())?;
            // The host may have given the seat back meanwhile.
            game.due_bot().ok_or(Refusal::Stale)?;
            game.make(mv, Mover::Bot)
        })
    }
}
