//! The gradient against finite differences, and the same bits from every set of instructions.

use std::sync::LazyLock;

use capone_bots::learned::features::{Habits, Observation, Privileged};
use capone_bots::learned::network::{LAYERS, Matrices, Network};
use capone_bots::learned::{
    Actor, Decision, Model, RuleTables, SampledStage, Sampler, SecondOpinion,
};
use capone_bots::{BotSpec, Cancel, Registry};
use capone_engine::{Deal, Game, Phase, PlayerCount, Rules, Stream};
use fearless_simd::Level;

use crate::backward::Backward;
use crate::loss::Loss;
use crate::{Learner, Opponent, Schedule, SelfPlay, TrainingSetup};

/// Rules under which every layer has an input, and a short game has every phase.
fn rules() -> Rules {
    let changes = [("actions.fbi.cards", "6"), ("invest.goal", "8"), ("setup.max_years", "3")];
    Rules::with(PlayerCount::FOUR, &changes).unwrap()
}

/// An untrained network whose logits differ enough to have a gradient in every layer.
fn network() -> Network {
    let mut network = Network::random(1);
    let (weights, others) = (network.weights.by_layer(LAYERS), Network::random(2).weights);
    for (weight, other) in weights.into_iter().flatten().zip(others.all()) {
        *weight = 1.2 * *weight + 0.5 * other;
    }
    network
}

const LOSS: Loss<'static> = Loss {
    advantage: 30.0,
    entropy_bonus: 10.0,
    guess_weight: 20.0,
    l1_penalty: 0.1,
    imitation: None,
};
const IMITATION_WEIGHT: f32 = 15.0;
static TEACHER: LazyLock<Network> = LazyLock::new(|| Network::random(3));
const CRITIC_TARGET: [f32; 6] = [0.1, 0.6, 0.0, 0.2, 0.0, 0.0];

/// The entropy of a decision, summed over its stages, in nats.
fn entropy(sampler: &Sampler, decision: &Decision) -> f32 {
    let stages = sampler.stages(decision).iter();
    let all = stages.flat_map(|stage| &sampler.scored().probabilities[stage.options.clone()]);
    all.filter(|&&p| p > 0.0).map(|&p| -p * libm::logf(p)).sum()
}

/// The cross-entropy from the teacher's policy, summed over a decision's stages.
fn cross_entropy(sampler: &Sampler, decision: &Decision) -> f32 {
    let Some(pass) = sampler.pass(decision) else { return 0.0 };
    let (mut teacher, scored) = (SecondOpinion::new(&TEACHER, pass), sampler.scored());
    let of_stage = |stage: &SampledStage| {
        let logits = &scored.logits[stage.options.clone()];
        let total = libm::logf(logits.iter().map(|&logit| libm::expf(logit)).sum());
        let taught = teacher.probabilities(stage.head, &scored.options[stage.options.clone()]);
        taught.iter().zip(logits).map(|(taught, logit)| taught * (total - logit)).sum::<f32>()
    };
    sampler.stages(decision).iter().map(of_stage).sum()
}

/// The L1 norm of the trunk's activations for a decision.
fn l1_norm(sampler: &Sampler, decision: &Decision) -> f32 {
    let Some((pass, observation)) = sampler.pass(decision).zip(sampler.observation(decision))
    else {
        return 0.0;
    };
    let embeddings = pass.trunk.embeddings[..observation.families().len()].as_flattened();
    embeddings.iter().chain(&pass.trunk.first).chain(&pass.trunk.second).sum()
}

/// The loss of one decision with `network`, its move, and the gradient. The same `seed` gives the same
/// stages unless a change of the weights tips one of them.
fn loss(
    network: &Network,
    game: &Game<'_>,
    tables: &RuleTables,
    seed: u64,
) -> (f64, String, Matrices) {
    let (view, mut habits) = (game.view(), Habits::default());
    let known = tables.appraise(&view, &mut habits);
    let (observation, mut sampler) = (Observation::new(&known), Sampler::default());
    let actor = Actor { network, tables, temperature: 1.0 };
    let mut decision = sampler.decide(actor, &known, &mut Stream::new(seed));
    let mut loss = -f64::from(LOSS.advantage) * f64::from(sampler.probability(&decision)).ln();
    loss -= f64::from(LOSS.entropy_bonus * entropy(&sampler, &decision));
    loss += f64::from(IMITATION_WEIGHT * cross_entropy(&sampler, &decision));
    loss += f64::from(LOSS.l1_penalty * l1_norm(&sampler, &decision));

    let rival = view.seat().next(view.rules().players());
    if let (Some(card), Some(_)) = (game.state().hand(rival).get(0), sampler.observation(&decision))
    {
        sampler.each_guess(actor, &known, |holder, guessed, chance| {
            if (holder, guessed) == (rival, card) {
                loss -= f64::from(LOSS.guess_weight) * f64::from(chance).ln();
            }
        });
        sampler.add_guess(actor, (&known, &mut decision), rival, card);
    }

    let privileged =
        Privileged::new(&known, |seat| game.state().hand(seat), view.rules().players().all());
    let pass = network.critic(&observation, &privileged);
    let with_nobody = |shares: [f32; 6]| {
        let nobody = 1.0 - shares.iter().map(|&share| f64::from(share)).sum::<f64>();
        shares.map(f64::from).into_iter().take(4).chain([nobody])
    };
    let terms = with_nobody(CRITIC_TARGET).zip(with_nobody(pass.chances));
    loss -= terms.map(|(target, chance)| target * chance.ln()).sum::<f64>();

    let (backward, mut gradient) = (Backward::new(network), Matrices::zeros());
    Loss { imitation: Some((&TEACHER, IMITATION_WEIGHT)), ..LOSS }.backpropagate(
        &backward,
        (&sampler, &decision),
        &mut gradient,
    );
    backward.critic(&pass, (&observation, &privileged), &CRITIC_TARGET, &mut gradient);
    (loss, format!("{:?}", decision.mv), gradient)
}

#[test]
fn the_gradient_of_every_layer_agrees_with_finite_differences() {
    const STEP: f32 = 2e-3;
    let (rules, network, mut stream) = (rules(), network(), Stream::new(1));
    let (tables, mut game) =
        (RuleTables::new(&rules), Game::new(&rules, Deal::new(1, rules.players(), 0)));
    let mut errors = vec![Vec::new(); LAYERS.len()];
    while game.ending().is_none() {
        let seed = stream.bits();
        let (_, mv, gradient) = loss(&network, &game, &tables, seed);
        for (&shape, errors) in LAYERS.iter().zip(&mut errors) {
            // The slope is measured along the gradient's signs with random sizes, so that it is steep,
            // and each weight has a part in it.
            let sizes =
                gradient.of(shape).iter().map(|&slope| slope.signum() * f32::from(slope != 0.0));
            let mut direction: Vec<f32> = sizes.map(|sign| sign * stream.unit() as f32).collect();
            let length = direction.iter().map(|it| it * it).sum::<f32>().sqrt();
            direction.iter_mut().for_each(|it| *it /= length);
            let slope: f32 =
                gradient.of(shape).iter().zip(&direction).map(|(slope, by)| slope * by).sum();
            let is_sampled = game.position().phase() != Phase::Play || seed.is_multiple_of(3);
            if length == 0.0 || slope < 0.05 || !is_sampled {
                continue;
            }
            let [below, above] = [-STEP, STEP].map(|step| {
                let mut moved = network.clone();
                moved
                    .weights
                    .of_mut(shape)
                    .iter_mut()
                    .zip(&direction)
                    .for_each(|(weight, by)| *weight += step * by);
                loss(&moved, &game, &tables, seed)
            });
            if below.1 == mv && above.1 == mv {
                errors.push(((above.0 - below.0) / f64::from(2.0 * STEP * slope) - 1.0).abs());
            }
        }
        let moves = game.view().legal_moves();
        let uses: Vec<_> =
            moves.iter().filter(|mv| matches!(mv, capone_engine::Move::Action { .. })).collect();
        let random = moves[stream.below(moves.len() as u32) as usize];
        game.play(uses.first().map_or(random, |&&mv| mv)).unwrap();
    }
    for (shape, mut errors) in LAYERS.iter().zip(errors) {
        // A step across a ReLU's kink spoils a few of the differences.
        errors.sort_by(f64::total_cmp);
        assert!(errors.len() >= 5, "{} was checked {} times", shape.name, errors.len());
        assert!(errors[errors.len() * 3 / 4] < 0.02, "{}: {errors:?}", shape.name);
    }
}

/// Self-play with one opponent, among whom the learner has a teacher.
fn self_play(schedule: Schedule) -> SelfPlay<'static> {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::default);
    static GREEDY: LazyLock<BotSpec> = LazyLock::new(|| REGISTRY.parse("greedy").unwrap());
    let (factory, params) = (REGISTRY.factory("greedy").unwrap(), &GREEDY.params);
    let opponents =
        vec![Opponent { label: "greedy", factory, params, seed: 0, teacher: Some(&TEACHER) }];
    SelfPlay::new(TrainingSetup {
        seed: 1,
        rules: vec![rules()],
        varied: 0.5,
        opponents,
        exploits: false,
        schedule,
    })
}

/// Takes updates until the learner has taken `updates`.
fn train(learner: &mut Learner, schedule: Schedule, updates: u64) {
    let self_play = self_play(schedule);
    let mut workspace = self_play.workspace();
    while learner.update() < updates {
        let play = |minibatch| {
            // Help must not change a bit, so the signature's test covers both ways.
            let has_help = &|| minibatch == 1;
            self_play
                .play(learner, minibatch, &mut workspace, &Cancel::default(), has_help)
                .unwrap()
        };
        let minibatches: Vec<_> = (0..2).map(play).collect();
        learner.learn(&minibatches, schedule).unwrap();
    }
}

#[test]
fn every_set_of_instructions_trains_to_the_same_bits() {
    let schedule = Schedule::new(1_000, true);
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    let trained = levels.into_iter().map(|level| {
        let mut learner = Learner::new(Network { level, ..network() });
        train(&mut learner, schedule, 3);
        learner.network().to_bytes()
    });
    let trained: Vec<_> = trained.collect();
    assert!(trained.iter().all(|bytes| *bytes == trained[0]));
    assert!(trained[0] != network().to_bytes());
}

#[test]
fn the_signature_changes_whenever_the_trained_network_does() {
    let (schedule, mut learner) = (Schedule::new(1_000, true), Learner::new(network()));
    train(&mut learner, schedule, 10);
    assert_eq!(
        (crate::SIGNATURE, Model::of(learner.network).name.as_str()),
        ("method 3", "a42b16d6cb423918")
    );
}

#[test]
fn a_learner_that_is_saved_and_read_goes_on_to_the_same_bits() {
    let schedule = Schedule::new(1_000, true);
    let mut learner = Learner::new(network());
    train(&mut learner, schedule, 3);
    let (mut read, notes): (_, String) = Learner::from_bytes(&learner.to_bytes(&"notes")).unwrap();
    train(&mut learner, schedule, 5);
    train(&mut read, schedule, 5);
    assert_eq!(notes, "notes");
    assert!(read.to_bytes(&()) == learner.to_bytes(&()));
}

#[test]
fn an_update_that_diverges_leaves_the_last_good_network() {
    let schedule = Schedule::new(1_000, true);
    let (self_play, mut learner) = (self_play(schedule), Learner::new(network()));
    let mut minibatch = self_play
        .play(&learner, 0, &mut self_play.workspace(), &Cancel::default(), &|| false)
        .unwrap();
    minibatch.gradient.matrices.of_mut(LAYERS[3])[0] = f32::INFINITY;
    let before = learner.to_bytes(&());
    assert!(learner.learn(&[minibatch], schedule).is_err());
    assert!(learner.to_bytes(&()) == before);
}
