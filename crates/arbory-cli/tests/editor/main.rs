//! Drives the real `arbory edit` over loopback, as its page does.

mod access;
mod disk;
mod project;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

const MAIN: &str = "main.bt.kdl";
const TREE: &str = "\u{feff}// Kept.\r\ntree t {\r\n\tRoot { Wait   seconds=1 }\r\n}";
const PATIENCE: Duration = Duration::from_secs(20);

/// A server on `project`, within a folder that also holds its page and the user's state.
struct Server {
    home: TempDir,
    process: Child,
    host: String,
    token: String,
}

struct Answer {
    status: u16,
    head: String,
    body: Value,
}

fn arbory(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arbory"));
    command.current_dir(home.join("project")).env("LC_ALL", "C");
    command.env("ARBORY_PAGE", home.join("page")).env("XDG_STATE_HOME", home.join("state"));
    command
}

fn seen(reply: &Value) -> Value {
    static SERIAL: AtomicU32 = AtomicU32::new(0);
    json!({ "tab": "a", "serial": SERIAL.fetch_add(1, Ordering::Relaxed), "revision": reply["project"]["revision"] })
}

fn launch(home: &Path) -> (Child, String, String) {
    let mut command = arbory(home);
    command.args(["edit", "--no-open"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let (mut process, mut address) = (command.spawn().unwrap(), String::new());
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
    let (host, token) =
        address.trim().trim_start_matches("http://").split_once("/?token=").unwrap();
    (process, host.into(), token.into())
}

impl Server {
    fn of(files: &[(&str, &str)]) -> Self {
        let home = TempDir::new().unwrap();
        ["project", "page"].iter().for_each(|it| fs::create_dir(home.path().join(it)).unwrap());
        fs::write(home.path().join("page/index.html"), "<!doctype html>").unwrap();
        for (name, text) in files {
            fs::write(home.path().join("project").join(name), text).unwrap();
        }
        let (process, host, token) = launch(home.path());
        Self { home, process, host, token }
    }

    fn kill(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    fn restart(&mut self) {
        self.kill();
        (self.process, self.host, self.token) = launch(self.home.path());
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("project").join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces a file in one move, so that the server never sees half of it.
    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(".new"), text).unwrap();
        fs::rename(self.path(".new"), self.path(name)).unwrap();
    }

    fn connect(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let (length, rest) = (body.len(), "Connection: close\r\nContent-Type: application/json");
        let all = format!(
            "{request} HTTP/1.1\r\n{headers}\r\n{rest}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(all.as_bytes()).unwrap();
        stream
    }

    fn ask(&self, request: &str, headers: &str, body: &str) -> Answer {
        let mut text = String::new();
        self.connect(request, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let body = serde_json::from_str(body).unwrap_or(Value::Null);
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body }
    }

    fn credentials(&self) -> String {
        format!("Host: {}\r\nAuthorization: Bearer {}", self.host, self.token)
    }

    fn get(&self, path: &str) -> Answer {
        self.ask(&format!("GET {path}"), &self.credentials(), "")
    }

    fn post(&self, path: &str, body: Value) -> Answer {
        self.ask(&format!("POST {path}"), &self.credentials(), &body.to_string())
    }

    fn view(&self) -> Value {
        self.get("/api/view?tree=t").body
    }

    /// Sends a command from a tab that shows the latest revision.
    fn attempt(&self, mut command: Value) -> Answer {
        command["seen"] = seen(&self.view());
        self.post("/api/command", command)
    }

    #[track_caller]
    fn send(&self, command: Value) -> Value {
        let answer = self.attempt(command);
        assert_eq!(answer.status, 200, "{}", answer.body);
        answer.body["project"].clone()
    }

    #[track_caller]
    fn command(&self, word: &str) -> Value {
        self.send(json!({ "command": word }))
    }

    #[track_caller]
    fn refusal(&self, word: &str) -> String {
        self.attempt(json!({ "command": word })).body["error"]["en"].as_str().unwrap().into()
    }

    #[track_caller]
    fn edit(&self, edit: Value) -> Value {
        self.send(json!({ "command": "edit", "edits": [edit] }))
    }

    fn set_seconds(&self, text: &str) -> Value {
        let property = "seconds";
        self.edit(json!({ "op": "set", "tree": "t", "node": 2, "property": property, "text": text, "expr": false }))
    }

    fn seconds(&self) -> Value {
        self.view()["tree"]["nodes"][1]["properties"][0]["text"].clone()
    }

    #[track_caller]
    fn wait_until(&self, holds: impl Fn(&Value) -> bool) {
        let start = Instant::now();
        while !holds(&self.view()["project"]) {
            assert!(start.elapsed() < PATIENCE, "{}", self.view()["project"]["files"]);
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
