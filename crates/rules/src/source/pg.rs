//! The positional-game format of Mayer-Eichberger and Saffidine (arXiv:2005.05098). Black is X.

use rustc_hash::FxHashSet;

use super::draft::{CellIndex, Draft, check_cell_count};
use super::lines::{LineRule, MAX_LINES, too_many_lines};
use super::modifier::Modifier;
use crate::error::head;
use crate::text::is_separator;
use crate::{CellSet, Error, Layout, Player};

/// Far more plies than a game has cells.
const MAX_TIMES: usize = 10_000;

const SECTIONS: [&str; 9] = [
    "#positions",
    "#blackinitials",
    "#whiteinitials",
    "#times",
    "#blackturns",
    "#blackwins",
    "#whitewins",
    "#firstmoves",
    "#version",
];

/// Sections of other dialects, which give the goal as a graph or a shape.
const UNSUPPORTED: [&str; 7] =
    ["#neighbours", "#startboarder", "#endboarder", "#blackgoal", "#whitegoal", "#blackgoals", "#whitegoals"];

struct Section<'a> {
    name: &'static str,
    heading: &'a str,
    rows: Vec<&'a str>,
}

struct File<'a> {
    text: &'a str,
    sections: Vec<Section<'a>>,
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(is_separator).filter(|word| !word.is_empty())
}

impl<'a> File<'a> {
    fn parse(text: &'a str) -> Result<Self, Error> {
        let mut sections: Vec<Section> = Vec::new();
        for row in text.lines().map(str::trim).filter(|row| !row.is_empty() && !row.starts_with('%')) {
            if !row.starts_with('#') {
                let error = || Error::new("this text is in no section").help("start a comment with %");
                let rows = &mut sections.last_mut().ok_or_else(|| error().within(text, row))?.rows;
                // The first row is what follows the heading.
                if rows.len() > MAX_LINES {
                    return Err(too_many_lines().within(text, row));
                }
                rows.push(row);
                continue;
            }
            let (heading, rest) = row.split_at(row.find(is_separator).unwrap_or(row.len()));
            let name = section_name(heading).map_err(|error| error.within(text, heading))?;
            if sections.iter().any(|section| section.name == name) {
                return Err(Error::new(format!("there are two {name} sections")).within(text, heading));
            }
            sections.push(Section { name, heading, rows: vec![rest] });
        }
        Ok(Self { text, sections })
    }

    fn section(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == name)
    }

    fn required(&self, name: &str) -> Result<&Section<'a>, Error> {
        self.section(name).ok_or_else(|| Error::new(format!("the {name} section is missing")))
    }

    fn rows(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.section(name).into_iter().flat_map(|section| &section.rows).copied()
    }

    fn words(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.rows(name).flat_map(words)
    }

    fn cells(&self, index: &CellIndex, names: impl Iterator<Item = &'a str>) -> Result<CellSet, Error> {
        names.map(|name| index.find(name).map_err(|error| error.within(self.text, name))).collect()
    }

    fn lines(&self, index: &CellIndex, name: &str) -> Result<LineRule, Error> {
        let rows = self.rows(name).filter(|row| words(row).next().is_some());
        let sets = rows.map(|row| self.cells(index, words(row))).collect::<Result<_, _>>()?;
        Ok(LineRule { sets, ..LineRule::default() })
    }

    /// Who moves first, and how many plies there are.
    fn turns(&self) -> Result<(Player, usize), Error> {
        let (times, heading) = (self.required("#times")?.heading, self.required("#blackturns")?.heading);
        if let Some(time) = self.words("#times").nth(MAX_TIMES) {
            return Err(Error::new(format!("there are over {MAX_TIMES} times")).within(self.text, time));
        }
        let mut known = FxHashSet::default();
        if let Some(time) = self.words("#times").find(|time| !known.insert(time.to_lowercase())) {
            return Err(
                Error::new(format!("the time `{}` is listed twice", head(time))).within(self.text, time)
            );
        }
        if let Some(time) = self.words("#blackturns").find(|time| !known.contains(&time.to_lowercase())) {
            return Err(Error::new(format!("`{}` is not in {times}", head(time))).within(self.text, time));
        }
        let blacks: FxHashSet<String> = self.words("#blackturns").map(str::to_lowercase).collect();
        let mover = |time: &str| if blacks.contains(&time.to_lowercase()) { Player::X } else { Player::O };
        let starter = self.words("#times").next().map_or(Player::X, mover);
        match self.words("#times").enumerate().find(|&(ply, time)| mover(time) != starter.after(ply)) {
            None => Ok((starter, known.len())),
            Some((_, time)) => Err(Error::new(format!(
                "a player moves twice running, which is not supported: see {heading}"
            ))
            .within(self.text, time)
            .help("give Black every second time")),
        }
    }
}

fn section_name(heading: &str) -> Result<&'static str, Error> {
    let typed = heading.to_lowercase();
    if UNSUPPORTED.contains(&typed.as_str()) {
        let error = Error::new(format!("the {typed} section is not supported"));
        return Err(error.help("list each winning set on a line of its own, under #blackwins or #whitewins"));
    }
    SECTIONS.into_iter().find(|&name| name == typed).ok_or_else(|| {
        let known = format!("the sections are {}; a comment starts with %", SECTIONS.join(" "));
        Error::new(format!("the {} section is not supported", head(heading))).suggest(&typed, SECTIONS, known)
    })
}

pub(super) fn read(text: &str) -> Result<Draft, Error> {
    let file = File::parse(text)?;
    let heading = file.required("#positions")?.heading;
    check_cell_count(Some(file.words("#positions").count())).map_err(|error| error.within(text, heading))?;
    let mut index = CellIndex::default();
    file.words("#positions")
        .try_for_each(|name| index.add(name).map_err(|error| error.within(text, name)))?;
    file.required("#blackwins")?;

    let mut draft = Draft::new(Layout::Named, index.names.clone(), LineRule::default());
    for (player, stones, lines) in
        [(Player::X, "#blackinitials", "#blackwins"), (Player::O, "#whiteinitials", "#whitewins")]
    {
        draft.starting_stones[player] = file.cells(&index, file.words(stones))?;
        draft.lines[player] = file.lines(&index, lines)?;
    }
    let (starter, plies) = file.turns()?;
    (draft.starter, draft.max_plies) = (starter, Some(plies));
    draft.first_moves =
        Some(file.cells(&index, file.words("#firstmoves"))?).filter(|cells| !cells.is_empty());
    if draft.lines[Player::O].sets.is_empty() {
        draft.modify(Modifier::MakerBreaker)?;
    } else {
        draft.tie_winner = Some(Player::O);
    }
    Ok(draft)
}
