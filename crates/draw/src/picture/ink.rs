//! The colours. Blue and orange stay apart for every common kind of colour blindness.

use loshu_rules::Player;

use crate::{Standing, Tone};

/// Which colours a picture has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Dark on white.
    #[default]
    Light,
    /// Light on near black.
    Dark,
    /// Those of the web page that the SVG is part of, which has [`Theme::style_sheet`]. Elsewhere, light.
    Page,
}

macro_rules! inks {
    ($($ink:ident $name:literal $light:literal $dark:literal,)*) => {
        /// A colour, named for its use.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Ink { $($ink,)* }

        /// Each ink's name in a style sheet, and its colour in the light and the dark theme.
        const PALETTE: &[(&str, u32, u32)] = &[$(($name, $light, $dark),)*];
    };
}

inks! {
    Paper "paper" 0xffffff 0x15181e,
    Text "text" 0x1d2433 0xe8ebf1,
    Muted "muted" 0x5d6779 0xa0a9ba,
    Rule "rule" 0xc5cbd6 0x475062,
    Tile "tile" 0xeceff4 0x272c37,
    Frame "frame" 0xd5dbe6 0x343b4a,
    Picked "picked" 0xffeaa0 0x564a1a,
    X "x" 0x175cc2 0x6cabff,
    XTint "x-tint" 0xd6e6fd 0x1b3558,
    O "o" 0xb34000 0xff9a57,
    OTint "o-tint" 0xfee1cb 0x512e15,
    Good "good" 0x11692f 0x7fe0a0,
    GoodTint "good-tint" 0xc9efd4 0x17432a,
    Even "even" 0x4a5466 0xc3cad8,
    EvenTint "even-tint" 0xe1e5ec 0x343b4a,
    Bad "bad" 0xae1a3b 0xff9cb1,
    BadTint "bad-tint" 0xfdd9e0 0x541f2c,
    Link "link" 0x7a45c4 0xbb98f5,
    LinkTint "link-tint" 0xe4d7f8 0x3d2c5c,
    Teal "teal" 0xbfeef0 0x14474b,
    Lime "lime" 0xe3f0b0 0x3a4514,
}

impl Ink {
    pub fn of_mark(mark: Player) -> Self {
        if mark == Player::X { Self::X } else { Self::O }
    }

    /// An ink to write in, and a pale one to put behind it.
    pub fn of_tone(tone: Tone) -> [Self; 2] {
        match tone {
            Tone::Plain => [Self::Text, Self::Tile],
            Tone::Good => [Self::Good, Self::GoodTint],
            Tone::Even => [Self::Even, Self::EvenTint],
            Tone::Bad => [Self::Bad, Self::BadTint],
        }
    }

    /// The same two inks for a standing.
    pub fn of_standing(standing: Standing) -> [Self; 2] {
        match standing {
            Standing::Wins(Player::X) => [Self::X, Self::XTint],
            Standing::Wins(Player::O) => [Self::O, Self::OTint],
            Standing::Drawn => [Self::Even, Self::EvenTint],
            Standing::Unknown => [Self::Muted, Self::Paper],
        }
    }

    /// The pale inks in turn.
    pub fn shade(number: usize) -> Self {
        use Ink::*;
        [XTint, OTint, GoodTint, LinkTint, Picked, Teal, BadTint, Lime][number % 8]
    }

    pub fn rgb(self, theme: Theme) -> u32 {
        let (_, light, dark) = PALETTE[self as usize];
        if theme == Theme::Dark { dark } else { light }
    }

    /// As in `#1c62c9`.
    pub fn written(self, theme: Theme) -> String {
        format!("#{:06x}", self.rgb(theme))
    }

    /// As SVG has it.
    pub fn paint(self, theme: Theme) -> String {
        if theme == Theme::Page {
            format!("var(--{})", PALETTE[self as usize].0)
        } else {
            self.written(theme)
        }
    }
}

impl Theme {
    /// CSS that gives each colour a variable, light or dark by the page's `color-scheme`.
    pub fn style_sheet() -> String {
        let variable = |(name, light, dark): &(&str, u32, u32)| {
            format!("  --{name}: light-dark(#{light:06x}, #{dark:06x});\n")
        };
        format!(":root {{\n{}}}\n", PALETTE.iter().map(variable).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG's relative luminance, with its allowance for glare.
    fn brightness(ink: Ink, theme: Theme) -> f64 {
        let linear = |byte: u8| match f64::from(byte) / 255.0 {
            level @ ..0.04045 => level / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        };
        let [_, red, green, blue] = ink.rgb(theme).to_be_bytes().map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    }

    #[test]
    fn writing_has_the_contrast_that_small_text_needs() {
        let tones = [Tone::Plain, Tone::Good, Tone::Even, Tone::Bad].map(Ink::of_tone);
        let shades = (0..8).map(|number| [Ink::Text, Ink::shade(number)]);
        for pair in tones.into_iter().chain(Standing::ALL.map(Ink::of_standing)).chain(shades) {
            for theme in [Theme::Light, Theme::Dark] {
                let [a, b] = pair.map(|ink| brightness(ink, theme));
                assert!((a / b).max(b / a) >= 4.5, "{pair:?} in {theme:?}");
            }
        }
    }
}
