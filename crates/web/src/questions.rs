//! The endpoints. Each puts one question to `loshu_answers`. None may open a file or start a program, so games
//! come from [`Source`] and players from [`Entrant::built_in`].

use loshu_answers::{
    self as answers, Arranging, Counting, Entrant, MenaceOptions, Precision, Sitting, Study, Subject,
    TreeOptions,
};
use loshu_draw::Arrangement;
use loshu_limits::Watch;
use loshu_rules::{Error, Reading, Symmetry};
use serde_json::json;

use crate::reply::{LiveBoard, Reply};
use crate::request::{Request, Source};

/// The most cells in a tree or a gallery, which keeps a reply to a few megabytes.
const MAX_DRAWN_CELLS: usize = 12_000;
/// How many points a learning curve has.
const CURVE_POINTS: u64 = 24;

/// What an endpoint's work gains from time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// It says when it was stopped.
    Exact,
    /// It makes do with the time that it has, so a hurried answer may be a worse one and not say so.
    Adaptive,
}

#[derive(Clone, Copy)]
pub struct Question {
    pub ask: Ask,
    pub nature: Nature,
}

type Ask = fn(&Study, &Request, &Watch) -> Result<Reply, Error>;

pub fn find(name: &str) -> Option<Question> {
    let (ask, nature): (Ask, _) = match name {
        "games" => (|_, request, _| Reply::new(request, &answers::games(), None), Nature::Exact),
        "players" => (|study, _, _| Ok(Reply::plain(&json!({ "rules": study.rule_names() }))), Nature::Exact),
        "rules" => {
            (|study, _, _| Ok(Reply::plain(&json!({ "rules": study.game().to_toml()? }))), Nature::Exact)
        }
        "show" => (show, Nature::Exact),
        "analyze" => (analyze, Nature::Exact),
        "tree" => (tree, Nature::Exact),
        "review" => (review, Nature::Exact),
        "count" => (count, Nature::Exact),
        "symmetry" => (symmetry, Nature::Exact),
        "arrangements" => (arrangements, Nature::Exact),
        "same" => (same, Nature::Exact),
        "train" => (train, Nature::Exact),
        "play" => (play, Nature::Adaptive),
        "verify" => (verify, Nature::Adaptive),
        _ => return None,
    };
    Some(Question { ask, nature })
}

fn show(study: &Study, request: &Request, _: &Watch) -> Result<Reply, Error> {
    let record = request.record(study)?;
    let board = LiveBoard::new(study, &record, study.board_scene(&record.end), &[]);
    Reply::new(
        request,
        &answers::show(study, &Reading::Possible(record.end)).numbering(record.moves),
        Some(board),
    )
}

fn analyze(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let record = request.record(study)?;
    let precision = if request.exact { Precision::Exact } else { Precision::PliesIfCheap };
    let analyzed = answers::analyze(study, &record.end, precision, watch)?;
    Reply::new(request, &analyzed, Some(LiveBoard::new(study, &record, analyzed.board(), &analyzed.moves)))
}

fn tree(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let options = TreeOptions {
        depth: request.depth,
        keep: request.keep()?,
        seat: request.seat()?,
        symmetry: request.symmetry()?,
        merge: request.merge,
        arrangement: Arrangement::Rows,
        open: request.open.clone(),
        step: request.step,
        max_cells: Some(MAX_DRAWN_CELLS),
    };
    Reply::new(request, &answers::tree(study, &request.record(study)?.end, &options, watch)?, None)
}

fn review(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    Reply::new(request, &answers::review(study, &request.record(study)?, watch)?, None)
}

fn count(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let symmetry = request.symmetry()?.unwrap_or(Symmetry::None);
    let counting = Counting { symmetry, games: request.games, depth: request.depth };
    Reply::new(request, &answers::count(study, counting, watch)?, None)
}

fn subject(study: &Study, request: &Request, usual: Symmetry, watch: &Watch) -> Result<Subject, Error> {
    Subject::of_game(study.game(), None, request.symmetry()?.unwrap_or(usual), watch)
}

fn symmetry(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    Reply::new(request, &answers::symmetry(&subject(study, request, Symmetry::Full, watch)?, watch)?, None)
}

fn arrangements(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let (marks, list) = (request.marks.clone(), request.marks.is_some());
    let limit = list.then(|| MAX_DRAWN_CELLS / study.game().cell_count());
    let question = Arranging { marks, list, limit, ..Arranging::default() };
    Reply::new(
        request,
        &answers::arrangements(
            &subject(study, request, Symmetry::Board, watch)?,
            &question,
            study.resources(),
            watch,
        )?,
        None,
    )
}

fn same(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let other = request.other.clone().ok_or_else(|| Error::new("name the second game in `other`"))?;
    let (other, moves) =
        (Source::Spec(other).game()?, Some(request.moves.as_str()).filter(|moves| !moves.is_empty()));
    Reply::new(
        request,
        &answers::same(study.game(), &other, request.board.as_deref(), moves, &Default::default(), watch)?,
        None,
    )
}

fn entrant<'a>(study: &Study, request: &Request, usual: &str) -> Result<Entrant<'a>, Error> {
    Entrant::built_in(study, request.player.as_deref().unwrap_or(usual), &Default::default())
}

fn train(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let usual = MenaceOptions::default();
    let games = request.rounds.unwrap_or(usual.games);
    let options =
        MenaceOptions { seat: request.seat()?, games, points: CURVE_POINTS, seed: request.seed, ..usual };
    let mut opponent = entrant(study, request, "random")?;
    Reply::new(request, &answers::train_menace(study, Some(&mut opponent), &options, watch)?, None)
}

/// The game so far, with the player's reply if it is to move.
fn play(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let (record, mut opponent) = (request.record(study)?, entrant(study, request, "level:3")?);
    let (opening, seed) =
        (study.reader().history(request.board.as_deref(), "")?, request.seed ^ record.moves.len() as u64);
    let mut sitting = Sitting::new(study, &opening, request.seat()?, &opponent, seed)?;
    record.moves.iter().try_for_each(|&choice| sitting.play(&study.name(choice)))?;
    sitting.reply(&mut opponent, watch)?;
    let mut board = LiveBoard::new(study, sitting.record(), study.board_scene(&sitting.record().end), &[]);
    board.undone = sitting.kept_by_undo().map(|kept| study.names(kept));
    Reply::new(request, &sitting, Some(board))
}

fn verify(study: &Study, request: &Request, watch: &Watch) -> Result<Reply, Error> {
    let (record, mut player) = (request.record(study)?, entrant(study, request, "random")?);
    Reply::new(
        request,
        &answers::verify(study, &record, &mut player, request.seat()?, request.seed, watch)?,
        None,
    )
}
