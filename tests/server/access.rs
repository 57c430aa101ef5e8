//! Every route, tried by everyone, as a page and through the API.

use crate::bots::{WAIT, bot};
use crate::harness::repository;
use crate::site::{Answer, MULTIPART, PAIRS, STRANGER, Site, assemble, contest_file, multipart, until};
use arena_play::Replay;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Who {
    Stranger,
    Rival,
    Owner,
    Organiser,
}
use Who::{Organiser, Owner, Rival, Stranger};

const ANYONE: &[Who] = &[Stranger, Rival, Owner, Organiser];
const SIGNED_IN: &[Who] = &[Rival, Owner, Organiser];
const PRIVY: &[Who] = &[Owner, Organiser];

/// What the owner's bot holds, logs, stores and calls its function. Each begins `secret`.
const CODE: &str = "secret-code";
const LOG: &str = "secret-log";
const KEY: &str = "secret-key";
const VALUE: &str = "secret-value";
const FUNCTION: &str = "secret-function";
const INVITATION: &str = "secret-invitation";

/// Each route, who may use it, and the secret that it shows the owner and the organiser. The order is one in which
/// each can succeed.
const ROUTES: &[(&str, &str, &[Who], Option<&str>)] = &[
    ("GET", "/health", ANYONE, None),
    ("GET", "/contest", ANYONE, None),
    ("GET", "/files/{name}", ANYONE, None),
    ("GET", "/ladder", ANYONE, None),
    ("GET", "/final", ANYONE, None),
    ("GET", "/matches", ANYONE, None),
    ("GET", "/matches/{number}", ANYONE, Some(LOG)),
    ("GET", "/matches/{number}/replay", ANYONE, Some(LOG)),
    ("GET", "/me", SIGNED_IN, None),
    ("GET", "/bots/{bot}", ANYONE, Some(KEY)),
    ("GET", "/bots/{bot}/storage", PRIVY, Some(VALUE)),
    ("GET", "/bots/{bot}/versions/{version}", PRIVY, Some(FUNCTION)),
    ("GET", "/bots/{bot}/versions/{version}/code", PRIVY, Some(CODE)),
    ("GET", "/organiser", &[Organiser], None),
    ("POST", "/people", ANYONE, None),
    ("POST", "/me/token", SIGNED_IN, None),
    ("POST", "/bots", &[Rival, Owner], None),
    ("POST", "/bots/{bot}/versions/{version}/play", &[Owner], None),
    ("POST", "/bots/{bot}/withdraw", &[Owner], None),
    ("POST", "/organiser/pause", &[Organiser], None),
    ("POST", "/organiser/resume", &[Organiser], None),
    ("POST", "/organiser/bots/{bot}/disqualify", &[Organiser], None),
    ("POST", "/organiser/bots/{bot}/reinstate", &[Organiser], None),
    ("POST", "/organiser/people/{person}/ban", &[Organiser], None),
    ("POST", "/organiser/people/{person}/unban", &[Organiser], None),
    ("POST", "/organiser/people/{person}/token", &[Organiser], None),
    ("POST", "/organiser/close", &[Organiser], None),
    ("POST", "/organiser/final", &[Organiser], None),
    ("GET", "/final/matches/{number}", ANYONE, Some(LOG)),
    ("GET", "/final/matches/{number}/replay", ANYONE, Some(LOG)),
];

/// It stores and logs, and crashes in round 5.
fn secretive() -> String {
    let turn = format!(
        "(drop (call $set (i32.const 0) (i32.const 10) (i32.const 20) (i32.const 12)))
        (call $log (i32.const 40) (i32.const 10))
        (if (i32.eq (i32.load (local.get $shared)) (i32.const 5)) (then (call ${FUNCTION}))) {WAIT}"
    );
    let data = [KEY, VALUE, LOG, CODE].iter().zip((0..).step_by(20));
    let data: String = data.map(|(text, at)| format!("(data (i32.const {at}) \"{text}\")")).collect();
    bot(&turn, &format!("{data} (func ${FUNCTION} unreachable)"))
}

/// All that an answer holds, with replays and films unpacked.
fn contents(answer: &Answer) -> String {
    let mut text = format!("{:?}{}", answer.headers, answer.text());
    if let Ok(replay) = Replay::read(&*answer.body) {
        text += &String::from_utf8_lossy(&postcard::to_stdvec(&replay).unwrap());
    }
    if let Some((_, rest)) = answer.text().split_once("id=\"film\">") {
        let packed = BASE64_STANDARD.decode(rest.split_once('<').unwrap().0).unwrap();
        text += &String::from_utf8_lossy(&miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap());
    }
    text
}

struct Scene {
    site: Site,
    is_api: bool,
    /// By [`Who`].
    tokens: [String; 4],
    seed: String,
    /// The owner's bot, and a ladder match between it and the rival's.
    bot: u64,
    shared_match: u64,
}

impl Scene {
    fn new(is_api: bool) -> Scene {
        let mut site = Site::start(PAIRS, "final = 'manual'");
        let tokens = [STRANGER.into(), site.sign_up("rival"), site.sign_up("owner"), site.organiser.clone()];
        site.folder
            .write("contest.toml", contest_file(PAIRS, &format!("final = 'manual'\ninvitations = ['{INVITATION}']")));
        site.restart();
        // Having a bot in the same match must not show the rival the owner's log.
        site.enter(&tokens[Rival as usize], "plain", &bot(WAIT, ""));
        let bot = site.enter(&tokens[Owner as usize], "secretive", &secretive());
        let mut shared_match = None;
        until("the two have met", || {
            let list = site.get(&format!("/api/matches?bot={bot}"), STRANGER).json();
            let shared =
                list["matches"].as_array().unwrap().iter().find(|played| played.to_string().contains("rival/"));
            shared_match = shared.and_then(|played| played["number"].as_u64());
            shared_match.is_some()
        });
        let seed = site.secret_seed();
        Scene { site, is_api, tokens, seed, bot, shared_match: shared_match.unwrap() }
    }

    fn path(&self, route: &str) -> String {
        let (mut bot, mut number) = (self.bot, self.shared_match);
        if route.ends_with("/withdraw") {
            bot = self.site.enter(&self.tokens[Owner as usize], "spare", &crate::bots::bot(WAIT, ""));
        } else if route.starts_with("/final/") {
            self.site.await_final();
            let of = |bot| self.site.get(&format!("/api/bots/{bot}"), STRANGER).json()["final_matches"].take();
            let (ours, theirs) = (of(bot), of(bot - 1));
            let shared = ours.as_array().unwrap().iter().find(|number| theirs.as_array().unwrap().contains(number));
            number = shared.unwrap().as_u64().unwrap();
        }
        let values = [
            ("{name}", "tournament.toml".into()),
            ("{number}", number.to_string()),
            ("{bot}", bot.to_string()),
            ("{version}", "1".into()),
            ("{person}", "2".into()),
            ("/storage", format!("/storage?key={KEY}")),
        ];
        let path = values.iter().fold(route.to_string(), |path, (blank, value)| path.replace(blank, value));
        if self.is_api { format!("/api{path}") } else { path }
    }

    fn ask(&self, who: Who, method: &str, path: &str, origin: Option<(&str, &str)>) -> Answer {
        let token = &self.tokens[who as usize];
        let (name, value) = match self.is_api {
            true => ("authorization", format!("Bearer {token}")),
            false => ("cookie", self.site.cookie(token)),
        };
        let (kind, body) = match method {
            "GET" => (("accept", "*/*"), Vec::new()),
            _ if path.ends_with("/bots") => (MULTIPART, multipart("extra.wasm", &assemble(&bot(WAIT, "")))),
            _ => {
                let fields = format!("name=friend-of-{who:?}&invitation={INVITATION}");
                (("content-type", "application/x-www-form-urlencoded"), fields.into())
            }
        };
        let headers: Vec<_> = [(name, value.as_str()), kind].into_iter().chain(origin).collect();
        self.site.send(method, path, &headers, &body).unwrap()
    }
}

fn try_every_route(is_api: bool) {
    let mut scene = Scene::new(is_api);
    for &(method, route, allowed, shown) in ROUTES {
        let path = scene.path(route);
        for &who in ANYONE {
            let case = format!("{method} {path} as {who:?}");
            for elsewhere in [("sec-fetch-site", "same-site"), ("origin", "http://127.0.0.1:1"), ("origin", "null")] {
                let answer = (method == "POST").then(|| scene.ask(who, method, &path, Some(elsewhere)));
                assert!(answer.is_none_or(|answer| answer.status == 403), "{case}, from {elsewhere:?}");
            }
            let answer = scene.ask(who, method, &path, Some(("origin", &scene.site.url)));
            let text = contents(&answer);
            // A browser that is not signed in is offered the forms.
            if allowed.contains(&who) || (route, is_api) == ("/me", false) {
                assert!(answer.status < 400, "{case}: {text}");
            } else {
                assert_eq!(answer.status, if who == Stranger { 401 } else { 403 }, "{case}: {text}");
            }
            match shown.filter(|_| PRIVY.contains(&who)) {
                Some(secret) => assert!(text.contains(secret), "{case} lacks {secret}: {text}"),
                None => assert!(!text.contains("secret-"), "{case} leaks: {text}"),
            }
            let mut others = scene.tokens.iter().filter(|token| !token.is_empty());
            assert!(!text.contains(&scene.seed) && others.all(|token| !text.contains(token)), "{case} leaks: {text}");
            assert!(answer.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
            assert_eq!(answer.header("cache-control"), "no-store", "{case}");

            if route.ends_with("/token") && allowed.contains(&who) {
                let holder = if route == "/me/token" { who } else { Owner } as usize;
                let body = answer.text();
                let old =
                    std::mem::replace(&mut scene.tokens[holder], body[body.find("arena_").unwrap()..][..70].into());
                assert_eq!(scene.site.get("/api/me", &old).status, 401, "{case}");
            }
        }
    }
    assert_eq!(scene.site.await_final()["seed"], scene.seed);
    scene.site.kill();
    for file in ["log", "out/contest.db", "out/contest.db-wal"] {
        let text = String::from_utf8_lossy(&std::fs::read(scene.site.folder.path(file)).unwrap()).into_owned();
        assert!(scene.tokens[1..].iter().all(|token| !text.contains(&token[6..])), "a token is in {file}");
        assert!(file != "log" || !(text.contains(&scene.seed) || text.contains("secret-")));
    }
}

#[test]
fn the_api_shows_each_person_only_what_is_theirs() {
    try_every_route(true);
}

#[test]
fn the_pages_show_each_person_only_what_is_theirs() {
    try_every_route(false);
}

#[test]
fn every_route_is_tried_and_documented() {
    let (served, manual) = (arena_server::routes(), std::fs::read_to_string(repository("docs/api.md")).unwrap());
    assert_eq!(served.len(), ROUTES.len());
    for (method, path) in served {
        assert!(ROUTES.iter().any(|tried| (tried.0, tried.1) == (method, path)), "{method} {path} is not tried");
        assert!(manual.contains(&format!("`{method} /api{path}`")), "{method} {path} is not documented");
    }
}

#[test]
fn a_cookie_is_kept_from_scripts_and_other_sites_and_is_no_use_to_the_api() {
    let site = Site::start(PAIRS, "url = 'https://Contest.example.org/'");
    let fields = json!({ "token": site.sign_up("ada") }).to_string();
    let sign_in = |origin| {
        let headers = [("content-type", "application/json"), ("origin", origin)];
        site.send("POST", "/sign-in", &headers, fields.as_bytes()).unwrap()
    };
    assert_eq!(sign_in(&site.url).status, 403);
    let answer = sign_in("https://contest.example.org");
    let (cookie, attributes) = answer.header("set-cookie").split_once(';').unwrap();
    assert!(cookie.starts_with("__Host-") && attributes.ends_with("HttpOnly; SameSite=Lax; Secure"));
    assert!(site.send("GET", "/me", &[("cookie", cookie)], b"").unwrap().text().contains("Signed in as ada"));
    site.send("GET", "/api/me", &[("cookie", cookie)], b"").unwrap().refused(401, "token");
    assert!(site.post("/sign-out", STRANGER, json!({})).header("set-cookie").contains("=; Path=/; Max-Age=0"));
}

#[test]
fn what_strangers_write_stays_text() {
    let site = Site::start(PAIRS, "name = '<i>Cup'");
    let ada = site.sign_up("ada");
    let turn = "(drop (call $set (i32.const 0) (i32.const 12) (i32.const 0) (i32.const 1)))
        (call $log (i32.const 0) (i32.const 16))
        (if (i32.eq (i32.load (local.get $shared)) (i32.const 5)) (then unreachable))";
    let id =
        site.enter(&ada, "markup", &bot(&format!("{turn} {WAIT}"), r#"(data (i32.const 0) "\"><i>&../x=1\1b[2J")"#));
    site.await_matches("ada/markup", 1);
    let cookie = site.cookie(&ada);
    let page = |path: &str| site.send("GET", path, &[("cookie", &cookie)], b"").unwrap();
    let refusal = site.post("/people", STRANGER, json!({ "name": "<i>\u{1b}[2J\u{9b}\n{" }));
    for answer in [page(&format!("/bots/{id}")), page(&format!("/bots/{id}/versions/1")), refusal] {
        assert!(
            answer.text().matches("&#60;i&#62;").count() > 2 && !answer.text().contains("<i>"),
            "{}",
            answer.text()
        );
    }
    let listing = page(&format!("/bots/{id}")).text();
    let link = listing.split('"').find(|part| part.contains("/storage?")).unwrap();
    assert_eq!((page(link).text().as_str(), page(link).header("content-type")), ("\"", "application/octet-stream"));
    assert!(site.log().iter().any(|line| line["why"].as_str().is_some_and(|why| why.contains('\u{9b}'))));
    let log = std::fs::read(site.folder.path("log")).unwrap();
    assert!(log.iter().all(|byte| matches!(byte, b'\n' | b' '..=b'~')));
}
