//! Recognises a permutation of places in a box as a rigid motion, and names it.

use loshu_group::Permutation;

use super::naming::Name;

/// Where some cells are.
#[derive(Clone, Debug)]
pub(super) struct Space {
    /// The extent along each axis. The first runs to the right, and the second down.
    pub sizes: Vec<usize>,
    pub wraps: bool,
    /// Each cell's coordinates.
    pub places: Vec<Vec<usize>>,
}

/// How one coordinate of a cell's image follows from the cell's own coordinates.
#[derive(Clone, Copy)]
struct Axis {
    source: usize,
    is_reversed: bool,
    /// What is added after any reversal about the middle.
    shift: isize,
}

impl Space {
    /// The name of `map`, if it is a motion or at least keeps the rows, the columns and the layers together.
    pub fn name(&self, map: &Permutation) -> Option<Name> {
        self.axes(map).map(|axes| self.motion_name(&axes)).or_else(|| self.reordering(map))
    }

    fn axes(&self, map: &Permutation) -> Option<Vec<Axis>> {
        let mut axes: Vec<Axis> = Vec::new();
        for (target, &size) in self.sizes.iter().enumerate() {
            let fit = |(source, is_reversed): (usize, bool)| {
                let mut shifts = self.places.iter().enumerate().map(|(cell, place)| {
                    let turned =
                        if is_reversed { self.sizes[source] - 1 - place[source] } else { place[source] };
                    let shift = self.places[map.image(cell)][target] as isize - turned as isize;
                    if self.wraps { shift.rem_euclid(size as isize) } else { shift }
                });
                let shift = shifts.next()?;
                shifts.all(|other| other == shift).then_some(Axis { source, is_reversed, shift })
            };
            let sources = [target].into_iter().chain(0..self.sizes.len());
            let unused = sources.filter(|&source| axes.iter().all(|axis| axis.source != source));
            let axis = unused.flat_map(|source| [(source, false), (source, true)]).find_map(fit)?;
            axes.push(axis);
        }
        Some(axes)
    }

    fn motion_name(&self, axes: &[Axis]) -> Name {
        let turn = if let [x, y] = axes { flat_name(*x, *y) } else { solid_name(axes) };
        // Without wrapping, a shift only makes up for holes that put the cells off centre.
        let shifts = axes.iter().enumerate().filter(|(_, axis)| self.wraps && axis.shift != 0);
        let shifts: Vec<_> =
            shifts.map(|(index, axis)| format!("{} {}", axis.shift, direction(index))).collect();
        let shift = format!("shift {}", shifts.join(", "));
        match (shifts.is_empty(), turn.rank) {
            (true, _) => turn,
            (false, 0) => Name::new(4, "shift").called(shift),
            _ => {
                Name::new(5, format!("shifted {}", turn.kind)).called(format!("{}, then {shift}", turn.text))
            }
        }
    }

    /// Names a map that puts the columns, the rows and so on in a new order, as the full group of 4×4 does.
    fn reordering(&self, map: &Permutation) -> Option<Name> {
        let mut parts = Vec::new();
        for (axis, &size) in self.sizes.iter().enumerate() {
            let mut sources = vec![None; size];
            for (cell, place) in self.places.iter().enumerate() {
                let source = sources[self.places[map.image(cell)][axis]].get_or_insert(place[axis]);
                (*source == place[axis]).then_some(())?;
            }
            let sources: Vec<usize> = sources.into_iter().collect::<Option<_>>()?;
            if !sources.is_sorted() {
                let order =
                    |label: &dyn Fn(usize) -> String| Vec::from_iter(sources.iter().map(|&at| label(at)));
                parts.push(match axis {
                    0 => format!("columns {}", order(&loshu_rules::Grid::column_name).join(" ")),
                    1 => {
                        let from_the_top = order(&|row| (size - row).to_string());
                        format!("rows {}", Vec::from_iter(from_the_top.into_iter().rev()).join(" "))
                    }
                    _ => format!("layers {}", order(&|layer| (layer + 1).to_string()).join(" ")),
                });
            }
        }
        Some(Name::new(Name::NOT_A_MOTION, Name::SHUFFLE).called(format!("shuffle to {}", parts.join(", "))))
    }
}

fn direction(axis: usize) -> String {
    ["right", "down", "up the layers"]
        .get(axis)
        .map_or(format!("along axis {}", axis + 1), |&word| word.to_owned())
}

fn flat_name(x: Axis, y: Axis) -> Name {
    let (rank, kind, text) = match (x.source == 1, x.is_reversed, y.is_reversed) {
        (false, false, false) => return Name::identity(),
        (true, true, false) => (1, "quarter turn", "quarter turn clockwise"),
        (true, false, true) => (1, "quarter turn", "quarter turn anticlockwise"),
        (false, true, true) => (2, "half turn", "half turn"),
        (false, true, false) => (3, "straight mirror", "left-right mirror"),
        (false, false, true) => (3, "straight mirror", "top-bottom mirror"),
        (true, false, false) => (3, "diagonal mirror", "falling diagonal mirror"),
        (true, true, true) => (3, "diagonal mirror", "rising diagonal mirror"),
    };
    Name::new(rank, kind).called(text)
}

/// In any number of dimensions, the kind of a motion follows from the cycles in which it moves the axes, and
/// from whether each cycle comes back reversed.
fn solid_name(axes: &[Axis]) -> Name {
    let mut cycles = Vec::new();
    for first in 0..axes.len() {
        let next = |&axis: &usize| Some(axes[axis].source).filter(|&source| source != first);
        let cycle: Vec<usize> = std::iter::successors(Some(first), next).collect();
        let is_reversed = cycle.iter().filter(|&&axis| axes[axis].is_reversed).count() % 2 == 1;
        if cycle.iter().all(|&axis| axis >= first) && (cycle.len() > 1 || is_reversed) {
            cycles.push((cycle.len(), is_reversed));
        }
    }
    cycles.sort_unstable();
    let mirrors: usize =
        cycles.iter().map(|&(length, is_reversed)| length - 1 + usize::from(is_reversed)).sum();
    let (rank, kind) = match cycles[..] {
        [] => return Name::identity(),
        [(2, true)] => (1, "quarter turn"),
        [(3, false)] => (2, "one-third turn"),
        [(1, true), (1, true)] => (2, "straight half turn"),
        [(1, true), (2, false)] | [(2, false), (2, false)] => (2, "diagonal half turn"),
        [(1, true)] => (3, "straight mirror"),
        [(2, false)] => (3, "diagonal mirror"),
        _ if cycles.len() == axes.len() => (4, "central inversion"),
        _ if mirrors.is_multiple_of(2) => (4, "compound turn"),
        _ => (4, "mirrored turn"),
    };
    let moved = axes.iter().zip(1..).filter(|&(axis, number)| axis.is_reversed || axis.source + 1 != number);
    let moved: Vec<String> = moved.map(|(_, number): (_, usize)| number.to_string()).collect();
    Name::new(rank, kind).called(format!(
        "{kind} of {} {}",
        if moved.len() == 1 { "axis" } else { "axes" },
        moved.join(",")
    ))
}
