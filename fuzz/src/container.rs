//! Takes a table file apart and packs it again, so that mutations get past its checksums and compression.

use crc32fast::hash;
use fastrand::Rng;

const PREAMBLE: usize = 16;
const FRAME: usize = 32;
const ENTRY: usize = 16;
const MAX_BLOCK: usize = 1 << 20;

/// A section's blocks, unpacked, and last its note.
type Section = Vec<Vec<u8>>;

fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(bytes.get(at..)?.get(..width)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// The section at `start`, and where it ends. No checksum is looked at.
fn section(file: &[u8], start: usize) -> Option<(Section, usize)> {
    let first = (start + FRAME).checked_add(number(file, start, 8)?)?;
    let directory = file.get(first..)?.get(..number(file, start + 8, 8)?)?;
    let (entries, note) = directory.split_at_checked(number(file, start + 16, 8)?.checked_mul(ENTRY)?)?;
    let block = |entry| {
        let packed = file.get(number(entry, 0, 8)?..)?.get(..number(entry, 8, 4)?)?;
        zstd::bulk::decompress(packed, MAX_BLOCK).ok()
    };
    let blocks = entries.chunks(ENTRY).map(|entry| block(entry).unwrap_or_default());
    Some((blocks.chain([note.to_vec()]).collect(), first + directory.len()))
}

/// Adds a section to `file`. `damage` may change its directory and then its frame, before their checksums.
fn pack(file: &mut Vec<u8>, section: &Section, mut damage: impl FnMut(&mut Vec<u8>)) {
    let Some((note, contents)) = section.split_last() else { return };
    let (mut blocks, mut directory) = (Vec::new(), Vec::new());
    for content in contents {
        let packed = if content.is_empty() { Vec::new() } else { zstd::bulk::compress(content, 1).unwrap() };
        directory.extend(((file.len() + FRAME + blocks.len()) as u64).to_le_bytes());
        directory.extend([packed.len() as u32, hash(&packed)].map(u32::to_le_bytes).concat());
        blocks.extend(packed);
    }
    directory.extend(note);
    damage(&mut directory);
    let mut frame =
        [blocks.len(), directory.len(), contents.len()].map(|n| (n as u64).to_le_bytes()).concat();
    damage(&mut frame);
    frame.extend(hash(&directory).to_le_bytes());
    frame.extend(hash(&frame).to_le_bytes());
    file.extend([frame, blocks, directory].concat());
}

/// `file` with one part changed by `mutate`, lost or repeated. Its checksums are right, but for a few.
pub fn mutated(file: &[u8], rng: &mut Rng, mutate: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let sections = std::iter::successors(section(file, PREAMBLE), |&(_, end)| section(file, end));
    let mut sections: Vec<Section> = sections.map(|(section, _)| section).collect();
    if sections.is_empty() || rng.u8(..20) == 0 {
        let mut file = file.to_vec();
        mutate(&mut file);
        return file;
    }
    // The first section has the rules and the layout, on which all else depends.
    let chosen = if rng.u8(..3) == 0 { 0 } else { rng.usize(..sections.len()) };
    let (part, mut damaged) = (rng.usize(..sections[chosen].len()), None);
    let parts = &mut sections[chosen];
    match rng.u8(..16) {
        0 => drop(parts.remove(part)),
        1 => parts.insert(part, parts[part].clone()),
        2 => sections.insert(chosen, sections[chosen].clone()),
        3 => damaged = Some(chosen),
        _ => mutate(&mut parts[part]),
    }
    let mut packed = file[..PREAMBLE].to_vec();
    for (index, section) in sections.iter().enumerate() {
        pack(&mut packed, section, |bytes| {
            if damaged == Some(index) && rng.bool() {
                mutate(bytes);
            }
        });
    }
    packed
}
