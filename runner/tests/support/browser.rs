//! A server of `capone web` on loopback, and a browser that does what the pages' scripts do. The
//! benchmark of the tables uses them too.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use capone_engine::Stream;
use serde_json::Value as Json;
use ureq::http::{HeaderMap, Request};

/// A running server, which is killed when it is dropped.
pub struct Server {
    pub process: Child,
    /// The first line of its output.
    pub host: String,
}

impl Server {
    /// Starts a command line of `capone web`.
    pub fn start(command: &mut Command) -> Self {
        let mut process =
            command.arg("--no-open").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut host = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut host).unwrap();
        assert!(host.starts_with("http"), "the server has not started");
        Self { process, host: host.trim().to_owned() }
    }

    /// `http://127.0.0.1:PORT`.
    pub fn root(&self) -> &str {
        self.host.split_once("/host/").unwrap().0
    }

    /// Sends the form for a new game. A seat is a bot's name, or `@` and a person's.
    pub fn deal(&self, seats: &[&str], more: &[(&str, &str)]) -> Answer {
        let mut fields = Vec::from_iter(more.iter().map(|&(name, value)| (name.to_owned(), value)));
        for (taker, seat) in seats.iter().zip(1..) {
            let person = taker.strip_prefix('@');
            fields.push((format!("seat{seat}"), person.map_or(*taker, |_| "person")));
            fields.extend(person.map(|name| (format!("name{seat}"), name)));
        }
        Browser::new().submit(&self.host, &fields)
    }

    /// Begins a game, and gives the host's page of it and its links.
    pub fn new_game(&self, seats: &[&str], more: &[(&str, &str)]) -> (String, Vec<Link>) {
        let dealt = self.deal(seats, more);
        assert_eq!(
            dealt.status,
            303,
            "{:.300}",
            dealt.body.rsplit("role=\"alert\"").next().unwrap()
        );
        let next = dealt.header("location");
        let game = next.trim_start_matches("../../play/").trim_start_matches("games/");
        let page = format!("{}games/{}/", self.host, game.split(['.', '/']).next().unwrap());
        let links = attributes(&Browser::new().get(&page).body, "<input class=\"link\"", "value");
        (page, links.into_iter().map(Link::new).collect())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Answer {
    /// The text from the element with this id to the first end of a `tag`.
    pub fn part(&self, id: &str, tag: &str) -> &str {
        let rest =
            self.body.split_once(&format!(" id=\"{id}\"")).unwrap_or_else(|| panic!("no {id}")).1;
        rest.split(&format!("</{tag}>")).next().unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

/// It keeps its connections open, and follows no redirection.
#[derive(Clone)]
pub struct Browser(ureq::Agent);

impl Browser {
    pub fn new() -> Self {
        let config =
            ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
        Self(config.build().into())
    }

    pub fn send(&self, method: &str, url: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let request = Request::builder().method(method).uri(url);
        let request = headers.iter().fold(request, |it, &(name, value)| it.header(name, value));
        let response = match method {
            "GET" => self.0.run(request.body(()).unwrap()),
            _ => self.0.run(request.body(body).unwrap()),
        };
        let (head, mut body) = response.unwrap().into_parts();
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            body: body.read_to_string().unwrap(),
        }
    }

    pub fn get(&self, url: &str) -> Answer {
        self.send("GET", url, &[], "")
    }

    pub fn submit(&self, url: &str, fields: &[(impl AsRef<str>, impl AsRef<str>)]) -> Answer {
        let pairs = fields
            .iter()
            .map(|(name, value)| format!("{}={}", encoded(name.as_ref()), encoded(value.as_ref())));
        let kind = [("content-type", "application/x-www-form-urlencoded")];
        self.send("POST", url, &kind, &Vec::from_iter(pairs).join("&"))
    }
}

pub fn encoded(text: &str) -> String {
    text.bytes().map(|byte| format!("%{byte:02X}")).collect()
}

/// The value of an attribute in each tag that begins with `start` and has it.
pub fn attributes(html: &str, start: &str, name: &str) -> Vec<String> {
    let tags = html.split(start).skip(1).map(|rest| rest.split('>').next().unwrap());
    let values = tags.filter_map(|tag| tag.split_once(&format!(" {name}=\""))?.1.split('"').next());
    values
        .map(|it| {
            it.replace("&quot;", "\"")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&")
        })
        .collect()
}

/// The fields of a page, as a browser would send them.
#[derive(Clone, Debug)]
pub struct Form(pub Vec<(String, String)>);

impl Form {
    pub fn of(html: &str) -> Self {
        let mut fields = Vec::new();
        for (at, _) in html.match_indices('<') {
            let rest = &html[at..];
            let tag = &rest[..=rest.find('>').unwrap_or(0)];
            let own = |tag: &str, name| attributes(tag, "<", name).pop();
            let is_unticked = ["checkbox", "radio"].iter().any(|it| tag.contains(it))
                && !tag.contains(" checked");
            let value = if tag.starts_with("<input ") && !is_unticked {
                Some(own(tag, "value").unwrap_or_default())
            } else if tag.starts_with("<select ") {
                let options = Vec::from_iter(
                    rest.split("</select>")
                        .next()
                        .unwrap()
                        .split_inclusive('>')
                        .filter(|it| it.contains("<option")),
                );
                own(
                    options.iter().find(|it| it.ends_with(" selected>")).unwrap_or(&options[0]),
                    "value",
                )
            } else {
                continue;
            };
            fields.extend(own(tag, "name").zip(value));
        }
        Self(fields)
    }

    /// The same with other values in a field, which it must have unless that is a button's.
    pub fn with(mut self, name: &str, values: &[&str]) -> Self {
        assert!(
            ["do", "question"].contains(&name) || self.0.iter().any(|it| it.0 == name),
            "no field {name}"
        );
        self.0.retain(|it| it.0 != name);
        self.0.extend(values.iter().map(|&value| (name.to_owned(), value.to_owned())));
        self
    }
}

impl Server {
    /// One of the host's pages.
    pub fn get(&self, page: &str) -> Answer {
        Browser::new().get(&format!("{}{page}", self.host))
    }

    pub fn submit(&self, page: &str, form: &Form) -> Answer {
        Browser::new().submit(&format!("{}{page}", self.host), &form.0)
    }
}

/// A seat's link, in a browser of its own.
#[derive(Clone)]
pub struct Link {
    pub url: String,
    pub browser: Browser,
}

/// What the table's script is sent.
#[derive(Debug, PartialEq)]
pub struct Frame(pub Json);

impl Frame {
    pub fn html(&self) -> &str {
        self.0["html"].as_str().unwrap()
    }

    pub fn asks(&self) -> bool {
        self.0["asks"] == true
    }

    pub fn is_the_end(&self) -> bool {
        self.html().contains("id=\"desk\" class=\"ending\"")
    }

    /// The `draft` or the `action` of each button whose id begins like this.
    pub fn buttons(&self, id: &str, what: &str) -> Vec<String> {
        attributes(self.html(), &format!("<button id=\"{id}"), &format!("data-{what}"))
    }
}

impl Link {
    pub fn new(url: String) -> Self {
        Self { url, browser: Browser::new() }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.browser.get(&format!("{}{path}", self.url))
    }

    pub fn frame(&self, query: &str) -> Frame {
        let answer = self.get(&format!("frame?{query}"));
        assert_eq!(answer.status, 200, "{}", answer.body);
        Frame(serde_json::from_str(&answer.body).unwrap())
    }

    pub fn drafting(&self, draft: &str) -> Frame {
        self.frame(&format!("draft={}", encoded(draft)))
    }

    pub fn act(&self, action: &str) -> Answer {
        self.browser.send(
            "POST",
            &format!("{}act", self.url),
            &[("content-type", "application/json")],
            action,
        )
    }

    /// The frame in which the link is next asked, or in which the game is over.
    pub fn await_turn(&self) -> Frame {
        loop {
            let frame = self.frame("");
            if frame.asks() || frame.is_the_end() {
                return frame;
            }
            self.get(&format!("frame?seen={}", frame.0["revision"]));
        }
    }

    /// Presses buttons at random until one makes a move, and gives that one's action. It mostly uses its
    /// cards, and buys what it can.
    pub fn any_move(&self, mut frame: Frame, stream: &mut Stream) -> String {
        loop {
            let discard = frame.buttons("discard", "action").pop().filter(|_| stream.below(8) == 0);
            if let Some(action) =
                discard.or(frame.buttons("confirm", "action").pop().filter(|_| stream.below(4) > 0))
            {
                return action;
            }
            let kinds = [
                "uncover",
                "member",
                "more",
                "all-guards",
                "smallest",
                "largest",
                "target",
                "card",
            ];
            let lists = kinds.map(|kind| frame.buttons(kind, "draft"));
            let lists = if lists[4].is_empty() { &lists[..] } else { &lists[..6] };
            let most = frame.buttons("count", "draft").pop();
            let drafts = Vec::from_iter(lists.iter().flatten().chain(&most));
            if !drafts.is_empty() {
                frame = self.drafting(drafts[stream.below(drafts.len() as u32) as usize]);
            }
        }
    }

    /// Plays a game to its end, if no other link is needed for that.
    pub fn play_out(&self, stream: &mut Stream) {
        while let Some(frame) = Some(self.await_turn()).filter(Frame::asks) {
            let answer = self.act(&self.any_move(frame, stream));
            assert_eq!(answer.status, 200, "{}", answer.body);
        }
    }
}
