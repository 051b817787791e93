//! The quick look at rules that are being edited. A new one ends the one before.

use std::sync::{Arc, Mutex};
use std::thread;

use capone_bots::Cancel;
use capone_engine::Settings;
use capone_reports::analysis::glance::Glance;

use crate::library::Library;
use crate::sync::lock;

/// How far a look has come.
#[derive(Clone, Default)]
pub(crate) struct Sight {
    pub(crate) glance: Option<Glance>,
    /// Its failure, or `Ok` once all its games are played.
    pub(crate) end: Option<Result<(), String>>,
}

struct Look {
    number: u64,
    settings: Settings,
    cancel: Cancel,
    sight: Arc<Mutex<Sight>>,
}

pub(crate) struct Looks {
    library: Arc<dyn Library>,
    latest: Mutex<Option<Look>>,
    /// Held by the thread of the look that is playing.
    playing: Arc<Mutex<()>>,
}

impl Looks {
    pub(crate) fn new(library: Arc<dyn Library>) -> Self {
        Self { library, latest: Mutex::default(), playing: Arc::default() }
    }

    /// Begins to look at the rules file `text`, whose `settings` these are, unless the latest look is at the
    /// same. It gives the look's number.
    pub(crate) fn take(&self, text: &str, settings: &Settings) -> u64 {
        let mut latest = lock(&self.latest);
        if let Some(same) = latest.as_ref().filter(|look| look.settings == *settings) {
            return same.number;
        }
        let number = latest.take().map_or(1, |former| {
            former.cancel.cancel();
            former.number + 1
        });
        let look = Look {
            number,
            settings: settings.clone(),
            cancel: Cancel::default(),
            sight: Arc::default(),
        };
        let (library, playing) = (Arc::clone(&self.library), Arc::clone(&self.playing));
        let (text, cancel, sight) = (text.to_owned(), look.cancel.clone(), Arc::clone(&look.sight));
        let players = settings.players();
        thread::spawn(move || {
            let _alone = lock(&playing);
            if !cancel.is_cancelled() {
                let end = library
                    .look(&text, players, &cancel, &|glance| lock(&sight).glance = Some(glance));
                lock(&sight).end = Some(end.map_err(|why| why.to_string()));
            }
        });
        *latest = Some(look);
        number
    }

    /// What the look with this number shows, unless a later one has ended it.
    pub(crate) fn sight(&self, number: u64) -> Option<Sight> {
        let latest = lock(&self.latest);
        latest.as_ref().filter(|look| look.number == number).map(|look| lock(&look.sight).clone())
    }
}
