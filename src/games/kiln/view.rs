//! The table: the target's bar, the dice, the points times the heat, and the charms.

use std::array::from_fn;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::moves::Move;
use super::rules::{Kiln, Phase};
use super::show::{Beat, Moment, Show};
use super::sum::Sum;
use crate::rules::kiln::dice::{DICE, KilnDice};
use crate::rules::kiln::table::Cause;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::seat::Seat;
use crate::rules::words::thousands;
use crate::ui::action::{Action, GameKey, Target};
use crate::ui::dice_row::{DiceRow, DieState, Places};
use crate::ui::game_screen::Scene;
use crate::ui::layout::{bottom_lines, centred, top_line};
use crate::ui::surface::Surface;
use crate::ui::widgets::{Track, wrapped};

pub const BANK: GameKey = GameKey("bank", 'b');
/// The columns in which a bank's points and heat fit beside the risk of a throw.
const ROOM_FOR_A_SUM: u16 = 54;

/// What a player has picked so far. All but `kept` go by place.
pub struct Choosing {
    pub chosen: [bool; DICE],
    pub kept: KilnDice,
    pub cursor: Option<usize>,
}

pub struct Felt<'a> {
    scene: &'a Scene<'a, Kiln>,
    places: Places<DICE>,
    choosing: Option<Choosing>,
    scorers: [bool; DICE],
    lit: Option<[bool; DICE]>,
    reading: Option<Upgrade>,
    /// The dice that the show is about, by slot.
    counted: [bool; DICE],
    moment: Moment,
    /// Until a die is chosen, the sum is what banking would make.
    previews_a_bank: bool,
}

impl<'a> Felt<'a> {
    pub fn new(
        scene: &'a Scene<'a, Kiln>,
        places: Places<DICE>,
        choosing: Option<Choosing>,
        scorers: [bool; DICE],
        lit: Option<[bool; DICE]>,
        reading: Option<Upgrade>,
    ) -> Self {
        let game = scene.now;
        let playing = Show::between(game, scene.next);
        // A turn that has been banked stays on show until the next is thrown.
        let before =
            scene.past().nth_back(1).filter(|_| game.phase == Phase::Ready && scene.time >= 1.0);
        let ended = before.and_then(|before| Show::between(before, game));
        let picked = choosing.as_ref().and_then(|choosing| game.keep_of(choosing.kept));
        let previews_a_bank = choosing.as_ref().is_some_and(|choosing| choosing.kept.is_empty())
            && !game.is_last_turn();
        let moment = match (&playing, &ended) {
            (Some(show), _) => show.at(scene.time),
            (None, Some(show)) => Moment { poured: 0, ..show.at(1.0) },
            (None, None) if previews_a_bank => {
                Moment { haul: game.as_banked(), ..Moment::default() }
            }
            (None, None) => {
                let haul = picked.map_or(game.haul, |keep| game.haul.plus(keep.haul));
                Moment { haul, ..Moment::default() }
            }
        };
        let counted = match playing.or(ended) {
            Some(show) => from_fn(|slot| show.slots.contains(&slot)),
            None => [false; DICE],
        };
        Self { scene, places, choosing, scorers, lit, reading, counted, moment, previews_a_bank }
    }

    pub fn view(&self, surface: &mut Surface, area: Rect) {
        let area = centred(area, 110, area.height);
        let (sum, gap) = match area.height {
            ..14 => (1, 0),
            14..20 => (4, 0),
            20..32 => (4, 1),
            _ => (7, 1),
        };
        let has_charms = !self.scene.now.table.build.charms.is_empty();
        let rows = [
            Constraint::Length(2),
            Constraint::Length((has_charms && area.height > 9).into()),
            Constraint::Fill(1),
            Constraint::Length(sum),
            Constraint::Length(1),
        ];
        let [target, charms, dice, sum, status] = area.layout(&Layout::vertical(rows).spacing(gap));
        self.view_target(surface, target.inner(Margin::new(1 + area.width / 50, 0)));
        self.view_charms(surface, charms);
        let [dice, _] = bottom_lines(dice, (gap == 0 && dice.height > 7).into());
        self.view_dice(surface, dice);
        let target = self.scene.now.table.target;
        let label = if self.previews_a_bank { "to bank" } else { "so far" };
        surface.render(Sum { moment: self.moment, label, target, palette: surface.palette }, sum);
        self.view_status(surface, status);
    }

    fn view_target(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let game = self.scene.now;
        let table = game.table;
        let [words, bar] = top_line(area);
        let banked = game.banked.saturating_add(self.moment.poured);
        let score = Line::from_iter([
            Span::styled(thousands(banked), palette.good),
            Span::styled(format!(" of {}", thousands(table.target)), palette.strong),
        ]);
        let left = table.turns() + 1 - game.turn.min(table.turns() + 1);
        let turn = match game.throw.max(self.scene.next.throw.min(1)) {
            _ if game.needed() == 0 || left == 0 => String::new(),
            0 => format!("Turn {}/{}", game.turn, table.turns()),
            throw => {
                format!("Turn {}/{} · throw {throw}/{}", game.turn, table.turns(), table.throws())
            }
        };
        let style = if left == 1 { palette.bad } else { palette.dim };
        surface.render(Line::styled(turn, style), words);
        surface.render(score.right_aligned(), words);
        let in_hand = match self.moment.product {
            Some(_) if self.scene.time >= 1.0 => 0,
            Some(_) => self.moment.haul.product() - self.moment.poured,
            None if self.choosing.is_some() => game.bankable(),
            None => self.moment.haul.product(),
        };
        let share = |amount: u32| amount as f32 / table.target as f32;
        let at_risk = share(banked.saturating_add(in_hand));
        surface.render(Track { safe: share(banked), at_risk, style: palette.good, palette }, bar);
    }

    fn view_dice(&self, surface: &mut Surface, area: Rect) {
        let Self { scene, places, .. } = *self;
        let palette = surface.palette;
        let is_flying = scene.time < 1.0 && !self.counted.contains(&true);
        let game = if is_flying { scene.next } else { scene.now };
        let chosen =
            self.choosing.as_ref().map_or(places.of(self.counted), |choosing| choosing.chosen);
        let (dice, aside) = (places.of(game.dice()), places.of(game.aside));
        let state = |place: usize| match aside[place] {
            _ if chosen[place] => DieState::Chosen,
            true => DieState::Aside,
            false if is_flying => DieState::Flying,
            false if self.scorers[place] || dice[place].face == 0 => DieState::Loose,
            false => DieState::Useless,
        };
        let slots: [usize; DICE] = places.of(from_fn(|slot| slot));
        let over = |place: usize| {
            let kind = dice[place].kind;
            let is_lit = |beat: &Beat| {
                [Cause::Die(slots[place]), Cause::Upgrade(kind)].contains(&beat.cause)
            };
            match self.moment.beat.filter(is_lit) {
                Some(beat) => {
                    let label = beat.label().split(' ').next().unwrap_or_default().to_owned();
                    Line::from(Span::styled(
                        format!(" {label} "),
                        self.ink(beat, surface).reversed(),
                    ))
                }
                None if kind == Upgrade::PLAIN => Line::default(),
                None if self.reading == Some(kind) => {
                    Line::from(Span::styled(kind.name(), palette.chosen))
                }
                None => Line::styled(kind.name(), palette.dim),
            }
        };
        let special: [_; DICE] = from_fn(|place| (dice[place].kind.row().material, over(place)));
        let row = DiceRow {
            dice: &from_fn::<_, DICE, _>(|place| (dice[place].face, state(place))),
            special: &special,
            owner: Seat::You,
            chosen_label: if self.choosing.is_some() { " keep " } else { "" },
            choosing: self.choosing.is_some(),
            cursor: self.choosing.as_ref().and_then(|choosing| choosing.cursor),
            lit: self.lit.map(Vec::from),
            time: if is_flying { scene.time } else { 1.0 },
            salt: scene.salt,
        };
        row.view(surface, area);
    }

    /// Points and heat each have their colour, wherever they are shown.
    fn ink(&self, beat: Beat, surface: &Surface) -> Style {
        if beat.is_heat() { surface.palette.bad } else { surface.palette.accent }
    }

    /// What is adding to the score, or else what each choice would mean.
    fn view_status(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let game = self.scene.now;
        let line = match (self.moment.beat, self.reading, &self.choosing) {
            (Some(beat), ..) => self.told(beat, surface),
            (None, Some(upgrade), _) if upgrade.told().len() <= area.width.into() => {
                Line::styled(upgrade.told(), palette.accent)
            }
            (None, Some(upgrade), _) => Line::styled(upgrade.row().text, palette.accent),
            (None, None, Some(choosing)) => return self.view_choices(choosing, surface, area),
            (None, None, None) => Line::styled(
                game.table.boss.map(|boss| boss.told()).unwrap_or_default(),
                palette.bad,
            ),
        };
        surface.render(wrapped(line).centered(), area);
    }

    fn told(&self, beat: Beat, surface: &Surface) -> Line<'static> {
        let name = match beat.cause {
            Cause::Faces => "",
            Cause::Die(slot) if beat.is_news() => self.scene.now.dice()[slot].kind.name(),
            Cause::Die(_) => return Line::default(),
            Cause::Upgrade(upgrade) => upgrade.name(),
            Cause::AllSix => "All six!",
            Cause::Boss(boss) => boss.name(),
        };
        let name = Span::styled(format!("{name} "), surface.palette.strong);
        Line::from_iter([name, Span::styled(beat.label(), self.ink(beat, surface))])
    }

    fn view_choices(&self, choosing: &Choosing, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let game = self.scene.now;
        let throwing = match game.keep_of(choosing.kept) {
            Some(keep) if keep.left.is_empty() => "All six: that banks".into(),
            Some(keep) => format!("Throw: {}", game.risk(keep.left)),
            None if choosing.kept.is_empty() => "Keep dice to throw on".into(),
            None if game.table.boss.is_some() => "Those cannot be kept".into(),
            None => "Not all of those score".into(),
        };
        let mark = if self.scene.lit == Some(Move::Bank) { "▶ " } else { "" };
        let (haul, amount) = (game.as_banked(), thousands(game.bankable()));
        let worked = format!("{mark}Bank {} × {} = {amount}", thousands(haul.points), haul.heat);
        let banking = match game.is_last_turn() {
            true => Line::styled(format!("Need {}", thousands(game.needed())), palette.bad),
            false if area.width >= ROOM_FOR_A_SUM && !self.previews_a_bank => {
                Line::styled(worked, palette.good)
            }
            false => Line::styled(format!("{mark}Bank {amount}"), palette.good),
        };
        let widths =
            [throwing.len(), banking.width()].map(|width| Constraint::Length(width as u16));
        let [left, right] = area.layout(&Layout::horizontal(widths).flex(Flex::SpaceEvenly));
        surface.render(Line::styled(throwing, palette.strong), left);
        surface.render(banking, right);
        surface.on_click(left, Action::Throw);
        surface.on_click(right, Action::Game(BANK));
    }

    fn view_charms(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let table = self.scene.now.table;
        let charms = Vec::from_iter(
            table.build.upgrades().enumerate().filter(|(_, upgrade)| !upgrade.is_pair()),
        );
        let letters: usize = charms.iter().map(|(_, charm)| charm.name().len()).sum();
        let padding = 2 * u16::from(letters + 3 * charms.len() <= area.width.into());
        let widths =
            charms.iter().map(|(_, charm)| Constraint::Max(charm.name().len() as u16 + padding));
        let places = Layout::horizontal(widths).spacing(1).flex(Flex::Center).split(area);
        for (&(index, charm), &place) in charms.iter().zip(places.iter()) {
            let style = match self.moment.beat.filter(|beat| beat.cause == Cause::Upgrade(charm)) {
                Some(beat) => self.ink(beat, surface).reversed(),
                None if self.reading == Some(charm) => palette.chosen,
                None if !table.charms().any(|owned| owned == charm) => palette.dim.crossed_out(),
                None if charm.row().is_rare => palette.accent,
                None => palette.text,
            };
            surface.fill(place, palette.well);
            surface.render(Line::styled(charm.name(), style).centered(), place);
            surface.on_click(place, Action::Click(Target::Row(index)));
        }
    }
}
