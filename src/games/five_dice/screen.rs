use std::array::from_fn;
use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use super::card::{Category, DICE};
use super::rules::{FiveDice, Move, Phase};
use super::scorecard::{Scorecard, line_of};
use crate::rules::game::Game;
use crate::rules::handful::Handful;
use crate::rules::material::Material::Yours;
use crate::rules::words::count;
use crate::ui::action::{Action, Control, Target};
use crate::ui::dice_row::{DiceRow, DieState, Places};
use crate::ui::draw::labelled_dice;
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::bottom_lines;
use crate::ui::motion::{QUICK_THROW, SHIFT, THROW};
use crate::ui::pieces::Token;
use crate::ui::surface::Surface;
use crate::ui::view::{Block, FeltLayout, Pieces, notable};

const SLOTS: usize = DICE as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cursor {
    /// By its place on the table.
    Die(usize),
    Box(Category),
    /// On the dice that a hint has chosen, and so on no box.
    Hinted,
    /// Where it starts in a puzzle, since the box that pays most is often the answer.
    Nowhere,
}

#[derive(Clone, Default)]
pub struct FiveDiceScreen {
    places: Places<SLOTS>,
    /// By place. None until the player touches a die, and until then those kept last time are.
    chosen: Option<[bool; SLOTS]>,
    /// None until the player moves it, and until then it is on the box that pays most.
    cursor: Option<Cursor>,
}

impl FiveDiceScreen {
    fn chosen(&self, game: &FiveDice) -> [bool; SLOTS] {
        self.chosen.unwrap_or(self.places.of(game.kept.map(|kept| kept && game.rerolls > 0)))
    }

    fn cursor(&self, game: &FiveDice) -> Option<Cursor> {
        if game.is_posed {
            return self.cursor.or(Some(Cursor::Nowhere));
        }
        self.cursor.or(game.richest().map(|(category, _)| Cursor::Box(category)))
    }

    fn toggle(&mut self, game: &FiveDice, place: usize) -> Intent<Move> {
        if game.rerolls == 0 {
            return Intent::Refuse("there are no rolls left, so choose a box".into());
        } else if place >= SLOTS {
            return Intent::Refuse(format!("the dice are on keys 1 to {DICE}"));
        }
        let mut chosen = self.chosen(game);
        chosen[place] = !chosen[place];
        self.chosen = Some(chosen);
        Intent::Handled
    }

    fn roll_again(&mut self, game: &FiveDice) -> Intent<Move> {
        let chosen = self.chosen(game);
        let kept: Handful = self.places.faces(game.dice, chosen).collect();
        self.places.arrange(game.dice, game.slots_of(kept), chosen);
        self.play(Move::Keep(kept))
    }

    fn play(&mut self, choice: Move) -> Intent<Move> {
        self.chosen = None;
        self.cursor = None;
        Intent::Play(choice)
    }

    /// Up from the first box leads to the dice, and left or right crosses the card. None where the
    /// arrow leads off the table.
    fn moved(&self, game: &FiveDice, cursor: Cursor, action: Action) -> Option<Cursor> {
        let boxes: Vec<Category> = game.offers().map(|(category, _)| category).collect();
        let category = match (cursor, action) {
            (Cursor::Die(place), Action::Left | Action::Right) => {
                return action.step(Some(place), SLOTS).map(Cursor::Die);
            }
            (Cursor::Box(category), _) => category,
            (Cursor::Hinted | Cursor::Nowhere, Action::Left | Action::Right)
                if game.rerolls > 0 =>
            {
                return Some(Cursor::Die(0));
            }
            (_, Action::Down | Action::Left) => return boxes.first().copied().map(Cursor::Box),
            (_, _) => return boxes.last().copied().map(Cursor::Box),
        };
        if let Action::Left | Action::Right = action {
            let across = boxes.into_iter().filter(|other| other.is_upper() != category.is_upper());
            let nearest = across.min_by_key(|&other| line_of(other).abs_diff(line_of(category)));
            return nearest
                .filter(|_| category.is_upper() == (action == Action::Right))
                .map(Cursor::Box);
        }
        let index = boxes.iter().position(|&other| other == category)?;
        match action.step(Some(index), boxes.len()) {
            None if game.rerolls > 0 => Some(Cursor::Die(0)),
            _ => Some(Cursor::Box(boxes[action.step_round(index, boxes.len())])),
        }
    }

    fn dice(&self, scene: &Scene<FiveDice>) -> Pieces {
        let is_rolling = scene.time < 1.0 && scene.next.phase == Phase::Choosing;
        let game = if is_rolling { scene.next } else { scene.now };
        let chosen = if scene.choosing { self.chosen(game) } else { self.places.of(game.kept) };
        let die = |place: usize| {
            let state = match chosen[place] {
                true => DieState::Chosen,
                false if is_rolling => DieState::Flying,
                false => DieState::Loose,
            };
            (self.places.of(game.dice)[place], state)
        };
        // Between rounds, the dice on the table are still the last scorer's.
        let scorer = if game.phase == Phase::Ready { scene.past().nth_back(1) } else { None };
        let lit = match scene.lit {
            Some(Move::Keep(kept)) => Some(self.places.of(game.slots_of(kept)).into()),
            _ => None,
        };
        let row = DiceRow {
            dice: &from_fn::<_, SLOTS, _>(die),
            owner: scorer.unwrap_or(game).mover,
            chosen_label: notable("kept"),
            special: &[],
            choosing: scene.choosing && game.phase == Phase::Choosing && game.rerolls > 0,
            cursor: match self.cursor {
                Some(Cursor::Die(place)) if scene.choosing => Some(place),
                _ => None,
            },
            lit,
            time: scene.time,
            salt: scene.salt,
        };
        row.pieces()
    }

    fn card(&self, scene: &Scene<FiveDice>) -> Scorecard {
        let now = scene.now;
        let filled = scene.next.cards[now.mover].filled;
        let being_scored = now.card().filled.open().find(|&category| filled.has(category));
        let cursor = match self.cursor(now) {
            Some(Cursor::Box(category)) if scene.choosing => Some(category),
            _ => None,
        };
        let lit = match scene.lit {
            Some(Move::Score(category)) => Some(category),
            _ => None,
        };
        let previews = scene.time >= 1.0 || being_scored.is_some();
        Scorecard {
            game: *now,
            previews,
            is_choosing: scene.choosing,
            cursor: being_scored.or(cursor),
            lit,
        }
    }
}

impl GameScreen for FiveDiceScreen {
    type Game = FiveDice;
    type Felt = FiveDiceFelt;

    const TO_TOUCH: &'static str = "Touch dice to keep, or a box to score in.";
    const EMBLEM: &'static [Token] = &[
        Token::Die(Yours, 6),
        Token::Die(Yours, 6),
        Token::Die(Yours, 6),
        Token::Die(Yours, 3),
        Token::Die(Yours, 3),
    ];

    fn controls(&self, game: &FiveDice) -> Vec<Control> {
        let choosing = game.phase == Phase::Choosing;
        let on_a_die = matches!(self.cursor, Some(Cursor::Die(_)));
        let is_hinted = self.cursor == Some(Cursor::Hinted);
        let rolling = match self.chosen(game).iter().filter(|&&kept| !kept).count() {
            _ if !choosing => "five dice".into(),
            _ if game.rerolls == 0 => "No rolls left".into(),
            loose => format!("{} again", count(loose, "die")),
        };
        let scoring = match self.cursor(game) {
            _ if !choosing => "Nothing to score yet".into(),
            Some(Cursor::Box(category)) => {
                format!("{} in {}", game.offer(category).unwrap_or(0), category.label())
            }
            Some(Cursor::Die(_)) => "this die".into(),
            _ => "Choose a box first".into(),
        };
        vec![
            Control::digits(1, DICE, "keep").when(choosing && game.rerolls > 0),
            Control::new(Action::Throw, "roll")
                .saying(rolling)
                .or_enter_if(is_hinted)
                .when(!choosing || game.rerolls > 0),
            Control::new(Action::Confirm, if on_a_die { "keep" } else { "score" })
                .saying(scoring)
                .ready_if(self.cursor(game) != Some(Cursor::Nowhere))
                .when(choosing && !is_hinted),
            Control::up_down("move").when(choosing),
        ]
    }

    fn update(&mut self, game: &FiveDice, action: Action) -> Intent<Move> {
        let Some(cursor) = self.cursor(game).filter(|_| game.phase == Phase::Choosing) else {
            return if action == Action::Throw { self.play(Move::Roll) } else { Intent::Unknown };
        };
        match (action, cursor) {
            (Action::Throw, _) | (Action::Confirm, Cursor::Hinted) => self.roll_again(game),
            (Action::Confirm, Cursor::Nowhere) => Intent::Refuse("choose a box first".into()),
            (Action::Confirm, Cursor::Box(category)) => self.play(Move::Score(category)),
            (Action::Confirm, Cursor::Die(place)) | (Action::Click(Target::Piece(place)), _) => {
                self.toggle(game, place)
            }
            (Action::Digit(digit), _) => self.toggle(game, usize::from(digit).wrapping_sub(1)),
            (Action::Click(Target::Select(index)), _) => {
                self.cursor = Some(Cursor::Box(Category::ALL[index]));
                Intent::Handled
            }
            // One click moves to a box, and a second scores it.
            (Action::Click(Target::Row(index)), _) => {
                let category = Category::ALL[index];
                if cursor == Cursor::Box(category) || game.offer(category).is_none() {
                    return self.play(Move::Score(category));
                }
                self.cursor = Some(Cursor::Box(category));
                Intent::Handled
            }
            (Action::Up | Action::Down | Action::Left | Action::Right, _) => {
                let Some(moved) = self.moved(game, cursor, action) else { return Intent::Unknown };
                self.cursor = Some(moved);
                Intent::Handled
            }
            _ => Intent::Unknown,
        }
    }

    fn choose(&mut self, game: &FiveDice, hinted: Move) {
        match hinted {
            Move::Keep(kept) => {
                self.chosen = Some(self.places.of(game.slots_of(kept)));
                self.cursor = Some(Cursor::Hinted);
            }
            Move::Score(category) => self.cursor = Some(Cursor::Box(category)),
            Move::Roll => {}
        }
    }

    fn marks(&self) -> Vec<u8> {
        self.places.marks(self.chosen)
    }

    fn restore(&mut self, marks: &[u8]) {
        (self.places, self.chosen) = Places::restored(marks);
    }

    fn duration(_: &FiveDice, after: &FiveDice) -> Duration {
        match after.phase {
            Phase::Rolling => Duration::ZERO,
            // A computer's three rolls should not keep the player waiting.
            Phase::Choosing if !after.opponent().is_person(after.mover) => QUICK_THROW,
            Phase::Choosing => THROW,
            Phase::Ready => SHIFT,
        }
    }

    fn view(&self, scene: &Scene<FiveDice>) -> FiveDiceFelt {
        FiveDiceFelt { dice: self.dice(scene), card: self.card(scene) }
    }
}

pub struct FiveDiceFelt {
    dice: Pieces,
    card: Scorecard,
}

impl FeltLayout for FiveDiceFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let blocks = [self.dice.clone().into()].into_iter().chain(self.card.blocks());
        blocks.map(|block| vec![block]).collect()
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let card_height = match area.height {
            ..13 => Scorecard::FOLDED,
            height if height > 20 && area.width < 60 => Scorecard::SPACED,
            13..22 => Scorecard::FULL,
            22..36 => Scorecard::FULL + 2,
            _ => 2 * Scorecard::FULL + 1,
        };
        let [dice, card] = bottom_lines(area, card_height);
        labelled_dice(&self.dice, surface, dice.inner(Margin::new(0, dice.height / 10)));
        let has_margin =
            ![Scorecard::FOLDED, Scorecard::FULL, Scorecard::SPACED].contains(&card.height);
        let sides = if card.width > 44 { 2 } else { u16::from(card.height > Scorecard::FOLDED) };
        self.card.draw(surface, card.inner(Margin::new(sides, has_margin.into())));
    }
}
