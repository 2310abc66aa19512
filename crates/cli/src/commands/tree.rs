use clap::Args;
use loshu_answers::{Keep, TreeOptions, tree};
use loshu_draw::Arrangement;
use loshu_rules::{Error, Player, Symmetry};

use crate::console::{Console, Exit};
use crate::options::{GameSpec, TypedPosition, one_of, symmetry_name};
use crate::picture::PictureFile;

/// What does the game's tree look like?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu tree tictactoe -o tree.svg
  loshu tree tictactoe --keep sound -o sound.png
  loshu tree tictactoe --keep strategy --as O -o strategy.svg
  loshu tree tictactoe --moves \"b2 a3 c1 a1\" --keep alpha-beta -o cuts.svg")]
pub struct Tree {
    #[command(flatten)]
    game: GameSpec,
    /// How many plies deep it goes [default: as deep as stays readable]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Which moves it has: all, those that keep the result, one side's strategy, or those that alpha-beta meets
    #[arg(long, value_name = "MOVES", default_value = "all", ignore_case = true, value_parser = one_of(Keep::NAMED))]
    keep: Keep,
    /// Whose strategy is drawn [default: the player to move]
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
    /// Which moves count as the same [default: board]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = symmetry_name())]
    symmetry: Option<Symmetry>,
    /// Draw a graph, with each position once [default with --keep sound]
    #[arg(long, alias = "graph", overrides_with = "no_merge")]
    merge: bool,
    /// Draw a tree, with a position again for each line that reaches it
    #[arg(long)]
    no_merge: bool,
    /// How the plies lie [default: rows, with the last ply of a wide tree in stacks]
    #[arg(long, value_name = "SHAPE", ignore_case = true,
        value_parser = one_of([("rows", Arrangement::Rows), ("rings", Arrangement::Rings)]))]
    layout: Option<Arrangement>,
    /// Draw alpha-beta as it stands at this step, counted from 0
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    #[command(flatten)]
    picture: PictureFile,
    #[command(flatten)]
    position: TypedPosition,
}

impl Tree {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.game.load()?;
        let study = self.position.study(&game, console)?;
        let root = self.position.record(&study)?.end;
        let &Self { depth, keep, seat, symmetry, step, .. } = self;
        let merge = (self.merge || self.no_merge).then_some(self.merge);
        let arrangement = self.layout.unwrap_or_default();
        let options =
            TreeOptions { depth, keep, seat, symmetry, merge, arrangement, step, ..TreeOptions::default() };
        self.picture.answer(console, &console.watch(|watch| tree(&study, &root, &options, watch))?)
    }
}
