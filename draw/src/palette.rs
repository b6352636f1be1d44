//! The colour of each piece, the same in every drawing.

use std::fmt;

use quader_model::Colour;

use crate::vector::Vector;

/// The Okabe-Ito colours, extended and shifted by a search that keeps each pair apart under
/// simulated protanopia, deuteranopia and tritanopia. The earlier, the further apart.
const COLOURS: [u32; 20] = [
    0xebab00, 0x53b4f7, 0x0a9b67, 0xf0ff70, 0x366c9c, 0xdb6000, 0xca80ab, 0x58349f, 0xa7d2a7,
    0x9b2d42, 0xffcaf1, 0x9172e9, 0xb4a878, 0xa85424, 0x6cfcb4, 0x78306c, 0x6c54c0, 0xd8a8cc,
    0x90606c, 0xccd860,
];

/// For colours of cells, where the file gives none: black and white first, as on a chessboard.
const CELL_COLOURS: [u32; 8] =
    [0x26262b, 0xffffff, 0xd7191c, 0x1746d1, 0xffe600, 0x00752c, 0x00e0e0, 0xff7ad9];

/// A colour in sRGB. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour of the piece with this index. Colours repeat; labels do not.
    pub fn of_piece(piece: usize) -> Self {
        Self::from_hex(COLOURS[piece % COLOURS.len()])
    }

    /// A shade of the piece's colour, which copy 0 has itself. The fewer `kinds` of pieces there
    /// are, the further the hue may stray, and the copies of a lone piece get the whole palette.
    pub fn of_copy(piece: usize, copy: usize, kinds: usize) -> Self {
        let (piece, copy) = if kinds == 1 { (copy, copy / COLOURS.len()) } else { (piece, copy) };
        // Steps by the plastic number spread any number of points evenly over a square.
        let [hue, light] =
            [0.754_877_7, 0.569_840_3].map(|step| (0.5 + copy as f64 * step).fract() - 0.5);
        let degrees = 160.0 / kinds as f64;
        let (sine, cosine) = (hue * degrees).to_radians().sin_cos();
        let (base, grey) =
            (Vector(Self::of_piece(piece).0.map(f64::from)), Vector([1.0; 3]).unit());
        let turned = base + base.off(grey) * (cosine - 1.0) + grey.cross(base) * sine;
        let turned = Self(turned.0.map(|channel| channel.round() as u8));
        if light > 0.0 { turned.paled(light * 1.3) } else { turned.shaded(1.0 + light * 0.6) }
    }

    /// The colour of cells with this number, from 1. `given` are the designer's.
    pub fn of_cell(number: Colour, given: &[[u8; 3]]) -> Self {
        let index = usize::from(number) - 1;
        let own = CELL_COLOURS.get(index).copied().map(Self::from_hex);
        given.get(index).copied().map(Self).or(own).unwrap_or_else(|| Self::of_copy(0, index, 1))
    }

    fn from_hex(hex: u32) -> Self {
        let [_, channels @ ..] = hex.to_be_bytes();
        Self(channels)
    }

    /// Mixed with this share of white.
    pub fn paled(self, share: f64) -> Self {
        Self(self.0.map(|channel| channel + (f64::from(255 - channel) * share) as u8))
    }

    /// Black or white, whichever reads better on this colour.
    pub fn ink(self) -> Self {
        let luminance = dot([0.2126, 0.7152, 0.0722], self.linear());
        Self([if luminance > 0.18 { 0 } else { 255 }; 3])
    }

    pub fn shaded(self, brightness: f64) -> Self {
        Self(self.0.map(|channel| (f64::from(channel) * brightness).round() as u8))
    }

    fn linear(self) -> [f64; 3] {
        self.0.map(|channel| (f64::from(channel) / 255.0).powf(2.2))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl serde::Serialize for Rgb {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    Vector(a).dot(Vector(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// Normal sight, then the three kinds of dichromacy (Machado, Oliveira and Fernandes, 2009).
    const SIGHTS: [Matrix; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    const TO_CONES: Matrix = [[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.630]];
    const TO_OKLAB: Matrix =
        [[0.210, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]];
    const JUST_NOTICEABLE: f64 = 0.02;

    fn seen(piece: usize, sight: Matrix) -> [f64; 3] {
        let light = sight.map(|row| dot(row, Rgb::of_piece(piece).linear()).clamp(0.0, 1.0));
        let cones = TO_CONES.map(|row| dot(row, light).cbrt());
        TO_OKLAB.map(|row| dot(row, cones))
    }

    #[test]
    fn colour_blind_people_can_tell_the_colours_apart() {
        for sight in SIGHTS {
            for (a, b) in (0..COLOURS.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let apart = [0, 1, 2].map(|i| seen(a, sight)[i] - seen(b, sight)[i]);
                let steps = dot(apart, apart).sqrt() / JUST_NOTICEABLE;
                assert!(steps > if a < 12 { 4.0 } else { 2.5 }, "{a} and {b}: {steps}");
            }
        }
    }
}
