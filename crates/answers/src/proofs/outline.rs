//! How a proof goes, for people.

use std::borrow::Borrow;

use loshu_draw::{Align, Overlay, Scene, Table, Tone};
use loshu_proof::{Aim, Closing, Guide, Half, Lemma, Proof, Step};
use loshu_rules::{Cell, Game, Move, Player, Situation, listed, plural};

use crate::Study;

/// The most rows in the table of first answers.
const MAX_ANSWERS: usize = 12;

/// For each half: its idea, the first answers, and one line of play to the argument that ends it.
pub fn outline(study: &Study, guide: &Guide<impl Borrow<Proof>>) -> Scene {
    let tell = |half| Teller { study, guide, half, start: &guide.proof().claim.situation }.scenes();
    let mut scenes: Vec<Scene> = guide.proof().halves.iter().flat_map(tell).collect();
    if !scenes.iter().any(|scene| matches!(scene, Scene::Diagram(..))) {
        scenes.insert(0, study.board_scene(&guide.proof().claim.situation).into());
    }
    Scene::Column(scenes)
}

struct Teller<'a, P> {
    study: &'a Study<'a>,
    guide: &'a Guide<P>,
    half: &'a Half,
    start: &'a Situation,
}

impl<P: Borrow<Proof>> Teller<'_, P> {
    /// The hero's mark and the opponent's.
    fn marks(&self) -> [Player; 2] {
        [self.half.hero, self.half.hero.opponent()].map(|role| self.start.seating.mark(role))
    }

    fn scenes(&self) -> Vec<Scene> {
        let (game, [hero, opponent]) = (self.study.game(), self.marks());
        let gets = format!(
            "{hero} {}",
            if self.guide.proof().claim.aim() == Aim::Win { "wins" } else { "cannot lose" }
        );
        if let Step::Steal(_) = self.half.steps[0] {
            return vec![
                format!(
                    "{gets}: if {opponent} had a winning strategy, {hero} could steal it and be a move ahead."
                )
                .into(),
            ];
        }

        let first =
            self.guide.proof().first_move().filter(|_| game.to_move(&self.start.position) == self.half.hero);
        let opened = first.map_or(self.start.clone(), |choice| self.start.after(game, choice));
        let lead =
            first.map_or(gets.clone(), |choice| format!("{gets} by playing {}", self.study.name(choice)));
        if game.outcome(&opened.position).is_some() {
            return vec![format!("{lead}, which ends the game.").into()];
        } else if let Some((words, board)) = self.closing(&opened) {
            let spare =
                if game.to_move(&opened.position) == self.half.hero { ", with a move to spare" } else { "" };
            return vec![format!("{lead}{spare}: {words}").into(), board];
        }
        let mut scenes = vec![
            format!("{lead}: the proof answers each move of {opponent}{}.", self.endings()).into(),
            self.answers(&opened).into(),
        ];
        if let Some((moves, words, board)) = self.example(opened) {
            let names = first.into_iter().chain(moves).map(|choice| self.study.name(choice));
            scenes.extend([
                format!("For example, after {}, {words}", names.collect::<Vec<_>>().join(" ")).into(),
                board,
            ]);
        }
        scenes
    }

    /// The hero's move, if it is the hero's turn.
    fn hero_move(&self, situation: &Situation) -> Option<Move> {
        let (game, position) = (self.study.game(), &situation.position);
        let any =
            game.moves(position).first().copied().filter(|_| game.to_move(position) == self.half.hero)?;
        Some(self.guide.advice(position, self.half.hero)?.play.unwrap_or(any))
    }

    /// How many branches end in each kind of argument.
    fn endings(&self) -> String {
        let lemmas =
            |is_kind: fn(&Lemma) -> bool| self.half.lemmas.iter().filter(|lemma| is_kind(lemma)).count();
        let steps = |is_kind: fn(&Step) -> bool| self.half.steps.iter().filter(|step| is_kind(step)).count();
        let kinds = [
            (
                lemmas(|lemma| matches!(lemma, Lemma::Pairs { pairs, rest: None } if !pairs.is_empty())),
                "pairing",
                "pairings",
            ),
            (lemmas(|lemma| matches!(lemma, Lemma::Potential(_))), "potential", "potentials"),
            (
                lemmas(|lemma| matches!(lemma, Lemma::Threats { threats, .. } if !threats.is_empty())),
                "threat sequence",
                "threat sequences",
            ),
            (steps(|step| matches!(step, Step::Mirror(_))), "mirror", "mirrors"),
        ];
        let used: Vec<String> = kinds
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, one, many)| plural(count, one, many))
            .collect();
        if used.is_empty() { String::new() } else { format!(", and rests on {}", used.join(" and ")) }
    }

    /// The opponent's moves, grouped by the hero's answer.
    fn answers(&self, situation: &Situation) -> Table {
        let (game, [hero, opponent]) = (self.study.game(), self.marks());
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for choice in game.moves(&situation.position) {
            let reply = self
                .hero_move(&situation.after(game, choice))
                .map_or("-".to_owned(), |reply| self.study.name(reply));
            match groups.iter_mut().find(|(known, _)| *known == reply) {
                Some((_, moves)) => moves.push(self.study.name(choice)),
                None => groups.push((reply, vec![self.study.name(choice)])),
            }
        }
        groups.sort_by_key(|(_, moves)| std::cmp::Reverse(moves.len()));
        let untold: usize = groups.drain(groups.len().min(MAX_ANSWERS)..).map(|(_, moves)| moves.len()).sum();
        let rest = (untold > 0).then(|| ["…".to_owned(), plural(untold, "other move", "other moves")]);
        let rows = groups.into_iter().map(|(reply, moves)| [reply, listed(moves)]).chain(rest);
        Table::new(
            [(&format!("{hero} plays"), Align::Left), (&format!("after {opponent}'s"), Align::Left)],
            rows,
        )
    }

    /// A line of play in which the opponent takes the busiest cells, as far as an argument that ends it.
    fn example(&self, mut situation: Situation) -> Option<(Vec<Move>, String, Scene)> {
        let (game, mut moves) = (self.study.game(), Vec::new());
        let rules = game.placement().filter(|_| !self.half.lemmas.is_empty())?;
        loop {
            let position = situation.position.as_placement();
            let stake = |choice: &Move| {
                let weights = Player::BOTH.into_iter().flat_map(|player| {
                    let (own, other) = (position.stones(player), position.stones(player.opponent()));
                    let open =
                        choice.cell().into_iter().flat_map(move |cell| rules.lines_through(player, cell));
                    open.filter(move |&&line| (line & other).is_empty()).map(move |&line| {
                        if (line - own).len() == 1 { 1 << 20 } else { 1 + (line & own).len() }
                    })
                });
                weights.sum::<usize>()
            };
            let choice = game.moves(&situation.position).into_iter().max_by_key(stake)?;
            situation = situation.after(game, choice);
            let reply = self.hero_move(&situation)?;
            situation = situation.after(game, reply);
            moves.extend([choice, reply]);
            if let Some((words, board)) = self.closing(&situation) {
                return Some((moves, words, board));
            }
        }
    }

    /// The argument that ends the proof's branch at `situation`, if one does.
    fn closing(&self, situation: &Situation) -> Option<(String, Scene)> {
        let ([hero, opponent], mut board) = (self.marks(), self.study.board_scene(situation));
        self.study.game().outcome(&situation.position).is_none().then_some(())?;
        let mut number = |groups: &mut dyn Iterator<Item = &[Cell]>| {
            groups.zip(1..).for_each(|(cells, number)| {
                cells.iter().for_each(|&cell| board.note(cell, format!("{number}"), Tone::Plain))
            });
        };
        let closing = self.guide.advice(&situation.position, self.half.hero)?.closing?;
        let mut overlay = Overlay::default();
        match &closing {
            Closing::Threats(moves) => number(&mut moves.chunks(1)),
            Closing::Pairs(pairs) | Closing::Mirror(pairs) | Closing::Potential(pairs) => {
                number(&mut pairs.iter().map(|pair| &pair[..]));
                overlay.shades =
                    pairs.iter().zip(0..).flat_map(|(pair, shade)| pair.map(|cell| (cell, shade))).collect();
                // An edge or a card has no room for a band.
                if self.study.game().grid().is_some() {
                    overlay.pairs = pairs.to_vec();
                }
            }
        }
        let words = match closing {
            Closing::Threats(_) => format!(
                "{hero} completes a line by threats, in this order. Each move of {opponent} is forced."
            ),
            Closing::Pairs(pairs) if pairs.is_empty() => format!("{opponent} has no line left to complete."),
            Closing::Pairs(_) => {
                format!("{hero} answers inside these pairs. Each line still open to {opponent} holds one.")
            }
            Closing::Mirror(_) => {
                format!("{hero} mirrors {opponent} inside these pairs, and so does no worse on lines.")
            }
            Closing::Potential(pairs) => {
                let first = if pairs.is_empty() { "" } else { "answers inside these pairs, and otherwise " };
                format!(
                    "{hero} {first}blocks where the lines of {opponent} weigh most. They are too few to win (Erdős–Selfridge)."
                )
            }
        };
        Some((words, Scene::Diagram(board, overlay)))
    }
}
