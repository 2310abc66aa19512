//! Can matchboxes learn it?

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;
use loshu_draw::{Align, Chart, Scene, Series, Table, Tone};
use loshu_learn::{Beads, Menace};
use loshu_limits::Watch;
use loshu_play::Random;
use loshu_rules::{ByOutcome, Error, Player, plural};
use serde::Serialize;

use super::save_text;
use super::share::percent;
use crate::{Answer, Count, Entrant, Status, Study};

/// How MENACE is trained.
#[derive(Clone, Debug)]
pub struct MenaceOptions {
    /// Its mark. The default is the one that starts.
    pub seat: Option<Player>,
    /// How many games it plays.
    pub games: u64,
    /// How many times along the way its chances are worked out.
    pub points: u64,
    /// Its beads.
    pub beads: Beads,
    /// What decides the beads drawn, and the opponent's moves.
    pub seed: u64,
}

impl Default for MenaceOptions {
    fn default() -> Self {
        Self { seat: None, games: 5000, points: 10, beads: Beads::default(), seed: 0 }
    }
}

/// Trains Michie's matchboxes against `opponent`, or against random play.
pub fn train_menace<'a>(
    study: &'a Study,
    opponent: Option<&mut Entrant>,
    options: &MenaceOptions,
    watch: &Watch,
) -> Result<TrainedMenace<'a>, Error> {
    let (arena, seat) = (study.arena(watch), options.seat.unwrap_or(study.game().starter()));
    let mut random = Entrant::new("random", Box::new(Random));
    let (name, opponent) = match opponent {
        Some(entrant) => {
            entrant.seat(study, &study.record("")?, Some(seat.opponent()))?;
            (entrant.name().to_owned(), &mut *entrant.player as &mut dyn loshu_play::Player)
        }
        None => (random.name().to_owned(), &mut *random.player as _),
    };
    let (mut menace, mut rng) =
        (Menace::new(&arena, seat, options.beads.clone())?, Rng::with_seed(options.seed));
    let point = |menace: &mut Menace| {
        let chances: ByOutcome<f64> = menace.chances(&arena)?;
        let [wins, draws, losses] = chances.for_player(seat).map(|&chance| chance);
        let first_box = menace
            .boxes()
            .take(1)
            .flat_map(|matchbox| &matchbox.colours)
            .map(|colour| (study.name(colour.play), colour.beads))
            .collect();
        Ok::<_, Error>(CurvePoint { games: menace.games(), wins, draws, losses, first_box })
    };
    let (mut curve, training) = (vec![point(&mut menace)?], arena.with_share(0.9));
    let points = options.points.clamp(1, options.games.max(1));
    for nth in (1..=points).take_while(|_| options.games > 0 && !training.watch.is_over()) {
        // Most is learned early, so the points are closer there.
        let goal = (options.games as f64 * (nth as f64 / points as f64).powi(2)).round() as u64;
        let games = goal.max(nth).saturating_sub(menace.games());
        let trained = menace.train(&training, opponent, games, &mut rng);
        match trained
            .or_else(|error| training.check().map_or(Ok(()), |()| Err(error)))
            .and_then(|()| point(&mut menace))
        {
            Ok(point) => curve.push(point),
            Err(_) if watch.is_over() => break,
            Err(error) => return Err(error),
        }
    }
    let mut boxes_by_ply = BTreeMap::new();
    menace.boxes().for_each(|matchbox| *boxes_by_ply.entry(matchbox.ply).or_default() += 1);
    Ok(TrainedMenace {
        game: study.game().name(),
        seat,
        opponent: name,
        boxes: boxes_by_ply.values().sum::<u64>().into(),
        boxes_by_ply,
        games: menace.games().into(),
        complete: menace.games() == options.games,
        curve,
        menace,
        study,
    })
}

/// The answer of [`train_menace`].
#[derive(Clone, Debug, Serialize)]
pub struct TrainedMenace<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// Its mark.
    pub seat: Player,
    /// Whom it trained against.
    pub opponent: String,
    /// How many matchboxes it has.
    pub boxes: Count,
    /// How many of them belong to each ply.
    pub boxes_by_ply: BTreeMap<usize, u64>,
    /// How many games it played.
    pub games: Count,
    /// Whether it played them all before a limit.
    pub complete: bool,
    /// Its chances against random play, from before its first game to after its last.
    pub curve: Vec<CurvePoint>,
    /// The machine itself.
    #[serde(skip)]
    pub menace: Menace,
    #[serde(skip)]
    study: &'a Study<'a>,
}

/// MENACE's chances against random play at one time. They are worked out over every line, not sampled.
#[derive(Clone, Debug, Serialize)]
pub struct CurvePoint {
    /// How many games it had played.
    pub games: u64,
    /// Its chance of winning.
    pub wins: f64,
    /// Its chance of a draw.
    pub draws: f64,
    /// Its chance of losing.
    pub losses: f64,
    /// The beads in its first box, for one move of each class.
    pub first_box: BTreeMap<String, u32>,
}

impl TrainedMenace<'_> {
    /// The board of its first move, with the beads for each cell.
    fn first_box(&self) -> Option<Scene> {
        let first = self.study.game().placement().and(self.menace.boxes().next())?;
        let situation =
            loshu_rules::Situation { position: first.position.clone(), seating: Default::default() };
        let mut board = self.study.board_scene(&situation).captioned("The beads in its first box.");
        for colour in &first.colours {
            board.note(colour.play.cell()?, colour.beads.to_string(), Tone::Plain);
        }
        Some(board.into())
    }

    /// Writes the file that `menace:FILE` reads.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        save_text(path, &self.menace.to_text(self.study.game()))
    }
}

impl Answer for TrainedMenace<'_> {
    fn sentence(&self) -> String {
        let (first, last) = (&self.curve[0], &self.curve[self.curve.len() - 1]);
        let (boxes, games) =
            (plural(&self.boxes, "box", "boxes"), plural(Count::from(last.games), "game", "games"));
        let change = format!("from {} to {}", percent(first.losses), percent(last.losses));
        format!(
            "As {}, MENACE has {boxes}. In {games} against {}, its chance of losing to random play went {change}.",
            self.seat, self.opponent
        )
    }

    fn scene(&self) -> Scene {
        let row = |point: &CurvePoint| {
            [
                Count::from(point.games).to_string(),
                percent(point.wins),
                percent(point.draws),
                percent(point.losses),
            ]
        };
        let columns = ["games", "wins", "draws", "losses"].map(|heading| (heading, Align::Right));
        Scene::Column(
            [Table::new(columns, self.curve.iter().map(row)).into()]
                .into_iter()
                .chain(self.first_box())
                .collect(),
        )
    }

    fn picture(&self) -> Scene {
        let series = |name: &str, tone, chance: fn(&CurvePoint) -> f64| Series {
            name: name.to_owned(),
            tone,
            ys: self.curve.iter().map(chance).collect(),
        };
        let chart = Chart {
            x_label: "games played".to_owned(),
            y_label: "its chances against random play".to_owned(),
            xs: self.curve.iter().map(|point| point.games as f64).collect(),
            series: vec![
                series("wins", Tone::Good, |point| point.wins),
                series("draws", Tone::Even, |point| point.draws),
                series("losses", Tone::Bad, |point| point.losses),
            ],
            is_share: true,
        };
        Scene::Row([chart.into()].into_iter().chain(self.first_box()).collect())
    }

    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Stopped }
    }
}
