//! Data that a kind of bot makes once for a set of rules.

use std::any::Any;

/// Unchanging data that a bot reads through [`Context::prepared`](crate::Context::prepared).
#[derive(Debug, Default)]
pub struct Prepared(Option<Box<dyn Any + Send + Sync>>);

impl Prepared {
    /// Wraps the data.
    pub fn new(data: impl Any + Send + Sync) -> Self {
        Self(Some(Box::new(data)))
    }

    #[inline]
    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }
}
