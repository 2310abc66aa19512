//! What a proof claims, and its first line, which says so.

use loshu_rules::{AnyGame, Cell, Error, Game, Goal, Marks, Outcome, Player, Reader, Setup, Situation};
use serde::Serialize;
use serde_json::{Map, Value};

/// The version of the format.
pub const VERSION: u64 = 1;

/// What one half of a proof shows for its hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The hero wins.
    Win,
    /// The hero wins or draws, or play never ends.
    NotLose,
}

impl Aim {
    /// Whether `outcome` is good enough for `hero`.
    pub fn is_met(self, hero: Player, outcome: Outcome) -> bool {
        outcome.winner().map_or(self == Self::NotLose, |winner| winner == hero)
    }
}

/// Who wins from a position with best play.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The rules.
    pub game: AnyGame,
    /// The position.
    pub situation: Situation,
    /// The winner's role in the rules; see [`Seating`](loshu_rules::Seating).
    pub winner: Option<Player>,
}

/// A proof's first line.
#[derive(Serialize)]
struct Header<'a> {
    version: u64,
    game: String,
    board: String,
    first: Player,
    to_move: Player,
    winner: Option<Player>,
    #[serde(flatten)]
    rules: Listing<'a>,
}

/// The rules written out, for a checker that does not know the specs.
#[derive(Serialize, PartialEq)]
struct Listing<'a> {
    marks: &'static str,
    goal: Option<&'static str>,
    ties_go_to: Option<Player>,
    starter: Player,
    start: String,
    max_plies: Option<usize>,
    first_moves: Option<Vec<Cell>>,
    stacks: &'a [Vec<Cell>],
    cells: &'a [String],
    lines: Lines,
}

#[derive(Serialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
struct Lines {
    x: Vec<Vec<Cell>>,
    o: Vec<Vec<Cell>>,
}

/// The lines of `player` in the order in which a proof lists and numbers them.
pub(crate) fn sorted_lines(game: &AnyGame, player: Player) -> Vec<Vec<Cell>> {
    let mut lines = game.lines(player);
    lines.sort_unstable();
    lines
}

impl<'a> Listing<'a> {
    fn of(game: &'a AnyGame) -> Self {
        let base = game.base();
        Self {
            marks: match game.marks() {
                Marks::Own => "own",
                Marks::Wild => "wild",
                Marks::Crosses => "crosses",
                Marks::Vanishing => "vanishing",
                Marks::Sliding => "sliding",
                Marks::Ls => "ls",
            },
            goal: base.map(|base| match base.goal() {
                Goal::MakeLine => "make-line",
                Goal::AvoidLine => "avoid-line",
                Goal::MostLines => "most-lines",
                Goal::FewestLines => "fewest-lines",
            }),
            ties_go_to: base.and_then(|base| base.tie().winner()),
            starter: game.starter(),
            start: game.board(&game.start()).written(game.layout()),
            max_plies: base.filter(|_| !game.loops()).map(|base| base.max_plies()),
            first_moves: base.and_then(|base| base.first_moves()).map(|cells| cells.iter().collect()),
            stacks: game.stacks(),
            cells: game.cell_names(),
            lines: Lines { x: sorted_lines(game, Player::X), o: sorted_lines(game, Player::O) },
        }
    }
}

impl Claim {
    /// The claim that `winner`, a role in the rules, wins from `situation`.
    pub fn new(game: AnyGame, situation: Situation, winner: Option<Player>) -> Self {
        Self { game, situation, winner }
    }

    /// The winner in the user's marks.
    pub fn winning_mark(&self) -> Option<Player> {
        self.winner.map(|role| self.situation.seating.mark(role))
    }

    /// What each half must show.
    pub fn aim(&self) -> Aim {
        if self.winner.is_some() { Aim::Win } else { Aim::NotLose }
    }

    /// Who needs a half.
    pub fn heroes(&self) -> Vec<Player> {
        self.winner.map_or(Player::BOTH.to_vec(), |winner| vec![winner])
    }

    /// Refuses a `game` whose rules are not the claim's. Its name may differ.
    pub fn expect_rules_of(&self, game: &AnyGame) -> Result<(), Error> {
        if Listing::of(game) == Listing::of(&self.game) && game.description() == self.game.description() {
            return Ok(());
        }
        let (own, other) = (self.game.name(), game.name());
        Err(Error::new(format!("the claim: it is about {own}, whose rules are not those of {other}")))
    }

    /// The first line of a proof.
    pub fn header(&self) -> String {
        let Self { game, situation, .. } = self;
        let is_spec = AnyGame::from_spec(game.name()).is_ok_and(|named| self.expect_rules_of(&named).is_ok());
        let rule_file = (!is_spec).then(|| game.to_toml().ok()).flatten();
        let header = Header {
            version: VERSION,
            game: rule_file.unwrap_or_else(|| game.name().to_owned()),
            board: situation.board(game).written(game.layout()),
            first: situation.seating.mark(game.starter()),
            to_move: situation.to_move(game),
            winner: self.winning_mark(),
            rules: Listing::of(game),
        };
        serde_json::to_string(&header).expect("a header has only strings for keys")
    }

    /// The claim in a proof's first line, if the rules that it lists are those of its game.
    pub fn from_header(line: &str) -> Result<Self, Error> {
        let fields: Map<String, Value> = serde_json::from_str(line)
            .map_err(|error| Error::new(format!("it is not a JSON object ({error})")))?;
        let field = |name: &str| fields.get(name).ok_or_else(|| Error::new(format!("`{name}` is missing")));
        let text =
            |name: &str| field(name)?.as_str().ok_or_else(|| Error::new(format!("`{name}` is not text")));
        if field("version")?.as_u64() != Some(VERSION) {
            return Err(Error::new(format!("its version is not {VERSION}, the one that this loshu reads")));
        }
        // A proof stands alone, so its game is never the name of a file.
        let rules = text("game")?;
        let game = if rules.contains('=') { AnyGame::from_toml(rules) } else { AnyGame::from_spec(rules) }?;
        let Ok(Value::Object(listing)) = serde_json::to_value(Listing::of(&game)) else {
            unreachable!("a listing is an object")
        };
        for (name, value) in &listing {
            if field(name)? != value {
                return Err(Error::new(format!("its `{name}` is not that of the game {}", game.name())));
            }
        }
        let (first, to_move) = (Some(text("first")?.parse()?), Some(text("to_move")?.parse()?));
        let reader = Reader::new(&game, &Setup { first, to_move, notation: None })?;
        let situation = reader.read(Some(text("board")?), "")?.situation()?;
        let mark = if field("winner")?.is_null() { None } else { Some(text("winner")?.parse()?) };
        Ok(Self { winner: mark.map(|mark| situation.seating.mark(mark)), game, situation })
    }
}
