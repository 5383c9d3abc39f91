use std::array::from_fn;
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::rules::{Farkle, Move, Phase};
use super::scoring::DICE;
use crate::rules::game::Game;
use crate::rules::goal_race::GoalRace;
use crate::rules::handful::Handful;
use crate::rules::material::Material::{Gold, Yours};
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::dice_row::{DiceRow, DieState, Places};
use crate::ui::draw::{Draw, labelled_dice};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::motion::{QUICK_THROW, SHIFT, THROW, ease};
use crate::ui::pieces::Token;
use crate::ui::race_lanes::RaceLanes;
use crate::ui::surface::Surface;
use crate::ui::view::{Block, FeltLayout, Number, Pieces, good, notable, plain, quiet};

const BANK: GameKey = GameKey("bank", 'b');

#[derive(Clone, Default)]
pub struct FarkleScreen {
    places: Places<DICE>,
    /// By place. None until the player touches a die.
    chosen: Option<[bool; DICE]>,
    /// None until the arrows move it.
    cursor: Option<usize>,
}

impl FarkleScreen {
    /// Where there is only one way to score, it is chosen already.
    fn chosen(&self, game: &Farkle) -> [bool; DICE] {
        match (self.chosen, &game.scoring.keeps(game.roll())[..]) {
            (Some(chosen), _) => chosen,
            (None, &[(only, _)]) => self.places.of(game.slots_of(only)),
            (None, _) => [false; DICE],
        }
    }

    /// Whether the player has picked dice, and so means to roll on.
    fn has_chosen(&self) -> bool {
        self.chosen.is_some_and(|chosen| chosen.contains(&true))
    }

    fn roll_on(&mut self, game: &Farkle) -> Intent<Move> {
        let kept = self.kept(game);
        self.places.arrange(game.dice, game.slots_of(kept), self.chosen(game));
        self.play(Move::Keep(kept))
    }

    fn kept(&self, game: &Farkle) -> Handful {
        self.places.faces(game.dice, self.chosen(game)).collect()
    }

    /// By place, the dice of this roll that can score.
    fn scorers(&self, game: &Farkle) -> [bool; DICE] {
        self.places.of(game.slots_of(game.all_that_scores()))
    }

    fn toggle(&mut self, game: &Farkle, place: usize) -> Intent<Move> {
        match self.scorers(game).get(place) {
            None => Intent::Refuse(format!("the dice are on keys 1 to {DICE}")),
            Some(false) => Intent::Refuse(format!("die {} cannot score in this roll", place + 1)),
            Some(true) => {
                self.chosen.get_or_insert_default()[place] ^= true;
                Intent::Handled
            }
        }
    }

    fn play(&mut self, choice: Move) -> Intent<Move> {
        self.chosen = None;
        self.cursor = None;
        Intent::Play(choice)
    }

    /// Goes through the ways to score, from the richest.
    fn next_way(&mut self, game: &Farkle, action: Action) {
        let mut ways = game.scoring.keeps(game.roll());
        ways.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
        let now = ways.iter().position(|&(way, _)| way == self.kept(game));
        let (way, _) = ways[now.map_or(0, |now| action.step_round(now, ways.len()))];
        self.choose(game, Move::Keep(way));
    }

    /// None where the arrow leads off the table.
    fn next_scorer(&self, game: &Farkle, action: Action) -> Option<usize> {
        let scorers: Vec<usize> = (0..DICE).filter(|&place| self.scorers(game)[place]).collect();
        let now = scorers.iter().position(|&place| Some(place) == self.cursor);
        action.step(now, scorers.len()).map(|next| scorers[next])
    }

    fn dice(&self, scene: &Scene<Farkle>) -> Pieces {
        let is_rolling = scene.time < 1.0 && scene.next.race.banked == scene.now.race.banked;
        let game = if is_rolling { scene.next } else { scene.now };
        let choosing = scene.choosing && game.phase == Phase::Choosing;
        let chosen = if choosing { self.chosen(game) } else { [false; DICE] };
        let faces = self.places.of(game.dice);
        let aside = self.places.of(game.aside);
        let scorers = self.scorers(game);
        let state = |place: usize| match (aside[place], is_rolling) {
            (true, _) => DieState::Aside,
            (false, true) => DieState::Flying,
            (false, false) if chosen[place] => DieState::Chosen,
            (false, false) if scorers[place] => DieState::Loose,
            (false, false) => DieState::Useless,
        };
        // Between turns, the dice on the table are still the last thrower's.
        let is_between_turns = game.phase == Phase::Ready && game.race.turns != [0; 2];
        let row = DiceRow {
            dice: &from_fn::<_, DICE, _>(|place| (faces[place], state(place))),
            owner: if is_between_turns { game.race.mover.other() } else { game.race.mover },
            chosen_label: notable("keep"),
            special: &[],
            choosing,
            cursor: if choosing { self.cursor } else { None },
            lit: match scene.lit {
                Some(Move::Keep(kept)) => Some(self.places.of(game.slots_of(kept)).into()),
                _ => None,
            },
            time: scene.time,
            salt: scene.salt,
        };
        row.pieces()
    }

    /// What rolling on would risk, and what banking would make.
    fn stakes(&self, scene: &Scene<Farkle>) -> (Number, Option<Number>) {
        let game = scene.now;
        let is_deciding = game.phase == Phase::Choosing && scene.time >= 1.0;
        let kept = match scene.lit {
            _ if scene.choosing => self.kept(game),
            Some(Move::Keep(kept)) => kept,
            _ => Handful::default(),
        };
        let points = if is_deciding { game.scoring.points(kept) } else { None };
        let at_risk = at_risk(scene) + points.unwrap_or(0);
        let risk = match points {
            Some(points) => format!("+{points}. {}", game.bust_label(game.left_by(kept))),
            None if !is_deciding || !scene.choosing => String::new(),
            None if kept.size() > 0 => "not all of these score".into(),
            None => "choose dice to keep".into(),
        };
        // A note keeps its line while it is blank, so that the figure stays where it is.
        let number = |label, value, note: &str, action| Number {
            note: plain(format!("{note}\n")).into(),
            action: Some(action),
            ..Number::new(quiet(label), value)
        };
        let risking = number("At risk", notable(at_risk), &risk, Action::Throw);
        if !is_deciding {
            return (risking, None);
        }
        let note = if game.can_win() { "to win" } else { "" };
        let label = if scene.lit == Some(Move::Bank) { "▶ Bank" } else { "Bank" };
        (risking, Some(number(label, good(game.bankable()), note, Action::Game(BANK))))
    }
}

/// While dice fly, those that were just set aside are at risk too.
fn at_risk(scene: &Scene<Farkle>) -> u16 {
    scene.before_next.unwrap_or(scene.now).race.at_risk
}

impl GameScreen for FarkleScreen {
    type Game = Farkle;
    type Felt = FarkleFelt;

    const TO_TOUCH: &'static str = "Touch the bright dice to keep them.";
    const EMBLEM: &'static [Token] =
        &[Token::Die(Gold, 1), Token::Die(Gold, 5), Token::Die(Yours, 3), Token::Die(Yours, 4)];
    const KEYS: &'static [GameKey] = &[BANK];

    fn controls(&self, game: &Farkle) -> Vec<Control> {
        let choosing = game.phase == Phase::Choosing;
        let kept = self.kept(game);
        let rolling = match game.scoring.points(kept) {
            _ if !choosing => "six dice".into(),
            Some(_) => game.bust_label(game.left_by(kept)),
            None if kept.size() == 0 => "Keep some dice first".into(),
            None => "Those do not all score".into(),
        };
        let banking = match choosing {
            true => format!("all that scores: {}", game.bankable()),
            false => "Nothing to bank yet".into(),
        };
        vec![
            Control::digits(1, DICE as u8, "keep").when(choosing),
            Control::new(Action::Throw, "roll")
                .saying(rolling)
                .ready_if(!choosing || game.scoring.points(kept).is_some())
                .or_enter_if(choosing && self.cursor.is_none() && self.has_chosen()),
            Control::new(Action::Game(BANK), "bank")
                .saying(banking)
                .or_enter_if(self.cursor.is_none() && !self.has_chosen())
                .when(choosing),
            Control::new(Action::Confirm, "keep this die")
                .for_keys()
                .when(choosing && self.cursor.is_some()),
            Control::up_down("ways").when(choosing),
            Control::across("move").when(choosing),
        ]
    }

    fn update(&mut self, game: &Farkle, action: Action) -> Intent<Move> {
        if game.phase != Phase::Choosing {
            return match action {
                Action::Throw => self.play(Move::Roll),
                Action::Game(BANK) => self.play(Move::Bank),
                _ => Intent::Unknown,
            };
        }
        match (action, self.cursor) {
            (Action::Throw, _) => return self.roll_on(game),
            (Action::Confirm, None) if self.has_chosen() => return self.roll_on(game),
            (Action::Confirm, Some(place)) | (Action::Click(Target::Piece(place)), _) => {
                return self.toggle(game, place);
            }
            (Action::Digit(digit), _) => {
                return self.toggle(game, usize::from(digit).wrapping_sub(1));
            }
            (Action::Game(BANK) | Action::Confirm, _) => return self.play(Move::Bank),
            (Action::Up | Action::Down, _) => self.next_way(game, action),
            (Action::Left | Action::Right, _) => match self.next_scorer(game, action) {
                Some(place) => self.cursor = Some(place),
                None => return Intent::Unknown,
            },
            _ => return Intent::Unknown,
        }
        Intent::Handled
    }

    fn choose(&mut self, game: &Farkle, hinted: Move) {
        let kept = if let Move::Keep(kept) = hinted { kept } else { Handful::default() };
        self.chosen = Some(self.places.of(game.slots_of(kept)));
        self.cursor = None;
    }

    fn is_a_bust(before: &Farkle, after: &Farkle) -> bool {
        (before.phase, after.phase) == (Phase::Rolling, Phase::Ready)
    }

    fn marks(&self) -> Vec<u8> {
        self.places.marks(self.chosen)
    }

    fn restore(&mut self, marks: &[u8]) {
        (self.places, self.chosen) = Places::restored(marks);
    }

    fn duration(before: &Farkle, after: &Farkle) -> Duration {
        match (before.phase, after.phase) {
            (Phase::Rolling, _) if before.opponent().is_person(before.race.mover) => THROW,
            (Phase::Rolling, _) => QUICK_THROW,
            (_, Phase::Rolling) => Duration::ZERO,
            _ => SHIFT,
        }
    }

    fn view(&self, scene: &Scene<Farkle>) -> FarkleFelt {
        let now = scene.now;
        let is_banking = scene.next.race.banked != now.race.banked;
        let at_risk = if is_banking { now.bankable() } else { at_risk(scene) };
        let banking = if is_banking { ease(scene.time) } else { 0.0 };
        let lanes = RaceLanes::new(GoalRace { at_risk, ..now.race }, banking);
        let (risking, banking) = self.stakes(scene);
        FarkleFelt { lanes, dice: self.dice(scene), risking, banking }
    }
}

pub struct FarkleFelt {
    lanes: RaceLanes,
    dice: Pieces,
    risking: Number,
    banking: Option<Number>,
}

impl FeltLayout for FarkleFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let stakes = [self.risking.clone(), self.banking.clone().unwrap_or_default()];
        vec![self.lanes.blocks(), vec![self.dice.clone().into()], stakes.map(Block::from).into()]
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let stakes_height = match area.height {
            ..25 if area.width < 50 => 2,
            ..20 => 2,
            _ if area.height < 25 || area.width < 75 => 5,
            _ => 7,
        };
        let rows = [
            Constraint::Length(RaceLanes::height(area)),
            Constraint::Fill(1),
            Constraint::Length(stakes_height),
        ];
        let [lanes, dice, stakes] =
            area.layout(&Layout::vertical(rows).spacing(u16::from(area.height > 15)));
        let [risking, banking] =
            stakes.layout(&Layout::horizontal([Constraint::Min(26), Constraint::Percentage(40)]));
        self.lanes.draw(surface, lanes.inner(Margin::new(1 + area.width / 50, 0)));
        labelled_dice(&self.dice, surface, dice);
        self.risking.draw(surface, risking);
        if let Some(bank) = &self.banking {
            bank.draw(surface, banking);
        }
    }
}
