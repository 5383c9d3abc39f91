use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Offset, Rect};
use ratatui::text::{Line, Span};

use super::rules::{MatchCoins, Move, Phase, WORST_DEBT};
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::rules::seat::{Opponent, Seat};
use crate::rules::turn::Side;
use crate::ui::action::{Action, Control, GameKey};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, centred, row_of, top_line};
use crate::ui::motion::{THROW, during, reel};
use crate::ui::pieces::throw::{hop, toss};
use crate::ui::pieces::{Legend, Piece, Token};
use crate::ui::surface::Surface;
use crate::ui::widgets::{BigText, Drawing};

const YES: GameKey = GameKey("yes", 'y');
const NO: GameKey = GameKey("no", 'n');
const STOP: GameKey = GameKey("stop", 's');
const VEGAS: GameKey = GameKey("vegas", 'v');
const METALS: [Material; 2] = [Material::Gold, Material::Silver];
/// In a toss that settles, the coins have landed by now, and the won coin sets off.
const LANDED: f32 = 0.68;

#[derive(Clone, Default)]
pub struct MatchCoinsScreen;

impl GameScreen for MatchCoinsScreen {
    type Game = MatchCoins;

    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Silver, Legend::Side(Side::Heads)),
    ];
    const KEYS: &'static [GameKey] = &[YES, NO, STOP, VEGAS];

    fn controls(&self, game: &MatchCoins) -> Vec<Control> {
        let may = |choice| game.check(choice).is_ok();
        let toss = Control::new(Action::Throw, "toss").when(may(Move::Toss));
        if !game.may_stop {
            return vec![toss];
        }
        let vegas = Control::new(Action::Game(VEGAS), "Vegas").when(may(Move::Vegas));
        if !may(Move::Toss) {
            return vec![Control::new(Action::Throw, "stop").or(Action::Game(STOP)), vegas];
        }
        vec![
            toss.or(Action::Game(YES)),
            Control::new(Action::Game(STOP), "stop").or(Action::Game(NO)).when(may(Move::Stop)),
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

    fn view(&self, scene: &Scene<MatchCoins>, surface: &mut Surface, area: Rect) {
        let purse_height = (area.height / 8).clamp(1, 4);
        let [above, question] = bottom_lines(area, 1);
        let [air, purses] = bottom_lines(above, purse_height);
        let ends = view_purses(scene, surface, purses);
        match scene.next.phase {
            Phase::InDebt(debt) => view_vegas(scene, debt, surface, air),
            Phase::Slapped => view_slap(scene.time, surface, air),
            _ => view_coins(scene, ends, surface, air),
        }
        if scene.choosing {
            view_question(scene.now, surface, question);
        }
    }
}

fn view_question(game: &MatchCoins, surface: &mut Surface, area: Rect) {
    let [yes, no] = [YES, NO].map(|key| surface.key(Action::Game(key)));
    let answers = if surface.touch { String::new() } else { format!(" ({yes}/{no})") };
    let text = match game.tosses {
        _ if game.check(Move::Toss).is_err() => "A purse is empty.".into(),
        _ if !game.may_stop => "Toss until a purse is empty.".into(),
        0 => format!("Toss the coins?{answers}"),
        _ => format!("Toss again?{answers}"),
    };
    let place = centred(area, text.len() as u16, 1);
    surface.render(Line::styled(text, surface.palette.accent), place);
    surface.focus(place);
}

/// `purse_ends` are where a won coin leaves from and arrives.
fn view_coins(scene: &Scene<MatchCoins>, purse_ends: [Rect; 2], surface: &mut Surface, area: Rect) {
    let Scene { now, next, time, .. } = *scene;
    let palette = surface.palette;
    let settles = next.tosses > now.tosses;
    let [arena, labels] = bottom_lines(area, 1);
    // A shadow needs a row of its own, where there is one to spare.
    let [above_shadows, _] = bottom_lines(arena, u16::from(arena.height > 12));
    let halves = row_of(above_shadows, 2, (arena.width / 2).min(54), 0);
    let mut pieces = Vec::new();
    for seat in Seat::BOTH {
        let is_waiting =
            scene.choosing && now.phase == Phase::Ready(seat) && now.opponent() == Opponent::Person;
        let name = format!("{}{}", if is_waiting { "▶ " } else { "" }, now.opponent().name(seat));
        let mut label = Line::from(Span::styled(name, palette.strong)).centered();

        let half = halves[seat as usize];
        let [_, floor] = bottom_lines(half, (half.height * 3).div_ceil(4).min(half.width * 2 / 5));
        let side = next.sides[seat];
        let coin = Piece::coin(Legend::Side(side), METALS[seat], u16::MAX, floor);
        let flight = flight_time(scene, seat);
        pieces.push(toss(coin, side != now.sides[seat], flight, arena));

        let was_tossed = if next.phase == Phase::Ready(Seat::Them) {
            seat == Seat::You
        } else {
            scene.past().len() > 1 || settles
        };
        if was_tossed && flight >= 1.0 {
            label.push_span(Span::styled(format!(": {side}"), palette.text));
        }
        surface.render(label, Rect { x: half.x, width: half.width, ..labels });
    }
    if settles && time > LANDED {
        let small = |seat: Seat| {
            let over_purse =
                Rect { y: arena.bottom().saturating_sub(3), height: 3, ..purse_ends[seat] };
            // In either purse's metal it would be lost against that side's large coin.
            Piece::coin(Legend::Blank, Material::Copper, 6, over_purse)
        };
        let time = during(time, LANDED, 1.0).min(0.99);
        pieces.push(hop(small(next.taker().other()), small(next.taker()), 1.0, time, arena));
    }
    surface.pieces(&pieces, arena);
    surface.on_click(area, Action::Throw);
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

/// Each purse is a roll of coins seen edge on. It gives the middle of each roll.
fn view_purses(scene: &Scene<MatchCoins>, surface: &mut Surface, area: Rect) -> [Rect; 2] {
    let now = scene.now;
    let palette = surface.palette;
    let columns = Layout::horizontal([
        Constraint::Length(4),
        Constraint::Max(2 * now.all_coins().max(20)),
        Constraint::Length(4),
    ]);
    let [yours, rolls, theirs] = area.layout(&columns.spacing(1).flex(Flex::Center));
    let purse = Line::styled(now.purse().unwrap_or_default().to_string(), palette.accent);
    surface.render(purse.right_aligned(), centred(yours, 4, 1));
    let purse = Line::styled(now.coins[Seat::Them].to_string(), palette.strong);
    surface.render(purse, centred(theirs, 4, 1));
    let share = f32::from(rolls.width.saturating_sub(2)) / f32::from(now.all_coins());
    let coin_width = (share as usize).clamp(1, 2);
    Seat::BOTH.map(|seat| {
        let is_gambled = seat == Seat::You && matches!(scene.next.phase, Phase::InDebt(_));
        let amount = f32::from(now.coins[seat]) * if is_gambled { 1.0 - scene.time } else { 1.0 };
        let coins = (amount * share.min(1.0)).ceil() as usize;
        let text = ["▊", "█▌"][coin_width - 1].repeat(coins);
        let flex = [Flex::Start, Flex::End][seat];
        let [roll] = rolls.layout(
            &Layout::horizontal([Constraint::Length((coins * coin_width) as u16)]).flex(flex),
        );
        for line in roll.rows() {
            surface.render(Line::styled(text.as_str(), palette.material(METALS[seat])), line);
        }
        Rect { x: (roll.x + roll.width / 2).saturating_sub(3), width: 6, ..roll }
    })
}

fn view_vegas(scene: &Scene<MatchCoins>, debt: u8, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let shown = if scene.time < 1.0 { reel(scene.time, scene.salt, WORST_DEBT) } else { debt };
    let [sign, figure] = top_line(area.inner(Margin::new(0, area.height / 6)));
    surface.render(Line::styled("✦  V E G A S  ✦", palette.accent).centered(), sign);
    surface.render(BigText { text: &format!("-{shown}"), style: palette.bad, palette }, figure);
}

/// A hand reaches up for coins that are not there, and is slapped away.
fn view_slap(time: f32, surface: &mut Surface, area: Rect) {
    const SLAPPED: f32 = 0.45;
    let palette = surface.palette;
    let [hand, word] = area.layout(&Layout::horizontal([Constraint::Fill(2), Constraint::Fill(3)]));
    let sting = during(time, SLAPPED, 1.0);
    let shake = if time > SLAPPED { 3.0 * (1.0 - sting) * (30.0 * sting).cos() } else { 0.0 };
    let hand = hand.inner(Margin::new(2, 0)).offset(Offset { x: shake as i32, y: 0 });
    surface.render(Drawing { name: "Hand", palette }, hand.intersection(area));
    if time > SLAPPED {
        surface.render(BigText { text: "SLAP!", style: palette.bad, palette }, word);
    }
}
