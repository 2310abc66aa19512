//! An answer as the page gets it: the command's own JSON, and what there is to show.

use loshu_answers::{Answer, MoveWorth, Status, Study};
use loshu_draw::{Align, BoardScene, Scene, Theme};
use loshu_rules::{Error, Game, Record};
use serde::Serialize;

use crate::request::Request;

/// The width that galleries and charts keep to: the least, the default and the most.
const WIDTHS: [f32; 3] = [240.0, 900.0, 4000.0];

pub struct Reply {
    pub json: String,
    /// Whether more time or memory would have made a better answer.
    pub is_stopped: bool,
}

#[derive(Serialize)]
struct Fields<'a, A> {
    answer: &'a A,
    sentence: String,
    status: &'static str,
    blocks: Vec<Block>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<LiveBoard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    poster: Option<String>,
}

/// One part of a scene. Words and tables are left to the browser, which can wrap them and read them aloud.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Block {
    Text(String),
    Table { headings: Vec<String>, figures: Vec<bool>, rows: Vec<Vec<String>> },
    Svg(String),
}

/// A board to click on.
#[derive(Serialize)]
pub struct LiveBoard {
    svg: String,
    played: Vec<String>,
    moves: Vec<LiveMove>,
    /// In a game against a player, the moves that are left if the person takes one back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undone: Option<Vec<String>>,
}

#[derive(Serialize)]
struct LiveMove {
    #[serde(rename = "move")]
    name: String,
    /// The cells that a click on which may mean this move.
    cells: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth: Option<Worth>,
}

#[derive(Serialize)]
struct Worth {
    result: &'static str,
    short: String,
    long: String,
}

impl LiveBoard {
    /// The end of `record` as `scene` shows it. `worths` are those of its moves, or there are none.
    pub fn new(study: &Study, record: &Record, scene: BoardScene, worths: &[MoveWorth]) -> Self {
        let game = study.game();
        let worth = |worth: &MoveWorth| {
            let (short, long) = worth.words();
            Worth { result: worth.result.word(), short, long }
        };
        let moves =
            game.moves(&record.end.position).into_iter().enumerate().map(|(index, choice)| LiveMove {
                name: study.name(choice),
                cells: study
                    .touched_cells(choice)
                    .into_iter()
                    .map(|cell| game.cell_names()[cell].clone())
                    .collect(),
                worth: worths.get(index).map(worth),
            });
        let scene = Scene::from(scene.picking(record.moves.last().and_then(|last| last.cell())));
        Self {
            svg: scene.inset(WIDTHS[1]).svg(Theme::Page),
            played: study.names(&record.moves),
            moves: moves.collect(),
            undone: None,
        }
    }
}

impl Reply {
    /// An answer with its picture, or with a board to click on in place of that.
    pub fn new(request: &Request, answer: &impl Answer, board: Option<LiveBoard>) -> Result<Self, Error> {
        let mut blocks = Vec::new();
        if board.is_none() {
            split(
                answer.picture(),
                request.width.unwrap_or(WIDTHS[1]).clamp(WIDTHS[0], WIDTHS[2]),
                &mut blocks,
            );
        }
        let poster = request.poster()?.map(|theme| answer.poster().picture().svg(theme));
        let status = ["answered", "no", "stopped"][answer.status() as usize];
        let fields = Fields { answer, sentence: answer.sentence(), status, blocks, board, poster };
        Ok(Self { is_stopped: answer.status() == Status::Stopped, ..Self::plain(&fields) })
    }

    /// Just these fields.
    pub fn plain(fields: &impl Serialize) -> Self {
        Self {
            json: serde_json::to_string(fields).expect("answers have only what JSON can hold"),
            is_stopped: false,
        }
    }
}

fn split(scene: Scene, width: f32, blocks: &mut Vec<Block>) {
    match scene {
        Scene::Column(parts) => parts.into_iter().for_each(|part| split(part, width, blocks)),
        Scene::Row(parts) if parts.is_empty() => {}
        Scene::Text(text) => blocks.push(Block::Text(text)),
        Scene::Table(table) => {
            let (headings, figures) =
                table.columns.into_iter().map(|(heading, align)| (heading, align == Align::Right)).unzip();
            blocks.push(Block::Table { headings, figures, rows: table.rows });
        }
        drawn => blocks.push(Block::Svg(drawn.inset(width).svg(Theme::Page))),
    }
}
