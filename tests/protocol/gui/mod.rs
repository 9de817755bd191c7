//! `astragal gui`, asked as its page asks. The page itself is tested in `tests/browser/`.

#[cfg(unix)]
mod engines;
mod guards;
mod opponents;
mod people;
mod secrecy;
mod study;
mod table;
mod telling;

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

const ASTRAGAL: &str = env!("CARGO_BIN_EXE_astragal");

/// White's bishop can attack Black's queen, with `e4d5`.
const SKIRMISH: &str = "4k3/7p/8/3q4/4B3/8/7P/4K3 w - - 0 1";

/// A running board.
struct Gui {
    child: Child,
    /// `127.0.0.1:PORT`
    address: String,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Response {
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Gui {
    fn start(args: &[&str]) -> Self {
        let mut command = Command::new(ASTRAGAL);
        command.args(["gui", "--port", "0", "--nodes", "300", "--seed", "7"]).args(args);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap_or_default().into();
        Self { child, address }
    }

    /// Sends a request with these header lines and no others.
    fn raw(&self, request: &str, headers: &str, body: &[u8]) -> Response {
        let length = body.len();
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
        );
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn get(&self, path: &str) -> Response {
        self.raw(&format!("GET {path}"), &format!("Host: {}", self.address), b"")
    }

    fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Response {
        let headers = format!("Host: {}\r\nContent-Type: application/json", self.address);
        self.raw(&format!("POST /api/{route}"), &headers, body.as_ref())
    }

    fn state(&self) -> Value {
        self.get("/api/state").json()
    }

    fn record(&self) -> Value {
        self.get("/api/record").json()
    }

    /// Sends a command about the game as it stands.
    fn order(&self, command: &str) -> Response {
        self.post(command, json!({ "version": self.state()["version"] }).to_string())
    }

    fn act(&self, event: &str) -> Response {
        self.post("act", json!({ "version": self.state()["version"], "event": event }).to_string())
    }

    /// Starts a game with these fields of the present set-up changed.
    fn new_game(&self, changes: Value) -> Response {
        let mut setup = self.state()["setup"].clone();
        setup.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.post("new", setup.to_string())
    }

    /// Lets dice and engines play until the player is wanted, or the game ends.
    fn settle(&self) -> Value {
        let mut state = self.state();
        while state["waiting"] == "engine" || state["waiting"] == "table" {
            state = self.post("step", json!({ "version": state["version"] }).to_string()).json();
        }
        state
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
