//! Model files: a network in the safetensors format, with a format version and a checksum.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::migration;
use super::network::{LAYERS, Matrices, Network, Shape};

/// The format that this build writes. The layers and all features belong to it.
const FORMAT: u32 = 2;

/// The largest model file that is read. One of this format has about a third of a megabyte.
pub const MOST_MODEL_BYTES: u64 = 16 << 20;

/// No trained weight comes near this. Within it, no sum in the network can overflow.
const LARGEST_WEIGHT: f32 = 1e3;

/// The one key of the file's metadata. With several, their order would differ from run to run.
const METADATA_KEY: &str = "capone";

/// Why some bytes are no model that this build can play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum ModelError {
    #[error("it is larger than the {} MiB that a model file may have", MOST_MODEL_BYTES >> 20)]
    TooLarge,
    #[error("it is cut short, or is no safetensors file ({0})")]
    Unreadable(String),
    #[error("it is a safetensors file, but not one that `capone train` wrote")]
    Foreign,
    #[error(
        "it has the tensors of a model, but has lost its metadata, as happens when a program saves the \
         tensors alone. Save it with the metadata of the file that it came from; docs/learning.md says how"
    )]
    NoMetadata,
    #[error(r#"its metadata `capone` is not JSON of the form {{"format": {FORMAT}}} ({0})"#)]
    BadMetadata(String),
    #[error("it has format {0}, and this capone reads formats 1 to {FORMAT}; upgrade capone")]
    Format(u32),
    #[error("it holds a network of another shape: it lacks `{0}`")]
    MissingTensor(String),
    #[error(
        "it holds a network of another shape: `{name}` is {dtype} {found:?}, not F32 {wanted:?}"
    )]
    Shape { name: String, dtype: Dtype, found: Vec<usize>, wanted: [usize; 2] },
    #[error("it holds a network of another shape: it has {found} tensors, not {wanted}")]
    TensorCount { found: usize, wanted: usize },
    #[error("its tensor `{0}` holds a number that is not finite, or beyond ±{LARGEST_WEIGHT}")]
    NotFinite(String),
    #[error(
        "it is damaged: its weights do not match their checksum. If you have changed them yourself, take \
         `sha256` out of its metadata"
    )]
    Damaged,
}

/// A file's metadata.
#[derive(Serialize, Deserialize)]
struct Header<T> {
    format: u32,
    /// Of the tensors' bytes, in the order of the layers. A file that another program wrote may lack it.
    sha256: Option<String>,
    #[serde(flatten)]
    rest: T,
}

/// A header that says nothing further.
#[derive(Serialize, Deserialize)]
struct Nothing {}

impl Network {
    /// The network as a model file. The same weights always give the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        write(&[(String::new(), &self.weights)], Nothing {})
    }
}

/// Reads a model file. It also gives the file as capone itself would have written it, in the format that
/// it has, since a model is named by those bytes.
pub(super) fn read_network(bytes: &[u8]) -> Result<(Network, Vec<u8>), ModelError> {
    let (Header { format, rest: Nothing {}, .. }, mut sets) =
        read_any(bytes, |_| vec![String::new()])?;
    let mut weights = sets.remove(0);
    let too_large = |shape: &&Shape| weights.of(**shape).iter().any(|it| it.abs() > LARGEST_WEIGHT);
    if let Some(shape) = LAYERS.iter().find(too_large) {
        return Err(ModelError::NotFinite(shape.name.to_owned()));
    }
    let file = write_as(format, &[(String::new(), &weights)], Nothing {});
    if format == 1 {
        migration::from_format_1(&mut weights);
    }
    Ok((Network::new(weights), file))
}

/// The SHA-256 hash of some bytes, in hexadecimal digits.
pub(super) fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let digest = parts.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Serialises several sets of matrices, each with a prefix for its tensors' names.
pub fn write(sets: &[(String, &Matrices)], rest: impl Serialize) -> Vec<u8> {
    write_as(FORMAT, sets, rest)
}

fn write_as(format: u32, sets: &[(String, &Matrices)], rest: impl Serialize) -> Vec<u8> {
    let mut tensors: Vec<(String, Shape, Vec<u8>)> = Vec::new();
    for (prefix, matrices) in sets {
        for &shape in LAYERS {
            let bytes = matrices.of(shape).iter().flat_map(|it| it.to_le_bytes()).collect();
            tensors.push((format!("{prefix}{}", shape.name), shape, bytes));
        }
    }
    let sha256 = hash(tensors.iter().map(|(_, _, bytes)| bytes.as_slice()));
    let header = serde_json::to_string(&Header { format, sha256: Some(sha256), rest });
    let metadata =
        HashMap::from([(METADATA_KEY.to_owned(), header.expect("a header is plain data"))]);
    let views = tensors.iter().map(|(name, shape, bytes)| {
        let view = TensorView::new(Dtype::F32, vec![shape.rows(), shape.outputs], bytes);
        (name, view.expect("the bytes are those of the shape"))
    });
    safetensors::serialize(views, Some(metadata)).expect("the tensors are valid")
}

/// Reads what [`write()`] wrote. `prefixes` names the sets that a file with that header must have.
pub fn read<T: for<'de> Deserialize<'de>>(
    bytes: &[u8],
    prefixes: impl FnOnce(&T) -> Vec<String>,
) -> Result<(T, Vec<Matrices>), ModelError> {
    let (header, mut sets) = read_any(bytes, prefixes)?;
    if header.format == 1 {
        sets.iter_mut().for_each(migration::from_format_1);
    }
    Ok((header.rest, sets))
}

/// The same, with the matrices as the file has them.
fn read_any<T: for<'de> Deserialize<'de>>(
    bytes: &[u8],
    prefixes: impl FnOnce(&T) -> Vec<String>,
) -> Result<(Header<T>, Vec<Matrices>), ModelError> {
    if bytes.len() as u64 > MOST_MODEL_BYTES {
        return Err(ModelError::TooLarge);
    }
    let unreadable =
        |error: safetensors::SafeTensorError| ModelError::Unreadable(error.to_string());
    let file = SafeTensors::deserialize(bytes).map_err(unreadable)?;
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let text = metadata.metadata().as_ref().and_then(|all| all.get(METADATA_KEY));
    let has_our_tensors = file.names().iter().any(|name| name.ends_with(LAYERS[0].name));
    let text =
        text.ok_or(if has_our_tensors { ModelError::NoMetadata } else { ModelError::Foreign })?;
    // The format comes first, since a later one may have another header.
    let Header { format, rest: Nothing {}, .. } =
        serde_json::from_str(text).map_err(|why| ModelError::BadMetadata(why.to_string()))?;
    if !(1..=FORMAT).contains(&format) {
        return Err(ModelError::Format(format));
    }
    let header: Header<T> = serde_json::from_str(text).map_err(|_| ModelError::Foreign)?;

    let (mut sets, mut contents) = (Vec::new(), Vec::new());
    for prefix in prefixes(&header.rest) {
        let mut matrices = Matrices::zeros();
        for &shape in LAYERS {
            let data = tensor(&file, &format!("{prefix}{}", shape.name), shape)?;
            for (number, bytes) in matrices.of_mut(shape).iter_mut().zip(data.as_chunks().0) {
                *number = f32::from_le_bytes(*bytes);
            }
            if !matrices.of(shape).iter().all(|it| it.is_finite()) {
                return Err(ModelError::NotFinite(shape.name.to_owned()));
            }
            contents.push(data);
        }
        sets.push(matrices);
    }
    if file.len() != contents.len() {
        return Err(ModelError::TensorCount { found: file.len(), wanted: contents.len() });
    }
    if header.sha256.as_ref().is_some_and(|sha256| *sha256 != hash(contents)) {
        return Err(ModelError::Damaged);
    }
    Ok((header, sets))
}

/// The bytes of one layer's tensor.
fn tensor<'a>(file: &SafeTensors<'a>, name: &str, shape: Shape) -> Result<&'a [u8], ModelError> {
    let tensor = file.tensor(name).map_err(|_| ModelError::MissingTensor(name.to_owned()))?;
    let wanted = [shape.rows(), shape.outputs];
    if tensor.dtype() != Dtype::F32 || tensor.shape() != wanted {
        let (dtype, found) = (tensor.dtype(), tensor.shape().to_vec());
        return Err(ModelError::Shape { name: name.to_owned(), dtype, found, wanted });
    }
    Ok(tensor.data())
}
