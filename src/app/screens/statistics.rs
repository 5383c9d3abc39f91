//! Lifetime statistics, on four tabs.

use ratatui::layout::Alignment;

use crate::app::context::Context;
use crate::app::message::{Answer, Effect};
use crate::app::page::{Nav, Page};
use crate::engine::fairness::Fairness;
use crate::engine::game::Nature;
use crate::engine::review::{Accuracy, ENOUGH_DECISIONS};
use crate::engine::scoreboard::{DASH, Form};
use crate::engine::statistics::{GameStatistics, Statistics};
use crate::engine::words::{count, percent};
use crate::ui::chart::{self, Point, Scale, Series};
use crate::ui::font;
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::stage::Stage;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Results,
    Skill,
    Bests,
    Fairness,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Results, "Results"),
    (Tab::Skill, "Skill"),
    (Tab::Bests, "Bests"),
    (Tab::Fairness, "Fair dice?"),
];

pub struct StatisticsPage {
    /// With the number of damaged files left out.
    statistics: Option<(Statistics, usize)>,
    tab: usize,
    cursor: usize,
}

impl StatisticsPage {
    pub fn open(context: &mut Context) -> Self {
        context.effects.push(Effect::LoadStatistics);
        Self { statistics: None, tab: 0, cursor: 0 }
    }

    fn rows(&self) -> usize {
        self.statistics.as_ref().map_or(0, |(statistics, _)| match TABS[self.tab].0 {
            Tab::Results => statistics.by_game.len(),
            Tab::Skill => of_skill(statistics).len(),
            Tab::Bests => statistics.by_game.iter().map(|game| game.bests.len()).sum(),
            Tab::Fairness => 2,
        })
    }
}

fn of_skill(statistics: &Statistics) -> Vec<&GameStatistics> {
    statistics.by_game.iter().filter(|game| game.info.nature != Nature::Luck).collect()
}

impl Page for StatisticsPage {
    fn about(&self) -> (&'static str, &'static str) {
        (
            "Statistics",
            "Expected is the share of your matches that best play would win, and the mark on each bar.\nSkill is the share of your decisions that were best, whatever the dice did next. It can rise while you lose.\nMatches with a chosen seed, a hint or a branch are practice. They count, but set no bests.",
        )
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![Control::across("tab"), Control::up_down("choose").when(self.rows() > 1)]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Nav {
        match action {
            Action::Left | Action::Right => {
                (self.tab, self.cursor) = (action.step(self.tab, TABS.len()), 0)
            }
            Action::Digit(tab @ 1..) if usize::from(tab) <= TABS.len() => {
                (self.tab, self.cursor) = (usize::from(tab) - 1, 0)
            }
            Action::Up | Action::Down => self.cursor = action.step(self.cursor, self.rows()),
            Action::Pick(row) if row < self.rows() => self.cursor = row,
            _ => return Nav::Unknown,
        }
        Nav::Stay
    }

    fn receive(&mut self, answer: Answer) -> Option<Answer> {
        let Answer::Statistics(statistics, damaged) = answer else { return Some(answer) };
        self.statistics = Some((statistics, damaged));
        None
    }

    fn draw(&self, _: &Context, stage: &mut Stage) {
        let gap = i32::from(!stage.is_cramped());
        let mut page = stage.page("Statistics");
        let mut x = 0;
        for (index, (_, name)) in TABS.iter().enumerate() {
            let taken = page.put(
                x,
                0,
                if index == self.tab { Role::Chosen } else { Role::Dim },
                format!(" {name} "),
            );
            page.part(x, 0, taken, 1).clickable(Action::Digit(index as u8 + 1));
            x += taken + gap;
        }
        let Some((statistics, damaged)) = &self.statistics else {
            return page.say("Reading your recordings...");
        };
        if *damaged > 0 && gap > 0 {
            page.put_right(page.width, 0, Role::Bad, format!("{} damaged: see History", damaged));
        }
        let mut body = page.rows(1 + gap, page.height);
        match TABS[self.tab].0 {
            Tab::Results => draw_results(statistics, self.cursor, &mut body),
            Tab::Skill => draw_skill(&of_skill(statistics), self.cursor, &mut body),
            Tab::Bests => draw_bests(statistics, self.cursor, &mut body),
            Tab::Fairness => draw_fairness(statistics, self.cursor, &mut body),
        }
    }
}

fn draw_results(statistics: &Statistics, cursor: usize, stage: &mut Stage) {
    let (games, wide) = (&statistics.by_game, stage.width > 60);
    let (played, won, expected) = if wide { (21, 29, 39) } else { (20, 27, 36) };
    let (streak, coins) = (stage.width - 8, stage.width - 1);
    let headings = [
        (played, "Games"),
        (won, "Won"),
        (expected, "Expected"),
        (streak, "Streak"),
        (coins, "Coins"),
    ];
    headings
        .iter()
        .take(if wide { 5 } else { 3 })
        .for_each(|&(x, heading)| _ = stage.put_right(x, 0, Role::Dim, heading));
    let footer = if wide { 2 } else { 1 };
    let spacing = ((stage.height - footer) / games.len() as i32).clamp(1, 6);
    stage.rows(1 + (spacing - 1) / 2, stage.height - 1 - footer).list(
        games.len(),
        cursor,
        spacing,
        |row, index| {
            let game = &games[index];
            row.put(1, 0, Role::Text, game.info.name);
            row.put_right(played, 0, Role::Text, game.form.tally.games);
            row.put_right(won, 0, Role::Strong, game.form.tally.percent());
            row.put_right(expected, 0, Role::Text, game.expected.map_or(DASH.into(), percent));
            if wide {
                row.put_right(streak, 0, Role::Text, game.form.streak);
                row.put_right(
                    coins,
                    0,
                    Role::Accent,
                    game.net_coins.map_or(DASH.into(), |coins| format!("{coins:+}")),
                );
                let mut bar = row.columns(expected + 2, streak - expected - 12);
                chart::bar(&mut bar, Role::Good, game.form.tally.share().unwrap_or(0.0));
                game.expected.into_iter().for_each(|share| {
                    _ = bar.put(
                        (share * f64::from(bar.width - 1)).round() as i32,
                        0,
                        Role::Accent,
                        "┃",
                    )
                });
            }
        },
    );
    let Form { tally, longest_streak, .. } = statistics.total;
    let (y, total) = (
        stage.height - 1,
        format!("In all: won {} of {} ({}).", tally.wins, tally.games, tally.percent()),
    );
    let taken = stage.put(1, y, Role::Strong, total);
    if wide {
        stage.put(
            taken + 2,
            y,
            Role::Text,
            format!(
                "Most in a row: {longest_streak}. Daily streak: {}.",
                count(statistics.daily_streak, "day")
            ),
        );
        let GameStatistics { info, form: Form { tally, longest_streak, .. }, practice, .. } =
            &games[cursor];
        let detail = format!(
            "{}: {} won, {} lost, {} drawn. Most in a row: {longest_streak}. Practice: {practice}.",
            info.name, tally.wins, tally.losses, tally.draws
        );
        stage.put(1, y - 1, Role::Dim, detail);
    }
}

fn draw_skill(games: &[&GameStatistics], cursor: usize, stage: &mut Stage) {
    let (game, wide) = (games[cursor], stage.width > 60);
    let accuracy = |game: &GameStatistics| Accuracy::sum(game.skill.iter().copied());
    let (side, above) = if wide { (24, 0) } else { (0, 1) };
    let mut list = if wide { stage.columns(0, side - 2) } else { stage.rows(0, 1) };
    list.list(games.len(), cursor, 1 + i32::from(wide), |row, index| {
        row.put(1, 0, Role::Text, games[index].info.name);
        row.put_right(
            row.width - 2 + i32::from(wide),
            0,
            Role::Strong,
            accuracy(games[index]).share().map_or(DASH.into(), percent),
        );
    });
    let mut plot = stage.part(side, above, stage.width, stage.height);
    let points: Vec<Point> = (0..).map(f64::from).zip(game.trend()).collect();
    if points.len() < 2 {
        let decisions = count(accuracy(game).decisions, "decision");
        return plot.say(&format!("Too few to chart: {decisions} so far. It takes {ENOUGH_DECISIONS}, and then one more match."));
    }
    plot.put(
        0,
        0,
        Role::Accent,
        format!("Best moves, over the last {}", count(game.skill.len(), "match")),
    );
    let low = (points.iter().map(|point| point.1).fold(0.9, f64::min) * 10.0).floor() / 10.0;
    let across = Scale {
        range: [0.0, (points.len() - 1) as f64],
        label: &|at| if at == 0.0 { "earlier" } else { "latest" }.into(),
    };
    let up = Scale { range: [low, 1.0], label: &|share| format!("{:.0}%", 100.0 * share) };
    chart::lines(
        &mut plot.rows(1, plot.height),
        &[Series { points: &points, role: Role::Good, joined: true }],
        across,
        up,
    );
}

fn draw_bests(statistics: &Statistics, cursor: usize, stage: &mut Stage) {
    let bests: Vec<_> = statistics.by_game.iter().flat_map(|game| &game.bests).collect();
    let Some((chosen, best)) = bests.get(cursor) else {
        return stage.say("No bests yet. Finish a match with a fresh seed and no hint.");
    };
    let (wide, spacing) = (stage.width > 60, (stage.height / bests.len() as i32).clamp(1, 4));
    let list = stage.width.min(84);
    if stage.width > list + 30 {
        let mut felt = stage.columns(list + 2, stage.width);
        felt.fill(felt.look.felt());
        font::figure(
            &mut felt.centred(felt.width * 2 / 3, felt.height / 3),
            Role::Accent,
            &best.to_string(),
        );
        felt.put_centred(
            felt.width / 2,
            felt.height * 3 / 4,
            Role::Strong,
            format!("{}: {}", chosen.info().name, chosen.info().score),
        );
    }
    stage.part(0, 0, list, stage.height - i32::from(!wide)).list(
        bests.len(),
        cursor,
        spacing,
        |row, index| {
            let (setup, score) = bests[index];
            row.put(1, 0, Role::Text, setup.info().name);
            row.put_right(20, 0, Role::Accent, score);
            row.put(21, 0, Role::Text, setup.info().score);
            if wide {
                row.columns(37, row.width).put_fitted(Role::Dim, &setup.options.to_string());
            }
        },
    );
    if !wide {
        stage.rows(stage.height - 1, 1).put_fitted(Role::Dim, &chosen.options.to_string());
    }
}

fn draw_fairness(statistics: &Statistics, cursor: usize, stage: &mut Stage) {
    let samples = [
        (&statistics.dice, "dice", &["1", "2", "3", "4", "5", "6"][..]),
        (&statistics.coins, "coins", &["Heads", "Tails"]),
    ];
    if stage.width <= 60 {
        let (fairness, pieces, faces) = samples[cursor];
        return draw_sample(fairness, pieces, faces, stage);
    }
    let split = stage.width * 3 / 5;
    for ((fairness, pieces, faces), (x, width)) in
        samples.into_iter().zip([(0, split - 3), (split, stage.width - split)])
    {
        draw_sample(fairness, pieces, faces, &mut stage.columns(x, width));
    }
}

/// A column for each face, and a line across them where fair throws are expected.
fn draw_sample(fairness: &Fairness, pieces: &str, faces: &[&str], stage: &mut Stage) {
    let words = if stage.height > 10 { 4 } else { 2 };
    stage.put(0, 0, Role::Accent, format!("{} of {pieces}", count(fairness.throws(), "throw")));
    let (rows, highest) = (
        stage.height - words - 3,
        fairness.counts.iter().copied().max().unwrap_or(0).max(1) as f64 * 1.05,
    );
    let mut plot = stage.rows(1, rows);
    let line = ((1.0 - fairness.expected() / highest) * f64::from(rows)) as i32;
    let columns: Vec<_> =
        fairness.counts.iter().map(|&seen| (seen as f64 / highest, Role::Good)).collect();
    chart::columns(&mut plot, &columns, faces.len());
    let pitch = stage.width / faces.len() as i32;
    for x in (0..stage.width).filter(|_| fairness.throws() > 0) {
        if stage.is_bare(x, 1 + line, stage.look.panel()) {
            stage.put(x, 1 + line, Role::Accent, "╌");
        }
    }
    for (index, (face, seen)) in (0..).zip(faces.iter().zip(&fairness.counts)) {
        let x = (stage.width - pitch * faces.len() as i32 + pitch) / 2 + pitch * index;
        stage.put_centred(x, rows + 1, Role::Strong, face);
        stage.put_centred(x, rows + 2, Role::Dim, seen);
    }
    stage.put_right(stage.width, 0, Role::Dim, format!("╌ {:.0} each", fairness.expected()));
    stage.paragraph(
        stage.height - words + i32::from(words > 2),
        Alignment::Left,
        Role::Text,
        &fairness.verdict(pieces),
    );
}
