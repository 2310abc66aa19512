//! A closed pipe, a full disk and Ctrl-C end cleanly, and lose nothing.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::harness::{Folder, Run};

/// Each has its own way to write to standard output.
const PRINTERS: [&str; 8] = [
    "games",
    "--help",
    "show tictactoe --toml",
    "completions bash",
    "solve tictactoe --batch lines",
    "arrangements mnk:6,6,4 --marks 9,9 --list",
    "table export results.table",
    "play tictactoe",
];

#[test]
fn a_closed_pipe_is_no_fault() {
    let folder = Folder::with_saved_files().with("lines", "b2\n");
    for arguments in PRINTERS {
        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::of(folder.command(arguments).stdout(closed).spawn().unwrap());
        assert_eq!((run.status, &*run.err), (0, ""), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_answer_that_cannot_be_written_is_an_error() {
    let folder = Folder::with_saved_files().with("lines", "b2\n");
    for arguments in PRINTERS {
        let full = fs::File::create("/dev/full").unwrap();
        Run::of(folder.command(arguments).stdout(full).spawn().unwrap()).refuses(3, "cannot write");
    }
}

#[test]
fn a_file_that_does_not_fit_leaves_the_earlier_one() {
    for (arguments, file) in [
        ("prove tictactoe+misere", "old.proof"),
        ("prove mnk:5,5,4", "old.zst"),
        ("tree tictactoe --depth 1", "old.svg"),
        ("show tictactoe", "old.png"),
        ("table export results.table", "old.csv"),
        ("strategy tictactoe --as O --symmetry none", "old.strategy"),
        ("train tictactoe menace --games 1", "old.json"),
    ] {
        let folder = Folder::with_saved_files().with(file, "kept");
        let before = folder.files();
        folder.run_after("ulimit -f 1", &format!("{arguments} -o {file}")).refuses(3, "cannot write");
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), "kept");
        assert_eq!(folder.files(), before, "{arguments}");
    }
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::new().with("locked.svg", "kept");
    fs::set_permissions(folder.path().join("locked.svg"), fs::Permissions::from_mode(0o444)).unwrap();
    for (arguments, why) in [
        ("solve gomoku -o absent/board.svg", "its folder does not exist"),
        ("solve gomoku -o locked.svg", "it is read-only"),
        ("train gomoku network -o .", "it is a folder"),
        ("prove gomoku -o -", "name a file"),
    ] {
        folder.run(arguments).refuses(2, why);
    }
    assert_eq!(folder.files(), ["locked.svg"]);
}

#[test]
fn links_pipes_and_permissions_stay_as_they_are() {
    let folder = Folder::new().with("private", "old");
    let [private, link, pipe] = ["private", "link", "pipe"].map(|name| folder.path().join(name));
    fs::set_permissions(&private, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&private, &link).unwrap();
    assert_eq!(folder.run("strategy fifteen -o link").status, 0);
    assert!(link.is_symlink() && fs::metadata(&private).unwrap().permissions().mode() & 0o777 == 0o600);

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    assert_eq!(folder.run("strategy fifteen -o pipe").status, 0);
    assert!(fs::metadata(folder.path().join("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), fs::read(private).unwrap());
}

#[test]
fn ctrl_c_leaves_no_half_written_file() {
    let folder = Folder::new().with("old.csv", "kept");
    folder.run("table build mnk:5,4,4 -o table --json").json(0);
    let before = folder.files();
    let mut child = folder.command("table export table -o old.csv --threads 1").spawn().unwrap();
    // A second file shows that the writing has begun.
    while folder.files() == before {
        assert!(child.try_wait().unwrap().is_none(), "the export ended before it could be stopped");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!((Run::of(child).status, folder.files()), (3, before));
    assert_eq!(fs::read_to_string(folder.path().join("old.csv")).unwrap(), "kept");
}
