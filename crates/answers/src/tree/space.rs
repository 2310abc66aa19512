//! The positions that a tree passes through, in classes: which moves each keeps, and what each is worth.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use loshu_limits::Watch;
use loshu_play::{Key, Keys};
use loshu_rules::{AnyPosition, Error, Game, Move, Player, Symmetry};
use loshu_search::{Precision, Value, Verdict};

use super::Keep;
use crate::Study;

/// A larger group is folded only in part.
const MAX_SYMMETRIES: usize = 50_000;
/// How long values that only colour a picture may take, if the caller sets no limit.
const PATIENCE: Duration = Duration::from_secs(10);
/// Each board's first share of that time.
const FIRST_SLICE: Duration = Duration::from_millis(5);

/// Positions that are the same but for a symmetry.
struct Class {
    /// The first that was met.
    position: AnyPosition,
    value: Value,
    children: Option<Rc<[usize]>>,
}

pub(super) struct Space<'a> {
    pub study: &'a Study<'a>,
    pub keep: Keep,
    /// The role that has only one move from each position.
    pub hero: Option<Player>,
    watch: &'a Watch<'a>,
    keys: Keys,
    numbers: HashMap<Key, usize>,
    classes: Vec<Class>,
    /// How many cells have been looked at, about.
    pub effort: usize,
}

impl<'a> Space<'a> {
    pub fn new(
        study: &'a Study,
        symmetry: Symmetry,
        keep: Keep,
        hero: Option<Player>,
        watch: &'a Watch,
    ) -> Self {
        let keys = Keys::with_limit(study.game(), symmetry, MAX_SYMMETRIES);
        Self { study, keep, hero, watch, keys, numbers: HashMap::new(), classes: Vec::new(), effort: 0 }
    }

    pub fn is_folded(&self) -> bool {
        self.keys.order() > 1
    }

    /// The number of the class that `position` is in.
    pub fn class(&mut self, position: &AnyPosition) -> usize {
        let game = self.study.game();
        self.effort += 64 + game.cell_count() + 8 * self.keys.order();
        *self.numbers.entry(self.keys.of(position)).or_insert_with(|| {
            let value = Value::of_finished(game, position).unwrap_or(Value::UNKNOWN);
            self.classes.push(Class { position: position.clone(), value, children: None });
            self.classes.len() - 1
        })
    }

    /// The first move from `position` into each class, and that class.
    fn distinct_moves(&mut self, position: &AnyPosition) -> Vec<(Move, usize)> {
        let (game, mut seen) = (self.study.game(), HashSet::new());
        let moves =
            game.moves(position).into_iter().map(|choice| (choice, self.class(&game.play(position, choice))));
        moves.filter(|&(_, class)| seen.insert(class)).collect()
    }

    /// The moves that the tree keeps from `position`, which is in `class`, and the class that each leads to.
    pub fn branches(&mut self, position: &AnyPosition, class: usize) -> Result<Vec<(Move, usize)>, Error> {
        let kept = self.children(class)?;
        Ok(self.distinct_moves(position).into_iter().filter(|(_, child)| kept.contains(child)).collect())
    }

    /// The classes that the kept moves lead to.
    pub fn children(&mut self, class: usize) -> Result<Rc<[usize]>, Error> {
        if let Some(children) = &self.classes[class].children {
            return Ok(children.clone());
        }
        if self.watch.is_over() {
            return Err(Error::declined("the work was stopped before the tree was built")
                .help("try a smaller --depth"));
        }
        let is_heros_turn = self.hero == Some(self.study.game().to_move(&self.classes[class].position));
        let children: Rc<[usize]> = match self.keep {
            Keep::Sound => self.sound_children(class)?.into(),
            _ if is_heros_turn => self.best_child(class)?.into_iter().collect(),
            _ => self.all_children(class).into(),
        };
        self.classes[class].children = Some(children.clone());
        Ok(children)
    }

    fn all_children(&mut self, class: usize) -> Vec<usize> {
        self.distinct_moves(&self.classes[class].position.clone())
            .into_iter()
            .map(|(_, child)| child)
            .collect()
    }

    fn sound_children(&mut self, class: usize) -> Result<Vec<usize>, Error> {
        let children = self.all_children(class);
        let verdicts: Vec<Verdict> =
            children.iter().map(|&child| self.verdict(child)).collect::<Result<_, _>>()?;
        let worst = verdicts.iter().min();
        Ok(children
            .into_iter()
            .zip(&verdicts)
            .filter(|&(_, verdict)| Some(verdict) == worst)
            .map(|(child, _)| child)
            .collect())
    }

    /// The quickest win or the slowest loss, or the draw that leaves the fewest sound replies.
    fn best_child(&mut self, class: usize) -> Result<Option<usize>, Error> {
        let mut ranked = Vec::new();
        for child in self.sound_children(class)? {
            self.learn(child, Precision::PliesIfCheap, self.watch)?;
            let is_drawn = self.verdict(child)? == Verdict::Draw;
            let replies = if is_drawn { self.sound_children(child)?.len() } else { 0 };
            ranked.push((std::cmp::Reverse(self.value(child).before_move().merit()), replies, child));
        }
        Ok(ranked.into_iter().min().map(|(.., child)| child))
    }

    /// What is known so far, for the player to move.
    pub fn value(&self, class: usize) -> Value {
        self.classes[class].value
    }

    /// The result for the player to move, on which the tree's shape depends.
    pub fn verdict(&mut self, class: usize) -> Result<Verdict, Error> {
        self.learn(class, Precision::Result, self.watch)?;
        self.value(class).verdict().ok_or_else(|| {
            Error::declined("the search was stopped before it found the values that shape this tree")
                .help("allow more --time, start from a later position, or draw it with --keep all")
        })
    }

    fn learn(&mut self, class: usize, precision: Precision, watch: &Watch) -> Result<(), Error> {
        let Class { position, value, .. } = &mut self.classes[class];
        if !(value.is_exact() || precision == Precision::Result && value.verdict().is_some()) {
            *value = value.and(self.study.solution(position, precision, watch)?.value);
        }
        Ok(())
    }

    /// Finds the values of `classes`. They take turns, so the easy ones are known even if time runs out.
    pub fn appraise(&mut self, classes: &[usize]) -> Result<(), Error> {
        let whole = self.watch.or_within(PATIENCE);
        let mut slice = FIRST_SLICE;
        while !whole.is_over() && classes.iter().any(|&class| self.value(class).verdict().is_none()) {
            // The first board has as long as all the others: what is learned on the way to its value often settles
            // them, and some engines keep nothing from a search that is stopped.
            let mut turn = slice.saturating_mul(classes.len() as u32).min(PATIENCE / 4).max(slice);
            for &class in classes.iter().take_while(|_| !whole.is_over()) {
                self.learn(class, Precision::Result, &whole.within(turn))?;
                turn = slice;
            }
            slice = slice.saturating_mul(4).min(PATIENCE);
        }
        let mut in_time = classes.iter().take_while(|_| !whole.is_over());
        in_time.try_for_each(|&class| self.learn(class, Precision::PliesIfCheap, &whole))
    }
}
