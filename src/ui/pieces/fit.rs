//! The block character and two colours that come closest to the pixels of one cell.

use glam::Vec4;

pub const ACROSS: usize = 4;
pub const DOWN: usize = 8;

/// Colours with their alpha multiplied in, so that they can be averaged.
pub type Samples = [[Vec4; ACROSS]; DOWN];

pub struct Fit {
    pub glyph: char,
    /// The mean of the samples that the glyph covers, and of the rest.
    pub ink: Vec4,
    pub paper: Vec4,
}

/// With `fine`, it tries eighths of a cell as well as quadrants. A split into two colours must
/// remove `least_gain` of squared error.
pub fn fit(samples: &Samples, fine: bool, least_gain: f32) -> Fit {
    const COUNT: f32 = (ACROSS * DOWN) as f32;
    let mut rows = [Vec4::ZERO; DOWN];
    let mut columns = [Vec4::ZERO; ACROSS];
    let mut quadrants = [Vec4::ZERO; 4];
    for (y, row) in samples.iter().enumerate() {
        for (x, &sample) in row.iter().enumerate() {
            rows[y] += sample;
            columns[x] += sample;
            quadrants[2 * (2 * y / DOWN) + 2 * x / ACROSS] += sample;
        }
    }
    let total: Vec4 = quadrants.iter().sum();
    let mut best = Fit { glyph: ' ', ink: total / COUNT, paper: total / COUNT };
    let mut best_gain = least_gain;
    // Splitting in two removes more error the further apart the two means are.
    let mut consider = |glyph: char, covered: Vec4, share: f32| {
        let ink = covered / (COUNT * share);
        let paper = (total - covered) / (COUNT * (1.0 - share));
        let gain = COUNT * share * (1.0 - share) * ink.distance_squared(paper);
        if gain > best_gain {
            best_gain = gain;
            best = Fit { glyph, ink, paper };
        }
    };
    let [upper_left, _, lower_left, lower_right] = quadrants;
    consider('▄', lower_left + lower_right, 0.5);
    consider('▌', upper_left + lower_left, 0.5);
    consider('▚', upper_left + lower_right, 0.5);
    for (glyph, quadrant) in ['▘', '▝', '▖', '▗'].into_iter().zip(quadrants) {
        consider(glyph, quadrant, 0.25);
    }
    if fine {
        for (eighths, glyph) in (1..).zip(['▁', '▂', '▃', '▄', '▅', '▆', '▇']) {
            consider(glyph, rows[DOWN - eighths..].iter().sum(), eighths as f32 / 8.0);
        }
        consider('▎', columns[0], 0.25);
        consider('▊', total - columns[3], 0.75);
    }
    best
}

/// The glyph that covers what this one leaves, if there is one.
pub fn complement(glyph: char) -> Option<char> {
    const BLOCKS: [char; 8] = [' ', '▄', '▌', '▚', '▘', '▝', '▖', '▗'];
    const OTHERS: [char; 8] = ['█', '▀', '▐', '▞', '▟', '▙', '▜', '▛'];
    let mut pairs = BLOCKS.into_iter().zip(OTHERS);
    pairs.find_map(|(a, b)| if glyph == a { Some(b) } else { (glyph == b).then_some(a) })
}
