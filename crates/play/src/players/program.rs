//! Another program, asked one line at a time.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use loshu_limits::Watch;
use loshu_rules::{Error, printable};

use crate::Prompt;

/// The longest answer. Every move of the largest game fits.
const MAX_LINE_BYTES: u64 = 1 << 16;
/// How much of what the program last wrote to standard error is kept.
const COMPLAINT_BYTES: usize = 300;
/// How often a wait looks at the watch.
const POLL: Duration = Duration::from_millis(20);
/// How long a program may take to leave once it has closed its output, or we its input.
const GRACE: Duration = Duration::from_millis(200);

const PROTOCOL: &str =
    "it should read a line, print one line of moves, flush, and repeat until its input ends";

/// A running program. Threads do all its reading and writing, so that nothing it does can block the caller.
/// Dropping it ends the program, and any that it started.
pub(super) struct Program {
    child: Child,
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    complaint: Arc<Mutex<Vec<u8>>>,
    listener: JoinHandle<()>,
    move_time: Duration,
}

impl Program {
    /// Splits `command` into words, as a shell would, and runs it without one.
    pub fn start(command: &str, move_time: Duration) -> Result<Self, Error> {
        // On Windows a backslash is part of a path.
        let command = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
        let words = shell_words::split(&command)
            .map_err(|_| Error::new("the player's command has a quote that is never closed"))?;
        let (name, arguments) = words
            .split_first()
            .ok_or_else(|| Error::new("exec needs a command, as in exec:\"python3 bot.py\""))?;
        let mut process = Command::new(name);
        // Python holds back what it prints to a pipe, which would look like a hang.
        process
            .args(arguments)
            .env("PYTHONUNBUFFERED", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut process, 0);
        let mut child = process.spawn().map_err(|error| {
            Error::new(format!("cannot run `{name}`: {error}"))
                .help("the command is split into words and run without a shell")
        })?;
        let (Some(mut input), Some(output), Some(mut errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };

        let (questions, asked) = mpsc::channel::<String>();
        thread::spawn(move || asked.iter().try_for_each(|question| input.write_all(question.as_bytes())));
        let (answered, answers) = mpsc::sync_channel(4);
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            let mut next_line = || {
                let mut line = Vec::new();
                output
                    .by_ref()
                    .take(MAX_LINE_BYTES)
                    .read_until(b'\n', &mut line)
                    .is_ok_and(|bytes| bytes > 0)
                    .then_some(line)
            };
            while next_line().is_some_and(|line| answered.send(line).is_ok()) {}
        });
        let complaint = Arc::<Mutex<Vec<u8>>>::default();
        let (kept, mut buffer) = (complaint.clone(), [0; 4096]);
        let listener = thread::spawn(move || {
            while let Ok(bytes @ 1..) = errors.read(&mut buffer) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(&buffer[..bytes]);
                let excess = kept.len().saturating_sub(COMPLAINT_BYTES);
                kept.drain(..excess);
            }
        });
        Ok(Self { child, questions: Some(questions), answers, complaint, listener, move_time })
    }

    /// The program's answer to `prompt`.
    pub fn ask(&mut self, prompt: &Prompt, watch: &Watch) -> Result<String, Error> {
        if self.answers.try_iter().take(8).any(|line| !line.trim_ascii().is_empty()) {
            return Err(self.fault("printed a line that nothing asked for"));
        }
        let question = serde_json::to_string(prompt).expect("a prompt is plain data") + "\n";
        // If the program has gone, its closed output says so.
        self.questions.as_ref().and_then(|questions| questions.send(question).ok());
        let asked = Instant::now();
        while asked.elapsed() < self.move_time {
            match self.answers.recv_timeout(POLL) {
                Ok(line) if line.len() as u64 == MAX_LINE_BYTES => {
                    return Err(self.fault("flooded its output"));
                }
                Ok(line) if !line.trim_ascii().is_empty() => {
                    return Ok(String::from_utf8_lossy(&line).into_owned());
                }
                Err(RecvTimeoutError::Disconnected) => {
                    self.wait(|program| program.listener.is_finished() && program.has_left());
                    let status = self.child.try_wait().ok().flatten();
                    return Err(self.fault(
                        &status.map_or("closed its output".to_owned(), |status| format!("ended ({status})")),
                    ));
                }
                _ if watch.is_over() => {
                    return Err(Error::declined("the work was stopped while the player was thinking"));
                }
                _ => {}
            }
        }
        Err(self.fault(&format!("gave no move within {:?} (see --move-time)", self.move_time)))
    }

    fn fault(&self, what: &str) -> Error {
        let complaint = self.complaint.lock().unwrap_or_else(PoisonError::into_inner);
        let complaint = String::from_utf8_lossy(&complaint);
        let last_words = complaint.lines().rfind(|line| !line.trim().is_empty());
        let help = last_words
            .map_or(PROTOCOL.to_owned(), |line| format!("it last said: {}", printable(line.trim())));
        Error::new(format!("the player {what}")).help(help)
    }

    fn has_left(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn wait(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) && began.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // The end of its input lets a program save its work and leave by itself.
        self.questions = None;
        self.wait(|program| program.listener.is_finished());
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        )
        .ok();
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
