//! Rules as they were written, and what modifiers do to them.

use rustc_hash::FxHashMap;

use super::lines::LineRule;
use super::modifier::Modifier;
use super::piece_games::Base;
use crate::error::head;
use crate::placement::playable_stacks;
use crate::text::{is_separator, listed};
use crate::{
    Cell, CellSet, Error, Game, Goal, Grid, Layout, MAX_CELLS, Outcome, PerPlayer, Placement, Player,
};

/// The most characters in a cell's name.
const MAX_NAME: usize = 32;

/// Rules that have not been checked against each other yet.
pub(super) struct Draft {
    pub name: String,
    pub layout: Layout,
    pub cell_names: Vec<String>,
    pub lines: PerPlayer<LineRule>,
    pub stacks: Vec<Vec<Cell>>,
    pub starting_stones: PerPlayer<CellSet>,
    pub starter: Player,
    pub first_moves: Option<CellSet>,
    pub max_plies: Option<usize>,
    pub tie_winner: Option<Player>,
    pub base: Option<Base>,
    modifiers: Vec<Modifier>,
}

/// Refuses a number of cells past the limit; `None` stands for one too large to compute.
pub(super) fn check_cell_count(count: Option<usize>) -> Result<(), Error> {
    let help = format!("a game has from 1 to {MAX_CELLS} cells");
    match count {
        Some(1..=MAX_CELLS) => Ok(()),
        Some(0) => Err(Error::new("the game has no cells").help(help)),
        Some(count) => Err(Error::new(format!("the game is too large: it has {count} cells")).help(help)),
        None => Err(Error::new("the game is too large").help(help)),
    }
}

impl Draft {
    pub fn new(layout: Layout, cell_names: Vec<String>, lines: LineRule) -> Self {
        Self {
            name: String::new(),
            layout,
            cell_names,
            lines: PerPlayer::from_fn(|_| lines.clone()),
            stacks: Vec::new(),
            starting_stones: PerPlayer::default(),
            starter: Player::X,
            first_moves: None,
            max_plies: None,
            tie_winner: None,
            base: None,
            modifiers: Vec::new(),
        }
    }

    pub fn on_grid(grid: Grid, lines: LineRule) -> Self {
        let cell_names = grid.cell_names();
        Self::new(Layout::Grid(grid), cell_names, lines)
    }

    /// How many marks a player keeps, under `+last`.
    pub fn kept(&self) -> Option<usize> {
        self.modifiers
            .iter()
            .find_map(|modifier| if let Modifier::Last(kept) = *modifier { Some(kept) } else { None })
    }

    pub fn has(&self, modifier: Modifier) -> bool {
        self.modifiers.contains(&modifier)
    }

    /// Applies a modifier, or says why it has no one meaning here. Repeating one changes nothing.
    pub fn modify(&mut self, modifier: Modifier) -> Result<(), Error> {
        let refuse = |why: &str| Err(Error::new(format!("+{} does not apply here: {why}", modifier.name())));
        if self.has(modifier) {
            return Ok(());
        }
        if let Some(why) = self.base.and_then(|base| (base.objection)(modifier)) {
            return refuse(why);
        }
        if matches!(modifier, Modifier::Last(_)) && self.kept().is_some() {
            return refuse("the number of marks that a player keeps is already set");
        }
        self.modifiers.push(modifier);
        let has_runs = Player::BOTH.iter().any(|&player| self.lines[player].needs_geometry());
        match (modifier, &mut self.layout) {
            (Modifier::Gravity, _) if !self.stacks.is_empty() => {
                return refuse("the rules already list their stacks");
            }
            (Modifier::Gravity, Layout::Grid(grid)) if grid.sizes().len() <= 3 => self.stacks = grid.stacks(),
            (Modifier::Gravity, Layout::Grid(_)) => {
                return refuse("beyond three dimensions no direction is down");
            }
            (Modifier::Gravity, _) => return refuse("the cells are not on a grid, so none is the lowest"),
            (Modifier::Torus, Layout::Grid(grid)) if has_runs => grid.wraps = true,
            (Modifier::Torus, Layout::Grid(_)) => {
                return refuse("every line is a fixed list of cells, so none can wrap");
            }
            (Modifier::Torus, _) => {
                return refuse("the cells are not on a grid, so there are no edges to wrap");
            }
            _ => {}
        }
        let (breaker, most, wild) =
            (self.has(Modifier::MakerBreaker), self.has(Modifier::MostLines), self.has(Modifier::Wild));
        let conflicts = [
            (breaker && most, "under +maker-breaker the first line wins, and under +most-lines play goes on"),
            (wild && (breaker || most), "under +wild a line belongs to neither player"),
            (wild && self.kept().is_some(), "under +wild no mark is a player's own, to be kept or to vanish"),
            ((breaker || most) && self.kept().is_some(), "under +last the board never fills"),
        ];
        conflicts.into_iter().find(|(holds, _)| *holds).map_or(Ok(()), |(_, why)| refuse(why))
    }

    fn goal(&self) -> Goal {
        match (self.has(Modifier::MostLines), self.has(Modifier::Misere)) {
            (false, false) => Goal::MakeLine,
            (false, true) => Goal::AvoidLine,
            (true, false) => Goal::MostLines,
            (true, true) => Goal::FewestLines,
        }
    }

    fn tie(&self) -> Result<Outcome, Error> {
        // Misère turns Maker-Breaker into Avoider-Enforcer: X wins by getting through without a line.
        let breaker = self
            .has(Modifier::MakerBreaker)
            .then(|| if self.has(Modifier::Misere) { Player::X } else { Player::O });
        match (breaker, self.tie_winner) {
            (Some(implied), Some(stated)) if implied != stated => Err(Error::new(format!(
                "the rules give a game without a line to {stated}, but the modifiers give it to {implied}"
            ))),
            _ => Ok(breaker.or(self.tie_winner).map_or(Outcome::Draw, Outcome::Won)),
        }
    }

    fn expand_lines(&self) -> Result<PerPlayer<Vec<CellSet>>, Error> {
        let grid = self.layout.grid();
        let mut lines = PerPlayer::<Vec<CellSet>>::default();
        lines[Player::X] = self.lines[Player::X].expand(grid)?;
        if !self.has(Modifier::MakerBreaker) {
            let shared = self.lines[Player::O] == self.lines[Player::X];
            lines[Player::O] =
                if shared { lines[Player::X].clone() } else { self.lines[Player::O].expand(grid)? };
            // The same lines in another order become the same list, so that comparing the lists is enough.
            let as_set = |player| lines[player].iter().collect::<rustc_hash::FxHashSet<_>>();
            if !shared && as_set(Player::X) == as_set(Player::O) {
                lines[Player::O] = lines[Player::X].clone();
            }
        }
        Ok(lines)
    }

    /// The placement game of these cells, lines and goal.
    pub fn placement(self) -> Result<Placement, Error> {
        let (count, stones) = (self.cell_names.len(), self.starting_stones);
        if let Some(cell) = (stones[Player::X] & stones[Player::O]).iter().next() {
            return Err(Error::new(format!("both players start with a stone on {}", self.cell_names[cell])));
        }
        let playable = (0..count).collect::<CellSet>() - stones[Player::X] - stones[Player::O];
        let (lines, stacks) = (self.expand_lines()?, playable_stacks(&self.stacks, playable));
        let (mut support, mut above) = (vec![None; count], vec![None; count]);
        for pair in stacks.iter().flat_map(|stack| stack.windows(2)) {
            (support[pair[1]], above[pair[0]]) = (Some(pair[0]), Some(pair[1]));
        }
        let game = Placement {
            goal: self.goal(),
            tie: self.tie()?,
            name: self.name,
            layout: self.layout,
            cell_names: self.cell_names,
            lines_through: PerPlayer::from_fn(|player| index_lines(&lines[player], count)),
            lines,
            stacks,
            support,
            above,
            starting_stones: stones,
            starter: self.starter,
            first_moves: self.first_moves,
            max_plies: self.max_plies.unwrap_or(usize::MAX).min(playable.len()),
            group_search: Default::default(),
        };
        check_start(&game)?;
        Ok(game)
    }
}

fn index_lines(lines: &[CellSet], cells: usize) -> Vec<Vec<u32>> {
    let mut through = vec![Vec::new(); cells];
    for (index, line) in (0..).zip(lines) {
        line.iter().for_each(|cell| through[cell].push(index));
    }
    through
}

fn check_start(game: &Placement) -> Result<(), Error> {
    let has_line =
        |&player: &Player| game.completed_lines(player, game.starting_stones(player)).next().is_some();
    if game.goal.is_sudden() && Player::BOTH.iter().all(has_line) {
        return Err(Error::new("both players have a line before play starts"));
    }
    let start = game.start();
    if game.outcome(&start).is_none() && !(0..game.cell_count()).any(|cell| game.is_open(&start, cell)) {
        return Err(Error::new("none of the cells allowed on the first move is open"));
    }
    Ok(())
}

/// The cells of a rule file, by name. Letter case is free.
#[derive(Default)]
pub(super) struct CellIndex {
    pub names: Vec<String>,
    cells: FxHashMap<String, Cell>,
}

impl CellIndex {
    pub fn add(&mut self, name: &str) -> Result<(), Error> {
        if name.is_empty()
            || name.chars().count() > MAX_NAME
            || name.contains(|c: char| is_separator(c) || c.is_control())
        {
            return Err(Error::new(format!("`{}` cannot name a cell", head(name))).help(format!(
                "a name has 1 to {MAX_NAME} characters, and no spaces, commas, semicolons, quotes or brackets"
            )));
        }
        if self.cells.insert(name.to_lowercase(), self.names.len()).is_some() {
            return Err(Error::new(format!("the cell `{name}` is listed twice"))
                .help("letter case does not tell cells apart"));
        }
        self.names.push(name.to_owned());
        Ok(())
    }

    pub fn find(&self, name: &str) -> Result<Cell, Error> {
        self.cells.get(&name.trim().to_lowercase()).copied().ok_or_else(|| {
            let known = self.names.iter().map(String::as_str);
            let all = format!("the cells are {}", listed(known.clone()));
            Error::new(format!("there is no cell `{}`", head(name))).suggest(name, known, all)
        })
    }
}
