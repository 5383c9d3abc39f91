//! Lifetime statistics, on tabs.

use strum::VariantArray;

use crate::analysis::fairness::Fairness;
use crate::analysis::habits::Habit;
use crate::analysis::statistics::{GameStatistics, Statistics};
use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::play::modes::puzzles::rating::Rating;
use crate::play::modes::{self, puzzles};
use crate::play::report::Tone;
use crate::play::request::Request;
use crate::rules::info::Nature;
use crate::rules::words::{count, percent, sentence, signed};
use crate::tasks::{Job, Output};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{
    Axis, Chart, Column, ColumnKind, Figures, Headline, Meter, MeterKind, Meters, Panel, Phrase,
    Priority, Prose, Row, Sheet, Stroke, Table, View, Words, bad, notable, plain, quiet, strong,
};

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

    fn habit_words(&self) -> Option<Words> {
        let habit = self.habit()?;
        Some(vec![
            notable(format!("Costliest habit, in {}. ", habit.game.name)),
            plain(habit.sentence()?),
        ])
    }

    fn turn_to(&mut self, tab: usize) {
        self.tab = tab;
        self.cursor = 0;
    }

    fn results(&self, statistics: &Statistics, sheet: Sheet) -> Sheet {
        let row = |game: &GameStatistics| {
            let tally = game.results.tally;
            let share = tally.share().unwrap_or_default();
            let cells = [
                game.info.name.into(),
                format!("{}/{}", tally.wins, tally.games),
                percent(share),
                String::new(),
                game.expected.map(percent).unwrap_or_default(),
                game.results.longest_streak.to_string(),
                game.net_coins.map(signed).unwrap_or_default(),
            ];
            Row { share, ..Row::of(cells.map(plain)).wearing(game.info.medal) }
        };
        let columns = [
            Column::text("Game"),
            Column::figure("Won"),
            Column::figure("Win %"),
            Column { kind: ColumnKind::Bar, ..Column::text("").with_priority(Priority::Spare) },
            Column::figure("Expected").with_priority(Priority::Useful),
            Column::figure("In a row").with_priority(Priority::Useful),
            Column::figure("Coins").with_priority(Priority::Useful),
        ];
        let total = statistics.total;
        let in_all = Figures::of([
            ("Matches", total.tally.games.to_string()),
            ("Won", format!("{:.0}%", 100.0 * total.tally.share().unwrap_or(0.0))),
            ("Streak", total.streak.map_or("none".into(), |streak| streak.to_string())),
        ]);
        let mut sheet = sheet.with(Headline(in_all));
        if total.tally.games > 0 {
            let games = Table::new(columns, played(statistics).map(row));
            sheet = sheet.with(games.with_cursor(self.cursor));
        }
        if let damaged @ 1.. = statistics.records.damaged.len() {
            let left_out =
                format!("Left out: {}, named in History.", count(damaged, "damaged file"));
            sheet = sheet.with(Prose::body(bad(left_out)));
        }
        let standings = modes::standings(&statistics.records).map(|(mode, detail)| {
            Row::of([plain(mode.name), quiet(detail.replace('\n', " "))]).wearing(mode.medal)
        });
        sheet.with(Panel::spare(Table::new([Column::text(""), Column::text("")], standings)))
    }

    fn skill(&self, statistics: &Statistics, sheet: Sheet) -> Sheet {
        let games = of_skill(statistics);
        let Some(game) = games.get(self.cursor) else {
            return sheet.saying("Finish a game of skill, and your best moves are charted here.");
        };
        let row = |game: &&GameStatistics| {
            let lately = game.skill.best_moves().map(percent).unwrap_or_default();
            Row::of([plain(game.info.name), plain(lately)]).wearing(game.info.medal)
        };
        let table = Table::new(
            [Column::text("Close calls"), Column::figure("Right")],
            games.iter().map(row),
        );
        let chart = match game.skill.trend()[..] {
            [] | [_] => Panel::spare(Prose::remark(plain("Too few decisions to chart yet."))),
            ref trend => {
                let labels = vec!["earlier".into(), "now".into()];
                let x = Axis {
                    labels,
                    ..Axis::new(0.0, trend.len() as f64 - 1.0)
                        .named("close calls that you got right")
                };
                let points = Chart::numbered(trend.iter().copied());
                Panel::spare(Chart::new(x, Axis::of_shares()).with(
                    Stroke::Bold,
                    Tone::Notable,
                    points,
                ))
            }
        };
        sheet.with_row(vec![table.with_cursor(self.cursor).into(), chart])
    }

    fn bests(&self, statistics: &Statistics, sheet: Sheet) -> Sheet {
        let bests = Vec::from_iter(statistics.by_game.iter().flat_map(|game| &game.bests));
        let Some((selected, _)) = bests.get(self.cursor) else {
            return sheet.saying("No bests yet. They are set with a fresh seed and no hints.");
        };
        let rows = bests.iter().map(|(setup, best)| {
            let counts = setup.info().best.map_or("", |best| best.counts());
            Row::of([plain(setup.info().name), notable(best), plain(counts)])
                .wearing(setup.info().medal)
        });
        let table = Table::new([Column::text(""), Column::figure(""), Column::text("")], rows);
        let options = quiet(selected.options.labels(" · "));
        sheet.with(table.with_cursor(self.cursor)).with_foot(Prose::body(options))
    }
}

fn rating(rating: &Rating, sheet: Sheet) -> Sheet {
    let Some(now) = rating.now() else {
        return sheet.saying("Try a puzzle, and your rating is charted here.");
    };
    let name = |game: &str| CATALOG.get(game).map_or("", |rules| rules.info.name);
    let mut figures = vec![(strong("Rating"), notable(now))];
    for (game, tries) in &rating.by_game {
        let tone = if rating.weakest() == Some(game) { Tone::Bad } else { Tone::Plain };
        let solved = format!("{}/{}", tries.solved, tries.tried);
        figures.push((Phrase::new(tone, name(game)), Phrase::new(tone, solved)));
    }
    let history = rating.history.iter().copied();
    let y = Axis::round(history.clone()).labelled(|rating| format!("{rating:.0}"));
    let chart = Chart::new(
        Axis::new(0.0, history.len() as f64 - 1.0).named("your puzzles, from the first"),
        y,
    );
    let chart = chart.with(Stroke::Bold, Tone::Notable, Chart::numbered(history));
    let weakest =
        rating.weakest().map(|game| plain(format!("Your weakest game is {}.", name(game))));
    sheet
        .with_row(vec![Figures(figures).into(), Panel::spare(chart)])
        .with_foot(Prose::body(Words::from_iter(weakest)))
}

fn faces(pieces: &str, faces: &[&str], fairness: &Fairness) -> Panel {
    let heading = vec![
        notable(format!("{} of {pieces}", count(fairness.throws(), "throw"))),
        quiet(format!(", {:.1} expected", fairness.expected())),
        quiet(" of each").extra(),
    ];
    let most = fairness.counts.iter().copied().max().unwrap_or(0).max(1);
    let meter = |(face, &times): (&&str, &u64)| {
        Meter::new(plain(face), strong(times), Some(times as f64 / most as f64), Tone::Good)
    };
    let meters = faces.iter().zip(&fairness.counts).map(meter).collect();
    let blocks = vec![
        Prose::body(heading).into(),
        Meters { kind: MeterKind::Share, meters }.into(),
        Prose::body(plain(fairness.verdict(pieces))).into(),
    ];
    Panel::new("", blocks)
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

    fn view(&self, _: &Shared) -> View {
        let sheet = Sheet {
            tabs: <Tab as strum::VariantNames>::VARIANTS.into(),
            open_tab: self.tab,
            foot: Prose::body(self.habit_words().unwrap_or_default()),
            ..Sheet::titled("Statistics")
        };
        View::Sheet(match (&self.statistics, Tab::VARIANTS[self.tab]) {
            (None, _) => sheet.saying("Working out your statistics..."),
            (Some(Err(why)), _) => sheet.saying(sentence(why)),
            (Some(Ok(all)), Tab::Results) => self.results(all, sheet),
            (Some(Ok(all)), Tab::Skill) => self.skill(all, sheet),
            (Some(Ok(all)), Tab::Bests) => self.bests(all, sheet),
            (Some(Ok(all)), Tab::Fairness) => Sheet { scroll: self.cursor, ..sheet }
                .with(faces("dice", &["1", "2", "3", "4", "5", "6"], &all.dice))
                .with(faces("coins", &["H", "T"], &all.coins)),
            (Some(Ok(all)), Tab::Puzzles) => rating(&puzzles::rating(&all.records), sheet),
        })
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
