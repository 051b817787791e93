//! Beyond each limit there is a refusal, and the server goes on.

use std::io::{Read, Write};
use std::net::TcpStream;

use capone_web::limits;

use super::browser::Browser;
use super::{FRIENDS, restart, serve};
use crate::support::{Scratch, eventually};

/// Opens a connection, and sends this much of a request.
fn begin(url: &str, method: &str, more: &str) -> TcpStream {
    let (host, path) = url.trim_start_matches("http://").split_once('/').unwrap();
    let mut stream = TcpStream::connect(host).unwrap();
    // The server may refuse it before all is sent.
    let _ = write!(stream, "{method} /{path} HTTP/1.1\r\nhost: {host}\r\n{more}");
    stream
}

fn status(stream: &mut TcpStream) -> String {
    let mut line = [0; 12];
    stream.read_exact(&mut line).unwrap();
    String::from_utf8_lossy(&line[9..]).into_owned()
}

#[test]
fn a_request_that_is_too_large_is_refused_before_it_has_arrived() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let length = format!("content-length: {}\r\n\r\n", limits::BODY_BYTES + 1);
    assert_eq!(status(&mut begin(&server.host, "POST", &length)), "413");
    let chunk = format!(
        "transfer-encoding: chunked\r\n\r\nfffffff\r\n{}",
        "x".repeat(limits::BODY_BYTES + 1)
    );
    assert_eq!(status(&mut begin(&server.host, "POST", &chunk)), "413");
    let header = format!("cookie: {}", "x".repeat(limits::HEAD_BYTES));
    assert_eq!(status(&mut begin(&server.host, "GET", &header)), "431");
    assert_eq!(Browser::new().get(&server.host).status, 200);
}

#[test]
fn open_games_are_limited_and_ending_one_makes_room() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let (page, _) = server.new_game(&FRIENDS, &[]);
    (1..limits::OPEN_GAMES).for_each(|_| assert_eq!(server.deal(&FRIENDS, &[]).status, 303));
    let server = restart(server, &scratch);
    let refused = server.deal(&FRIENDS, &[]);
    assert!(refused.status == 503 && refused.body.contains("100 games are open"));
    assert_eq!(Browser::new().send("POST", &format!("{page}end"), &[], "").status, 303);
    assert_eq!(server.deal(&FRIENDS, &[]).status, 303);
}

#[test]
fn one_link_cannot_hold_more_connections_than_a_table_has() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let (_, links) = server.new_game(&FRIENDS, &[]);
    let frame = links[0].frame("");
    let url = format!("{}frame?seen={}", links[1].url, frame.0["revision"]);
    let mut waiting =
        Vec::from_iter((0..=limits::WAITING_AT_A_TABLE).map(|_| begin(&url, "GET", "\r\n")));
    let has_an_answer = |stream: &TcpStream| {
        stream.set_nonblocking(true).unwrap();
        let has_one = stream.peek(&mut [0]).is_ok();
        stream.set_nonblocking(false).unwrap();
        has_one
    };
    eventually("one is refused", || waiting.iter().any(has_an_answer));
    assert_eq!(links[0].act(&frame.buttons("confirm", "action")[0]).status, 200);
    let statuses = Vec::from_iter(waiting.iter_mut().map(status));
    assert_eq!(statuses.iter().filter(|it| *it == "503").count(), 1, "{statuses:?}");
}

#[test]
fn connections_are_limited_and_idle_ones_are_closed() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let address = server.root().trim_start_matches("http://");
    let mut idle =
        Vec::from_iter((0..limits::CONNECTIONS).map(|_| TcpStream::connect(address).unwrap()));
    assert_eq!(status(&mut TcpStream::connect(address).unwrap()), "503");
    idle.iter_mut().for_each(|stream| assert_eq!(stream.read(&mut [0]).unwrap(), 0));
    assert_eq!(Browser::new().get(&server.host).status, 200);
}
