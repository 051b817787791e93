//! Playing, and losing nothing.

use std::path::Path;

use capone_engine::record::Mover;
use capone_engine::{Seat, Stream};
use serde_json::{Value as Json, json};

use super::browser::{Browser, Link};
use super::{FRIENDS, file_of, restart, serve, stored};
use crate::support::{Scratch, eventually};

/// The aims of cards, and the levers that the examples lack.
const ALL_AIMS: &str = r#"
actions = { reach = "anywhere", offer.victims = "member", protection.payers = "one", takeover.victims = "home", fbi.cards = 4 }
setup = { max_exchange = 0, start_player = "random", discard_face_up = true, hand_size = 8 }
illegal = { sites_per_business = 3, closed = ["bank", "bar", "casino", "jeweller", "pawnshop"] }
invest.max_steps = 1
[cards]
shelter = { count = 4, aim = "own_site", shield = true }
pardon = { count = 3, aim = "own_prisoner", send = "home" }
audit = { count = 2, aim = "richest_rival", demote = 1 }
gift = { count = 2, aim = "none", gain = "10k", cost = "150k" }
heir = { count = 3, aim = "own_dead", send = "home" }
"#;

#[test]
fn under_every_example_and_lever_each_move_that_a_page_offers_is_taken() {
    let scratch = Scratch::new();
    scratch.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/rules"), "rules");
    scratch.write("rules/all-aims.toml", ALL_AIMS);
    let (server, stream) = (serve(&scratch), &mut Stream::new(1));
    let company = ["@Ada", "Learned", "@Ben", "Aggressive", "Greedy", "Random"];
    for (file, players) in scratch.names("rules").iter().zip((3..=6).cycle()) {
        let rules = format!("rules/{}", file.trim_end_matches(".toml"));
        let (page, links) = server
            .new_game(&company[..players], &[("rules", &rules), ("screens", "one"), ("lot", "on")]);
        let link = &links[0];
        while let Some(frame) = Some(link.await_turn())
            .filter(|it| it.asks() && !it.0["heading"].as_str().unwrap().starts_with("Year 3"))
        {
            let answer = link.act(&link.any_move(frame, stream));
            assert_eq!(answer.status, 200, "{rules}: {}", answer.body);
        }
        let record = stored(&scratch, &page);
        assert!(record.variant == rules && !record.rules.is_empty() && record.moves().count() > 20);
        assert!(link.get("").body.contains("This game changes the printed rules"));
    }
}

#[test]
fn a_stake_shows_its_value_what_it_needs_and_why_it_is_not_allowed() {
    let scratch = Scratch::new();
    let only_banks = r#"
        setup = { max_exchange = 0, hand_size = 2 }
        legal.businesses = 0
        actions = { distraction.cards = 0, fbi.cards = 0, protection.cards = 0, takeover.cards = 0, offer.cards = 0 }
        illegal.cards_per_business = 8
        illegal.closed = ["weapons_shop", "jeweller", "casino", "print_shop", "night_club", "loan_office", "pawnshop", "bar", "currency_exchange"]"#;
    scratch.write("banks.toml", only_banks);
    let server = serve(&scratch);
    let (_, links) = server.new_game(&FRIENDS, &[("rules", "banks")]);
    let press = |link: &Link, ids: &[&str]| {
        ids.iter().fold(link.frame(""), |frame, id| link.drafting(&frame.buttons(id, "draft")[0]))
    };
    let shown = |ids: &[&str]| press(&links[0], &[&["card-0", "target-0"], ids].concat());
    let too_low = shown(&["member-novice", "more"]);
    assert!(too_low.html().contains("Worth <b>$25,000</b>, needs $30,000"));
    assert!(too_low.html().contains("The stake is worth $25,000, and must be worth $30,000."));
    let bad_company = shown(&["member-don", "member-novice"]);
    assert!(bad_company.html().contains("The Don shares a site with no other member"));
    assert!([too_low, bad_company].iter().all(|it| it.buttons("confirm", "action").is_empty()));

    assert_eq!(links[0].act(&shown(&["largest"]).buttons("confirm", "action")[0]).status, 200);
    let next = press(&links[1], &["card-0"]);
    assert!(
        next.html()
            .contains("Bank 1 needs $255,000, and the most that you can stake there is $250,000.")
    );
    assert_eq!(next.html().matches("<button class=\"aim\"").count(), 1);

    let mut wild: Json = serde_json::from_str(&next.buttons("target-0", "draft")[0]).unwrap();
    for (field, value) in
        [("bodyguards", 255), ("picks", 255), ("count", -128), ("target", 99), ("card", 99)]
    {
        wild[field] = value.into();
        assert!(links[1].drafting(&wild.to_string()).asks());
    }
    assert_eq!(links[1].get("frame?draft=x").status, 400);
}

#[test]
fn of_many_clicks_on_one_move_one_counts() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let (page, links) = server.new_game(&FRIENDS, &[("screens", "one")]);
    let uncovered = links[0].drafting(&links[0].frame("").buttons("uncover", "draft")[0]);
    // The same link has the next seat too, for which this move would be just as legal.
    let keep_all = &uncovered.buttons("confirm", "action")[0];
    let mut statuses = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| links[0].act(keep_all).status)).map(|it| it.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409, 409, 409]);
    assert_eq!(stored(&scratch, &page).moves().count(), 1);
}

#[test]
fn a_move_that_cannot_be_saved_is_not_made() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let (page, links) = server.new_game(&["@Ada", "@Ben", "Greedy"], &[]);
    let in_the_way =
        scratch.path(&file_of(&page).replace("records.jsonl", ".records.jsonl.unfinished"));
    std::fs::create_dir(&in_the_way).unwrap();
    let (before, action) =
        (links[1].frame(""), links[0].frame("").buttons("confirm", "action").remove(0));
    let refused = links[0].act(&action);
    assert!(refused.status == 500 && !refused.body.contains("records.jsonl"), "{refused:?}");
    assert_eq!(links[1].frame(""), before);
    std::fs::remove_dir(&in_the_way).unwrap();
    assert_eq!(links[0].act(&action).status, 200);
}

#[test]
fn a_game_goes_on_however_often_the_server_is_killed() {
    let scratch = Scratch::new();
    scratch.write("short.toml", "end.after_years = 2");
    let (mut server, stream) = (serve(&scratch), &mut Stream::new(2));
    let (page, links) = server.new_game(&["Master", "@Ada", "Learned"], &[("rules", "short")]);
    let (host, mut made) = (server.host.clone(), 0);
    loop {
        let link = Link::new(links[0].url.clone());
        let Some(frame) = Some(link.await_turn()).filter(|it| it.asks()) else { break };
        assert_eq!(link.act(&link.any_move(frame, stream)).status, 200);
        made += 1;
        // The bots are thinking just now.
        server = restart(server, &scratch);
        assert_eq!(server.host, host);
    }
    let record = stored(&scratch, &page);
    let times = record.sitting.unwrap().times;
    assert_eq!(times.iter().filter(|it| matches!(it.by, Mover::Person { .. })).count(), made);
    assert!(!record.abandoned && made >= 12 && times.is_sorted_by_key(|it| it.at_ms));
    scratch.ok(&format!("replay {}", file_of(&page))).prints("Master bot");
}

#[test]
fn a_damaged_game_is_named_and_left_alone() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let [(damaged, links), (_, others)] = [(); 2].map(|()| server.new_game(&FRIENDS, &[]));
    scratch.write(&file_of(&damaged), "{\"format\": 1");
    let server = restart(server, &scratch);
    assert!(Browser::new().get(&server.host).body.contains("Damaged: "));
    assert_eq!(
        [&links[0], &others[0]].map(|it| Link::new(it.url.clone()).get("frame").status),
        [500, 200]
    );
    assert_eq!(scratch.read(&file_of(&damaged)), "{\"format\": 1");
}

#[test]
fn the_host_hands_a_seat_to_a_bot_and_back() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let (page, links) = server.new_game(&["@Ada", "@Ben", "Greedy"], &[]);
    let hand =
        |fields: &[(&str, &str)]| Browser::new().submit(&format!("{page}seat"), fields).status;
    assert_eq!([hand(&[("seat", "3")]), hand(&[("seat", "5")])], [400; 2]);
    assert_eq!(hand(&[("seat", "1"), ("bot", "Cautious")]), 303);
    let frame = links[1].await_turn();
    assert!(
        frame.html().contains("Ada (bot)")
            && links[0].frame("").html().contains("A bot plays for Ada")
    );
    assert_eq!(hand(&[("seat", "1")]), 303);
    assert_eq!(links[1].act(&frame.buttons("confirm", "action")[0]).status, 200);
    assert!(links[0].await_turn().asks());
    assert_eq!(stored(&scratch, &page).sitting.unwrap().times[0].by, Mover::Bot);

    assert_eq!(["1", "2"].map(|seat| hand(&[("seat", seat), ("bot", "Balanced")])), [303; 2]);
    eventually("the bots finish", || !stored(&scratch, &page).abandoned);
}

#[test]
fn help_needs_the_hosts_leave_and_marks_the_game() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let alone = ["@Ada", "Greedy", "Greedy"];
    for (seats, help, statuses) in
        [(alone, false, [403, 403]), (FRIENDS, true, [200, 403]), (alone, true, [200, 200])]
    {
        let (page, links) = server.new_game(&seats, &[("help", "on")][..usize::from(help)]);
        let first = links[0].frame("");
        for link in &links {
            link.act(&link.await_turn().buttons("confirm", "action")[0]);
        }
        let turn = &links[0].await_turn().0["turn"];
        assert!(!stored(&scratch, &page).sitting.unwrap().had_help());
        let [hint, back] =
            ["hint", "take_back"].map(|it| links[0].act(&json!({it: {"turn": turn}}).to_string()));
        assert_eq!([hint.status, back.status], statuses);
        let record = stored(&scratch, &page);
        assert_eq!(record.sitting.as_ref().unwrap().had_help(), help);
        if back.status == 200 {
            let again = links[0].frame("");
            assert!(record.moves().next().is_none() && again.html().contains("no playtest"));
            // A tab that still shows the first decision is stale, though that decision is open again.
            assert_eq!(links[0].act(&first.buttons("confirm", "action")[0]).status, 409);
        } else if help {
            assert_eq!(
                links[0]
                    .act(&links[0].drafting(&hint.body).buttons("take-hint", "action")[0])
                    .status,
                200
            );
        }
    }
}

#[test]
fn a_new_game_that_makes_no_sense_is_refused_with_the_reason() {
    let scratch = Scratch::new();
    scratch.write("typo.toml", "invest.gaol = 8");
    let server = serve(&scratch);
    let long = format!("@{}", "x".repeat(25));
    for (seats, rules, reason) in [
        (&["@Ada", "Greedy"][..], "standard", "3 to 6 players"),
        (&["Greedy"; 3], "standard", "At least one seat"),
        (&["@Ada", "@ ada", "Greedy"], "standard", "Two players are called"),
        (&["@greedy", "Greedy", "Greedy"], "standard", "what a bot is called"),
        (&["@Random bot", "Random", "Random"], "standard", "what a bot is called"),
        (&["@You", "Greedy", "Greedy"], "standard", "whoever is reading"),
        (&[&long, "Greedy", "Greedy"], "standard", "at most 24 characters"),
        (&FRIENDS, "typo", "invest.goal"),
    ] {
        let answer = server.deal(seats, &[("rules", rules)]);
        let alert =
            answer.body.split_once("role=\"alert\">").unwrap().1.split_once("</p>").unwrap().0;
        assert!(answer.status == 400 && alert.contains(reason), "{alert}");
    }
    assert!(!scratch.has("games"));
}

#[test]
fn the_lot_gives_a_person_every_seat() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let seat = |_| {
        let (page, _) = server.new_game(&["@", "Random", "Random"], &[("lot", "on")]);
        stored(&scratch, &page).sitting.unwrap().people().next().unwrap()
    };
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter((0..60).map(seat))),
        Seat::ALL[..3]
    );
}

#[test]
fn the_stored_games_of_format_1_open_and_go_on() {
    let scratch = Scratch::new();
    scratch.copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/table-format-1"),
        "games",
    );
    let server = serve(&scratch);
    let lobby = Browser::new().get(&server.host).body;
    assert!(lobby.contains("fun: 4 of 5") && !lobby.contains("Damaged"));
    let page = format!("{}games/open/", server.host);
    let before = stored(&scratch, &page);
    let links = super::browser::attributes(
        &Browser::new().get(&page).body,
        "<input class=\"link\"",
        "value",
    );
    Link::new(links[0].clone()).play_out(&mut Stream::new(1));
    let after = stored(&scratch, &page);
    assert!(!after.abandoned && after.moves().take(before.moves().count()).eq(before.moves()));
    scratch.ok("playtests games --games 100").prints("Your folder of 2 games");
}
