//! What does the game's tree look like?

mod alpha_beta;
mod grow;
mod sketch;
mod space;

use loshu_draw::{Arrangement, Graph, Node, Scene, Standing};
use loshu_limits::Watch;
use loshu_rules::{Error, Player, Situation, Symmetry, plural};
use serde::Serialize;

use self::sketch::Sketch;
use self::space::Space;
use crate::{Answer, Count, Status, Study};

/// The most boards that a picture may have. Every position of tic-tac-toe fits.
const MAX_NODES: usize = 6_000;
/// The most cells that its boards may have among them.
const MAX_CELLS: usize = 300_000;
/// How many boards of nine cells can be taken in at a glance, and how many fill a poster.
const READABLE_NODES: [f64; 2] = [100.0, 800.0];

/// Which moves a tree has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// Every move.
    #[default]
    All,
    /// The moves that do not worsen the result.
    Sound,
    /// One best move for one side, and every reply.
    Strategy,
    /// The moves that alpha-beta search looks at, and the first of each line that it cuts off.
    AlphaBeta,
}

impl Keep {
    /// Each choice and its name.
    pub const NAMED: [(&str, Self); 4] = [
        ("all", Self::All),
        ("sound", Self::Sound),
        ("strategy", Self::Strategy),
        ("alpha-beta", Self::AlphaBeta),
    ];
}

/// What [`tree`] draws. The default is a view that is readable.
#[derive(Clone, Debug, Default)]
pub struct TreeOptions {
    /// How many plies deep it goes. The default is as deep as stays readable.
    pub depth: Option<usize>,
    /// Which moves it has.
    pub keep: Keep,
    /// Whose strategy [`Keep::Strategy`] shows. The default is the player to move.
    pub seat: Option<Player>,
    /// Which moves count as the same. The default is [`Symmetry::Board`].
    pub symmetry: Option<Symmetry>,
    /// Whether a position that several lines reach is drawn once. By default only with [`Keep::Sound`].
    pub merge: Option<bool>,
    /// How the layers lie.
    pub arrangement: Arrangement,
    /// The nodes that have children even past the depth, each as the moves to it with spaces between.
    pub open: Vec<String>,
    /// With [`Keep::AlphaBeta`], show the search as it stands at this step, counted from 0.
    pub step: Option<usize>,
    /// A lower limit than the usual on how many cells its boards may have among them.
    pub max_cells: Option<usize>,
}

/// How many nodes are allowed, and how many are readable.
#[derive(Clone, Copy)]
struct Room {
    most: usize,
    readable: usize,
}

impl Room {
    fn new(study: &Study, max_cells: Option<usize>, is_poster: bool) -> Self {
        let cells = study.game().cell_count();
        let most = MAX_NODES.min(MAX_CELLS.min(max_cells.unwrap_or(MAX_CELLS)) / cells);
        let readable = READABLE_NODES[usize::from(is_poster)] * (9.0 / cells.max(9) as f64).sqrt();
        Self { most, readable: most.min(readable as usize) }
    }

    /// The error for a picture of `size` nodes, with the `flags` that would shrink it.
    fn refusal(self, size: &str, flags: &[String]) -> Error {
        let most = Count::from(self.most);
        Error::declined(format!("the tree has {size} nodes, and a picture of this game holds {most}"))
            .help(flags.join("; "))
    }
}

/// The tree or graph of the positions that follow `root`, coloured by who wins.
///
/// Unless `watch` has a deadline, values that only colour the picture are given up after ten seconds.
pub fn tree(study: &Study, root: &Situation, options: &TreeOptions, watch: &Watch) -> Result<Tree, Error> {
    let keep = options.keep;
    let merged = options.merge.unwrap_or(keep == Keep::Sound);
    if study.game().cell_count() > loshu_rules::MAX_CELLS {
        let (cells, most) = (Count::from(study.game().cell_count()), loshu_rules::MAX_CELLS);
        return Err(Error::declined(format!(
            "the board has {cells} cells, and one in a tree may have {most}"
        )));
    }
    if keep == Keep::AlphaBeta && merged {
        return Err(Error::new("alpha-beta searches a tree, so its positions cannot be merged"));
    }
    if options.seat.is_some() && keep != Keep::Strategy {
        return Err(Error::new("--as names the side whose strategy is drawn").help("add --keep strategy"));
    }
    if options.step.is_some() && keep != Keep::AlphaBeta {
        return Err(Error::new("only a search has steps").help("add --keep alpha-beta"));
    }
    let seat = (keep == Keep::Strategy).then(|| options.seat.unwrap_or(root.to_move(study.game())));
    let symmetry = options.symmetry.unwrap_or(Symmetry::Board);
    let mut space = Space::new(study, symmetry, keep, seat.map(|mark| root.seating.mark(mark)), watch);
    let room = Room::new(study, options.max_cells, merged || matches!(keep, Keep::Sound | Keep::Strategy));
    let (mut graph, search) = match keep {
        Keep::AlphaBeta => alpha_beta::trace(&mut space, root, options, room)?,
        _ => (grow::graph(&mut space, root, options, merged, room)?, None),
    };
    graph.arrangement = options.arrangement;
    let is_unknown = |node: &&Node| node.standing == Standing::Unknown && search.is_none();
    Ok(Tree {
        game: study.game().name().to_owned(),
        nodes: graph.nodes.len().into(),
        edges: graph.edges.len().into(),
        depth: graph.nodes.iter().map(|node| node.layer).max().unwrap_or(0),
        merged,
        folded: space.is_folded(),
        unknown: graph.nodes.iter().filter(is_unknown).count().into(),
        search,
        keep,
        seat,
        graph,
    })
}

/// The answer of [`tree`].
#[derive(Clone, Debug, Serialize)]
pub struct Tree {
    /// The game's spec or name.
    pub game: String,
    /// How many boards are drawn.
    pub nodes: Count,
    /// How many moves are.
    pub edges: Count,
    /// How many plies the deepest board is from the first.
    pub depth: usize,
    /// Whether a position that several lines reach is drawn once.
    pub merged: bool,
    /// Whether moves that are the same but for a symmetry are drawn once.
    pub folded: bool,
    /// How many boards a limit left without a value.
    pub unknown: Count,
    /// What alpha-beta did, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchTrace>,
    /// What is drawn.
    #[serde(skip)]
    pub graph: Graph,
    #[serde(skip)]
    keep: Keep,
    #[serde(skip)]
    seat: Option<Player>,
}

/// What an alpha-beta search did.
#[derive(Clone, Debug, Serialize)]
pub struct SearchTrace {
    /// How many boards it looked at.
    pub visited: Count,
    /// How many moves it cut off, with all that follows them.
    pub cut: Count,
    /// How many steps it took: one into each board that has moves, and one out of every board.
    pub steps: usize,
    /// What happens at the step that was asked for.
    pub step: Option<String>,
    /// The moves to the board that it happens at.
    pub at: Option<String>,
}

impl Answer for Tree {
    fn sentence(&self) -> String {
        let (game, shape) = (&self.game, if self.merged { "graph" } else { "tree" });
        let subject = match (self.keep, self.seat) {
            (Keep::AlphaBeta, _) => format!("Alpha-beta on {game}"),
            (Keep::Sound, _) => format!("The {shape} of sound moves in {game}"),
            (_, Some(seat)) => format!("A strategy for {seat} in {game}"),
            _ => format!("The {shape} of {game}"),
        };
        let boards = plural(&self.nodes, "board", "boards");
        let size = match &self.search {
            Some(SearchTrace { visited, cut, .. }) => {
                format!(
                    "looks at {} and cuts off {}",
                    plural(visited, "board", "boards"),
                    plural(cut, "move", "moves")
                )
            }
            None => format!("has {boards} and {}", plural(&self.edges, "move", "moves")),
        };
        let (depth, folded) =
            (plural(self.depth, "ply", "plies"), if self.folded { " up to symmetry" } else { "" });
        let stopped = (self.status() == Status::Stopped)
            .then(|| format!(" The search was stopped with {} of them unsolved.", self.unknown));
        let step =
            self.search.as_ref().and_then(|search| search.step.as_ref()).map(|step| format!(" {step}"));
        format!("{subject}, {depth} deep{folded}, {size}.{}", stopped.or(step).unwrap_or_default())
    }

    fn scene(&self) -> Scene {
        self.graph.clone().into()
    }

    fn status(&self) -> Status {
        if self.unknown == Count::default() { Status::Answered } else { Status::Stopped }
    }
}
