//! No answer holds a hidden card or the seed.

use capone_engine::record::Record;

use super::browser::{Frame, Link};
use super::{FRIENDS, file_of, restart, serve, stored};
use crate::support::Scratch;

/// Makes the move that shows least: it exchanges the first card, discards the first, and buys nothing.
fn move_unseen(link: &Link) {
    let mut frame = link.frame("");
    for id in ["uncover", "card-0", "count-0"] {
        let is_chosen = !frame.buttons("discard", "action").is_empty();
        if let Some(draft) = frame.buttons(id, "draft").pop().filter(|_| !is_chosen) {
            frame = link.drafting(&draft);
        }
    }
    let action =
        frame.buttons("discard", "action").pop().or(frame.buttons("confirm", "action").pop());
    assert_eq!(link.act(&action.unwrap()).status, 200);
}

/// The same game for seat 1, in which seats 2 and 3 have had each other's cards, under another seed.
fn twin(record: &Record) -> Record {
    let mut twin = Record { seed: "7".to_owned(), ..record.clone() };
    for year in &mut twin.years {
        year.hands.swap(1, 2);
        let [second, third] = [2, 3].map(|seat| {
            Vec::from_iter((0..year.moves.len()).filter(|&at| year.moves[at].seat.number() == seat))
        });
        for (one, other) in second.into_iter().zip(third) {
            let kept = year.moves[one].mv.clone();
            year.moves[one].mv = std::mem::replace(&mut year.moves[other].mv, kept);
        }
    }
    twin
}

/// All that a link can be shown: its page, every step, and every draft that the live frame leads to.
fn sights(link: &Link) -> Vec<String> {
    let live = link.frame("");
    let steps =
        (0..live.0["next"].as_u64().unwrap()).map(|step| link.frame(&format!("step={step}")));
    let drafts = live.buttons("card", "draft").into_iter().map(|draft| link.drafting(&draft));
    let without_revision = |Frame(mut frame)| {
        frame["revision"].take();
        frame.to_string()
    };
    let page = link.get("").body.split_once("<script").unwrap().0.to_owned();
    steps.chain(drafts).map(without_revision).chain([page]).collect()
}

#[test]
fn a_link_cannot_tell_two_games_apart_that_differ_in_hidden_cards_and_the_seed() {
    for screens in ["own", "one"] {
        let scratch = Scratch::new();
        let server = serve(&scratch);
        let (page, links) = server.new_game(&FRIENDS, &[("screens", screens)]);
        // A year, and in the second the exchange, two rounds of cards, and one card each of seats 2 and 3.
        while stored(&scratch, &page).moves().count() < 21 + 3 + 6 + 2 {
            move_unseen(links.iter().find(|link| link.frame("").asks()).unwrap());
        }
        assert!(links[0].frame("").asks());
        let (record, before) = (stored(&scratch, &page), Vec::from_iter(links.iter().map(sights)));
        assert!(before.iter().flatten().all(|sight| !sight.contains(&record.seed)));
        scratch.write(&file_of(&page), serde_json::to_string(&twin(&record)).unwrap());
        let _server = restart(server, &scratch);
        let after = Vec::from_iter(links.iter().map(|link| sights(&Link::new(link.url.clone()))));
        assert!(before[0] == after[0] && before[0].len() > 30, "{screens}");
        assert!(before[1..].iter().zip(&after[1..]).all(|(before, after)| before != after));
    }
}

#[test]
fn a_made_up_draft_shows_no_rivals_cards() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let (_, links) = server.new_game(&FRIENDS, &[]);
    let movers_draft = links[0].frame("").buttons("card-0", "draft").remove(0);
    assert_eq!(links[1].drafting(&movers_draft), links[1].frame(""));
}

#[test]
fn every_game_has_a_seed_of_its_own_from_all_64_bits() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let seed = |_| stored(&scratch, &server.new_game(&FRIENDS, &[]).0).seed.parse::<u64>().unwrap();
    let seeds = Vec::from_iter((0..40).map(seed));
    assert_eq!(seeds.iter().fold(0, |varying, seed| varying | (seed ^ seeds[0])), u64::MAX);
}
