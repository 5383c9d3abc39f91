use std::cmp::Ordering;
use std::ops::Range;
use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Line;

use super::rules::{DICE, Move, Place, VersusDice};
use crate::play::report::Tone;
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::action::{Action, Control, GameKey};
use crate::ui::draw::{Draw, line, put};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::row_of;
use crate::ui::motion::during;
use crate::ui::pieces::throw::flight;
use crate::ui::pieces::{DieSize, Movement, Token};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, FeltLayout, Phrase, Pieces, Prose, Slot, Words, strong};

const MORE: GameKey = GameKey("more-dice", '+');
const FEWER: GameKey = GameKey("fewer-dice", '-');
/// When each seat's dice are in the air. The computer shakes first.
const FLIGHTS: [Range<f32>; 2] = [0.36..1.0, 0.0..0.6];

#[derive(Clone, Default)]
pub struct VersusDiceScreen;

impl GameScreen for VersusDiceScreen {
    type Game = VersusDice;
    type Felt = VersusDiceFelt;

    const TO_TOUCH: &'static str = "Touch Roll, and beat the dice across.";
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
            Control::new(Action::Game(MORE), "more dice").out_of_sight(),
            Control::new(Action::Game(FEWER), "fewer").out_of_sight(),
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

    fn view(&self, scene: &Scene<VersusDice>) -> VersusDiceFelt {
        let game = scene.next;
        let count = usize::from(game.dice);
        let time = |seat: Seat| during(scene.time, FLIGHTS[seat].start, FLIGHTS[seat].end);
        let mut dice = Seat::BOTH.map(|seat| {
            let roll = Movement::roll(seat, time(seat), 8 * scene.salt + seat as usize);
            let face = |place: usize| game.faces[seat].get(place).copied().unwrap_or(0);
            let die = |place| Slot::new(Token::Die(Material::of_dice(seat), face(place)), roll);
            let row = (0..count).map(die).map(|die| Slot { name: strong("").into(), ..die });
            Pieces { is_paired: true, ..Pieces::of(row).doing(Action::Throw) }
        });
        for (index, place) in game.places().enumerate() {
            let [_, settles] = flight(Seat::You, index, count);
            if time(Seat::You) >= settles {
                dice[Seat::You].slots[index].name = verdict(place);
            }
        }
        let names = Seat::BOTH.map(|seat| Prose::remark(strong(game.opponent().name(seat))));
        VersusDiceFelt { names, dice }
    }
}

fn verdict(place: Place) -> Words {
    let tone = Tone::good_if(place.won());
    let sign = match place.yours.cmp(&place.theirs) {
        Ordering::Less => "<",
        Ordering::Equal => "=",
        Ordering::Greater => ">",
    };
    let comparison = Phrase::new(tone, format!(" {}{sign}{}", place.yours, place.theirs));
    vec![Phrase::new(tone, if place.won() { "✓" } else { "✗" }), comparison.extra()]
}

/// Each seat's. Over each of your dice is how it fared.
pub struct VersusDiceFelt {
    names: [Prose; 2],
    dice: [Pieces; 2],
}

impl FeltLayout for VersusDiceFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let [your_name, their_name] = self.names.clone().map(Block::from);
        let [yours, theirs] = self.dice.clone().map(Block::from);
        vec![vec![their_name], vec![theirs], vec![yours], vec![your_name]]
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let name_line = Constraint::Length(u16::from(area.height > 8));
        let [their_name, middle, your_name] =
            area.layout(&Layout::vertical([name_line, Constraint::Fill(1), name_line]));
        self.names[Seat::Them].draw(surface, their_name);
        self.names[Seat::You].draw(surface, your_name);

        let [yours, theirs] = self.dice.each_ref().map(|dice| &dice.slots);
        let (bands, size) = bands(yours.len(), middle);
        let across = yours.len().div_ceil(bands.len());
        for ((band, yours), theirs) in
            bands.into_iter().zip(yours.chunks(across)).zip(theirs.chunks(across))
        {
            let [upper, verdicts, lower] = rows_of(band);
            let places = |row| row_of(row, yours.len(), size.columns, size.gap());
            put(theirs, size.columns, &places(upper), surface, upper);
            let pieces = put(yours, size.columns, &places(lower), surface, lower);
            for ((die, piece), place) in yours.iter().zip(pieces).zip(places(verdicts)) {
                let mut verdict = line(&die.name, surface.palette);
                verdict.spans.truncate(if place.width < 7 { 1 } else { 2 });
                surface
                    .render(if piece.moving { Line::default() } else { verdict.centered() }, place);
            }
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
