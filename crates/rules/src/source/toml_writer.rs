//! Writes any placement game as a TOML rule file.

use rustc_hash::FxHashSet;
use toml::Value;

use super::modifier::Modifier;
use crate::{AnyGame, Cell, CellSet, Error, Grid, Outcome, Placement, Player};

impl AnyGame {
    /// A rule file for this game, if it is one that a rule file can describe. See [`Placement::to_toml`].
    pub fn to_toml(&self) -> Result<String, Error> {
        match self {
            Self::Placement(game) => Ok(game.to_toml()),
            Self::Pieces(game) => {
                let written = game
                    .base()
                    .zip(game.rules.modifier())
                    .map(|(base, modifier)| base.toml_with(Some(modifier)));
                written.ok_or_else(|| {
                    Error::new(
                        "a rule file cannot describe this game: it is more than cells, lines and modifiers",
                    )
                })
            }
        }
    }
}

impl Placement {
    /// A rule file for this game. Read back, it has the same cells, lines and play.
    ///
    /// A flat board is drawn; other cells are listed by name.
    pub fn to_toml(&self) -> String {
        self.toml_with(None)
    }

    fn toml_with(&self, extra: Option<Modifier>) -> String {
        let grid = self.grid().filter(|grid| grid.sizes().len() == 2);
        let mut rows = vec![format!("name = {}", Value::from(self.name.as_str()))];
        rows.push(match grid {
            Some(_) => format!("board = \"\"\"\n{}\"\"\"", self.drawing()),
            None => format!("cells = {}", self.list(0..self.cell_count())),
        });

        let maker_breaker = self.goal.is_sudden()
            && self.lines[Player::O].is_empty()
            && self.tie == Outcome::Won(if self.goal.lines_help() { Player::O } else { Player::X });
        let owners: &[Player] = if maker_breaker || self.lines[Player::X] == self.lines[Player::O] {
            &[Player::X]
        } else {
            &Player::BOTH
        };
        let runs: Vec<Option<usize>> =
            owners.iter().map(|&player| grid.and_then(|grid| self.run_length(grid, player))).collect();
        let falls = grid.is_some_and(|grid| self.falls_down_columns(grid));
        let modifiers = [
            (Modifier::Gravity, falls),
            (Modifier::Torus, grid.is_some_and(Grid::wraps) && runs.iter().any(Option::is_some)),
            (Modifier::Misere, !self.goal.lines_help()),
            (Modifier::MakerBreaker, maker_breaker),
            (Modifier::MostLines, !self.goal.is_sudden()),
        ];
        let modifiers: Vec<String> = modifiers
            .into_iter()
            .filter_map(|(modifier, on)| on.then_some(modifier))
            .chain(extra)
            .map(Modifier::name)
            .collect();
        rows.push(format!("modifiers = {}", Value::from(modifiers)));

        if self.has_gravity() && !falls {
            rows.push(table("stacks", self.stacks.iter().map(|stack| self.list(stack.iter().copied()))));
        }
        for player in Player::BOTH
            .into_iter()
            .filter(|&player| grid.is_none() && !self.starting_stones[player].is_empty())
        {
            rows.push(format!("stones.{player} = {}", self.list(self.starting_stones[player].iter())));
        }
        rows.extend((self.starter != Player::X).then(|| format!("first = \"{}\"", self.starter)));
        rows.extend(self.first_moves.map(|cells| format!("first_moves = {}", self.list(cells.iter()))));
        rows.extend(
            (self.max_plies < self.playable_cells().len()).then(|| format!("max_plies = {}", self.max_plies)),
        );
        rows.extend(
            self.tie.winner().filter(|_| !maker_breaker).map(|player| format!("ties_go_to = \"{player}\"")),
        );

        for (&player, run) in owners.iter().zip(runs) {
            rows.push(if owners.len() == 1 { "\n[lines]".to_owned() } else { format!("\n[lines.{player}]") });
            let covered: FxHashSet<CellSet> =
                grid.zip(run).into_iter().flat_map(|(grid, length)| grid.runs(length)).collect();
            let others: Vec<&CellSet> =
                self.lines[player].iter().filter(|line| !covered.contains(line)).collect();
            rows.extend(run.map(|length| format!("in_a_row = {length}")));
            if run.is_none() || !others.is_empty() {
                rows.push(table("sets", others.iter().map(|line| self.list(line.iter()))));
            }
        }
        rows.join("\n") + "\n"
    }

    fn drawing(&self) -> String {
        let compact = self.starting_board().written(self.layout());
        compact.split('/').map(|row| row.matches(|_| true).collect::<Vec<_>>().join(" ") + "\n").collect()
    }

    fn list(&self, cells: impl Iterator<Item = Cell>) -> String {
        Value::from(cells.map(|cell| self.cell_names[cell].as_str()).collect::<Vec<_>>()).to_string()
    }

    /// The length of `player`'s first line, if every run of that length is a line.
    fn run_length(&self, grid: &Grid, player: Player) -> Option<usize> {
        let length = self.lines[player].first()?.len();
        let lines: FxHashSet<&CellSet> = self.lines[player].iter().collect();
        (grid.runs(length).next().is_some() && grid.runs(length).all(|run| lines.contains(&run)))
            .then_some(length)
    }
}

fn table(key: &str, lists: impl Iterator<Item = String>) -> String {
    format!("{key} = [\n{}]", lists.map(|list| format!("  {list},\n")).collect::<String>())
}
