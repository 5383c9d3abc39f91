use std::cmp::Ordering;
use std::ops::Range;
use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Line;

use super::rules::{DICE, Move, Place, VersusDice};
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::action::{Action, Control, GameKey};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::row_of;
use crate::ui::motion::during;
use crate::ui::pieces::throw::Roll;
use crate::ui::pieces::{DieSize, Piece, Token};
use crate::ui::surface::Surface;

const MORE: GameKey = GameKey("more-dice", '+');
const FEWER: GameKey = GameKey("fewer-dice", '-');
/// When each seat's dice are in the air. The computer shakes first.
const FLIGHTS: [Range<f32>; 2] = [0.36..1.0, 0.0..0.6];

#[derive(Clone, Default)]
pub struct VersusDiceScreen;

impl GameScreen for VersusDiceScreen {
    type Game = VersusDice;

    const EMBLEM: &'static [Token] =
        &[Token::Die(Material::Yours, 5), Token::Die(Material::Theirs, 3)];
    const KEYS: &'static [GameKey] = &[MORE, FEWER];
    const ONE_THROW: bool = true;

    fn tokens(game: &VersusDice) -> Vec<Token> {
        (1..=game.dice).map(|die| Token::Die(Material::Yours, die % 6 + 1)).collect()
    }

    fn controls(&self, _: &VersusDice) -> Vec<Control> {
        vec![
            Control::new(Action::Throw, "roll"),
            Control::new(Action::Game(MORE), "more dice"),
            Control::new(Action::Game(FEWER), "fewer"),
        ]
    }

    fn update(&mut self, _: &VersusDice, action: Action) -> Intent<Move> {
        match action {
            Action::Throw => Intent::PlayAtOnce(Move::Roll),
            Action::Game(MORE) | Action::Up | Action::Right => Intent::Adjust(&DICE, 1),
            Action::Game(FEWER) | Action::Down | Action::Left => Intent::Adjust(&DICE, -1),
            _ => Intent::Unknown,
        }
    }

    fn duration(_: &VersusDice, after: &VersusDice) -> Duration {
        after.turn().verdict().map_or(Duration::ZERO, |_| Duration::from_secs(1))
    }

    fn view(&self, scene: &Scene<VersusDice>, surface: &mut Surface, area: Rect) {
        let game = scene.next;
        let name_line = Constraint::Length(u16::from(area.height > 8));
        let [their_name, middle, your_name] =
            area.layout(&Layout::vertical([name_line, Constraint::Fill(1), name_line]));
        for (seat, line) in [(Seat::You, your_name), (Seat::Them, their_name)] {
            let name = Line::styled(game.opponent().name(seat), surface.palette.strong);
            surface.render(name.centered(), line);
        }
        let dice = usize::from(game.dice);
        let (bands, size) = bands(dice, middle);
        let across = dice.div_ceil(bands.len());
        for (band, first) in bands.into_iter().zip((0..dice).step_by(across)) {
            view_band(scene, first..dice.min(first + across), size, surface, band);
        }
        surface.on_click(area, Action::Throw);
    }
}

/// The computer's dice, the verdicts, and your dice.
fn rows_of(band: Rect) -> [Rect; 3] {
    let dice = Constraint::Length(band.height.saturating_sub(1) / 2);
    band.layout(&Layout::vertical([dice, Constraint::Length(1), dice]).flex(Flex::Center))
}

/// The places, folded into as many bands as gives the largest dice.
fn bands(dice: usize, area: Rect) -> (Vec<Rect>, DieSize) {
    let folded = |count: usize| {
        let bands = Layout::vertical(vec![Constraint::Length(area.height / count as u16); count])
            .flex(Flex::Center)
            .split(area);
        (bands.to_vec(), DieSize::fitting(dice.div_ceil(count), rows_of(bands[0])[0]))
    };
    let fits = |(bands, size): &(Vec<Rect>, DieSize)| {
        dice.div_ceil(bands.len()) as u16 * size.columns <= area.width && bands[0].height >= 3
    };
    let fitting = (1..=3).rev().map(folded).filter(fits);
    fitting.max_by_key(|(_, size)| size.columns).unwrap_or_else(|| folded(2))
}

fn view_band(
    scene: &Scene<VersusDice>,
    places: Range<usize>,
    size: DieSize,
    surface: &mut Surface,
    band: Rect,
) {
    let game = scene.next;
    let [theirs, verdicts, yours] = rows_of(band);
    let slots = |row| row_of(row, places.len(), size.columns, size.gap());
    let roll = |thrower: Seat| Roll {
        arena: [yours, theirs][thrower],
        thrower,
        time: during(scene.time, FLIGHTS[thrower].start, FLIGHTS[thrower].end),
        salt: 8 * scene.salt + places.start + thrower as usize,
    };
    for seat in Seat::BOTH {
        let roll = roll(seat);
        let die = |(place, slot)| {
            let face = game.faces[seat].get::<usize>(place).copied();
            Piece::die(face.unwrap_or(0), Material::of_dice(seat), size, slot)
        };
        let resting: Vec<Piece> = places.clone().zip(slots(roll.arena)).map(die).collect();
        surface.pieces(&roll.dice(&resting, &[]), roll.arena);
    }
    for (index, (place, slot)) in game.places().skip(places.start).zip(slots(verdicts)).enumerate()
    {
        let yours = roll(Seat::You);
        let [_, settles] = yours.flight(index, places.len());
        if yours.time >= settles {
            let style = if place.won() { surface.palette.good } else { surface.palette.bad };
            surface.render(Line::styled(verdict(place, slot.width), style).centered(), slot);
        }
    }
}

fn verdict(place: Place, room: u16) -> String {
    let mark = if place.won() { "✓" } else { "✗" };
    let sign = match place.yours.cmp(&place.theirs) {
        Ordering::Less => "<",
        Ordering::Equal => "=",
        Ordering::Greater => ">",
    };
    match room {
        9.. => format!("{mark} {} {sign} {}", place.yours, place.theirs),
        7.. => format!("{mark} {}{sign}{}", place.yours, place.theirs),
        _ => mark.into(),
    }
}
