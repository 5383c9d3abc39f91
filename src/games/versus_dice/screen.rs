use std::time::Duration;

use super::rules::{DICE, Place, Roll, VersusDice};
use crate::engine::game::Game;
use crate::engine::turn::Seat;
use crate::ui::die::{self, Die, Size, in_turn};
use crate::ui::emblem::Token;
use crate::ui::key::{Action, Control, Own};
use crate::ui::look::Role;
use crate::ui::motion::during;
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, Scene, Table};
use crate::ui::theme::Material;

const MORE: Own = Own("more-dice", '+');
const FEWER: Own = Own("fewer-dice", '-');
/// When each seat's dice are in the air. The computer shakes first.
const FLIGHTS: [(f32, f32); 2] = [(0.38, 1.0), (0.0, 0.52)];

#[derive(Default)]
pub struct VersusDiceTable;

/// The places, folded into as many bands as gives the largest dice.
struct Grid {
    size: Size,
    across: i32,
    /// The rows of one band: the computer's dice, the verdicts and yours.
    band: i32,
    bands: i32,
}

impl Grid {
    fn new(dice: i32, width: i32, height: i32) -> Self {
        let folded = |bands: i32| {
            let (across, band) = ((dice + bands - 1) / bands, height / bands);
            let gap = 1 + width / across / 8;
            Self {
                size: Size::within((width - 1) / across - gap, (band - 1 - band / 8) / 2),
                across,
                band,
                bands,
            }
        };
        let fits = |grid: &Self| {
            grid.across * (grid.size.width + 1) <= width + 1 && grid.band > 2 * grid.size.rows
        };
        (1..=3)
            .rev()
            .map(folded)
            .filter(fits)
            .max_by_key(|grid| grid.size)
            .unwrap_or_else(|| folded(2))
    }
}

impl Table for VersusDiceTable {
    type Game = VersusDice;

    const EMBLEM: &'static [Token] =
        &[Token::Die(Material::Yours, 5), Token::Die(Material::Theirs, 3)];
    const KEYS: &'static [Own] = &[MORE, FEWER];
    const BRISK: bool = true;

    fn controls(&self, _: &VersusDice) -> Vec<Control> {
        vec![
            Control::new(Action::Throw, "roll"),
            Control::pair(Action::Own(MORE), Action::Own(FEWER), "dice"),
        ]
    }

    fn act(&mut self, _: &VersusDice, action: Action) -> Intent<Roll> {
        match action {
            Action::Throw => Intent::Play(Roll),
            Action::Own(MORE) | Action::Up | Action::Right => Intent::Adjust(&DICE, 1),
            Action::Own(FEWER) | Action::Down | Action::Left => Intent::Adjust(&DICE, -1),
            _ => Intent::Unknown,
        }
    }

    fn pace(_: &VersusDice, after: &VersusDice) -> Duration {
        after.turn().verdict().map_or(Duration::ZERO, |_| Duration::from_millis(950))
    }

    fn draw(&self, scene: &Scene<VersusDice>, stage: &mut Stage) {
        let (game, time) = scene.coming.unwrap_or((scene.now, 1.0));
        let dice = usize::from(game.dice());
        let grid = Grid::new(
            dice as i32,
            stage.width,
            stage.height - if stage.height > 8 { 2 } else { 1 },
        );
        let Size { width, rows } = grid.size;
        let pitch = (stage.width / grid.across).min(width + 2 + width / 4);
        let gap = (grid.band - 2 * rows - i32::from(grid.bands > 1)).clamp(1, rows / 2 + 1);
        let gap = gap - (gap + 1) % 2;
        let band = (2 * rows + gap + 1 + rows / 4).min(grid.band);
        let tall = band * (grid.bands - 1) + 2 * rows + gap;
        let (left, top) =
            ((stage.width - pitch * (grid.across - 1) - width) / 2, (stage.height - tall + 1) / 2);
        stage.clickable(Action::Throw);

        let corner = |index: usize| {
            (left + pitch * (index as i32 % grid.across), top + band * (index as i32 / grid.across))
        };
        let along = |seat: Seat, index| {
            in_turn(during(time, FLIGHTS[seat].0, FLIGHTS[seat].1), index, dice)
        };
        for seat in [Seat::Them, Seat::You] {
            for index in 0..dice {
                let ((x, y), time) = (corner(index), along(seat, index));
                let face = game.shakers[seat].faces.get(index).copied().filter(|_| time > 0.0);
                let die =
                    Die { material: die::material(seat), size: grid.size, face: face.unwrap_or(0) };
                let (y, room) =
                    if seat == Seat::You { (y + rows + gap, gap) } else { (y, top.min(gap)) };
                die.tumble(
                    stage,
                    x,
                    y,
                    face.map_or(1.0, |_| time),
                    2 * room - 1,
                    40 * scene.salt + 2 * index + seat as usize,
                );
            }
        }
        for (seat, y) in [(Seat::Them, top - 1), (Seat::You, top + tall)] {
            stage.put(left.min(stage.width / 2 - 4), y, Role::Strong, game.rival().name(seat));
        }
        for (index, place) in
            game.places().enumerate().filter(|&(index, _)| along(Seat::You, index) >= 1.0)
        {
            let (x, y) = corner(index);
            stage.put_centred(
                x + width / 2,
                y + rows + gap / 2,
                if place.won() { Role::Good } else { Role::Bad },
                verdict(place, pitch),
            );
        }
    }
}

fn verdict(place: Place, room: i32) -> String {
    let mark = if place.won() { "✓" } else { "✗" };
    let sign = ["<", "=", ">"][(place.yours.cmp(&place.theirs) as isize + 1) as usize];
    match room {
        9.. => format!("{mark} {} {sign} {}", place.yours, place.theirs),
        7.. => format!("{mark} {}{sign}{}", place.yours, place.theirs),
        _ => mark.into(),
    }
}
