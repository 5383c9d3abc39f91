//! The sidebar: the session's score, the mode's own panel, this match's odds, the games played so
//! far, and a log of moves.

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Widget};

use super::live_odds::LiveOdds;
use crate::play::mode::Mode;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::seat::{Opponent, Rival};
use crate::rules::words::{capital, percent, signed};
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::ui::game_screen::AnyScene;
use crate::ui::layout::{bottom_lines, top_line};
use crate::ui::palette::Palette;
use crate::ui::widgets::{
    Curve, Figures, Parts, Ranking, fitted, height_of, panel, sentences, wrapped,
};

/// A panel's borders.
const FRAME: u16 = 2;
/// With its borders, the least panel of rules that is worth having under the moves.
const LEAST_RULES: u16 = 7;

pub struct Sidebar<'a> {
    /// None in a mode whose matches are not scored.
    pub score: Option<&'a Scoreboard>,
    pub mode: &'a dyn Mode,
    /// Whether the mode's own panel takes the place of the session's.
    pub is_a_run: bool,
    /// The match on show, if there is one.
    pub table: Option<(&'a Match, AnyScene<'a>)>,
    /// None while the coach is silent or hidden.
    pub live_odds: Option<&'a LiveOdds>,
    /// What is shown until there are moves to log.
    pub rules: &'a str,
    /// What the player owns, a line each, which takes the place of the rules.
    pub holdings: &'a [Upgrade],
    /// In place of the log.
    pub ranking: Option<Ranking<'a>>,
    pub palette: &'a Palette,
}

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let palette = self.palette;
        let parts = self.mode.panel(self.table.map(|(_, scene)| scene.now()));
        let figures = self.session_figures();
        let parts = Parts { parts: &parts, alignment: Alignment::Left, palette };
        let games = self.game_figures();

        let mut left = area.height;
        let mut take = |lines: u16, least: u16| {
            let height =
                if lines > 0 && left >= least + FRAME { (lines + FRAME).min(left) } else { 0 };
            left -= height;
            height
        };
        let session_height = take(figures.len() as u16, 1);
        let mode_height = take(parts.height(area.width - 4), 1);
        let odds_lines = self
            .live_odds
            .map_or(0, |live_odds| 2 + live_odds.readouts.len() as u16 + (area.height / 7).max(3));
        let odds_height = take(odds_lines, 2);
        let games_height = take(games.len() as u16, 1);
        let log_height = take(area.height, 2);
        let mut heights = [session_height, mode_height, odds_height, games_height, log_height];
        // Whatever is left over goes to the last panel, so that the column ends with the table.
        if let Some(last) = heights.iter_mut().rfind(|height| **height > 0) {
            *last += left;
        }

        let [session, mode, odds, played, log] =
            area.layout(&Layout::vertical(heights.map(Constraint::Length)));
        Figures(figures).render(framed("This session", palette, session, buffer), buffer);
        parts.render(framed(&self.mode.title(), palette, mode, buffer), buffer);
        self.render_odds(odds, buffer);
        Figures(games).render(framed("Played", palette, played, buffer), buffer);
        match (self.ranking, self.table) {
            (Some(ranking), _) => {
                let needed = 1 + 3 * ranking.rows.len() as u16;
                ranking.render(self.above_the_rules(needed, log, buffer), buffer);
            }
            (None, Some((played, scene))) if scene.past.len() > 1 => {
                let moves = Log { played, steps: scene.past.len() - 1, palette };
                let (_, needed) = moves.latest(room_in(log));
                moves.render(self.above_the_rules(needed, log, buffer), buffer);
            }
            _ => self.render_rules(log, buffer),
        }
    }
}

/// Draws a panel, and gives the room in it.
pub fn framed(title: &str, palette: &Palette, area: Rect, buffer: &mut Buffer) -> Rect {
    panel(title, palette).render(area, buffer);
    room_in(area)
}

fn room_in(area: Rect) -> Rect {
    area.inner(Margin::new(1 + u16::from(area.width > 21), 1))
}

impl<'a> Sidebar<'a> {
    fn figure(&self, label: impl ToString, figure: impl ToString) -> (Span<'a>, Span<'a>) {
        let label = Span::styled(label.to_string(), self.palette.dim);
        (label, Span::styled(figure.to_string(), self.palette.strong))
    }

    fn purse(&self) -> Option<i32> {
        self.table.and_then(|(_, scene)| scene.now().purse())
    }

    pub fn session_figures(&self) -> Vec<(Span<'a>, Span<'a>)> {
        let Some(score) = self.score.filter(|_| !self.is_a_run) else { return Vec::new() };
        let tally = score.total.tally;
        let coins = score.coins_won.map_or("0".into(), signed);
        let mut figures = vec![
            self.figure("Score", tally.wins),
            self.figure("Games", tally.games),
            self.figure("Won", tally.share().map_or("none yet".into(), percent)),
            self.figure("Coins won", coins),
        ];
        figures.extend(self.purse().map(|purse| self.figure("Purse here", purse)));
        figures.extend(score.total.streak.map(|streak| self.figure("Streak", streak)));
        figures
    }

    pub fn game_figures(&self) -> Vec<(Span<'a>, Span<'a>)> {
        let games = self.score.iter().filter(|_| !self.is_a_run).flat_map(|score| &score.by_game);
        games
            .map(|(info, results)| {
                self.figure(info.name, format!("{}/{}", results.tally.wins, results.tally.games))
            })
            .collect()
    }

    /// Gives room for a panel of so many lines, and draws the rules in whatever is left.
    fn above_the_rules(&self, lines: u16, area: Rect, buffer: &mut Buffer) -> Rect {
        let spare = area.height.saturating_sub(FRAME + lines);
        if spare < LEAST_RULES || self.rules.is_empty() {
            return area;
        }
        let [above, rules] = bottom_lines(area, spare);
        self.render_rules(rules, buffer);
        above
    }

    pub fn render_rules(&self, area: Rect, buffer: &mut Buffer) {
        if !self.holdings.is_empty() {
            return self.render_holdings(area, buffer);
        }
        let room = framed("How to play", self.palette, area, buffer);
        fitted(sentences(self.rules, self.palette.dim), 1, room.as_size()).render(room, buffer);
    }

    /// Each by its name, and as many in full as there is room for.
    fn render_holdings(&self, area: Rect, buffer: &mut Buffer) {
        let room = framed("You own", self.palette, area, buffer);
        let holdings = self.holdings;
        let with_words = |told: usize| {
            let line = |(index, upgrade): (usize, &Upgrade)| {
                let words =
                    if index < told { format!(": {}", upgrade.row().text) } else { String::new() };
                let words = Span::styled(words, self.palette.dim);
                Line::from_iter([Span::styled(upgrade.name(), self.palette.accent), words])
            };
            wrapped(Vec::from_iter(holdings.iter().enumerate().map(line)))
        };
        let fits = |&told: &usize| height_of(&with_words(told), room.width) <= room.height;
        with_words((1..=holdings.len()).rfind(fits).unwrap_or(0)).render(room, buffer);
    }

    pub fn render_odds(&self, area: Rect, buffer: &mut Buffer) {
        let Some((live_odds, (_, scene))) =
            self.live_odds.zip(self.table).filter(|_| !area.is_empty())
        else {
            return;
        };
        let palette = self.palette;
        let position = scene.now();
        let measure = position.info().measure;
        let title = match live_odds.now {
            Some((seat, _)) if position.opponent() == Opponent::Person => {
                position.opponent().name(seat)
            }
            // The figure is against best play, which the other rivals fall short of.
            _ if measure.is_share()
                && matches!(position.opponent(), Opponent::Rival(rival) if rival < Rival::Owl) =>
            {
                "Chance, at least".into()
            }
            _ if measure.is_share() => "Your chance".into(),
            _ => capital(measure.title()),
        };
        let [bar, below] = top_line(framed(&title, palette, area, buffer));
        let Some((_, worth)) = live_odds.now else {
            return Line::styled("Working it out", palette.dim).render(bar, buffer);
        };
        let bounds = if measure.is_share() {
            [0.0, 1.0]
        } else {
            Curve::steady_span(live_odds.worths.iter().map(|&worth| measure.counted(worth)), 0.12)
        };
        let [gauge, figure] = bar.layout(&Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(if measure.is_share() { 7 } else { bar.width }),
        ]));
        // The gauge leaves a column for its label.
        let with_label = Rect { x: gauge.x - 1, width: gauge.width + 1, ..gauge };
        LineGauge::default()
            .ratio(worth.clamp(0.0, 1.0))
            .label("")
            .filled_symbol("█")
            .unfilled_symbol("░")
            .filled_style(palette.good)
            .unfilled_style(palette.line)
            .render(with_label, buffer);
        Line::styled(measure.level(worth), palette.strong).right_aligned().render(figure, buffer);

        let [chart, readouts] = bottom_lines(below, live_odds.readouts.len() as u16);
        let points = Curve::numbered(live_odds.worths.iter().map(|&worth| measure.counted(worth)));
        let start = points[0].1;
        let length = (points.len() as f64 - 1.0).max(chart.width.into());
        Curve::new(palette, [0.0, length], bounds)
            .level(start, palette.line)
            .line(points, palette.accent)
            .render(chart, buffer);
        let figures = live_odds.readouts.iter().map(|(label, figure)| self.figure(label, figure));
        Figures(figures.collect()).render(readouts, buffer);
    }

    /// All that there is room for in a small window.
    pub fn one_line(&self) -> Line<'a> {
        let has_a_panel = !self.mode.panel(self.table.map(|(_, scene)| scene.now())).is_empty();
        let foremost = self.mode.figures().into_iter().next();
        let mut figures =
            Vec::from_iter(foremost.map(|(label, figure)| self.figure(label, figure)));
        if let Some(score) = self.score {
            let tally = score.total.tally;
            let share =
                tally.share().map_or(String::new(), |share| format!(" {:.0}%", 100.0 * share));
            figures.push(self.figure("Score", format!("{}/{}{share}", tally.wins, tally.games)));
            let coins = score.coins_won.filter(|_| !has_a_panel);
            figures.extend(coins.map(|coins| self.figure("Coins", signed(coins))));
        }
        let spans = figures
            .into_iter()
            .flat_map(|(label, figure)| [Span::raw(" "), label, Span::raw(" "), figure]);
        spans.skip(1).collect()
    }
}

/// The latest steps of a match in sentences, with the newest at the foot.
pub struct Log<'a> {
    pub played: &'a Match,
    pub steps: usize,
    pub palette: &'a Palette,
}

impl Log<'_> {
    /// As many as fit, and their height with the first that did not.
    fn latest(&self, room: Rect) -> (Vec<Line<'static>>, u16) {
        let mut lines = Vec::new();
        let mut height = 0;
        for sentence in (0..self.steps).rev().filter_map(|at| self.played.narrate(at).pop()) {
            height += height_of(&wrapped(sentence.as_str()), room.width);
            if height > room.height && !lines.is_empty() {
                break;
            }
            let style = if lines.is_empty() { self.palette.text } else { self.palette.dim };
            lines.insert(0, Line::styled(sentence, style));
        }
        (lines, height)
    }
}

impl Widget for Log<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let room = framed("Moves", self.palette, area, buffer);
        wrapped(self.latest(room).0).render(room, buffer);
    }
}
