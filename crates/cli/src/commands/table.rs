use std::io;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use loshu_answers::{Building, table_build, table_export, table_info, table_outcomes, table_rows};
use loshu_limits::Watch;
use loshu_rules::{Error, Symmetry};

use crate::console::{Console, Exit, written};
use crate::options::{GameSpec, symmetry_name};

/// Solve every position, and keep it
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu table build mnk:5,4,4 --exact -o 544.table
  loshu analyze mnk:5,4,4 --moves c2 --table 544.table
  loshu table build connect4:6x5 --depth 4 -o book.table
  loshu table export book.table -o book.csv")]
pub struct Table {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Solve every position and write a table. If it is stopped or killed, the same command resumes it
    Build {
        #[command(flatten)]
        game: GameSpec,
        /// Where the table goes
        #[arg(short, long, value_name = "FILE", required_unless_present = "no_file")]
        output: Option<PathBuf>,
        /// Write nothing, and only count the positions that each player wins
        #[arg(long, conflicts_with_all = ["output", "exact", "depth"])]
        no_file: bool,
        /// Keep how many plies best play takes, and not only the results
        #[arg(long)]
        exact: bool,
        /// Make an opening book of this many plies, by search
        #[arg(long, value_name = "N")]
        depth: Option<usize>,
    },
    /// Check a table, and tell what it holds
    Info {
        /// The table
        file: PathBuf,
    },
    /// Write a table's positions and values as CSV
    Export {
        /// The table
        file: PathBuf,
        /// Where the rows go [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Write one position of each class under these symmetries
        #[arg(long, default_value = "none", ignore_case = true, value_parser = symmetry_name())]
        symmetry: Symmetry,
    },
}

impl Table {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let resources = &console.resources;
        match &self.action {
            Action::Build { game, output: None, .. } => {
                let game = game.load()?;
                console.ask(|watch| table_outcomes(&game, resources, watch))
            }
            Action::Build { game, output: Some(output), exact, depth, .. } => {
                let (game, building) = (game.load()?, Building { exact: *exact, depth: *depth });
                console.ask(|watch| table_build(&game, building, output, resources, watch))
            }
            Action::Info { file } => console.ask(|watch| table_info(file, resources, watch)),
            Action::Export { file, output: Some(output), symmetry } if output != "-" => {
                console.ask(|watch| table_export(file, *symmetry, output, resources, watch))
            }
            Action::Export { .. } if console.common.json => {
                Err(Error::new("the rows are CSV, and cannot share standard output with JSON")
                    .help("give `-o FILE`"))
            }
            Action::Export { file, symmetry, .. } => {
                // Progress would be drawn among the rows.
                let rows = |watch: &Watch| {
                    table_rows(
                        file,
                        *symmetry,
                        &mut io::stdout(),
                        resources,
                        &Watch { progress: None, ..*watch },
                    )
                };
                written(console.watch(rows)?).map(|()| Exit::Answered)
            }
        }
    }
}
