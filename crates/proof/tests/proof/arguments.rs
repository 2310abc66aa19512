//! Whatever the short arguments and the rules for lemmas allow must be true.

use loshu_bits::Bits;
use loshu_proof::{Aim, Calculus, Kind, Pair, Pattern, Reply, Threat, check_mirror, check_steal, has_lemmas};
use loshu_rules::{AnyGame, Game, Outcome, Player, Symmetry};
use loshu_testkit::{Rng, all_values, for_random_cases, random_rules};

fn random_pairs(rng: &mut Rng, cells: impl Iterator<Item = usize>) -> Vec<Pair> {
    let mut cells: Vec<u16> = cells.map(|cell| cell as u16).collect();
    rng.shuffle(&mut cells);
    cells.as_chunks().0.to_vec()
}

#[test]
fn stealing_and_mirroring_hold_wherever_they_are_accepted() {
    let accepted = std::cell::Cell::new([0; 2]);
    for_random_cases(600, |rng| {
        let rules = random_rules(rng, 6);
        let game = AnyGame::from(rules.game);
        for (position, truth) in all_values(&game) {
            let pairs = random_pairs(rng, game.board(&position).empty_cells());
            let (hero, aim) =
                (Player::X.after(rng.usize(..2)), if rng.bool() { Aim::Win } else { Aim::NotLose });
            let some = &pairs[..rng.usize(..=pairs.len())];
            let verdicts = [
                check_steal(&game, &position, hero, aim, some),
                check_mirror(&game, &position, hero, aim, &pairs),
            ];
            let is_true = aim.is_met(hero, truth.winner.map_or(Outcome::Draw, Outcome::Won));
            assert!(
                is_true || verdicts.iter().all(Result::is_err),
                "{}\n{position:?} {hero} {pairs:?}",
                rules.text
            );
            accepted.update(|counts| [0, 1].map(|rule| counts[rule] + u32::from(verdicts[rule].is_ok())));
        }
    });
    assert!(accepted.get().iter().all(|&count| count > 1000), "{accepted:?}");
}

/// One application of a random rule, to random cells and earlier lemmas.
fn random_lemma(
    rng: &mut Rng,
    game: &AnyGame,
    calculus: &Calculus<u64>,
    known: &[Pattern<u64>],
) -> Option<Pattern<u64>> {
    let (cells, earlier) = (game.cell_count(), rng.choice(known)?);
    let cell = |rng: &mut Rng| rng.usize(..cells);
    let pair = [cell(rng) as u16, cell(rng) as u16];
    match rng.u32(..10) {
        0 => calculus.pairs(&[pair], Some(earlier)).ok(),
        1 => calculus.swap(pair, earlier).ok(),
        2 => calculus.potential(&[(); 2].map(|()| (rng.u64(..) | rng.u64(..)) >> (64 - cells))).ok(),
        3 => {
            let [line, last] =
                [rng.choice(0..calculus.own_lines().len())?, rng.choice(0..calculus.own_lines().len())?];
            calculus
                .threats(
                    &[Threat { line: line as u16, gap: pair[0], next: pair[1] }][..rng.usize(..2)],
                    last as u16,
                )
                .ok()
        }
        4 => {
            let symmetry = rng.choice(game.group(Symmetry::Full).generators())?.clone();
            Some(calculus.image(earlier, &symmetry, &calculus.line_images(&symmetry)?))
        }
        _ => {
            // An answer is most use on a cell that the next lemma needs.
            let reply_for = |rng: &mut Rng, then: &Pattern<u64>| {
                u64::single(rng.choice(then.held().ones().collect::<Vec<_>>()).unwrap_or_else(|| cell(rng)))
            };
            let reply = reply_for(rng, earlier);
            let mut unanswered = earlier.zone()
                | reply
                | (rng.u64(..) & rng.u64(..) & rng.u64(..) & rng.u64(..)) >> (64 - cells);
            let mut cases = Vec::new();
            for _ in 0..20 {
                let then = rng.choice(known)?;
                let cell = reply_for(rng, then);
                let moves = unanswered & !then.zone() & !cell;
                cases.extend((moves != 0).then_some(Reply { moves, cell, then }));
                unanswered &= !moves;
            }
            calculus.answer(&cases, reply, earlier).ok()
        }
    }
}

#[test]
fn every_lemma_holds_in_every_position_that_fits_it() {
    let fits = std::cell::Cell::new([0; 3]);
    for_random_cases(1000, |rng| {
        let rules = random_rules(rng, 8);
        let (tie, game, hero) =
            (rules.game.tie(), AnyGame::from(rules.game.clone()), Player::X.after(rng.usize(..2)));
        if !has_lemmas(&game) || game.cell_count() == 0 {
            return;
        }
        let calculus = Calculus::<u64>::new(&game, hero);
        let mut known: Vec<_> =
            (0..calculus.own_lines().len() as u16).map(|line| calculus.threats(&[], line).unwrap()).collect();
        known.extend(calculus.pairs(&[], None).ok().filter(|_| rng.bool()));
        for _ in 0..150 {
            known.extend(random_lemma(rng, &game, &calculus, &known));
        }
        for (position, truth) in
            all_values(&game).iter().filter(|(position, _)| game.to_move(position) != hero)
        {
            let marks = |player| u64::of(position.as_placement().stones(player).iter());
            let is_playable = game.outcome(position).is_none();
            for pattern in known.iter().filter(|pattern| {
                is_playable && calculus.fit(pattern, marks(hero), marks(hero.opponent())).is_ok()
            }) {
                let at_least_ties = truth.winner == tie.winner() || tie == Outcome::Won(hero.opponent());
                let holds = truth.winner == Some(hero) || pattern.kind() != Kind::Wins && at_least_ties;
                assert!(holds, "{}\n{position:?} {hero} {pattern:?}", rules.text);
                fits.update(|mut counts| {
                    counts[pattern.kind() as usize] += 1;
                    counts
                });
            }
        }
    });
    assert!(fits.get().iter().all(|&count| count > 300), "{fits:?}");
}
