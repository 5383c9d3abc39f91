//! Lifetime statistics, on tabs.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Bar, BarChart, Row};
use strum::VariantArray;

use crate::analysis::fairness::Fairness;
use crate::analysis::habits::Habit;
use crate::analysis::statistics::{GameStatistics, Statistics};
use crate::app::effect::Effect;
use crate::app::header::{remark, tabbed_page};
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::play::modes::puzzles::rating::Rating;
use crate::play::modes::{self, puzzles};
use crate::play::request::Request;
use crate::rules::info::Nature;
use crate::rules::words::{count, percent, sentence, signed};
use crate::tasks::{Job, Output};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::layout::{bottom_lines, is_upright, top_lines};
use crate::ui::rows::{Rows, pitch};
use crate::ui::surface::Surface;
use crate::ui::widgets::{Curve, Figures, height_of, wrapped};

const HELP: &str = "Expected is the share of your matches that best play would win.\n\
    Skill is the share of close calls that you got right, over each game's latest 50 matches. A habit's cost is its average over those.\n\
    A match with a chosen seed or a hint is practice. It counts, but sets no best.";

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, strum::VariantNames)]
enum Tab {
    Results,
    Skill,
    Bests,
    #[strum(serialize = "Fair?")]
    Fairness,
    Puzzles,
}

#[derive(Default)]
pub struct StatisticsScreen {
    has_asked: bool,
    /// None until they arrive, or fail to.
    statistics: Option<Result<Box<Statistics>, String>>,
    tab: usize,
    cursor: usize,
}

fn played(statistics: &Statistics) -> impl Iterator<Item = &GameStatistics> {
    statistics.by_game.iter().filter(|game| game.results.tally.games > 0)
}

fn of_skill(statistics: &Statistics) -> Vec<&GameStatistics> {
    played(statistics).filter(|game| game.info.nature != Nature::Luck).collect()
}

fn right(text: impl ToString) -> Line<'static> {
    Line::from(text.to_string()).right_aligned()
}

/// A list of this size, with a chart beside it or under it.
fn list_and_chart(area: Rect, width: u16, height: u16) -> [Rect; 2] {
    if is_upright(area) {
        return top_lines(area, height.min(area.height * 2 / 3));
    }
    area.layout(&Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).spacing(2))
}

impl StatisticsScreen {
    fn rows(&self) -> usize {
        let Some(Ok(statistics)) = &self.statistics else { return 0 };
        match Tab::VARIANTS[self.tab] {
            Tab::Results => played(statistics).count(),
            Tab::Skill => of_skill(statistics).len(),
            Tab::Bests => statistics.by_game.iter().map(|game| game.bests.len()).sum(),
            Tab::Fairness => 2,
            Tab::Puzzles => 0,
        }
    }

    /// The habit that this tab names.
    fn habit(&self) -> Option<&Habit> {
        let Some(Ok(statistics)) = &self.statistics else { return None };
        let mut broken = statistics.records.reviews.present_habits();
        match Tab::VARIANTS[self.tab] {
            Tab::Results => broken.next(),
            Tab::Skill => {
                let game = of_skill(statistics).get(self.cursor)?.info.id;
                broken.find(|habit| habit.game.id == game)
            }
            _ => None,
        }
    }

    /// What this tab offers to drill, and how.
    fn drill(&self) -> Option<Effect> {
        let Some(Ok(statistics)) = &self.statistics else { return None };
        if Tab::VARIANTS[self.tab] != Tab::Puzzles {
            return Some(Effect::drill(self.habit()?.rule));
        }
        let rating = puzzles::rating(&statistics.records);
        let rush = Request::new(puzzles::rush::INFO.id).with("game", rating.weakest()?);
        Some(Effect::Start(Job::Open(rush)))
    }

    /// Draws it at the foot of an area, and gives the rest.
    fn view_habit(&self, surface: &mut Surface, area: Rect) -> Rect {
        let Some((habit, told)) = self.habit().and_then(|habit| Some((habit, habit.sentence()?)))
        else {
            return area;
        };
        let label = format!("Costliest habit, in {}. ", habit.game.name);
        let label = Span::styled(label, surface.palette.accent);
        let words = wrapped(Line::from_iter([label, Span::styled(told, surface.palette.text)]));
        let [rest, foot] = bottom_lines(area, height_of(&words, area.width));
        surface.render(words, foot);
        rest
    }

    fn turn_to(&mut self, tab: usize) {
        self.tab = tab;
        self.cursor = 0;
    }

    fn view_results(&self, statistics: &Statistics, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let games = Vec::from_iter(played(statistics));
        let row = |index: usize| {
            let game = games[index];
            let tally = game.results.tally;
            let share = tally.share().unwrap_or_default();
            Row::new([
                Line::from(game.info.name),
                right(format!("{}/{}", tally.wins, tally.games)),
                right(percent(share)),
                Line::styled("━".repeat((10.0 * share).ceil() as usize), palette.good),
                right(game.expected.map(percent).unwrap_or_default()),
                right(game.results.longest_streak),
                right(game.net_coins.map(signed).unwrap_or_default()),
            ])
        };
        let widths = &[14, 11, 7, 10, 8, 9, 7][..if area.width >= 73 { 7 } else { 3 }];
        let headings = Row::new([
            Line::from("Game"),
            right("Won"),
            right("Share"),
            Line::default(),
            right("Expected"),
            right("In a row"),
            right("Coins"),
        ]);

        let mut notes = vec![Line::styled(format!("In all: {}", statistics.total), palette.strong)];
        let has_room = area.height > 16 + 10 * (pitch(surface) - 1);
        for (name, detail) in modes::standings(&statistics.records).filter(|_| has_room) {
            let width = if area.width < 60 { 0 } else { 14 };
            let name = Span::styled(format!("{name:width$} "), palette.text);
            notes.push(Line::from_iter([name, Span::styled(detail, palette.dim)]));
        }
        if let damaged @ 1.. = statistics.records.damaged.len() {
            let note = format!("Left out: {}, named in History.", count(damaged, "damaged file"));
            notes.push(Line::styled(note, palette.bad));
        }
        let notes = wrapped(notes);
        let rows = [
            Constraint::Max(pitch(surface) * self.rows() as u16 + 2),
            Constraint::Min(height_of(&notes, area.width)),
        ];
        let [top, foot] = area.layout(&Layout::vertical(rows));
        let list = Rows::new(games.len(), self.cursor).under(headings);
        list.view(row, widths.iter().copied(), surface, top);
        surface.render(notes, foot);
    }

    fn view_skill(&self, statistics: &Statistics, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let games = of_skill(statistics);
        let Some(game) = games.get(self.cursor) else {
            let why = "Finish a game of skill, and your best moves are charted here.";
            return remark(why, surface, area);
        };
        let [list, chart] = list_and_chart(area, 22, pitch(surface) * games.len() as u16 + 1);
        let lately =
            |game: &GameStatistics| game.skill.best_moves().map(percent).unwrap_or_default();
        let row =
            |index: usize| Row::new([games[index].info.name.into(), right(lately(games[index]))]);
        let headings = Row::new([Line::from("Close calls"), right("Right")]);
        Rows::new(games.len(), self.cursor).under(headings).view(row, [14, 7], surface, list);
        match game.skill.trend()[..] {
            [] | [_] => remark("Too few decisions to chart yet.", surface, chart),
            ref trend => {
                let curve = Curve::new(palette, [0.0, trend.len() as f64 - 1.0], [0.0, 1.0])
                    .bold_line(Curve::numbered(trend.iter().copied()), palette.accent)
                    .y_labels(|share| format!("{:.0}%", 100.0 * share))
                    .x_labels(vec!["earlier".into(), "now".into()]);
                surface.render(curve, chart);
            }
        }
    }

    fn view_bests(&self, statistics: &Statistics, surface: &mut Surface, area: Rect) {
        if self.rows() == 0 {
            let why = "No bests yet. They are set with a fresh seed and no hints.";
            return remark(why, surface, area);
        }
        let palette = surface.palette;
        let bests = Vec::from_iter(statistics.by_game.iter().flat_map(|game| &game.bests));
        let row = |index: usize| {
            let (setup, best) = bests[index];
            let counts = setup.info().best.map_or("", |best| best.counts());
            Row::new([setup.info().name.into(), right(best).style(palette.accent), counts.into()])
        };
        let [list, foot] = bottom_lines(area, 2);
        Rows::new(bests.len(), self.cursor).view(row, [14, 5, 16], surface, list);
        let options = bests.get(self.cursor).map(|(setup, _)| setup.options.labels(" · "));
        surface.render(wrapped(options.unwrap_or_default()).style(palette.dim), foot);
    }

    fn view_fairness(&self, statistics: &Statistics, surface: &mut Surface, area: Rect) {
        let tests: [(&str, &[&str], _); 2] = [
            ("dice", &["1", "2", "3", "4", "5", "6"], &statistics.dice),
            ("coins", &["H", "T"], &statistics.coins),
        ];
        if area.height < 17 {
            let (pieces, faces, fairness) = tests[self.cursor];
            return view_faces(pieces, faces, fairness, surface, area);
        }
        let places: [Rect; 2] =
            area.layout(&Layout::vertical([Constraint::Max(12), Constraint::Max(8)]));
        for ((pieces, faces, fairness), place) in tests.into_iter().zip(places) {
            view_faces(pieces, faces, fairness, surface, place);
        }
    }
}

fn view_rating(rating: &Rating, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let Some(now) = rating.now() else {
        return remark("Try a puzzle, and your rating is charted here.", surface, area);
    };
    let name = |game: &str| CATALOG.get(game).map_or("", |rules| rules.info.name);
    let now = Span::styled(now.to_string(), palette.accent);
    let mut lines = vec![(Span::styled("Rating", palette.strong), now)];
    for (game, tries) in &rating.by_game {
        let style = if rating.weakest() == Some(game) { palette.bad } else { palette.text };
        let solved = format!("{}/{}", tries.solved, tries.tried);
        lines.push((Span::styled(name(game), style), Span::styled(solved, style)));
    }
    let [body, foot] = bottom_lines(area, 1);
    let [list, chart] = list_and_chart(body, 21, lines.len() as u16 + 1);
    let history = rating.history.iter().copied();
    let curve =
        Curve::new(palette, [0.0, history.len() as f64 - 1.0], Curve::span(history.clone()))
            .bold_line(Curve::numbered(history), palette.accent)
            .y_labels(|rating| format!("{rating:.0}"));
    surface.render(Figures(lines), list);
    surface.render(curve, chart);
    if let Some(game) = rating.weakest() {
        let weakest = format!("Your weakest game is {}.", name(game));
        surface.render(Line::styled(weakest, palette.text), foot);
    }
}

fn view_faces(
    pieces: &str,
    faces: &[&'static str],
    fairness: &Fairness,
    surface: &mut Surface,
    area: Rect,
) {
    let palette = surface.palette;
    let rows = [Constraint::Length(1), Constraint::Length(faces.len() as u16), Constraint::Fill(1)];
    let [heading, chart, verdict] =
        Rect { width: area.width.min(76), ..area }.layout(&Layout::vertical(rows));
    let title =
        Span::styled(format!("{} of {pieces}", count(fairness.throws(), "throw")), palette.accent);
    let of_each = if area.width > 50 { " of each" } else { "" };
    let expected = format!("{:.1} expected{of_each}", fairness.expected());
    surface.render(Figures(vec![(title, Span::styled(expected, palette.dim))]), heading);
    let bars =
        faces.iter().zip(&fairness.counts).map(|(&face, &count)| Bar::with_label(face, count));
    let bars = BarChart::horizontal(Vec::from_iter(bars))
        .bar_gap(0)
        .bar_style(palette.good)
        .value_style(palette.good.reversed());
    surface.render(bars, chart);
    surface.render(wrapped(fairness.verdict(pieces)), verdict);
}

impl Screen for StatisticsScreen {
    fn update(&mut self, event: ScreenEvent, _: &Shared) -> Option<Vec<Effect>> {
        let tabs = Tab::VARIANTS.len();
        match event {
            ScreenEvent::Changed if !self.has_asked => {
                self.has_asked = true;
                return Some(vec![Effect::Start(Job::Statistics)]);
            }
            ScreenEvent::Done(Output::Statistics(statistics)) => {
                self.statistics = Some(Ok(statistics))
            }
            ScreenEvent::Failed(why) => self.statistics = Some(Err(why)),
            ScreenEvent::Action(action @ (Action::Left | Action::Right)) => {
                self.turn_to(action.step_round(self.tab, tabs))
            }
            ScreenEvent::Action(Action::Digit(digit @ 1..)) if usize::from(digit) <= tabs => {
                self.turn_to(usize::from(digit) - 1)
            }
            ScreenEvent::Action(Action::Click(Target::Tab(tab))) => self.turn_to(tab),
            ScreenEvent::Action(action @ (Action::Up | Action::Down)) => {
                self.cursor = action.step_round(self.cursor, self.rows())
            }
            ScreenEvent::Action(Action::Click(Target::Row(row))) => self.cursor = row,
            ScreenEvent::Action(Action::Drill) => return Some(vec![self.drill()?]),
            _ => return None,
        }
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let titles = <Tab as strum::VariantNames>::VARIANTS;
        let body = tabbed_page("Statistics", titles, self.tab, shared, surface, area);
        let statistics = match &self.statistics {
            Some(Ok(statistics)) => statistics,
            Some(Err(why)) => return remark(&sentence(why), surface, body),
            _ => return remark("Working out your statistics...", surface, body),
        };
        let body = self.view_habit(surface, body);
        match Tab::VARIANTS[self.tab] {
            Tab::Results => self.view_results(statistics, surface, body),
            Tab::Skill => self.view_skill(statistics, surface, body),
            Tab::Bests => self.view_bests(statistics, surface, body),
            Tab::Fairness => self.view_fairness(statistics, surface, body),
            Tab::Puzzles => view_rating(&puzzles::rating(&statistics.records), surface, body),
        }
    }

    fn keys(&self, _: &Shared) -> Keys {
        let controls = vec![
            Control::across("tab"),
            Control::up_down("choose").when(self.rows() > 1),
            Control::new(Action::Drill, "drill it").when(self.drill().is_some()),
        ];
        Keys { title: "Statistics", help: HELP, scope: Scope::Study, controls }
    }
}
