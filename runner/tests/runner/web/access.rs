//! Nobody gets in where they do not belong.

use std::net::TcpListener;

use capone_engine::Stream;

use super::browser::{Browser, Link, Server, attributes};
use super::{FRIENDS, file_of, restart, serve, stored};
use crate::support::Scratch;

#[test]
fn the_hosts_pages_need_the_hosts_key() {
    let (scratch, elsewhere) = (Scratch::new(), Scratch::new());
    let (server, other, browser) = (serve(&scratch), serve(&elsewhere), Browser::new());
    assert!(server.host.starts_with("http://127.0.0.1:"));
    let (page, links) = server.new_game(&FRIENDS, &[]);
    let key = |url: &str| url.trim_end_matches('/').rsplit(['/', '.']).next().unwrap().to_owned();
    let own = key(&server.host);
    assert_eq!((own.len(), browser.get(&server.host).status), (32, 200));

    let before = scratch.files("games");
    for wrong in [key(&other.host), key(&links[0].url), own[..30].to_owned(), "0".to_owned()] {
        let [lobby, page] = [&server.host, &page].map(|url| url.replace(&own, &wrong));
        assert_eq!([&lobby, &page].map(|url| browser.get(url).status), [403; 2]);
        for url in [lobby, format!("{page}seat"), format!("{page}end")] {
            assert_eq!(browser.submit(&url, &[("seat", "1"), ("bot", "Greedy")]).status, 403);
        }
    }
    for path in ["/", "/enter/0", "/games/", &format!("/{}", file_of(&page)), "/.capone-web/secret"]
    {
        assert_eq!(browser.get(&format!("{}{path}", server.root())).status, 403, "{path}");
    }
    assert_eq!(scratch.files("games"), before);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = scratch.path(".capone-web/secret").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

/// The browser is a script here, which notes the address that it was started with.
#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_started_with_an_address_that_works_once() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    std::fs::set_permissions(scratch.path("bin/xdg-open"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let running = crate::support::Running::start(
        scratch.command("web --port 0").env("PATH", scratch.path("bin")),
    );
    crate::support::eventually("it opens", || {
        scratch.has("opened") && scratch.read("opened").ends_with('\n')
    });
    let [first, second] = [(); 2].map(|()| Browser::new().get(scratch.read("opened").trim()));
    running.signal(rustix::process::Signal::INT);
    let address = running.wait().exits(0).stdout;
    let path = first.header("location").trim_start_matches("..");
    assert!(address.trim().ends_with(path) && path.starts_with("/host/") && second.status == 403);
    assert!(!scratch.read("opened").contains(path));
}

#[test]
fn other_names_and_other_websites_are_refused() {
    let scratch = Scratch::new();
    let (server, browser) = (serve(&scratch), Browser::new());
    let (page, links) = server.new_game(&FRIENDS, &[]);
    for url in [&server.host, &links[0].url] {
        let status = |header| browser.send("GET", url, &[header], "").status;
        assert_eq!([("host", "localhost:1"), ("origin", server.root())].map(status), [200; 2]);
        let foreign = [
            ("host", "example.org"),
            ("origin", "http://example.org"),
            ("origin", "null"),
            ("origin", "http://127.0.0.1:1"),
        ];
        assert_eq!(foreign.map(status), [403; 4]);
        let answer = browser.get(url);
        assert!(answer.header("content-security-policy").contains("frame-ancestors 'none'"));
        assert_eq!(
            (answer.header("referrer-policy"), answer.header("cache-control")),
            ("same-origin", "no-store")
        );
    }
    assert_eq!(
        browser
            .send("POST", &format!("{page}end"), &[("origin", "https://example.org")], "")
            .status,
        403
    );
    assert!(!stored(&scratch, &page).sitting.unwrap().called_off);
}

#[test]
#[cfg(target_os = "linux")]
fn listen_chooses_the_address_of_the_server_and_of_its_links() {
    let scratch = Scratch::new();
    let server = Server::start(&mut scratch.command("web --port 0 --listen 127.0.0.2"));
    assert!(server.host.starts_with("http://127.0.0.2:"));
    let (_, links) = server.new_game(&FRIENDS, &[]);
    assert!(links[0].url.starts_with(server.root()) && links[0].frame("").asks());
}

#[test]
fn behind_a_proxy_the_links_are_the_public_ones() {
    const PUBLIC: &str = "https://games.example.org/capone";
    let scratch = Scratch::new();
    let server =
        Server::start(&mut scratch.command(&format!("web --port 0 --public-url {PUBLIC}/")));
    assert_eq!(server.root(), PUBLIC);
    let local = format!("http://127.0.0.1:{}", scratch.read(".capone-web/port"));
    // One proxy takes the folder out of the address and names the server as the host, and another does neither.
    for (root, host) in
        [(local.clone(), "127.0.0.1"), (format!("{local}/capone"), "games.example.org")]
    {
        let send = |method, url: &str, origin, kind, body: &str| {
            let headers = [("host", host), ("origin", origin), ("content-type", kind)];
            Browser::new().send(method, &url.replace(PUBLIC, &root), &headers, body)
        };
        let (own, form) = ("https://games.example.org", "application/x-www-form-urlencoded");
        let fields = "seat1=person&seat2=person&seat3=Greedy";
        assert_eq!(send("POST", &server.host, "https://example.org", form, fields).status, 403);
        let dealt = send("POST", &server.host, own, form, fields);
        let page =
            send("GET", &(server.host.clone() + dealt.header("location")), own, form, "").body;
        let links = attributes(&page, "<input class=\"link\"", "value");
        assert!(
            links.len() == 2
                && links[0].starts_with(&format!("{PUBLIC}/play/"))
                && page.contains("QR code")
        );
        assert!(
            send("GET", &format!("{}frame", links[0]), own, form, "").body.contains("Which cards")
        );
    }
}

#[test]
fn a_link_plays_its_own_seat_and_reaches_nothing_else() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let (page, links) = server.new_game(&FRIENDS, &[]);
    let (_, others) = server.new_game(&FRIENDS, &[]);
    let first = links[0].frame("").buttons("confirm", "action").remove(0);
    assert_eq!(links[1].act(&first).status, 403);
    assert_eq!(links[0].act(r#"{"rate":{"seat":2,"fun":1}}"#).status, 403);
    for path in ["replay", "review/1/report.html"] {
        assert_eq!(links[0].get(path).status, 403);
    }
    let (door, key) = links[0].url.rsplit_once('.').unwrap();
    for forged in [
        format!("{}2.{key}", door.strip_suffix('1').unwrap()),
        format!("{}.{key}", others[0].url.rsplit_once('.').unwrap().0),
    ] {
        assert_eq!(Link::new(forged).get("frame").status, 403);
    }
    assert!(stored(&scratch, &page).moves().next().is_none());
    let host_key = server.host.split('/').nth_back(1).unwrap();
    assert!(
        !links[0].get("").body.contains(host_key)
            && !scratch.read(&file_of(&page)).contains(key.trim_end_matches('/'))
    );
}

#[test]
fn after_the_game_a_link_reaches_the_replay_and_the_reviews_pages_alone() {
    let scratch = Scratch::new();
    scratch.write("short.toml", "end.after_years = 1");
    let server = Server::start(
        &mut scratch.command(&format!("web '{}' --port 0", scratch.path("").display())),
    );
    let (page, links) = server.new_game(&["@-Ada", "Greedy", "Greedy"], &[("rules", "short")]);
    links[0].play_out(&mut Stream::new(1));
    for path in ["replay", "review/1/report.html"] {
        let answer = links[0].get(path);
        assert!(answer.status == 200 && answer.body.contains("-Ada"), "{path}: {}", answer.body);
        assert!(answer.header("content-security-policy").starts_with("sandbox allow-scripts"));
        assert!(!answer.body.contains(scratch.path("").to_str().unwrap()));
    }
    // A rating changes the record, and the review still opens.
    assert_eq!(links[0].act(r#"{"rate":{"seat":1,"fun":4}}"#).status, 200);
    assert_eq!(links[0].get("review/1/report.html").status, 200);
    for path in [
        "review/1/run.json",
        "review/2/report.html",
        "review/6/report.html",
        "review/1/..%2Frecords.jsonl",
    ] {
        assert_eq!(links[0].get(path).status, 404, "{path}");
    }
    #[cfg(unix)]
    {
        let (outside, name) =
            (Scratch::new(), file_of(&page).replace("records.jsonl", "review-1/replay-1.html"));
        outside.write("private", "not for guests");
        let _ = std::fs::remove_file(scratch.path(&name));
        std::os::unix::fs::symlink(outside.path("private"), scratch.path(&name)).unwrap();
        assert!(!links[0].get("review/1/replay-1.html").body.contains("not for guests"));
    }
}

#[test]
fn no_request_and_no_stored_game_names_a_command_or_a_file_elsewhere() {
    let (scratch, outside) = (Scratch::new(), Scratch::new());
    outside.write("rules.toml", "invest.goal = 3");
    #[cfg(unix)]
    std::os::unix::fs::symlink(outside.path("rules.toml"), scratch.path("linked.toml")).unwrap();
    let server = serve(&scratch);
    for bot in ["exec:touch ran", "mcts:iterations=99999999", "bot.toml"] {
        assert_eq!(server.deal(&["@Ada", bot, "Greedy"], &[]).status, 400);
    }
    let elsewhere = outside.path("rules").display().to_string();
    for rules in ["linked", &elsewhere, &format!("../../..{elsewhere}")] {
        assert_eq!(server.deal(&FRIENDS, &[("rules", rules)]).status, 400);
    }
    assert!(!scratch.has("games"));

    let (page, _) = server.new_game(&FRIENDS, &[]);
    assert_eq!(
        Browser::new()
            .submit(&format!("{page}seat"), &[("seat", "1"), ("bot", "exec:touch ran")])
            .status,
        400
    );
    let file = file_of(&page);
    scratch.write(&file, scratch.read(&file).replace(r#""bot":null"#, r#""bot":"exec:touch ran""#));
    let server = restart(server, &scratch);
    assert!(Browser::new().get(&server.host).body.contains("a bot that this table does not offer"));
    assert!(!scratch.has("ran"));
}

#[test]
fn what_cannot_be_served_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    scratch.refuses("web nowhere", &["nowhere is no folder"]);
    scratch.refuses("web --listen example.org", &["--listen", "IP address"]);
    scratch.refuses("web --port 70000", &["--port", "0 to 65535"]);
    scratch.refuses("web --public-url example.org", &["--public-url", "https://"]);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    scratch
        .exits(2, &format!("web --no-open --port {port}"))
        .says(&format!("cannot listen at port {port}"));
    let server = serve(&scratch);
    scratch.exits(2, "web --no-open --port 0").says("another capone process");
    drop(server);
    scratch.write(".capone-web/secret", "");
    scratch.exits(2, "web --no-open --port 0").says("secret: it is damaged");
}
