//! Learns the weights that order moves under gravity, starting from the present ones.
//!
//! ```sh
//! cargo run --release -p loshu-search --example learn_order -- TRIALS NODES FILE
//! ```
//!
//! It is an evolution strategy. A trial solves one random position with the weights nudged one way and then
//! the opposite way, and the weights move towards whichever visited fewer positions. Positions take about
//! NODES to solve. FILE, which is rewritten as it goes, is `src/models/columns/order_weights.txt`.

use loshu_rules::{Placement, Position};
use loshu_search::{ORDER_WEIGHTS, OrderWeights, Precision, Resources, Solver, Watch};
use loshu_testkit::{Rng, random_position};

const BOARDS: [&str; 5] = ["connect4", "connect4", "connect4", "connect4:6x7", "connect4:8x6"];
const FEATURES: usize = ORDER_WEIGHTS[0].len();
/// The size of a nudge.
const NUDGE: f64 = 7.0;
/// How far the first trials move the weights. It falls to nothing by the last.
const RATE: f64 = 0.6;
const TRIALS_PER_POSITION: usize = 8;

type Weights = [[f64; FEATURES]; 4];

fn rounded(weights: &Weights, nudge: &Weights, times: f64) -> OrderWeights {
    std::array::from_fn(|row| {
        std::array::from_fn(|i| (weights[row][i] + times * nudge[row][i]).round() as i32)
    })
}

/// A nudge that is partly the same in every situation, and partly in those of one role, so that what they
/// have in common is learned from all of them.
fn random_nudge(rng: &mut Rng) -> Weights {
    let mut signs =
        || -> [f64; FEATURES] { std::array::from_fn(|_| if rng.bool() { NUDGE } else { -NUDGE }) };
    let (common, by_role) = (signs(), [signs(), signs()]);
    std::array::from_fn(|row| {
        let own = signs();
        std::array::from_fn(|i| common[i] + by_role[row / 2][i] + own[i])
    })
}

/// How many positions an exact solution visits, unless it takes more than about `most`.
fn cost(game: &Placement, position: &Position, weights: &OrderWeights, most: u64) -> u64 {
    let resources = Resources { threads: Some(1), memory: Some(16 << 20), ..Resources::default() };
    Solver::new(game, &resources)
        .ordered_by(weights)
        .solve_within(position, Precision::Exact, most, &Watch::default())
        .nodes
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [trials, nodes, file] = &arguments[..] else { return Err("give TRIALS NODES FILE".into()) };
    let (trials, nodes): (usize, u64) = (trials.parse()?, nodes.parse()?);
    let games = BOARDS.into_iter().map(Placement::load).collect::<Result<Vec<_>, _>>()?;
    let (mut rng, mut weights) = (Rng::with_seed(nodes), ORDER_WEIGHTS.map(|row| row.map(f64::from)));
    let mut done = 0;
    while done < trials {
        let game = &games[rng.usize(..games.len())];
        let plies = game.cell_count() - rng.usize(24..36);
        let position = random_position(&mut rng, game, plies);
        let present = rounded(&weights, &weights, 0.0);
        if !(nodes / 3..nodes * 3).contains(&cost(game, &position, &present, nodes * 3)) {
            continue;
        }
        for _ in 0..TRIALS_PER_POSITION {
            let nudge = random_nudge(&mut rng);
            let [plus, minus] = [1.0, -1.0]
                .map(|sign| cost(game, &position, &rounded(&weights, &nudge, sign), nodes * 12) as f64);
            let step =
                RATE * (1.0 - done as f64 / trials as f64).max(0.0) * (minus / plus).ln().clamp(-0.5, 0.5)
                    / 4.0;
            for (weight, nudge) in weights.as_flattened_mut().iter_mut().zip(nudge.as_flattened()) {
                *weight += step * nudge;
            }
            done += 1;
        }
        let rows = rounded(&weights, &weights, 0.0).map(|row| format!("    {row:?},\n"));
        std::fs::write(file, format!("[\n{}]\n", rows.concat()))?;
    }
    Ok(())
}
