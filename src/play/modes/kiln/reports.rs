//! What the Kiln says afterwards: the card for each table, and the ending of a run.

use super::climb::{Raise, Stake, TABLES, TABLES_IN_A_ROOM};
use super::offers::NEAR_ENOUGH;
use super::run::{KilnRun, TableTry};
use crate::analysis::digest::Digest;
use crate::analysis::records::{Records, practice_mark};
use crate::play::card;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::link::Link;
use crate::play::report::{ChangeBar, Part, Report, ReportRow, Share, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::kiln::table;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::words::{count, joined, signed, thousands};
use crate::session::day::Day;
use crate::session::played::Match;
use crate::session::session::Session;

pub const ID: ModeId = ModeId(table::ID);

/// The highest stake that can be played: the one after the highest that was won, not in practice.
pub fn open_stake(records: &Records) -> Stake {
    let is_a_win =
        |digest: &&Digest| digest.run.as_ref().is_some_and(|run| run.won) && records.counts(digest);
    let wins = records.in_mode(ID.0).filter(is_a_win);
    let highest = wins.filter_map(|digest| Stake::among(&digest.header.settings).ok()?).max();
    let open = Stake::all().find(|&stake| Some(stake) > highest);
    open.or(highest).unwrap_or(Stake::FIRST)
}

pub fn table_card(run: &KilnRun, played: &Match, known: &Knowledge) -> Result<Report, Missing> {
    let mut report = card::reviewed(played, known)?;
    let Some(attempt) = run.attempts.iter().find(|attempt| attempt.played == Some(played.id))
    else {
        return Ok(report);
    };
    let won = attempt.won == Some(true);
    let climb = &attempt.climb;
    let standing = played.now().standing();
    report.title = match (won, climb.is_at_the_boss()) {
        (true, true) => format!("{} falls, {standing}", climb.boss().name()),
        (true, false) => format!("Cleared, {standing}"),
        (false, _) => format!("Short, {standing}"),
    };
    report.triumph |= won && (climb.is_at_the_boss() || attempt.raise != Some(Raise::None));
    let news = match (run.climb.outcome(), attempt.raise.map_or(0, Raise::rare_cards)) {
        (Some(true), _) => "That was the last table!".into(),
        (Some(false), _) => "That was your last life.".into(),
        _ if !won => {
            format!("{} left. Take another upgrade, and try again.", count(run.climb.lives, "life"))
        }
        (_, 0) => format!("Your score is {}.", thousands(run.climb.score)),
        (_, rare) => {
            format!("Score {}. Next, {rare} rare cards.", thousands(run.climb.score))
        }
    };
    report.parts.insert(0, Part::Sentence(report.tone, news));
    Ok(report)
}

/// How the tables went against best play's chances, counted in tables.
#[derive(Default)]
struct Reckoning {
    rows: Vec<ReportRow>,
    luck: f64,
    skill: f64,
    /// The chance that the worst pick or move gave up, and what it was.
    costliest: (f64, String),
}

impl Reckoning {
    fn add(
        &mut self,
        attempt: &TableTry,
        played: &Match,
        known: &Knowledge,
    ) -> Result<(), Missing> {
        let review = known.review(played)?;
        self.luck += review.luck;
        self.skill += review.skill;
        let climb = &attempt.climb;
        let number = climb.cleared + 1;
        if let Some(regret) = attempt.regret {
            let (best, taken) = (regret.best.name(), attempt.taken.name());
            let what = if best == taken {
                format!("what you gave up for {taken}")
            } else {
                format!("{taken} over {best}")
            };
            self.consider(f64::from(regret.thousandths) / 1000.0, what, number);
        }
        if let Some(worst) = review.mistakes.first() {
            self.consider(
                worst.mark.cost,
                played.positions()[worst.at].doing(&worst.mark.played),
                number,
            );
        }
        let raise = attempt.raise.unwrap_or(Raise::None);
        let table = climb.here(climb.build, raise);
        let raised =
            if raise == Raise::None { String::new() } else { format!(" ×{}", raise.times()) };
        let cells = [
            format!("{number} {}", attempt.taken.name()),
            thousands(table.target) + &raised,
            format!("{:.0}%", 100.0 * review.start()),
            if attempt.won == Some(true) { "cleared" } else { "short" }.into(),
        ];
        self.rows.push(ReportRow {
            played: Some(played.id),
            ..ReportRow::new(Tone::good_if(attempt.won == Some(true)), cells)
        });
        Ok(())
    }

    fn consider(&mut self, cost: f64, what: String, table: usize) {
        if cost > self.costliest.0 {
            self.costliest = (cost, format!("{what}, at table {table}"));
        }
    }

    fn parts(&self) -> [Part; 2] {
        let tables = |change: f64| signed(format!("{change:.1} tables"));
        let changes = [("Luck", self.luck), ("Skill", self.skill)];
        let told = changes.map(|(label, change)| format!("{label}: {}.", tables(change)));
        let costliest = match &self.costliest {
            (cost, what) if *cost >= NEAR_ENOUGH => {
                format!("Costliest: {what}, gave up {:.0}%.", 100.0 * cost)
            }
            _ => "No pick or move gave up as much as 1%.".into(),
        };
        [
            Part::Bars(ChangeBar::scaled(&changes, 1.0, tables), told.join(" ")),
            Part::Sentence(Tone::Quiet, costliest),
        ]
    }
}

fn build_names(run: &KilnRun) -> String {
    joined(run.climb.build.upgrades().map(Upgrade::name), ", ")
}

fn lines_to_share(run: &KilnRun, session: &Session, records: &Records) -> Share {
    let header = &session.header;
    let mut rooms = vec![Vec::new(); TABLES / TABLES_IN_A_ROOM];
    for attempt in &run.attempts {
        rooms[attempt.climb.cleared / TABLES_IN_A_ROOM].push(attempt.won);
    }
    let unreached = run.climb.cleared + usize::from(run.climb.lives == 0)..TABLES;
    unreached.for_each(|table| rooms[table / TABLES_IN_A_ROOM].push(None));
    let link = Link::to(&[ID.0]);
    let (which, standing, link) = match Day::of(&header.seed) {
        Some(day) if run.is_daily => (
            day.date.to_string(),
            format!(" {}", records.standing(ID.0, session)),
            link.with("date", day.date),
        ),
        _ => {
            let stake = run.climb.stake;
            (
                format!("stake {stake}"),
                practice_mark(records.run_counts(session)),
                link.with("stake", stake).with("seed", header.seed.as_str()),
            )
        }
    };
    let score = thousands(run.climb.score);
    Share::of_results(&rooms, " ", ["cleared", "short"], link, |results| {
        format!("Tossup Kiln, {which}: {score}\n{results}{standing}\n")
    })
}

/// "won, 640,500" or "table 5, 67,000"
pub fn told(run: &KilnRun) -> String {
    let score = thousands(run.climb.score);
    match run.climb.outcome() {
        Some(true) => format!("won, {score}"),
        Some(false) => format!("out at {}, {score}", run.climb.cleared + 1),
        None => format!("table {}", run.climb.cleared + 1),
    }
}

pub fn summary(
    run: &KilnRun,
    session: &Session,
    records: &Records,
    known: &Knowledge,
) -> Result<Report, Missing> {
    let mut reckoning = Reckoning::default();
    for (attempt, id) in run.attempts.iter().filter_map(|attempt| Some((attempt, attempt.played?)))
    {
        reckoning.add(attempt, session.get(id), known)?;
    }
    let climb = &run.climb;
    let won = climb.outcome() == Some(true);
    let earlier = records.without(session);
    let counts = records.run_counts(session);
    let beaten = earlier.runs(ID.0).best.filter(|&best| counts && climb.score as i32 > best);
    let open = open_stake(records);
    let news = [
        beaten.map(|best| format!("A new best, from {}!", thousands(best as u64))),
        (open > open_stake(&earlier)).then(|| format!("Stake {open} is open.")),
    ];
    let news = joined(news.into_iter().flatten(), " ");
    let mut parts = vec![Part::Trophy(climb.score, climb.build.into())];
    parts.extend((!news.is_empty()).then_some(Part::Sentence(Tone::Good, news)));
    parts.push(Part::Sentence(Tone::Notable, build_names(run) + "."));
    parts.extend(reckoning.parts());
    parts.push(Part::Table(vec!["Table", "Target", "Chance", ""], reckoning.rows));
    let next = if won { open } else { climb.stake.min(open) };
    let label =
        if next > climb.stake { format!("try stake {next}") } else { "one more run".into() };
    Ok(Report {
        title: match won {
            true => format!("The Kiln is yours, at stake {}!", climb.stake),
            false => format!("The fire goes out at table {}", climb.cleared + 1),
        },
        tone: Tone::good_if(won),
        triumph: won || beaten.is_some(),
        parts,
        share: Some(lines_to_share(run, session, records)),
        sequel: Some((label, Request::new(ID).with("stake", next).afresh())),
        ..Report::default()
    })
}
