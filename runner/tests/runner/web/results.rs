//! The list of all results, and their pages.

use super::browser::{Browser, Server, attributes};
use super::{FRIENDS, restart, serve};
use crate::support::{Scratch, eventually};

const RUN: &str = "run --bot greedy --players 3 --games 20";

/// The list's entry of a folder, once it has been read.
fn entry(server: &Server, folder: &str) -> String {
    let mut found = None;
    eventually("the folder is listed", || {
        let page = server.get("results").body;
        let is_it = |entry: &&str| {
            entry.contains(&format!("small\">{folder} ·"))
                || entry.contains(&format!("small\">{folder}<"))
        };
        found = page
            .split("<li")
            .find(is_it)
            .filter(|it| !it.contains("being read"))
            .map(str::to_owned);
        found.is_some()
    });
    found.unwrap()
}

fn report(server: &Server, folder: &str) -> String {
    attributes(&entry(server, folder), "<a class=\"report\"", "href")
        .remove(0)
        .replace("../..", server.root())
}

#[test]
fn every_kind_of_result_has_its_state_its_verdict_and_its_page() {
    let scratch = Scratch::new();
    scratch.write(
        "night.toml",
        "command = \"run\"\ngames = 20\n[[job]]\nname = \"a\"\nbot = \"greedy\"",
    );
    scratch.ok("batch night.toml --out nights/2027-01-01");
    scratch.ok("history nights --out past");
    scratch.exits(3, "balance --bot greedy --players 6 --games 2k --require fair --out gate");
    let headline =
        scratch.report(&format!("{RUN} --out 'a <b> #1'"))["headline"].as_str().unwrap().to_owned();
    scratch.ok(&format!("{RUN} --out broken"));
    let running = scratch.start("run --bot mcts --threads 1 --out busy");
    let server = serve(&scratch);
    for (folder, state, words) in [
        ("a &lt;b&gt; #1", "complete", headline.split('`').next().unwrap()),
        ("nights/2027-01-01", "complete", "1 job"),
        ("nights/2027-01-01/a", "complete", "class=\"job\""),
        ("past", "complete", "many nights"),
        ("gate", "check failed", "Is it fair?"),
        ("busy", "running elsewhere", "No verdict yet"),
    ] {
        let entry = entry(&server, folder);
        assert!(entry.contains(&format!(">{state}<")) && entry.contains(words), "{entry}");
        assert!(Browser::new().get(&report(&server, folder)).body.contains("<h1>"), "{folder}");
    }
    drop(running);
    assert!(entry(&server, "busy").contains(">stopped<"));

    // A verdict that was kept from before is not taken for that of changed files.
    assert!(entry(&server, "broken").contains(">complete<"));
    let server = restart(server, &scratch);
    scratch.write(
        "broken/checkpoint.json",
        scratch.read("broken/checkpoint.json").replace("\"cursor\":20", "\"cursor\":19"),
    );
    let broken = entry(&server, "broken");
    assert!(broken.contains(">damaged<") && broken.contains("checksum"), "{broken}");
}

#[test]
fn the_key_of_the_files_opens_the_pages_of_results_and_nothing_else() {
    let (scratch, outside) = (Scratch::new(), Scratch::new());
    outside.ok(&format!("{RUN} --out run"));
    scratch.ok(&format!("{RUN} --out run"));
    scratch.write("private.html", "<h1>");
    #[cfg(unix)]
    for (target, link) in [("run", "linked"), ("run/report.html", "run/linked.html")] {
        std::os::unix::fs::symlink(outside.path(target), scratch.path(link)).unwrap();
    }
    let (server, browser) = (serve(&scratch), Browser::new());
    let report = report(&server, "run");
    let (root, host_key) =
        (report.trim_end_matches("run/report.html"), server.host.split('/').nth_back(1).unwrap());
    assert!(!report.contains(host_key));
    let elsewhere = outside.path("run/report.html").display().to_string();
    for path in [
        "private.html",
        "run/run.json",
        "run/..%2Fprivate.html",
        "linked/report.html",
        "run/linked.html",
        &elsewhere,
        &format!("..%2F..{elsewhere}"),
        ".capone-web/secret",
    ] {
        assert_eq!(browser.get(&format!("{root}{path}")).status, 404, "{path}");
    }
    for folder in ["linked", "..", outside.path("run").to_str().unwrap()] {
        assert_eq!(server.get(&format!("study?folder={folder}")).status, 404, "{folder}");
    }

    let seat = server.new_game(&FRIENDS, &[]).1.remove(0).url;
    let [files_key, seat_key] =
        [root, &seat].map(|url| url.trim_end_matches('/').rsplit(['/', '.']).next().unwrap());
    assert_eq!(browser.get(&report.replace(files_key, seat_key)).status, 403);
    for key in [files_key, seat_key] {
        for (method, pages) in [
            ("GET", "rules kit edit look questions results study"),
            ("POST", "edit preview questions ask study"),
        ] {
            for page in pages.split(' ') {
                assert_eq!(
                    browser
                        .send(
                            method,
                            &format!("{}{page}", server.host.replace(host_key, key)),
                            &[],
                            ""
                        )
                        .status,
                    403,
                    "{page}"
                );
            }
        }
    }
}
