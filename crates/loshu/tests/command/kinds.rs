//! Every command with every kind of game. Each pair works, or says why it has no meaning.

use serde_json::Value;

use crate::harness::Folder;

const GAMES: [&str; 22] = [
    "tictactoe",
    "tictactoe+misere",
    "tictactoe+maker-breaker",
    "tictactoe+maker-breaker+misere",
    "mnk:3,2,2+most-lines",
    "mnk:3,2,2+most-lines+misere",
    "tictactoe+gravity",
    "mnk:4,2,3+torus",
    "cube:2,3",
    "cube:2,3+gravity",
    "sum:7,3,12",
    "clique:4,3",
    "corner.toml",
    "puzzle.pg",
    "mnk:3,2,3+wild",
    "mnk:3,2,3+wild+gravity",
    "mnk:3,2,3+last:2",
    "notakto:1",
    "treblecross:6",
    "morris",
    "achi",
    "lgame",
];

/// `MOVE` is the game's first move. A command may use the files of those before it.
const COMMANDS: [&str; 30] = [
    "show GAME -o board.svg",
    "show GAME --toml",
    "solve GAME --exact",
    "solve GAME --batch -",
    "analyze GAME --moves MOVE -o moves.dot",
    "symmetry GAME",
    "arrangements GAME --marks 1 --list",
    "same GAME GAME",
    "prove GAME -o proof -o proof.svg",
    "check proof --game GAME",
    "count GAME --games --symmetry full",
    "table build GAME -o table",
    "table info table",
    "table export table --symmetry board -o table.csv",
    "analyze GAME --table table",
    "review GAME --moves MOVE",
    "tree GAME --depth 1 -o tree.svg",
    "grade GAME --player win,safe --sample 10",
    "match GAME level:1 lookahead:1 --games 2",
    "move GAME --player paths",
    "move GAME --player mirror",
    "play GAME --level 1",
    "strategy GAME -o strategy -o strategy.svg",
    "verify GAME --player strategy:strategy",
    "verify GAME --player proof:proof",
    "odds GAME --against random",
    "train GAME menace --games 2 -o menace",
    "move GAME --player menace:menace",
    "train GAME network --positions 50 --epochs 1 -o network",
    "move GAME --player network:network",
];

/// The commands from here on go through every move of every position, which takes seconds in the L game.
const WHOLE_GRAPH: usize = 22;

/// Part of a command, the games that it is refused for, and why.
const REFUSALS: [(&str, &[&str], &str); 4] = [
    (
        "--toml",
        &["notakto:1", "treblecross:6", "morris", "achi", "lgame"],
        "more than cells, lines and modifiers",
    ),
    ("paths", &["mnk:3,2,3+last:2", "morris", "achi", "lgame"], "play can loop"),
    ("mirror", &["clique:4,3", "puzzle.pg"], "no half turn"),
    (
        "network",
        &[
            "cube:2,3",
            "cube:2,3+gravity",
            "clique:4,3",
            "puzzle.pg",
            "mnk:3,2,3+wild",
            "mnk:3,2,3+last:2",
            "treblecross:6",
        ],
        "too few positions",
    ),
];

/// What is wrong with each command that fails on `game`.
fn faults(game: &str) -> Vec<String> {
    let (folder, mut faults, mut winners) = (Folder::with_saved_files(), Vec::new(), Vec::new());
    let shown = folder.run(&format!("show {game} --json")).json(0);
    let first_move = shown["moves"][0].as_str().unwrap();
    for command in &COMMANDS[..if game == "lgame" { WHOLE_GRAPH } else { COMMANDS.len() }] {
        let is_about_start = ["solve GAME --e", "prove", "check", "analyze GAME --t"]
            .iter()
            .any(|start| command.starts_with(start));
        let line = command.replace("GAME", game).replace("MOVE", first_move);
        let run = folder
            .feed(&format!("{line} --threads 1 {}", if is_about_start { "--json" } else { "" }), first_move);
        let refusal =
            REFUSALS.iter().find(|(part, games, _)| command.contains(part) && games.contains(&game));
        let is_right = match refusal {
            Some((.., why)) => run.status >= 2 && run.err.contains(why),
            // Only a player that is to lose anyway can fail to be verified.
            None => {
                (run.status == 0 || run.status == 1 && command.starts_with("verify")) && !run.out.is_empty()
            }
        };
        if !is_right {
            faults.push(format!("{line}: {run:?}"));
        } else if is_about_start {
            winners.push(run.json(0)["winner"].clone());
        } else if refusal.is_some() && command.starts_with("train") {
            break;
        }
    }
    faults.extend(
        winners.iter().any(|winner: &Value| *winner != winners[0]).then(|| format!("{game}: {winners:?}")),
    );
    faults
}

#[test]
fn every_command_serves_every_kind_of_game() {
    let faults = GAMES.map(faults).concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
