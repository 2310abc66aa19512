//! Times Pólya counting inside the process, for `python3 -m bench polya`.
//!
//! `polya_timing POINTS RUNS index|inventory|X,O` reads generators in cycle notation. It prints the median seconds,
//! and then the answer with a term on each line. Each run starts from the bare generators.

use std::error::Error;
use std::time::Instant;

use loshu_group::{Budget, Declined, Group, Palette, Permutation, Renaming};

fn timed<T>(runs: usize, work: impl Fn() -> Result<T, Declined>) -> Result<T, Declined> {
    let (mut answer, mut seconds) = (work()?, Vec::new());
    for _ in 0..runs {
        let started = Instant::now();
        answer = std::hint::black_box(work()?);
        seconds.push(started.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    println!("{}", seconds[runs / 2]);
    Ok(answer)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [points, runs, question] = &arguments[..] else {
        return Err("usage: polya_timing POINTS RUNS index|inventory|X,O".into());
    };
    let (points, runs) = (points.parse()?, runs.parse()?);
    let generators = Permutation::parse_list(&std::io::read_to_string(std::io::stdin())?, points)?;
    let index = || Group::new(points, generators.clone()).cycle_index(&Budget::default());
    match question.as_str() {
        "index" => {
            for term in timed(runs, index)?.terms() {
                let cycles: String =
                    term.cycles.iter().map(|(length, count)| format!("{length} {count} ")).collect();
                println!("{cycles}{}", term.elements);
            }
        }
        "inventory" => {
            let entries = || {
                let inventory = index()?.inventory(2, Renaming::None, &Budget::default())?;
                let mut entries = Vec::new();
                inventory.for_each(|marks, count| entries.push((marks[0], marks[1], count.clone())));
                Ok(entries)
            };
            timed(runs, entries)?.iter().for_each(|(x, o, count)| println!("{x} {o} {count}"));
        }
        marks => {
            let palette = Palette::marks(marks.split(',').map(str::parse).collect::<Result<Vec<_>, _>>()?);
            println!("{}", timed(runs, || index()?.count(&palette, &Budget::default()))?);
        }
    }
    Ok(())
}
