//! `arena live`, through its HTTP API.

mod harness;
#[path = "live/room.rs"]
mod room;

use harness::{Folder, Ran, repository};
use room::Room;
use serde_json::{Value, json};
use std::io::Write;

const NOBODY: &str = "00000000-0000-4000-8000-000000000000";
const CORRIDOR: &str = "t\n0\nxxxxxxx\nx____ox\nxxxxxxx";

fn open(map: &str, arguments: &str) -> Room {
    let folder = Folder::new();
    folder.write("maps/first.map", map).write("maps/ikea.map", "Ikea\n1\n__o");
    Room::open(folder, &format!("--maps maps --map first {arguments}"))
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn has(list: &'static str) -> impl Fn(&Value) -> bool {
    move |state| state[list] != json!([])
}

#[test]
fn replies_have_the_original_shapes() {
    let room = open("t\n1\nxxxx\nx_ox\nxxxx", "--paused --tick 10ms");
    let (status, reply) = room.client.json("POST", "/register", r#"{"playerName":"a","url":"ignored"}"#);
    let reply: Value = serde_json::from_str(&reply).unwrap();
    let map = json!({ "width": 4, "height": 3, "maxItemCount": 1, "tiles": ["xxxx", "x_ox", "xxxx"], "name": "t",
        "exit": { "x": 2, "y": 1 } });
    let player = json!({ "name": "a", "position": { "x": 1, "y": 1 }, "score": 0, "money": 5000, "state": "MOVE",
        "timeInState": 0, "usableItems": [], "actionCount": 0, "health": 100 });
    assert_eq!((status, &reply), (200, &json!({ "id": reply["id"].as_str(), "player": player, "map": map })));
    assert_eq!(room.client.get("/map"), map);
    let empty = json!({ "players": [], "finishedPlayers": [], "items": [], "round": 1, "shootingLines": [] });
    assert_eq!(room.client.get("/gamestate"), empty);
    room.moderate("/resume", Value::Null);
    let state = room.client.until("/gamestate", has("items"));
    assert_eq!(keys(&state["items"][0]), "price discountPercent position type isUsable");
}

#[test]
fn each_request_gets_the_original_status() {
    let room = open(CORRIDOR, "house:random --paused");
    let id = room.client.register("taken");
    let (steer, say) = (format!("/{id}/move"), format!("/{id}/say"));
    let names = ["\"\"", "\"taken\"", "\"random\"", "7", "null", "\"123456789012345678901\"", "\"a\","];
    let names = names.map(|name| format!("{{\"playerName\":{name}}}"));
    let mut cases: Vec<(&str, &str, &str, u16)> = Vec::new();
    cases.extend(names.iter().map(|body| ("POST", "/register", body.as_str(), 400)));
    cases.extend(["", "{}", "[\"a\"]"].map(|body| ("POST", "/register", body, 400)));
    cases.extend(["", "LEFT", "\"left\"", "\"JUMP\"", "null", "1"].map(|body| ("PUT", &*steer, body, 400)));
    cases.extend(["/register", &steer, &say, "/restart", "/changemap"].map(|path| ("GET", path, "", 405)));
    let (steer_nobody, say_nobody) = (format!("/{NOBODY}/move"), format!("/{NOBODY}/say"));
    let long = "x".repeat(20_000);
    cases.extend([
        ("POST", &*say, &*long, 413),
        ("POST", "/register", "{\"playerName\":\"ääääääääääääääääääää\"}", 200),
        ("PUT", &steer_nobody, "\"LEFT\"", 200),
        ("PUT", "/7/move", "\"LEFT\"", 400),
        ("POST", &say, "any text", 200),
        ("POST", &say_nobody, "hi", 404),
        ("POST", "/7/say", "hi", 400),
        ("POST", &steer, "\"LEFT\"", 405),
        ("POST", "/gamestate", "", 405),
        ("POST", "/map", "", 405),
        ("GET", "/nowhere", "", 404),
    ]);
    for (method, path, body, status) in cases {
        assert_eq!(room.client.json(method, path, body).0, status, "{method} {path} {body}");
    }
    assert_eq!(room.client.send("PUT", &steer, &[("content-type", "text/plain")], "\"LEFT\"").0, 415);
    ["UP", "DOWN", "LEFT", "RIGHT", "PICK", "USE"].iter().for_each(|chosen| room.client.steer(&id, chosen));
}

#[test]
fn the_latest_move_repeats_and_a_name_may_come_back() {
    let room = open(CORRIDOR, "--paused --tick 10ms");
    let id = room.client.register("a");
    room.client.steer(&id, "UP");
    room.client.steer(&id, "RIGHT");
    room.moderate("/resume", Value::Null);
    let run = &room.client.until("/gamestate", has("finishedPlayers"))["finishedPlayers"][0];
    assert_eq!((&run["health"], &run["position"]["x"]), (&json!(100), &json!(5)));
    room.client.steer(&id, "RIGHT");
    assert_eq!(room.client.json("POST", &format!("/{id}/say"), "bye").0, 404);
    assert_ne!(room.client.register("a"), id);
}

#[test]
fn a_silent_player_is_excused_five_rounds_and_the_game_is_kept_as_live() {
    let mut room = open(CORRIDOR, "--paused --tick 10ms");
    room.client.register("a");
    room.moderate("/resume", Value::Null);
    room.client.until("/gamestate", |state| state["round"].as_u64() > Some(11));
    room.close();
    assert!(room.log().contains("kept 10 rounds in results/live/game-1.replay"), "{}", room.log());
    let verified = room.folder.arena("verify results/live/game-1.replay").succeeded();
    assert!(verified.out.contains("cannot be reproduced from a seed"));
    room.folder.arena("verify results/live/game-1.replay house:random").failed(2, &["in real time"]);
    room.folder.arena("watch results/live/game-1.replay --html page.html").succeeded();
    assert!(std::fs::read_to_string(room.folder.path("page.html")).unwrap().contains("Played live, in real time"));
}

#[test]
fn a_game_that_could_not_be_saved_at_first_is_kept_later() {
    let mut room = open(CORRIDOR, "--tick 10ms --out games");
    room.client.steer(&room.client.register("a"), "RIGHT");
    room.client.until("/gamestate", has("finishedPlayers"));
    std::fs::rename(room.folder.path("games"), room.folder.path("away")).unwrap();
    room.moderate("/restart", Value::Null);
    room.client.until("/gamestate", |_| room.log().contains("cannot write"));
    std::fs::rename(room.folder.path("away"), room.folder.path("games")).unwrap();
    room.close();
    let kept = room.folder.path("games").read_dir().unwrap().next().unwrap().unwrap();
    room.folder.arena(&format!("verify games/{}", kept.file_name().display())).succeeded();
}

#[test]
fn a_map_file_with_a_built_in_name_replaces_that_map_from_the_start() {
    let folder = Folder::new();
    folder.write("maps/supermarket.map", "Ours\n1\n__o");
    assert_eq!(Room::open(folder, "--maps maps").client.get("/frame")["title"], "Ours");
}

#[test]
fn chat_beyond_a_names_ration_is_dropped() {
    let room = open(CORRIDOR, "--paused --tick 10ms");
    let [chatty, quiet] = ["chatty", "quiet"].map(|name| format!("/{}/say", room.client.register(name)));
    let started = std::time::Instant::now();
    (0..25).for_each(|_| assert_eq!(room.client.json("POST", &chatty, "hi").0, 200));
    let allowed = 5 + started.elapsed().as_secs() as usize;
    room.client.json("POST", &quiet, "last");
    let frame = room.client.until("/frame", |frame| frame["chat"].to_string().contains("last"));
    assert!((5..=allowed).contains(&(frame["chat"].as_array().unwrap().len() - 1)), "{}", frame["chat"]);
}

#[test]
fn only_the_moderator_changes_the_room() {
    let room = open(CORRIDOR, "--tick 10ms");
    room.client.steer(&room.client.register("a"), "RIGHT");
    room.client.until("/gamestate", has("finishedPlayers"));
    for path in ["/restart", "/changemap", "/pause", "/resume", "/tick"] {
        for header in [("cookie", &*format!("token={}", room.token)), ("authorization", "Bearer guess")] {
            assert_eq!(room.client.send("POST", path, &[header], "\"ikea\"").0, 401, "{path}");
        }
    }
    assert!(has("finishedPlayers")(&room.client.get("/gamestate")));
    assert_eq!(["/pause", "/restart"].map(|path| room.moderate(path, Value::Null)), [200, 200]);
    let state = room.client.get("/gamestate");
    assert_eq!((&state["round"], &state["finishedPlayers"]), (&json!(1), &json!([])));
    let maps = [json!("mall.map"), json!("maps/ikea.map"), json!(3), json!("ikea.map")];
    assert_eq!(maps.map(|map| room.moderate("/changemap", map)), [400, 400, 400, 200]);
    assert_eq!([0, 250].map(|tick| room.moderate("/tick", json!(tick))), [400, 200]);
    let frame = room.client.get("/frame");
    assert_eq!((&frame["title"], &frame["tick"], &frame["paused"]), (&json!("Ikea"), &json!(250), &json!(true)));
}

#[test]
fn secrets_are_in_no_other_reply_even_if_said_aloud() {
    let room = open(CORRIDOR, "--paused --tick 10ms");
    let id = room.client.register("a");
    room.client.json("POST", &format!("/{id}/say"), &format!("\"I am {id}\""));
    assert_eq!(room.client.until("/frame", has("chat"))["chat"], json!([["a", "\"I am [id]\""]]));
    room.moderate("/resume", Value::Null);
    room.client.until("/gamestate", |state| state["round"] != 1);
    for path in ["/", "/projector.js", "/frame", "/gamestate", "/map"] {
        let (status, text) = room.client.send("GET", path, &[], "");
        assert!(status == 200 && !text.contains(&id) && !text.contains(&room.token), "{path}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_example_client_leaves_with_the_score_that_the_replay_gives() {
    let mut room = open("t\n8\n____\n____\nxxxo", "--tick 60ms");
    let mut python = room.folder.program("python3");
    let ran = Ran::of(python.arg(repository("example-clients/shopper.py")).args(["ada", &room.client.url])).succeeded();
    let score = room.client.get("/gamestate")["finishedPlayers"][0]["score"].as_i64().unwrap();
    assert!(score > 0 && ran.out.contains(&format!("ada got out with {score}")), "{}", ran.out);
    room.close();
    let replay = std::fs::read(room.folder.path("results/live/game-1.replay")).unwrap();
    assert_eq!(arena_play::Replay::read(&*replay).unwrap().record.seats[0].placing.score, score);
}

#[test]
fn a_house_bot_scores_while_others_crash_and_stall() {
    let folder = Folder::new();
    for (name, bot) in [("crash.wat", "trap-unreachable.wat"), ("snail.wat", "stall-chase.wat")] {
        folder.write(name, std::fs::read(repository("tests/bad-bots").join(bot)).unwrap());
    }
    let options = "--map kiosk --tick 10ms --set limits.guard=200ms --set rules.rounds=250";
    let mut room = Room::open(folder, &format!("house:shopper crash.wat snail.wat {options}"));
    let has_scored = |run: &Value| run["name"] == "shopper" && run["score"] != 0;
    room.client.until("/gamestate", |state| state["finishedPlayers"].as_array().unwrap().iter().any(has_scored));
    room.client.until("/map", |_| room.log().contains("snail has left the room"));
    room.close();
    assert!(room.log().contains("crash: trap"), "{}", room.log());
    room.folder.arena("verify results/live/game-1.replay").succeeded();
}

#[test]
fn a_crowd_of_names_and_stalled_requests_keep_nobody_out() {
    let mut room = open(CORRIDOR, "--paused --tick 10ms");
    let mut stalled: Vec<_> = (0..150).map(|_| room.connect()).collect();
    stalled.iter_mut().for_each(|stream| stream.write_all(b"POST /register HTTP/1.1\r\n").unwrap());
    (0..200).for_each(|number| _ = room.client.register(&format!("early {number}")));
    room.moderate("/resume", Value::Null);
    (0..100).for_each(|number| _ = room.client.register(&format!("late {number}")));
    drop(stalled);
    room.close();
    room.folder.arena("verify results/live/game-1.replay").succeeded();
}
