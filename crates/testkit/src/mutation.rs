//! Random damage to a text of numbers and words.

use fastrand::Rng;

/// `text` with a few numbers changed, or words or lines dropped, repeated or moved. Its first line is kept.
pub fn mutated(rng: &mut Rng, text: &str) -> String {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let mut rest = rest.to_owned();
    for _ in 0..rng.usize(1..=3) {
        let is_between: fn(char) -> bool = match rng.u32(..4) {
            0 => |c| c == '\n',
            1 => char::is_whitespace,
            _ => |c| !c.is_ascii_digit(),
        };
        let parts: Vec<&str> = rest.split(is_between).filter(|part| !part.is_empty()).collect();
        let (Some(&part), Some(&other)) = (rng.choice(&parts), rng.choice(&parts)) else { break };
        let start = part.as_ptr().addr() - rest.as_ptr().addr();
        let replacement = match rng.u32(..8) {
            0 => String::new(),
            1 => format!("{part} {other}"),
            2 => (u64::MAX >> rng.u32(..64)).to_string(),
            _ => other.to_owned(),
        };
        rest.replace_range(start..start + part.len(), &replacement);
    }
    format!("{first}\n{rest}")
}
