use clap::{Args, ValueHint};
use loshu_answers::{Subject, SubjectOptions, symmetry};
use loshu_rules::{Error, Symmetry as Kind};

use crate::console::{Console, Exit};
use crate::options::{TypedPosition, symmetry_name};
use crate::picture::PictureFile;

/// What are a game's symmetries?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu symmetry qubic
  loshu symmetry tictactoe --moves \"b2 a1\"
  loshu symmetry graph:30 --json
  loshu symmetry group:4 --generators \"(1,2,3,4),(1,3)\" --latex")]
pub struct Symmetry {
    /// Print the cycle index as LaTeX
    #[arg(long)]
    latex: bool,
    #[command(flatten)]
    subject: SubjectSpec,
    #[command(flatten)]
    picture: PictureFile,
}

impl Symmetry {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let subject = self.subject.load(Kind::Full, console)?;
        let answer = console.watch(|watch| symmetry(&subject, watch))?;
        self.picture.answer(console, &if self.latex { answer.with_latex() } else { answer })
    }
}

/// The game, position or object that `symmetry` and `arrangements` are about.
#[derive(Args)]
pub struct SubjectSpec {
    /// A game or rule file; or necklace:N, bracelet:N, graph:N (the edges), hypercube:D (the corners) or group:N
    #[arg(value_name = "GAME", value_hint = ValueHint::FilePath)]
    spec: String,
    /// The board's rotations and reflections, or every relabelling that keeps the rules [default: full for
    /// symmetry, board for arrangements]
    #[arg(long, value_name = "KIND", ignore_case = true,
        value_parser = symmetry_name())]
    symmetry: Option<Kind>,
    /// For group:N, permutations of 1 to N, as in "(1,2,3),(1,2)"
    #[arg(long, value_name = "CYCLES")]
    generators: Option<String>,
    #[command(flatten)]
    position: TypedPosition,
}

impl SubjectSpec {
    pub fn load(&self, default: Kind, console: &Console) -> Result<Subject, Error> {
        let board = self.position.board()?;
        let options = SubjectOptions {
            generators: self.generators.as_deref(),
            board: board.as_deref(),
            moves: self.position.moves.as_deref(),
            setup: self.position.setup(),
        };
        console.watch(|watch| Subject::load(&self.spec, self.symmetry.unwrap_or(default), &options, watch))
    }
}
