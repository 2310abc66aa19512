//! Things that have symmetries but are not games.

use loshu_group::{Family, Group, MAX_DEGREE, Permutation, pair_index};
use loshu_rules::{Board, Error, Layout};

use super::naming::Geometry;
use super::subject::Subject;

/// The stabiliser chain of arbitrary generators can take memory that grows as the cube of this.
const MAX_TYPED_POINTS: usize = 1024;
const MAX_GENERATORS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Necklace,
    Bracelet,
    Graph,
    Hypercube,
    Typed,
}

struct Object {
    kind: Kind,
    example: &'static str,
    parameter: &'static str,
    most: usize,
}

const OBJECTS: [Object; 5] = [
    Object { kind: Kind::Necklace, example: "necklace:6", parameter: "beads", most: MAX_DEGREE },
    Object { kind: Kind::Bracelet, example: "bracelet:6", parameter: "beads", most: MAX_DEGREE },
    Object { kind: Kind::Graph, example: "graph:5", parameter: "vertices", most: (2 * MAX_DEGREE).isqrt() },
    Object {
        kind: Kind::Hypercube,
        example: "hypercube:3",
        parameter: "dimensions",
        most: MAX_DEGREE.ilog2() as usize,
    },
    Object { kind: Kind::Typed, example: "group:3", parameter: "points", most: MAX_TYPED_POINTS },
];

const TYPED_EXAMPLE: &str = "write, for example, group:3 --generators \"(1,2,3),(1,2)\"";

/// The object that `spec` describes, or `None` if it does not name one.
pub(super) fn load(spec: &str, generators: Option<&str>) -> Result<Option<Subject>, Error> {
    let (typed, number) = spec.split_at(spec.find([':', '+']).unwrap_or(spec.len()));
    let name = typed.trim().to_lowercase();
    let object = OBJECTS.iter().find(|object| object.example.split(':').next() == Some(&name));
    if generators.is_some() && object.is_none_or(|object| object.kind != Kind::Typed) {
        return Err(Error::new("only group:N takes generators").help(TYPED_EXAMPLE));
    }
    let Some(object) = object else { return Ok(None) };
    let size = object.size(spec, number)?;

    let numbers = || (1..=size).map(|point| point.to_string()).collect();
    let (group, cells, layout, geometry): (_, Vec<String>, _, _) = match object.kind {
        Kind::Necklace => (Family::Cyclic(size).group(), numbers(), Layout::Numbers, Geometry::Ring),
        Kind::Bracelet => (Family::Dihedral(size).group(), numbers(), Layout::Numbers, Geometry::Ring),
        Kind::Typed => (typed_group(size, generators)?, numbers(), Layout::Numbers, Geometry::None),
        Kind::Hypercube => {
            let corner = |bits: usize| format!("{bits:0size$b}");
            let corners = (0..1 << size).map(corner).collect();
            (Family::Hypercube(size).group(), corners, Layout::Named, Geometry::corners(size))
        }
        Kind::Graph => {
            let edges = Geometry::edges(size);
            let pairs = Permutation::from_images(edges.iter().map(|&[from, to]| pair_index(from, to)));
            let group =
                Family::Pairs(size).group().renamed(&pairs.expect("each pair has one number").inverse());
            let names = edges.iter().map(|[from, to]| format!("{}-{}", from + 1, to + 1)).collect();
            (group, names, Layout::Edges { points: size }, Geometry::Graph(size))
        }
    };
    let (name, stones) = (format!("{name}:{size}"), Board::empty(cells.len()));
    Ok(Some(Subject { name, layout, geometry, cells, group, stones, marks: None, is_position: false }))
}

impl Object {
    /// Reads `number`, the part of `spec` that follows the name.
    fn size(&self, spec: &str, number: &str) -> Result<usize, Error> {
        let digits = number.strip_prefix(':').unwrap_or(number).trim();
        let Self { example, parameter, most, .. } = self;
        let wrong = |message: String| Error::new(message).within(spec, digits);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(wrong(format!("expected the number of {parameter}, and nothing else"))
                .help(format!("write, for example, {example}")));
        }
        let size = digits.parse().ok().filter(|size| size <= most);
        size.ok_or_else(|| wrong(format!("there are too many {parameter}: the limit is {most}")))
    }
}

fn typed_group(points: usize, generators: Option<&str>) -> Result<Group, Error> {
    let text = generators.ok_or_else(|| Error::new("group:N needs generators").help(TYPED_EXAMPLE))?;
    let generators = Permutation::parse_list(text, points)
        .map_err(|mistake| Error::new(mistake.message).at(text, mistake.span).help(mistake.help))?;
    if generators.len() > MAX_GENERATORS {
        return Err(Error::new(format!("there are too many generators: the limit is {MAX_GENERATORS}")));
    }
    Ok(Group::new(points, generators))
}

/// Where `spec` names no game, points to the object that it resembles, if there is one.
pub(super) fn suggest(error: Error, spec: &str) -> Error {
    match error.advice().map(str::to_owned) {
        Some(advice) if error.message().starts_with("there is no game") => {
            error.suggest(spec, OBJECTS.map(|object| object.example), advice)
        }
        _ => error,
    }
}
