use std::time::Duration;

use super::felt::{Air, METALS, MatchCoinsFelt};
use super::rules::{MatchCoins, Move, Phase, WORST_DEBT};
use crate::play::report::Tone;
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::rules::seat::{Opponent, Seat};
use crate::rules::turn::Side;
use crate::ui::action::{Action, Control, GameKey};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::motion::{THROW, during, reel};
use crate::ui::pieces::{Legend, Movement, Token};
use crate::ui::view::{Meter, Number, Pieces, Prose, Slot, Words, bad, notable, plain, strong};

const YES: GameKey = GameKey("yes", 'y');
const NO: GameKey = GameKey("no", 'n');
const STOP: GameKey = GameKey("stop", 's');
const VEGAS: GameKey = GameKey("vegas", 'v');
/// In a toss that settles, the coins have landed by now, and the won coin sets off.
const LANDED: f32 = 0.68;

#[derive(Clone, Default)]
pub struct MatchCoinsScreen;

impl GameScreen for MatchCoinsScreen {
    type Game = MatchCoins;
    type Felt = MatchCoinsFelt;

    const TO_TOUCH: &'static str = "Touch Toss. A match wins you a coin.";
    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Silver, Legend::Side(Side::Heads)),
    ];
    const KEYS: &'static [GameKey] = &[YES, NO, STOP, VEGAS];

    fn controls(&self, game: &MatchCoins) -> Vec<Control> {
        let may = |choice| game.check(choice).is_ok();
        let toss = Control::new(Action::Throw, "toss").saying("for one coin").when(may(Move::Toss));
        if !game.may_stop {
            return vec![toss];
        }
        let stopping = match game.purse() {
            Some(purse) if may(Move::Stop) => format!("and keep {purse}"),
            _ => String::new(),
        };
        let vegas = Control::new(Action::Game(VEGAS), "Vegas")
            .aside()
            .saying("stop, in debt")
            .when(may(Move::Vegas));
        if !may(Move::Toss) {
            return vec![Control::new(Action::Throw, "stop").or(Action::Game(STOP)), vegas];
        }
        vec![
            toss.or(Action::Game(YES)),
            Control::new(Action::Game(STOP), "stop")
                .saying(stopping)
                .or(Action::Game(NO))
                .when(may(Move::Stop)),
            vegas,
        ]
    }

    fn update(&mut self, game: &MatchCoins, action: Action) -> Intent<Move> {
        let is_unbegun = game.tosses == 0 && game.phase == Phase::Ready(Seat::You);
        match action {
            Action::Throw if game.check(Move::Toss).is_err() => Intent::Play(Move::Stop),
            Action::Throw | Action::Game(YES) => Intent::PlayAtOnce(Move::Toss),
            Action::Game(NO) if game.may_stop && is_unbegun => Intent::Leave,
            Action::Game(STOP | NO) => Intent::Play(Move::Stop),
            Action::Game(VEGAS) => match game.check(Move::Vegas) {
                Ok(()) => Intent::Ask(
                    Move::Vegas,
                    "Go to Vegas? The result stands, but no coins come back.",
                ),
                Err(why) => Intent::Refuse(why.into()),
            },
            _ => Intent::Unknown,
        }
    }

    fn duration(before: &MatchCoins, after: &MatchCoins) -> Duration {
        match (before.phase, after.phase) {
            (Phase::InAir(Seat::You), Phase::Ready(_)) => THROW,
            (Phase::InAir(Seat::Them) | Phase::Vegas, _) | (_, Phase::Slapped) => {
                Duration::from_secs(1)
            }
            _ => Duration::ZERO,
        }
    }

    fn view(&self, scene: &Scene<MatchCoins>) -> MatchCoinsFelt {
        let Scene { now, next, time, .. } = *scene;
        let air = match next.phase {
            Phase::InDebt(debt) => {
                let shown = if time < 1.0 { reel(time, scene.salt, WORST_DEBT) } else { debt };
                Air::Vegas(Number::new(notable("✦  V E G A S  ✦"), bad(format!("-{shown}"))))
            }
            Phase::Slapped => Air::Slap(time),
            _ => Air::Coins(
                Pieces::of(Seat::BOTH.map(|seat| coin(scene, seat))).doing(Action::Throw),
            ),
        };
        let is_paying = next.tosses > now.tosses && time > LANDED;
        MatchCoinsFelt {
            air,
            won_coin: is_paying.then(|| (next.taker(), during(time, LANDED, 1.0).min(0.99))),
            purses: Seat::BOTH.map(|seat| purse(scene, seat)),
            all_coins: now.all_coins(),
            question: Prose::remark(if scene.choosing { question(scene) } else { Words::new() }),
        }
    }
}

fn question(scene: &Scene<MatchCoins>) -> Words {
    let game = scene.now;
    let [yes, no] = [YES, NO].map(|key| scene.key(Action::Game(key)));
    let answers = notable(format!(" ({yes}/{no})")).about_keys();
    match game.tosses {
        _ if game.check(Move::Toss).is_err() => notable("A purse is empty.").into(),
        _ if !game.may_stop => notable("Toss until a purse is empty.").into(),
        0 => vec![notable("Toss the coins?"), answers],
        _ => vec![notable("Toss again?"), answers],
    }
}

fn coin(scene: &Scene<MatchCoins>, seat: Seat) -> Slot {
    let Scene { now, next, .. } = *scene;
    let side = next.sides[seat];
    let flight = flight_time(scene, seat);
    let is_waiting =
        scene.choosing && now.phase == Phase::Ready(seat) && now.opponent() == Opponent::Person;
    let mut label =
        vec![strong(if is_waiting { "▶ " } else { "" }), strong(now.opponent().name(seat))];
    let was_tossed = if next.phase == Phase::Ready(Seat::Them) {
        seat == Seat::You
    } else {
        scene.past().len() > 1 || next.tosses > now.tosses
    };
    if was_tossed && flight >= 1.0 {
        label.push(plain(format!(": {side}")));
    }
    let toss = Movement::toss(side != now.sides[seat], flight);
    Slot { label, ..Slot::new(Token::Coin(METALS[seat], Legend::Side(side)), toss) }
}

fn purse(scene: &Scene<MatchCoins>, seat: Seat) -> Meter {
    let now = scene.now;
    let is_gambled = seat == Seat::You && matches!(scene.next.phase, Phase::InDebt(_));
    let left = if is_gambled { 1.0 - f64::from(scene.time) } else { 1.0 };
    let share = left * f64::from(now.coins[seat]) / f64::from(now.all_coins());
    let (figure, tone) = match seat {
        Seat::You => (notable(now.purse().unwrap_or_default()), Tone::Notable),
        Seat::Them => (strong(now.coins[seat]), Tone::Quiet),
    };
    Meter::new(plain(now.opponent().name(seat)), figure, Some(share), tone)
}

/// How far through its flight a seat's coin is. It is 1 for a coin that is not being tossed.
fn flight_time(scene: &Scene<MatchCoins>, seat: Seat) -> f32 {
    let Scene { now, next, time, .. } = *scene;
    let was_second_to_toss = now.phase == Phase::Ready(Seat::Them);
    match seat {
        Seat::You if next.phase == Phase::Ready(Seat::Them) && !was_second_to_toss => time,
        _ if next.tosses == now.tosses => 1.0,
        Seat::You if was_second_to_toss => 1.0,
        Seat::You => during(time, 0.0, LANDED - 0.05),
        Seat::Them => during(time, 0.05, LANDED),
    }
}
