//! The networks that a program has loaded, by the hash of their model files.
//!
//! A bot's `model` parameter holds such a name once its spec is settled. So a stored run says exactly
//! which network played, wherever the file was, and this crate needs to read no file.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use super::model::{self, ModelError};
use super::network::Network;
use crate::{BotError, Params};

/// The signature of a bot that plays by a network. Its `model` parameter names the weights, and the
/// model's format fixes the features. A network of format 1 plays as it always has, so the text has stayed.
/// The golden games show if anything else changes its play.
pub(crate) const SIGNATURE: &str = "model format 1";

/// The network that ships inside the binary. bots/train-shipped-network has the commands that made it.
static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| {
    Arc::new(Model::read(include_bytes!("shipped.safetensors")).expect("a test reads this file"))
});

/// A network with its name.
#[derive(Debug)]
pub struct Model {
    /// The first 16 digits of the SHA-256 hash of its file.
    pub name: String,
    /// The network.
    pub network: Network,
    /// Its file, in the format in which it was made.
    pub file: Vec<u8>,
}

impl Model {
    /// The one that ships inside the binary.
    pub fn shipped() -> Arc<Self> {
        Arc::clone(&SHIPPED)
    }

    /// Gives a network its name.
    pub fn of(network: Network) -> Self {
        let file = network.to_bytes();
        Self::named(network, file)
    }

    /// Reads a model file of any format.
    pub fn read(bytes: &[u8]) -> Result<Self, ModelError> {
        model::read_network(bytes).map(|(network, file)| Self::named(network, file))
    }

    fn named(network: Network, file: Vec<u8>) -> Self {
        let mut name = model::hash([file.as_slice()]);
        name.truncate(16);
        Self { name, network, file }
    }
}

/// The loaded models. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct LoadedModels(Arc<Mutex<BTreeMap<String, Arc<Model>>>>);

impl LoadedModels {
    /// Makes a model known, and gives its name.
    pub fn add(&self, model: Model) -> String {
        let name = model.name.clone();
        self.0.lock().expect("no holder of the lock panics").insert(name.clone(), Arc::new(model));
        name
    }

    /// The model of that name, if it was added or is the shipped one.
    pub fn get(&self, name: &str) -> Option<Arc<Model>> {
        let added = self.0.lock().expect("no holder of the lock panics").get(name).cloned();
        added.or_else(|| (SHIPPED.name == name).then(Model::shipped))
    }

    /// Fills in the shipped model where none is given.
    pub(crate) fn complete(params: &mut Params) {
        if !params.has("model") {
            params.set_text("model", &Model::shipped().name);
        }
    }

    /// The model that a bot's parameters name.
    pub(crate) fn model_of(&self, params: &Params) -> Result<Arc<Model>, BotError> {
        let name = params.text("model");
        self.get(name).ok_or_else(|| BotError::new(format!("the model `{name}` is not loaded")))
    }
}
