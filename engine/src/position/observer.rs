//! Whoever watches all of a game, hidden cards included.

use super::Position;
use crate::Event;

/// Watches a game. `()` watches nothing and costs nothing.
pub trait Observer {
    /// Whether it ignores every event.
    const BLIND: bool = false;
    /// Whether to compile a copy of the game loop with it inlined, which pays over millions of games.
    const INLINED: bool = false;

    /// Takes one event, with the position just after it unless the event says otherwise.
    fn see(&mut self, event: Event, position: &Position<'_>);
}

impl Observer for () {
    const BLIND: bool = true;

    #[inline(always)]
    fn see(&mut self, _: Event, _: &Position<'_>) {}
}

impl<O: Observer> Observer for &mut O {
    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        (**self).see(event, position);
    }
}

impl<O: Observer> Observer for Option<O> {
    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        if let Some(observer) = self {
            observer.see(event, position);
        }
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        self.0.see(event, position);
        self.1.see(event, position);
    }
}
