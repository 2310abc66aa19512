use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::Args;
use loshu_answers::{Answer, BatchItem, ReviewSummary, Reviewed, review};
use loshu_limits::Watch;
use loshu_rules::Error;

use super::Start;
use crate::batch::BatchOptions;
use crate::console::{Console, Exit};
use crate::picture::PictureFile;

/// How well did each side play?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu review tictactoe --moves \"b2 b3 c3 a1 a3 c2\"
  loshu review connect4 --moves 44444326555 --time 1m
  loshu review tictactoe --batch games.txt")]
pub struct Review {
    /// Review the game on each line of FILE, then sum them up; - reads standard input
    #[arg(long = "batch", value_name = "FILE", conflicts_with_all = ["moves", "board", "picture"])]
    file: Option<PathBuf>,
    /// With --json, end a batch with a line that sums it up, as text always does
    #[arg(long, requires = "file")]
    summary: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    picture: PictureFile,
}

impl Review {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let options = BatchOptions::of_lines(self.file.clone());
        let Some(batch) = options.open(console)? else {
            return self.start.open(console, |study, record| {
                self.picture.answer(console, &console.watch(|watch| review(study, record, watch))?)
            });
        };
        let game = self.start.game.load()?;
        let (study, summary) =
            (self.start.position.study(&game, console)?, Mutex::new(ReviewSummary::default()));
        let ask = |item: &BatchItem, watch: &Watch| {
            let reviewed = review(&study, &study.reader().record(None, &item.input)?, watch)?;
            summary.lock().unwrap_or_else(PoisonError::into_inner).add(&reviewed);
            Ok(reviewed)
        };
        let exit = options.run_items(batch, &study, console, ask, Reviewed::sentence);
        if self.summary || !console.common.json {
            console.answer(&summary.into_inner().unwrap_or_else(PoisonError::into_inner))?;
        }
        exit
    }
}
