//! How many boards differ up to symmetry?

use std::ops::ControlFlow;

use loshu_draw::{Align, Scene, Table};
use loshu_group::{Budget, Colors, Renaming};
use loshu_limits::{Resources, Watch};
use loshu_rules::{Error, plural};
use serde::Serialize;

use super::question::{Problem, color_name};
use super::{Arranging, Steps, Subject, latex, within};
use crate::{Answer, Count};

/// Up to so many cells, the inventory of two marks is a triangle that fits on a page.
const MAX_TRIANGLE_CELLS: usize = 12;

/// The number of classes of boards, by Pólya's theorem. Every board counts, whether or not play can reach it.
pub fn arrangements<'a>(
    subject: &'a Subject,
    question: &Arranging,
    resources: &Resources,
    watch: &Watch,
) -> Result<Arrangements<'a>, Error> {
    let problem = Problem::new(subject, question)?;
    // A list of every board has no need of the inventory, which may be far longer than the part that is wanted.
    let wants_inventory = question.inventory || problem.has_own_marks && !question.list;
    let Problem { group, palette, colors, .. } = &problem;
    let (index, inventory, working) = within(watch, Budget::DEFAULT_STEPS, |budget| {
        let budget = &budget.with_memory(resources.memory_limit());
        if wants_inventory {
            loshu_group::Inventory::check_size(group.degree(), colors - 1)?;
        }
        let index = group.cycle_index(budget)?;
        let inventory =
            wants_inventory.then(|| index.inventory(colors - 1, palette.renaming, budget)).transpose()?;
        let working = index.working(palette, budget)?;
        Ok((index, inventory, working))
    })?;
    let (count, order) = (Count::from(working.count.clone()), Count::from(index.order().clone()));
    let inventory = inventory.map(|inventory| {
        let mut entries = Vec::new();
        inventory.for_each(|marks, count| {
            entries.push(InventoryEntry { marks: marks.to_vec(), count: count.clone().into() })
        });
        entries
    });
    let steps = (question.steps || question.latex).then(|| Steps::new(&problem, &index, working));
    let latex = steps.as_ref().filter(|_| question.latex).map(|steps| match &inventory {
        Some(entries) if !question.steps => latex::inventory(entries),
        _ => latex::working(steps, &order, &count),
    });

    let (mut boards, mut gallery) = (Vec::new(), Vec::new());
    if question.list {
        problem.check_room(&count, question.limit)?;
        problem.for_each_coloring(question.limit, watch, |coloring| {
            problem.write(&coloring, boards.push_mut(String::new()));
            if gallery.len() < subject.gallery_size() {
                gallery.push(coloring);
            }
            ControlFlow::Continue(())
        })?;
    }
    let (steps, boards) = (steps.filter(|_| question.steps), question.list.then_some(boards));
    Ok(Arrangements { game: &subject.name, count, order, inventory, steps, latex, boards, gallery, problem })
}

/// The answer of [`arrangements`].
#[derive(Clone, Debug, Serialize)]
pub struct Arrangements<'a> {
    /// The spec or name of the game or object.
    pub game: &'a str,
    /// The number of classes.
    pub count: Count,
    /// The number of symmetries. Those that differ only in what they do to stones count as one.
    pub order: Count,
    /// The number of classes for each number of each mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inventory: Option<Vec<InventoryEntry>>,
    /// The working.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
    /// The working or the inventory as LaTeX, which is then all that a person is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latex: Option<String>,
    /// One board from each class, as in `XO./.X./..O`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<Vec<String>>,
    #[serde(skip)]
    gallery: Vec<Vec<u8>>,
    #[serde(skip)]
    problem: Problem<'a>,
}

/// One coefficient of the inventory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InventoryEntry {
    /// How many cells have each mark.
    pub marks: Vec<usize>,
    /// The number of classes of such boards.
    pub count: Count,
}

impl Arrangements<'_> {
    fn inventory_table(&self, entries: &[InventoryEntry]) -> Table {
        let (cells, figures) = (self.problem.free.len(), |heading: String| (heading, Align::Right));
        if self.problem.colors == 3 && cells <= MAX_TRIANGLE_CELLS {
            let mut rows: Vec<_> = (0..=cells).map(|x| vec![String::new(); cells + 2 - x]).collect();
            rows.iter_mut().enumerate().for_each(|(x, row)| row[0] = format!("{x} X"));
            entries
                .iter()
                .for_each(|entry| rows[entry.marks[0]][1 + entry.marks[1]] = entry.count.to_string());
            let most_noughts = entries.iter().map(|entry| entry.marks[1]).max().unwrap_or(0);
            let headings = [String::new()].into_iter().chain((0..=most_noughts).map(|o| format!("{o} O")));
            rows.retain(|row| row[1..].iter().any(|entry| !entry.is_empty()));
            rows.iter_mut().for_each(|row| row.resize(most_noughts + 2, String::new()));
            return Table { columns: headings.map(figures).collect(), rows };
        }
        let headings = (1..self.problem.colors).map(color_name).chain(["Count".to_owned()]);
        let row = |entry: &InventoryEntry| {
            entry.marks.iter().map(usize::to_string).chain([entry.count.to_string()]).collect()
        };
        Table { columns: headings.map(figures).collect(), rows: entries.iter().map(row).collect() }
    }

    fn gallery(&self) -> Scene {
        let boards = Scene::Row(self.gallery.iter().map(|coloring| self.problem.scene(coloring)).collect());
        let is_partial = !self.gallery.is_empty() && self.count > self.gallery.len().into();
        let remark =
            is_partial.then(|| format!("These are the first {}.", Count::from(self.gallery.len())).into());
        Scene::Column([boards].into_iter().chain(remark).collect())
    }
}

impl Answer for Arrangements<'_> {
    fn sentence(&self) -> String {
        let Problem { subject, palette, colors, .. } = &self.problem;
        let joined = |mut each: Vec<String>| {
            let last = each.pop().unwrap_or_default();
            if each.is_empty() { last } else { format!("{} and {last}", each.join(", ")) }
        };
        let (kinds, swapped) = match &palette.colors {
            Colors::Marks(marks) => {
                let each =
                    marks.iter().zip(1..).map(|(count, color)| format!("{count} {}", color_name(color)));
                (joined(each.collect()), "marks")
            }
            Colors::Any(_) if self.problem.has_own_marks => {
                (format!("any number of {}", joined((1..*colors).map(color_name).collect())), "marks")
            }
            Colors::Any(_) => {
                (format!("at most {}", plural(Count::from(*colors), "colour", "colours")), "colours")
            }
        };
        let place = if subject.has_stones() { " on its empty cells" } else { "" };
        let swaps = if palette.renaming == Renaming::None {
            String::new()
        } else {
            format!(" and swaps of the {swapped}")
        };
        let (boards, order) =
            (self.problem.boards(&self.count), plural(&self.order, "symmetry", "symmetries"));
        format!("{} has {boards} with {kinds}{place}, up to {order}{swaps}.", subject.title())
    }

    fn scene(&self) -> Scene {
        let steps = self.steps.as_ref().map(|steps| steps.scene(&self.problem, &self.order, &self.count));
        let inventory = self.inventory.as_ref().map(|entries| self.inventory_table(entries).into());
        let parts = [Some(self.problem.subject.stones_scene()), steps, inventory, Some(self.gallery())];
        Scene::Column(parts.into_iter().flatten().collect())
    }

    fn page(&self) -> Scene {
        self.latex
            .clone()
            .map_or_else(|| Scene::Column(vec![self.sentence().into(), self.scene()]), Scene::from)
    }
}
