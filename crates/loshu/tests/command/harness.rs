//! Runs the built program in a folder of its own.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_loshu");

/// What a command did.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Waits for a command to end.
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let (status, text) = (output.status.code(), |bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: status.expect("no signal ends it"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The one JSON object that it printed, having ended with `status`.
    #[track_caller]
    pub fn json(&self, status: i32) -> Value {
        assert_eq!(self.status, status, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts that it ended with `status` and an error that has `words`.
    #[track_caller]
    pub fn refuses(&self, status: i32, words: &str) {
        assert!(
            self.status == status && self.err.contains(words),
            "expected {status} and {words:?}: {self:?}"
        );
    }
}

/// An empty folder to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with a copy of `tests/saved`.
    pub fn with_saved_files() -> Self {
        let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved");
        names_in(&saved)
            .iter()
            .fold(Self::new(), |folder, name| folder.with(name, std::fs::read(saved.join(name)).unwrap()))
    }

    #[cfg(unix)]
    pub fn files(&self) -> Vec<String> {
        names_in(self.path())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path().join(name), content).unwrap();
        self
    }

    /// The program with `arguments`, split as a shell would, and with all three streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        Run::of(child)
    }

    /// Runs the program in a shell, after `setup`.
    #[cfg(unix)]
    pub fn run_after(&self, setup: &str, arguments: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), PROGRAM]).current_dir(self.path());
        Run::of(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn run(arguments: &str) -> Run {
    Folder::new().run(arguments)
}

/// The JSON answer of a command that must succeed.
#[track_caller]
pub fn ask(arguments: &str) -> Value {
    run(&format!("{arguments} --json")).json(0)
}
