//! A tile's values in a file.
//!
//! Most boards are left out: those that have a line, those where the mover can make one, and those where the
//! mover must block one, whose value is that of the next position. Of the rest, each claim has a bit only
//! where the claims before it leave it open.

use std::ops::Range;

use loshu_rules::{Error, PerPlayer, Player};

use super::claims::Claim;
use super::judge::{Judge, Questions};
use super::kernels::Vector;
use super::packing::Stream;
use super::rules::Rules;
use crate::file::Sections;

/// One ply in this many keeps the boards with a forced move too. A build can resume from such a ply alone,
/// and a lookup follows no more forced moves than lie between two of them.
const WHOLE_EVERY: usize = 3;

pub(super) fn is_whole(ply: usize) -> bool {
    ply.is_multiple_of(WHOLE_EVERY)
}

/// The plies follow the header, from the last to the first.
pub(super) fn section_of(rules: &Rules, ply: usize) -> usize {
    1 + rules.max_plies - ply
}

/// Whether the boards of `ply` on which `player` can make a line are left out.
pub(super) fn omits_threats(rules: &Rules, player: Player, ply: usize) -> bool {
    rules.threat_forces(player, ply) && (player == rules.to_move(ply) || !is_whole(ply))
}

/// What a judge needs for [`Judge::keep_stored`].
pub(super) fn questions(rules: &Rules, ply: usize) -> Questions {
    Questions {
        lines: true,
        overruns: false,
        threats: PerPlayer::from_fn(|player| omits_threats(rules, player, ply)),
    }
}

impl Judge<'_> {
    /// Narrows the [lineless](Judge::lineless) boards in `tile` to those whose values are stored.
    pub fn keep_stored(&self, first_row: usize, tile: &mut [Vector], spare: &mut [Vector]) {
        spare.fill(Vector::ZERO);
        for player in Player::BOTH.into_iter().filter(|&player| omits_threats(self.rules, player, self.ply)) {
            self.threats(player, first_row, spare);
        }
        self.kernels.combine(tile, spare, |lineless, omitted| lineless & !omitted);
    }

    /// Writes the `rows` of the claims' planes, for the `stored` boards. Both tiles are used up.
    pub fn encode(
        &self,
        claims: &[Claim],
        (planes, rows): (&[&mut [Vector]], &Range<usize>),
        [stored, spare]: [&mut [Vector]; 2],
        stream: &mut Stream,
    ) {
        self.narrow(claims, [stored, spare], |number, domain| {
            let flip = if claims[number].is_inverted(self.rules, self.ply) { !0 } else { 0 };
            self.kernels.squeeze(&planes[number][rows.clone()], flip, domain, stream);
        });
    }

    /// Reads tile `number` of this ply: for each claim in turn, the stored boards for which it holds.
    pub fn decode(
        &self,
        claims: &[Claim],
        file: &Sections,
        number: usize,
        rows: Range<usize>,
    ) -> Result<Vec<Vector>, Error> {
        let vectors = claims.len() * rows.len();
        let bytes = file.block(section_of(self.rules, self.ply), number, vectors * size_of::<Vector>())?;
        let (mut stream, mut planes) = (Stream::new(vectors), Vec::with_capacity(vectors));
        stream.load(&bytes);
        let mut tiles = vec![Vector::ZERO; 2 * rows.len()];
        let (stored, spare) = tiles.split_at_mut(rows.len());
        self.lineless(rows.start, stored);
        self.keep_stored(rows.start, stored, spare);
        self.narrow(claims, [stored, spare], |_, domain| {
            self.kernels.spread(domain, &mut stream);
            planes.extend_from_slice(domain);
        });
        if stream.take().len() == bytes.len() { Ok(planes) } else { Err(file.damaged()) }
    }

    /// Gives `code` each claim's number with the boards for which it is open, to narrow to those for which it holds.
    fn narrow(
        &self,
        claims: &[Claim],
        [for_x, for_o]: [&mut [Vector]; 2],
        mut code: impl FnMut(usize, &mut [Vector]),
    ) {
        for_o.copy_from_slice(for_x);
        for (number, claim) in claims.iter().enumerate() {
            code(number, if claim.winner == Player::X { for_x } else { for_o });
            if number == 0 {
                self.kernels.combine(for_o, for_x, |stored, won_by_x| stored & !won_by_x);
            }
        }
    }
}
