//! Contrast, and the nearest colour that a terminal has.

use ratatui::style::Color;

use super::abilities::ColourDepth;
use crate::settings::Rgb;

pub const BLACK: Rgb = Rgb([0, 0, 0]);
pub const WHITE: Rgb = Rgb([255, 255, 255]);

/// xterm's first 16 colours. Other terminals differ a little.
const BASIC: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
    0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/// The Linux console's 16 colours, which are those of VGA.
const CONSOLE: [u32; 16] = [
    0x000000, 0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa, 0x555555, 0xff5555, 0x55ff55,
    0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
];

/// A colour as it is sent, and as it will look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade {
    pub sent: Color,
    pub looks: Rgb,
}

impl Shade {
    /// Returns which of the eight basic hues this is, dim or bright, if it is one of the first sixteen colours.
    pub fn basic_hue(self) -> Option<u8> {
        if let Color::Indexed(index @ 0..16) = self.sent { Some(index % 8) } else { None }
    }

    pub fn is_grey(self) -> bool {
        matches!(self.basic_hue(), Some(0 | 7))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Text,
    Background,
}

/// Returns a colour of the 256-colour palette: 16 basic colours, a 6×6×6 cube, and a ramp of greys.
fn indexed(index: u8, depth: ColourDepth) -> Shade {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let looks = match index {
        0..16 => {
            let palette = if depth == ColourDepth::Console { CONSOLE } else { BASIC };
            let [_, red, green, blue] = palette[usize::from(index)].to_be_bytes();
            [red, green, blue]
        }
        16..232 => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
        _ => [8 + 10 * (index - 232); 3],
    };
    Shade { sent: Color::Indexed(index), looks: Rgb(looks) }
}

/// Returns how unlike two colours are. Differences of hue count for more than those of lightness.
fn distance(Rgb(a): Rgb, Rgb(b): Rgb) -> i32 {
    let difference = |channel: usize| i32::from(a[channel]) - i32::from(b[channel]);
    let red = difference(0);
    let green = difference(1);
    let blue = difference(2);
    (red + green + blue).pow(2) / 3 + (red - green).pow(2) + (green - blue).pow(2) + (blue - red).pow(2)
}

/// Saturates a colour fully, unless it is close to grey.
fn saturated(Rgb(channels): Rgb) -> Rgb {
    let [red, green, blue] = channels;
    let least = red.min(green).min(blue);
    let most = red.max(green).max(blue);
    if most - least <= 60 {
        return Rgb(channels);
    }
    Rgb(channels.map(|channel| (u16::from(channel - least) * u16::from(most) / u16::from(most - least)) as u8))
}

/// Returns the nearest colour that `suits`, or failing that the nearest of all.
pub fn nearest(wanted: Rgb, depth: ColourDepth, layer: Layer, suits: impl Fn(Shade) -> bool) -> Shade {
    let palette = match depth {
        ColourDepth::Console if layer == Layer::Background => 0..=7,
        ColourDepth::Console | ColourDepth::Sixteen => 0..=15,
        // The first 16 are left out, since players redefine them.
        ColourDepth::Indexed => 16..=255,
        _ => return Shade { sent: Color::Rgb(wanted.0[0], wanted.0[1], wanted.0[2]), looks: wanted },
    };
    // All 16 colours but the greys are fully saturated, so a colour is matched by its hue.
    let wanted = if depth == ColourDepth::Indexed { wanted } else { saturated(wanted) };
    let shades = palette.map(|index| indexed(index, depth));
    let remoteness = |shade: &Shade| distance(shade.looks, wanted);
    let best = shades.clone().min_by_key(remoteness).unwrap_or(indexed(0, depth));
    if suits(best) {
        return best;
    }
    shades.filter(|&shade| suits(shade)).min_by_key(remoteness).unwrap_or(best)
}

/// The contrast ratio of WCAG 2, from 1 to 21.
pub fn contrast(a: Rgb, b: Rgb) -> f32 {
    let luminance = |Rgb(channels): Rgb| {
        let linear = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue] = channels.map(|channel| linear(f32::from(channel) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let ratio = luminance(a) / luminance(b);
    ratio.max(ratio.recip())
}

/// Returns black or white, whichever reads better on `face`. One of the two always has a contrast above 4.5.
pub fn label_on(face: Rgb) -> Rgb {
    if contrast(face, BLACK) >= contrast(face, WHITE) { BLACK } else { WHITE }
}

pub fn darker(Rgb(channels): Rgb) -> Rgb {
    Rgb(channels.map(|channel| (f32::from(channel) * 0.62) as u8))
}

pub fn greyer(Rgb(channels): Rgb) -> Rgb {
    Rgb(channels.map(|channel| 100 + channel / 7))
}

pub fn paler(Rgb(channels): Rgb) -> Rgb {
    Rgb(channels.map(|channel| 255 - (255 - channel) / 3))
}

/// Returns how a colour that was sent will look.
pub fn looks(sent: Color, depth: ColourDepth) -> Option<Rgb> {
    match sent {
        Color::Rgb(red, green, blue) => Some(Rgb([red, green, blue])),
        Color::Indexed(index) => Some(indexed(index, depth).looks),
        _ => None,
    }
}
