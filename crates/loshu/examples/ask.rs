//! Asks the library one question, for the wide benchmark, and prints the seconds that it took.
//!
//! It takes the question, a game, the moves to review, and the seconds that it may take.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use loshu::{
    Answer, AnyGame, Entrant, Error, Precision, Status, Study, Subject, Symmetry, TreeOptions, Watch,
};

fn ask(question: &str, game: &str, moves: &str, watch: &Watch) -> Result<Status, Error> {
    let game = AnyGame::load(game)?;
    let study = Study::of(&game);
    let (record, precision) = (study.record(moves)?, Precision::PliesIfCheap);
    let player = |name| Entrant::built_in(&study, name, &Default::default());
    Ok(match question {
        "solve" => loshu::solve(&study, &record.end, precision, watch)?.status(),
        "analyze" => loshu::analyze(&study, &record.end, precision, watch)?.status(),
        "symmetry" => {
            loshu::symmetry(&Subject::of_game(&game, None, Symmetry::Full, watch)?, watch)?.status()
        }
        "count" => loshu::count(&study, Default::default(), watch)?.status(),
        "prove" => loshu::prove(&study, &record.end, None, watch)?.status(),
        "verify" => loshu::verify(&study, &record, &mut player("perfect")?, None, 1, watch)?.status(),
        "grade" => {
            loshu::grade(&study, &record, &mut player("random")?, &Default::default(), watch)?.status()
        }
        "review" => loshu::review(&study, &record, watch)?.status(),
        "odds" => loshu::odds(&study, &record, Default::default(), watch)?.status(),
        "tree" => {
            loshu::tree(&study, &record.end, &TreeOptions { depth: Some(2), ..Default::default() }, watch)?
                .status()
        }
        _ => return Err(Error::new(format!("there is no question `{question}`"))),
    })
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let [_, question, game, moves, seconds] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a question, a game, moves and seconds".into());
    };
    let (started, watch) = (Instant::now(), Watch::default().within(Duration::from_secs(seconds.parse()?)));
    let status = ask(question, game, moves, &watch);
    println!("{}", started.elapsed().as_secs_f64());
    Ok(match status.map_err(|error| error.kind()) {
        Ok(Status::Stopped) | Err(loshu::ErrorKind::Declined) => ExitCode::from(3),
        Ok(_) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(2),
    })
}
