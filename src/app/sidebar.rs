//! The scoreboard and the odds, beside every table.

use ratatui::layout::Alignment;

use super::board::{Board, COACH_AWAY};
use super::context::Context;
use crate::engine::game::{Gauge, Info};
use crate::engine::scoreboard::{DASH, Form};
use crate::engine::turn::Outcome;
use crate::engine::words::joined;
use crate::games;
use crate::ui::chart;
use crate::ui::font;
use crate::ui::key::Action;
use crate::ui::look::Role;
use crate::ui::settings::Setting;
use crate::ui::stage::Stage;

const ODDS_ROWS: i32 = 5;

fn coins(board: &Board) -> String {
    board
        .trail
        .purse(board.moment.shown)
        .or(board.score.coins)
        .map_or(DASH.into(), |coins| coins.to_string())
}

/// The coach's figures, or what to say instead.
fn gauges(board: &Board, context: &Context, stage: &Stage) -> Result<Vec<Gauge>, String> {
    match context.solver(board.setup) {
        _ if board.coach_away => Err(COACH_AWAY.into()),
        _ if !context.settings.is_on(Setting::Coach) => {
            Err(format!("Hidden. Press {} to show them.", stage.key(Action::Coach)))
        }
        Some(solver) => Ok(board.trail.gauges(board.moment.shown, solver)),
        None => Err("Working them out...".into()),
    }
}

pub fn draw(board: &Board, context: &Context, stage: &mut Stage) {
    let tall = stage.height >= 40;
    let played =
        |info: &Info| info.id == board.setup.game() || board.score.form(info.id).tally.games > 0;
    let mut games = games::infos();
    // Games not yet played fill what room is left.
    let room = if board.coach_away {
        0
    } else if tall {
        games.len()
    } else {
        3
    };
    while games.len() > room
        && let Some(last) = games.iter().rposition(|info| !played(info))
    {
        games.remove(last);
    }
    let odds = if tall { 2 * ODDS_ROWS - 1 } else { ODDS_ROWS };
    let session =
        if tall { 19 } else { (stage.height - odds - games.len() as i32 - 2).clamp(7, 8) };
    draw_session(board, &mut stage.rows(0, session).panel("This session").padded(1));
    let middle = stage.height - session - odds;
    if middle > 2 {
        draw_games(board, &games, &mut stage.rows(session, middle).panel("By game").padded(1));
    }
    let mut bottom = stage.rows(stage.height - odds, odds);
    bottom.clickable(Action::Coach);
    let mut panel = bottom.panel("Odds");
    let mut panel = panel.padded(1);
    match gauges(board, context, &panel) {
        Ok(gauges) => (0..).zip(gauges).for_each(|(row, (label, figure))| {
            panel.entry(
                if tall { 2 * row + 1 } else { row },
                &label,
                if row == 0 { Role::Strong } else { Role::Text },
                figure,
            );
        }),
        Err(why) => _ = panel.paragraph(tall.into(), Alignment::Left, Role::Dim, &why),
    }
}

fn draw_session(board: &Board, stage: &mut Stage) {
    let Form { tally, streak, .. } = board.score.total;
    let (top, spacing) = if stage.height > 12 { (7, 2) } else { (0, 1) };
    if top > 0 {
        font::figure(&mut stage.rows(1, 5), Role::Accent, &tally.wins.to_string());
    }
    let bar = i32::from(stage.height > 5);
    stage.entry(top, "Score", Role::Strong, tally.wins);
    stage.entry(top + spacing, "Games", Role::Strong, tally.games);
    stage.entry(top + 2 * spacing, "Won", Role::Strong, tally.percent());
    chart::bar(
        &mut stage.rows(top + 2 * spacing + 1, bar),
        Role::Good,
        tally.share().unwrap_or(0.0),
    );
    let below = top + 3 * spacing + bar;
    stage.entry(below, "Coins", Role::Accent, coins(board));
    stage.entry(below + spacing, "Streak", Role::Text, streak);
}

fn draw_games(board: &Board, games: &[&Info], stage: &mut Stage) {
    let spacing =
        (stage.height / games.len() as i32).clamp(1, if stage.height > 12 { 3 } else { 2 });
    for (y, info) in (0..).step_by(spacing as usize).zip(games) {
        let Form { tally, streak, .. } = board.score.form(info.id);
        let score = format!("{}/{}", tally.wins, tally.games);
        let role = if info.id == board.setup.game() { Role::Strong } else { Role::Text };
        match tally.share() {
            None => stage.entry(y, info.name, role, DASH),
            Some(share) if spacing == 1 => {
                stage.entry(y, info.name, role, format!("{score} {:3.0}%", 100.0 * share))
            }
            Some(_) => {
                stage.entry(y, info.name, role, score);
                stage.entry(y + 1, &format!("  {streak}"), Role::Dim, tally.percent());
            }
        }
    }
    if stage.height > spacing * games.len() as i32 {
        let recent =
            board.score.results.iter().rev().take((stage.width as usize).div_ceil(2)).rev();
        for (x, &outcome) in (0..).step_by(2).zip(recent) {
            stage.put(
                x,
                stage.height - 1,
                if outcome == Outcome::Win { Role::Good } else { Role::Dim },
                outcome.letter(),
            );
        }
    }
}

/// The whole sidebar in one line: score of games, win percentage, coins, streak and the odds.
pub fn draw_folded(board: &Board, context: &Context, stage: &mut Stage) {
    let Form { tally, streak, .. } = board.score.total;
    let streak = streak.0.map(|(outcome, length)| format!("{}{length}", outcome.letter()));
    let parts = [
        Some(format!("Score {}/{}", tally.wins, tally.games)),
        Some(tally.percent()),
        streak,
        Some(format!("Coins {}", coins(board))),
    ];
    let taken = stage.put(0, 0, Role::Text, joined(parts.into_iter().flatten(), " ")) + 2;
    if let Some((label, figure)) =
        gauges(board, context, stage).ok().and_then(|gauges| gauges.into_iter().next())
    {
        let mut rest = stage.columns(taken, stage.width);
        let fitting = [
            format!("{label} {figure}"),
            format!("{}{figure}", if figure.ends_with('%') { "Odds " } else { "~" }),
            figure,
        ]
        .into_iter()
        .find(|text| text.len() as i32 <= rest.width);
        rest.put_right(rest.width, 0, Role::Accent, fitting.unwrap_or_default());
    }
}
