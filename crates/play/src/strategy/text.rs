//! The file of a strategy. It is one text for people and for loshu.

use loshu_rules::{AnyGame, Error, Goal, Layout, Marks, Symmetry, printable};

use super::Strategy;
use crate::{Keys, SavedPositions, Seat, check_saved_for, fingerprint};

const FORMAT: &str = "loshu strategy";
const VERSION: &str = "1";
/// A larger group of relabellings is given by its generators.
const MAX_LISTED_SYMMETRIES: usize = 12;

impl Strategy {
    /// How a person uses the table, line by line.
    pub fn instructions(&self, game: &AnyGame) -> Vec<String> {
        let otherwise = match game.placement() {
            Some(rules) if rules.goal() == Goal::MakeLine && !rules.has_gravity() => {
                "block a threat if there is one, or else play anything"
            }
            _ => "play anything that neither loses at once nor lets them win",
        };
        let lookup = (!self.entries.is_empty())
            .then_some("Otherwise, if the position is in the table, play what it says".to_owned());
        let steps = ["If you can win at once, do".to_owned()]
            .into_iter()
            .chain(lookup)
            .chain([format!("Otherwise {otherwise}")]);
        let mut lines: Vec<String> =
            steps.zip(1..).map(|(step, number)| format!("{number}. {step}.")).collect();
        if !self.entries.is_empty() {
            lines.extend(self.likeness(game));
        }
        lines
    }

    /// Which positions an entry also stands for.
    fn likeness(&self, game: &AnyGame) -> Vec<String> {
        let group = game.group(self.symmetry());
        let also = "An entry also holds";
        match game.layout() {
            _ if group.is_trivial() => Vec::new(),
            Layout::Grid(grid) if game.marks() == Marks::Crosses && grid.layers() > 1 => {
                vec![format!("{also} with boards turned, mirrored or exchanged.")]
            }
            Layout::Grid(grid) if group.order() == game.group(Symmetry::Board).order() => {
                vec![format!(
                    "{also} on the board turned{} or mirrored, if that keeps the rules.",
                    if grid.wraps() { ", shifted" } else { "" }
                )]
            }
            _ => {
                let is_short = group.order() <= MAX_LISTED_SYMMETRIES.into();
                let others =
                    if is_short { group.elements().skip(1).collect() } else { group.generators().to_vec() };
                let (names, cells) = (game.cell_names(), 0..game.cell_count());
                let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
                let row = |image: &dyn Fn(usize) -> usize| {
                    cells.clone().map(|cell| format!("  {:>width$}", names[image(cell)])).collect()
                };
                let heading = format!(
                    "{also} with the first row renamed as any other{}:",
                    if is_short { "" } else { ", any number of times" }
                );
                [heading, row(&|cell| cell)]
                    .into_iter()
                    .chain(others.iter().map(|other| row(&|cell| other.image(cell))))
                    .collect()
            }
        }
    }

    /// The table, an entry on each line.
    pub fn written_entries(&self, game: &AnyGame) -> Vec<String> {
        let positions = SavedPositions::new(game, self.seat);
        let written: Vec<String> =
            self.entries.iter().map(|(position, _)| positions.write(position)).collect();
        let width = written.iter().map(|position| position.chars().count()).max().unwrap_or(0);
        written
            .iter()
            .zip(&self.entries)
            .map(|(position, &(_, play))| format!("{position:width$}  play {}", positions.name(play)))
            .collect()
    }

    /// The file. It opens with `claim`, which says what the strategy achieves.
    pub fn to_text(&self, game: &AnyGame, claim: &str) -> String {
        let symmetry = self.symmetry().name();
        let (name, rules, seat, count) =
            (printable(game.name()), fingerprint(game), self.seat, self.entries.len());
        let header = format!(
            "{FORMAT} {VERSION}\ngame: {name}\nrules: {rules}\nseat: {seat}\nsymmetry: {symmetry}\nentries: {count}\n\n"
        );
        let comments =
            [printable(claim)].into_iter().chain(self.instructions(game)).map(|line| format!("# {line}\n"));
        let entries = self.written_entries(game).into_iter().map(|line| line + "\n");
        [header].into_iter().chain(comments).chain(["\n".to_owned()]).chain(entries).collect()
    }

    /// Reads what [`Strategy::to_text`] wrote, which a person may have edited.
    pub fn from_text(game: &AnyGame, text: &str) -> Result<Self, Error> {
        // Word processors put in spaces that do not break.
        let text = &text.replace('\u{a0}', " ");
        // A board may begin with a hole, but has no space after it.
        let mut lines = text
            .lines()
            .map(str::trim)
            .filter(|line| !(line.is_empty() || *line == "#" || line.starts_with("# ")));
        match lines.next().and_then(|line| line.strip_prefix(FORMAT)).map(str::trim) {
            Some(VERSION) => {}
            Some(version) => {
                return Err(Error::new(format!("this loshu reads strategies of version {VERSION}"))
                    .within(text, version));
            }
            None => {
                return Err(
                    Error::new("it is not a strategy").help("`loshu strategy GAME -o FILE` writes one")
                );
            }
        }
        let mut field = |name: &str| {
            let value =
                lines.next().and_then(|line| line.split_once(':')).filter(|(key, _)| key.trim() == name);
            value
                .map(|(_, value)| value.trim())
                .ok_or_else(|| Error::new(format!("its header is damaged: `{name}:` is missing")))
        };
        check_saved_for(game, field("game")?, field("rules")?)?;
        let (seat, symmetry, count) = (field("seat")?, field("symmetry")?, field("entries")?);
        let seat: Seat = seat.parse().map_err(|error: Error| error.within(text, seat))?;
        let Some(&(_, symmetry)) = Symmetry::NAMED.iter().find(|&&(name, _)| name == symmetry) else {
            return Err(Error::new("the symmetry is none, board or full").within(text, symmetry));
        };

        let (mut strategy, positions) = (
            Self::empty(game, seat, Keys::exact(game, symmetry, &Default::default())?),
            SavedPositions::new(game, seat),
        );
        for line in lines {
            let mut add = || {
                let (head, play) = line.rsplit_once(char::is_whitespace).unwrap_or_default();
                let position = head
                    .trim_end()
                    .strip_suffix("play")
                    .ok_or_else(|| Error::new("an entry is a position, the word `play` and a move"))?;
                let position = positions.read(position.trim())?;
                let play = positions.read_move(&position, play)?;
                strategy
                    .add(game, position, play)
                    .then_some(())
                    .ok_or_else(|| Error::new("an earlier entry stands for the same position"))
            };
            add().map_err(|error| Error::new(error.message()).within(text, line))?;
        }
        if count.parse() != Ok(strategy.entries.len()) {
            let error = Error::new(format!(
                "the number of entries is {}, not what the header says",
                strategy.entries.len()
            ));
            return Err(error
                .within(text, count)
                .help("if the file was edited and not cut short, correct the header"));
        }
        Ok(strategy)
    }
}
