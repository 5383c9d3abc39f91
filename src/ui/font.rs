//! Large figures and the logo, from the sprites in `assets`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::coin::Disc;
use super::look::Role;
use super::stage::Stage;
use super::theme::Material;

const WIDTH: i32 = 3;
pub const HEIGHT: i32 = 5;
const PITCH: i32 = WIDTH + 1;
const LOGO: &str = include_str!("../../assets/logo.txt");
pub const LOGO_WIDTH: i32 = 53;
pub const LOGO_HEIGHT: i32 = 8;

/// Each glyph's pixels, a bit for each in reading order.
static GLYPHS: LazyLock<HashMap<char, u16>> = LazyLock::new(|| {
    let mut rows = include_str!("../../assets/font.txt").lines().map(str::split_whitespace);
    let names = rows.next().into_iter().flatten().flat_map(str::chars);
    let mut rows: Vec<_> = rows.collect();
    let mut next_glyph = || {
        let pixels = rows.iter_mut().filter_map(Iterator::next).flat_map(str::chars);
        pixels.enumerate().map(|(bit, pixel)| u16::from(pixel == '#') << bit).sum()
    };
    names.map(|name| (name, next_glyph())).collect()
});

/// A few characters of the pixel font.
pub struct Lettering {
    glyphs: Vec<u16>,
    scale: i32,
    pub width: i32,
    pub height: i32,
}

impl Lettering {
    pub fn new(text: &str, scale: i32) -> Self {
        let glyphs: Vec<u16> = text.chars().map(|c| GLYPHS.get(&c).copied().unwrap_or(0)).collect();
        Self {
            width: (glyphs.len() as i32 * PITCH - 1) * scale,
            height: HEIGHT * scale,
            glyphs,
            scale,
        }
    }

    pub fn covers(&self, x: i32, y: i32) -> bool {
        if !(0..self.width).contains(&x) || !(0..self.height).contains(&y) {
            return false;
        }
        let (x, y) = (x / self.scale, y / self.scale);
        x % PITCH < WIDTH && self.glyphs[(x / PITCH) as usize] >> (y * WIDTH + x % PITCH) & 1 == 1
    }
}

/// Draws a figure as large as the stage allows, in the middle. Ordinary text serves where pixels
/// will not.
pub fn figure(stage: &mut Stage, role: Role, text: &str) {
    let scale = (stage.width / Lettering::new(text, 1).width.max(1)).min(2 * stage.height / HEIGHT);
    if scale == 0 || stage.look.ascii {
        stage.put_centred(stage.width / 2, (stage.height - 1) / 2, role, text);
        return;
    }
    let (letters, pigment) = (Lettering::new(text, scale), stage.look.pigment(role));
    let (left, top) =
        ((stage.width - letters.width) / 2, (2 * stage.height - letters.height + 1) / 2);
    stage.paint(left, top, letters.width, letters.height, |x, y| {
        letters.covers(x, y).then_some(pigment)
    });
}

/// The name in gold, with a coin for its O that lies at `angle`.
pub fn logo(stage: &mut Stage, angle: f32) {
    let (look, scale) =
        (stage.look, (stage.width / LOGO_WIDTH).min(2 * stage.height / LOGO_HEIGHT).max(1));
    let (left, top) =
        ((stage.width - LOGO_WIDTH * scale) / 2, (2 * stage.height - LOGO_HEIGHT * scale) / 2);
    if look.ascii {
        stage.put_centred(
            stage.width / 2,
            stage.height / 2 - 1,
            Role::Accent,
            "T  ( O )  S   S   U   P",
        );
        stage.put_centred(
            stage.width / 2,
            stage.height / 2,
            Role::Dim,
            "coins, dice and exact odds",
        );
        return;
    }
    let rows: Vec<&[u8]> = LOGO.lines().map(str::as_bytes).collect();
    let height = LOGO_HEIGHT * scale;
    stage.paint(left, top, LOGO_WIDTH * scale, height, |x, y| {
        let light = 1.35 - 0.6 * y as f32 / height as f32;
        (rows[(y / scale) as usize][(x / scale) as usize] == b'#')
            .then(|| look.lit(Material::Gold, light))
    });
    Disc::new(Material::Silver, height, "").draw(stage, left + 13 * scale, top + height / 2, angle);
}
