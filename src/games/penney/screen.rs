use std::time::Duration;

use super::rules::{Penney, Pick, Run};
use crate::engine::game::Game;
use crate::engine::turn::{Seat, Side};
use crate::ui::coin::{self, Disc};
use crate::ui::emblem::Token;
use crate::ui::key::{Action, Control, Own};
use crate::ui::look::Role;
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, SHIFT, Scene, Table};
use crate::ui::theme::Material;

const HEADS: Own = Own("heads", 'h');
const TAILS: Own = Own("tails", 't');
/// As quick as a throw may be, since a match has many.
const TOSS: Duration = Duration::from_millis(600);
const UNLIT: f32 = 0.62;

#[derive(Default)]
pub struct PenneyTable {
    draft: Vec<Side>,
}

fn disc(side: Side, diameter: i32) -> Disc<'static> {
    Disc::showing(
        if side == Side::Heads { Material::Gold } else { Material::Silver },
        diameter,
        side,
    )
}

impl Table for PenneyTable {
    type Game = Penney;

    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Silver, "T"),
        Token::Coin(Material::Gold, "H"),
        Token::Coin(Material::Gold, "H"),
    ];
    const KEYS: &'static [Own] = &[HEADS, TAILS];

    fn controls(&self, game: &Penney) -> Vec<Control> {
        let whole = self.draft.len() == usize::from(game.length);
        vec![
            Control::new(Action::Own(HEADS), "heads").when(!whole),
            Control::new(Action::Own(TAILS), "tails").when(!whole),
            Control::new(Action::Confirm, "pick").when(whole),
            Control::new(Action::Erase, "undo").when(!self.draft.is_empty()),
        ]
    }

    fn act(&mut self, game: &Penney, action: Action) -> Intent<Pick> {
        let length = usize::from(game.length);
        match action {
            Action::Own(_) if self.draft.len() == length => {
                return Intent::Refuse("the run is complete: pick it, or undo".into());
            }
            Action::Own(HEADS) => self.draft.push(Side::Heads),
            Action::Own(_) => self.draft.push(Side::Tails),
            Action::Erase | Action::Left => _ = self.draft.pop(),
            Action::Pick(place) if place < self.draft.len() => {
                self.draft[place] = self.draft[place].other()
            }
            Action::Pick(place) => self.draft.resize(length.min(place + 1), Side::Heads),
            Action::Confirm | Action::Throw => {
                let pick = Pick(self.draft.iter().copied().fold(Run::default(), Run::then));
                if game.check(pick).is_ok() {
                    self.draft.clear();
                }
                return Intent::Play(pick);
            }
            _ => return Intent::Unknown,
        }
        Intent::Handled
    }

    fn pace(before: &Penney, _: &Penney) -> Duration {
        if before.picker().is_some() { SHIFT } else { TOSS }
    }

    fn draw(&self, scene: &Scene<Penney>, stage: &mut Stage) {
        let mut stage = stage.padded(1 + stage.width / 40);
        let (now, ribbon) = (scene.now, (stage.height * 3 / 10).max(3));
        let (upper, runs) = (stage.height - ribbon, stage.width * 5 / 8);
        for seat in Seat::BOTH {
            self.draw_run(
                scene,
                seat,
                &mut stage.part(0, upper / 2 * seat as i32, runs, upper / 2),
            );
        }
        let up = |game: &Penney| game.recent.sides().last().unwrap_or(Side::Heads);
        let flight = scene
            .coming
            .filter(|(next, _)| next.tosses > now.tosses)
            .map(|(next, time)| (up(next), time));
        let mut air = stage.part(runs, 0, stage.width - runs, upper);
        air.clickable(Action::Confirm);
        coin::toss(&mut air, Material::Copper, up(now), flight);
        draw_ribbon(scene, &mut stage.rows(upper, ribbon));
    }
}

impl PenneyTable {
    /// A seat's run, lit as far as the tosses have matched it.
    fn draw_run(&self, scene: &Scene<Penney>, seat: Seat, stage: &mut Stage) {
        let now = scene.now;
        let (next, time) = scene.coming.unwrap_or((now, 1.0));
        let (length, progress) = (i32::from(now.length), i32::from(now.progress(seat)));
        let drafting = scene.choosing && now.picker() == Some(seat);
        let sides: Vec<Side> = if drafting {
            self.draft.clone()
        } else {
            next.picks[seat].into_iter().flat_map(Run::sides).collect()
        };
        let name = stage.put(
            0,
            0,
            if drafting { Role::Accent } else { Role::Strong },
            now.rival().name(seat),
        );
        match now.winner() {
            _ if drafting => stage.put(name + 2, 0, Role::Dim, "pick a run"),
            Some(winner) if winner == seat => stage.put(name + 2, 0, Role::Good, "✓ came up"),
            _ if now.tosses > 0 => {
                stage.put(name + 2, 0, Role::Dim, format!("{progress} of {length}"))
            }
            _ => 0,
        };
        let diameter = (2 * stage.height - 3).min(stage.width / length - 1).min(31);
        let diameter = diameter - (diameter + 1) % 2;
        let pitch = diameter.max(3) + 1 + diameter / 12;
        for place in 0..length {
            let (x, y) = (place * pitch + diameter.max(3) / 2, 2 + (diameter + 1) / 2);
            let lit = now.tosses == 0 || place < progress;
            let arriving = if now.picks[seat].is_none() && !drafting { 1.0 - time } else { 0.0 };
            match sides.get(place as usize) {
                Some(&side) => {
                    Disc { light: if lit { 1.0 } else { UNLIT }, ..disc(side, diameter) }.draw(
                        stage,
                        x,
                        if diameter < 4 { 2 } else { y },
                        1.5 * arriving,
                    )
                }
                None => Disc { light: UNLIT, ..Disc::new(Material::Silver, diameter, "?") }.draw(
                    stage,
                    x,
                    if diameter < 4 { 2 } else { y },
                    0.0,
                ),
            }
            if drafting {
                stage.columns(place * pitch, pitch).clickable(Action::Pick(place as usize));
            }
        }
    }
}

/// The latest tosses, with your progress ruled above them and theirs below.
fn draw_ribbon(scene: &Scene<Penney>, stage: &mut Stage) {
    let now = scene.now;
    let diameter = match stage.height {
        ..5 => 3,
        5..8 => 5,
        rows => (2 * rows - 9).min(13),
    };
    let (pitch, middle, rows) =
        (diameter + 1, stage.height / 2, (diameter + 1) / 4 + i32::from(diameter > 3));
    let tossed = scene
        .past
        .iter()
        .rev()
        .take_while(|game| game.tosses > 0)
        .filter_map(|game| game.recent.sides().last());
    let places = (stage.width + 1) / pitch;
    let sides: Vec<Side> = tossed.take(places as usize).collect();
    let count = sides.len() as i32;
    for place in count..places {
        stage.put(place * pitch + diameter / 2, middle, Role::Line, "·");
    }
    let counting = i32::from(now.progress(Seat::You).max(now.progress(Seat::Them)));
    for (age, &side) in (0..).zip(&sides) {
        let light = if age < counting { 1.0 } else { UNLIT + 0.2 };
        Disc { light, ..disc(side, diameter) }.draw(
            stage,
            (count - 1 - age) * pitch + diameter / 2,
            2 * middle + 1,
            0.0,
        );
    }
    for (seat, y, role) in
        [(Seat::You, middle - rows, Role::Good), (Seat::Them, middle + rows, Role::Bad)]
    {
        let span = i32::from(now.progress(seat)).min(count) * pitch - 1;
        if span > 0 {
            let (left, name) = (count * pitch - 1 - span, now.rival().name(seat));
            stage.put(left, y, role, "━".repeat(span as usize));
            if left > name.len() as i32 {
                stage.put_right(left - 1, y, role, name)
            } else {
                stage.put(left + span + 1, y, role, name)
            };
        }
    }
}
