use clap::Args;
use loshu_answers::{Analyzed, Answer, analyze};
use loshu_limits::Watch;
use loshu_rules::{Error, Situation};

use super::solve::ValueQuestion;
use crate::console::{Console, Exit};

/// What is each move worth?
#[derive(Args)]
#[command(
    alias = "analyse",
    after_help = "\
Examples:
  loshu analyze tictactoe --moves \"b2 b1\"
  loshu analyze tictactoe --moves \"4 0\" --notation index0
  loshu analyze connect4 --moves 445362 --exact --time 10s"
)]
pub struct Analyze {
    #[command(flatten)]
    question: ValueQuestion,
}

impl Analyze {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.question.game.load()?;
        let study = self.question.study(&game, console)?;
        let ask =
            |situation: &Situation, precision, watch: &Watch| analyze(&study, situation, precision, watch);
        let brief = |analyzed: &Analyzed| format!("{}\t{}", analyzed.sentence(), analyzed.summary());
        self.question.run(&study, console, ask, brief, Analyzed::pons_scores)
    }
}
