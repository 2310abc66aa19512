use clap::Args;
use loshu_answers::{Answer, Precision, Solved, Study, solve};
use loshu_limits::Watch;
use loshu_rules::{AnyGame, Error, Reading, Situation};

use crate::batch::{BatchOptions, Format};
use crate::console::{Console, Exit};
use crate::options::{GameSpec, TypedPosition};
use crate::picture::PictureFile;

/// Who wins with best play?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu solve mnk:4,3,3
  loshu solve connect4 --moves 4453 --exact
  loshu solve tictactoe --board XO./.X./..O --json
  loshu solve connect4 --batch positions.txt --format pons")]
pub struct Solve {
    #[command(flatten)]
    question: ValueQuestion,
}

impl Solve {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.question.game.load()?;
        let study = self.question.study(&game, console)?;
        let ask =
            |situation: &Situation, precision, watch: &Watch| solve(&study, situation, precision, watch);
        self.question.run(&study, console, ask, Solved::sentence, |solved| vec![solved.pons_score()])
    }
}

/// The options of `solve` and `analyze`.
#[derive(Args)]
pub struct ValueQuestion {
    #[command(flatten)]
    pub game: GameSpec,
    /// Also find how many plies best play takes, which can be much more work
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    position: TypedPosition,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    picture: PictureFile,
}

impl ValueQuestion {
    pub fn study<'a>(&self, game: &'a AnyGame, console: &Console) -> Result<Study<'a>, Error> {
        self.position.study(game, console)
    }

    /// Asks about the position or the batch, whose lines end in an answer's `brief` form or its `scores`.
    pub fn run<A: Answer>(
        &self,
        study: &Study,
        console: &Console,
        ask: impl Fn(&Situation, Precision, &Watch) -> Result<A, Error> + Sync,
        brief: impl Fn(&A) -> String + Sync,
        scores: impl Fn(&A) -> Vec<Option<i32>> + Sync,
    ) -> Result<Exit, Error> {
        let wants_scores = self.batch.format == Some(Format::Pons);
        let exact_or = |otherwise| if self.exact || wants_scores { Precision::Exact } else { otherwise };
        let Some(batch) = self.batch.open(console)? else {
            let situation = self.position.record(study)?.end;
            return self.picture.answer(
                console,
                &console.watch(|watch| ask(&situation, exact_or(Precision::PliesIfCheap), watch))?,
            );
        };
        let ask =
            |reading: Reading, watch: &Watch| ask(&reading.situation()?, exact_or(Precision::Result), watch);
        let written = |score: Option<i32>| score.map_or("unknown".to_owned(), |score| score.to_string());
        let brief = |answer: &A| match wants_scores {
            true => scores(answer).into_iter().map(written).collect::<Vec<_>>().join(" "),
            false => brief(answer),
        };
        self.batch.run(batch, study, console, ask, brief)
    }
}
