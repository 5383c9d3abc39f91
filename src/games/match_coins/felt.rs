//! Where the coins, the purses and the question go.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Offset, Rect};
use ratatui::text::Line;

use crate::rules::material::Material;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::seat::Seat;
use crate::ui::draw::{Draw, line};
use crate::ui::layout::{bottom_lines, centred, row_of};
use crate::ui::motion::during;
use crate::ui::pieces::throw::hop;
use crate::ui::pieces::{Legend, Piece, posed};
use crate::ui::surface::Surface;
use crate::ui::view::{
    Block, FeltLayout, Meter, MeterKind, Meters, Number, Pieces, Prose, Words, bad,
};

const HAND: Medal = Medal(Art::Hand, Enamel::Red);

pub const METALS: [Material; 2] = [Material::Gold, Material::Silver];
/// How far through a slap the hand is hit.
const SLAPPED: f32 = 0.45;

pub enum Air {
    Coins(Pieces),
    Vegas(Number),
    /// A hand reaches up for coins that are not there, and is so far through being slapped away.
    Slap(f32),
}

pub struct MatchCoinsFelt {
    pub air: Air,
    /// Whose purse it is going to, and how far it has got.
    pub won_coin: Option<(Seat, f32)>,
    pub purses: [Meter; 2],
    pub all_coins: u16,
    pub question: Prose,
}

fn slap(time: f32) -> Number {
    Number::new(Words::new(), bad(if time > SLAPPED { "SLAP!" } else { "" }))
}

impl FeltLayout for MatchCoinsFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let air = match &self.air {
            Air::Coins(coins) => vec![coins.clone().into()],
            Air::Vegas(debt) => vec![debt.clone().into()],
            Air::Slap(time) => vec![HAND.into(), slap(*time).into()],
        };
        let purses = Meters { kind: MeterKind::Goal, meters: self.purses.to_vec() };
        vec![air, vec![purses.into()], vec![self.question.clone().into()]]
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let [above, question] = bottom_lines(area, 1);
        let [air, purses] = bottom_lines(above, (area.height / 8).clamp(1, 4));
        let ends = self.draw_purses(surface, purses);
        match &self.air {
            Air::Coins(coins) => self.draw_coins(coins, ends, surface, air),
            Air::Vegas(debt) => debt.draw(surface, air),
            Air::Slap(time) => {
                let columns = Layout::horizontal([Constraint::Fill(2), Constraint::Fill(3)]);
                let [hand, word] = air.layout(&columns);
                let sting = during(*time, SLAPPED, 1.0);
                let shake =
                    if sting > 0.0 { 3.0 * (1.0 - sting) * (30.0 * sting).cos() } else { 0.0 };
                let hand = hand.inner(Margin::new(2, 0)).offset(Offset { x: shake as i32, y: 0 });
                HAND.draw(surface, hand.intersection(air));
                slap(*time).draw(surface, word);
            }
        }
        self.question.draw(surface, question);
        surface.focus(centred(question, 20, 1));
    }
}

impl MatchCoinsFelt {
    /// `purse_ends` are where a won coin leaves from and arrives.
    fn draw_coins(&self, coins: &Pieces, purse_ends: [Rect; 2], surface: &mut Surface, area: Rect) {
        let [arena, labels] = bottom_lines(area, 1);
        // A shadow needs a row of its own, where there is one to spare.
        let [above_shadows, _] = bottom_lines(arena, u16::from(arena.height > 12));
        let halves = row_of(above_shadows, 2, (arena.width / 2).min(54), 0);
        let mut resting = Vec::new();
        for (coin, half) in coins.slots.iter().zip(halves) {
            let [_, floor] =
                bottom_lines(half, (half.height * 3).div_ceil(4).min(half.width * 2 / 5));
            resting.push((coin.look, coin.look.resting(u16::MAX, floor)));
            let label = line(&coin.label, surface.palette).centered();
            surface.render(label, Rect { x: half.x, width: half.width, ..labels });
        }
        let mut pieces = posed(&resting, arena);
        if let Some((taker, time)) = self.won_coin {
            let [from, to] = [taker.other(), taker].map(|seat| {
                let over_purse =
                    Rect { y: arena.bottom().saturating_sub(3), height: 3, ..purse_ends[seat] };
                // In either purse's metal it would be lost against that side's large coin.
                Piece::coin(Legend::Blank, Material::Copper, 6, over_purse)
            });
            pieces.push(hop(from, to, 1.0, time, arena));
        }
        surface.pieces(&pieces, arena);
        surface.on_click(area, coins.action);
    }

    /// Each purse is a roll of coins seen edge on. It gives the middle of each roll.
    fn draw_purses(&self, surface: &mut Surface, area: Rect) -> [Rect; 2] {
        let palette = surface.palette;
        let columns = Layout::horizontal([
            Constraint::Length(4),
            Constraint::Max(2 * self.all_coins.max(20)),
            Constraint::Length(4),
        ]);
        let [yours, rolls, theirs] = area.layout(&columns.spacing(1).flex(Flex::Center));
        let [your_coins, their_coins] =
            self.purses.each_ref().map(|purse| line(&purse.figure, palette));
        surface.render(your_coins.right_aligned(), centred(yours, 4, 1));
        surface.render(their_coins, centred(theirs, 4, 1));
        let room = rolls.width.saturating_sub(2);
        let edge = if room >= 2 * self.all_coins { "█▌" } else { "▊" };
        Seat::BOTH.map(|seat| {
            let share = self.purses[seat].share.unwrap_or(0.0);
            let coins = (share * f64::from(room.min(self.all_coins)) - 1e-6).ceil() as usize;
            let text = Line::styled(edge.repeat(coins), palette.material(METALS[seat]));
            let place = Layout::horizontal([Constraint::Length(text.width() as u16)]);
            let [roll] = rolls.layout(&place.flex([Flex::Start, Flex::End][seat]));
            for row in roll.rows() {
                surface.render(&text, row);
            }
            Rect { x: (roll.x + roll.width / 2).saturating_sub(3), width: 6, ..roll }
        })
    }
}
