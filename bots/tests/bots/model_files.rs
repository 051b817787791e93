//! A model file is read whole or refused by its fault.

use capone_bots::learned::network::{LAYERS, Shape};
use capone_bots::learned::{MOST_MODEL_BYTES, Model, ModelError, Network};

/// The file with the first `from` in it replaced by `to`, which is as long.
fn edited(from: &str, to: &str) -> Vec<u8> {
    let mut bytes = Network::random(1).to_bytes();
    let at = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
    bytes[at..at + from.len()].copy_from_slice(to.as_bytes());
    bytes
}

fn with_last_weight(weight: f32) -> Vec<u8> {
    let mut bytes = Network::random(1).to_bytes();
    *bytes.last_chunk_mut().unwrap() = weight.to_le_bytes();
    bytes
}

fn fault(bytes: &[u8]) -> ModelError {
    Model::read(bytes).unwrap_err()
}

#[test]
fn a_model_is_read_back_to_the_same_bytes_and_named_by_them() {
    let bytes = Network::random(1).to_bytes();
    let model = Model::read(&bytes).unwrap();
    assert!(model.network.to_bytes() == bytes);
    assert_eq!(model.name, Model::of(Network::random(1)).name);
    assert_ne!(model.name, Model::of(Network::random(2)).name);
}

#[test]
fn the_shipped_model_is_under_two_megabytes() {
    assert!(Model::shipped().network.to_bytes().len() < 2_000_000);
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let bytes = Network::random(1).to_bytes();
    for length in [0, 5, 8, 100, 5_000, bytes.len() / 2, bytes.len() - 1] {
        assert!(matches!(fault(&bytes[..length]), ModelError::Unreadable(_)), "{length}");
    }
}

#[test]
fn each_other_fault_is_named() {
    assert_eq!(fault(&with_last_weight(0.5)), ModelError::Damaged);
    assert!(matches!(fault(&with_last_weight(f32::NAN)), ModelError::NotFinite(_)));
    assert_eq!(fault(&edited(r#"format\":2"#, r#"format\":3"#)), ModelError::Format(3));
    assert_eq!(fault(&edited("capone", "others")), ModelError::NoMetadata);
    assert!(matches!(
        fault(&edited("policy.family", "policy.fAmily")),
        ModelError::MissingTensor(_)
    ));
    assert!(matches!(fault(&edited("[65,32]", "[32,65]")), ModelError::Shape { .. }));
    assert_eq!(fault(&vec![0; MOST_MODEL_BYTES as usize + 1]), ModelError::TooLarge);
}

/// The tensors of a model, saved again by another program with this metadata.
fn saved_again(metadata: Option<&str>, keeps: fn(&str) -> bool) -> Vec<u8> {
    let bytes = Network::random(1).to_bytes();
    let tensors = safetensors::SafeTensors::deserialize(&bytes).unwrap().tensors();
    let metadata = metadata.map(|text| [("capone".to_owned(), text.to_owned())].into());
    safetensors::serialize(tensors.into_iter().filter(|it| keeps(&it.0)), metadata).unwrap()
}

#[test]
fn a_file_from_another_program_needs_only_the_format_in_its_metadata() {
    assert_eq!(fault(&saved_again(None, |_| true)), ModelError::NoMetadata);
    assert_eq!(fault(&saved_again(None, |name| name == "policy.second")), ModelError::Foreign);
    for text in ["{'format': 2}", r#"{"format": "2"}"#] {
        assert!(matches!(fault(&saved_again(Some(text), |_| true)), ModelError::BadMetadata(_)));
    }
    let model = Model::read(&saved_again(Some(r#"{"format": 2}"#), |_| true)).unwrap();
    assert_eq!(model.name, Model::of(Network::random(1)).name);
}

#[test]
fn a_model_of_format_1_keeps_its_file_and_ignores_the_features_that_it_never_had() {
    let old = edited(r#"format\":2"#, r#"format\":1"#);
    let model = Model::read(&old).unwrap();
    assert!(model.file == old);
    let silent_rows = |network: &Network, shape: Shape| {
        let rows = network.weights.of(shape).chunks(shape.outputs).take(shape.inputs);
        rows.filter(|row| row.iter().all(|&weight| weight == 0.0)).count()
    };
    let silenced = LAYERS.iter().map(|&shape| (shape.name, silent_rows(&model.network, shape)));
    assert_eq!(
        Vec::from_iter(silenced.filter(|it| it.1 > 0)),
        [
            ("policy.family", 8),
            ("policy.table", 17),
            ("policy.rules", 7),
            ("policy.exchange.query", 7),
            ("policy.card.option", 3),
            ("policy.stake.option", 39),
            ("policy.year_end.query", 7),
            ("critic.family", 8),
            ("critic.secrets", 4),
            ("critic.table", 17),
            ("critic.rules", 7),
        ]
    );
}
