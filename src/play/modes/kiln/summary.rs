//! The ending of a run.

use super::climb::{Raise, TABLES, TABLES_IN_A_ROOM};
use super::collection::prize_name;
use super::par::par;
use super::plan::{ID, feats_done, open_stake};
use super::reveal::NEAR_ENOUGH;
use super::run::{KilnRun, Pick, TableTry};
use crate::analysis::records::{Records, practice_mark};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::link::Link;
use crate::play::report::{ChangeBar, Part, Report, ReportRow, Share, Tone};
use crate::play::request::Request;
use crate::rules::kiln::build::Build;
use crate::rules::kiln::feats::Feats;
use crate::rules::words::{all_of, joined, signed, thousands};
use crate::session::day::Day;
use crate::session::played::Match;
use crate::session::session::Session;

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
    fn add_pick(&mut self, pick: &Pick) {
        let Some(regret) = pick.regret else { return };
        let cost = f64::from(regret.thousandths) / 1000.0;
        self.skill -= cost;
        let what = match pick.taken {
            Some(taken) if taken == regret.best => format!("what you gave up for {taken}"),
            Some(taken) => format!("{taken} over {}", regret.best),
            None => format!("leaving {}", regret.best),
        };
        self.consider(cost, what, pick.climb.cleared + 1);
    }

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
        if let Some(worst) = review.mistakes.first() {
            self.consider(
                worst.mark.cost,
                played.positions()[worst.at].doing(&worst.mark.played),
                number,
            );
        }
        let raise = attempt.raise;
        let table = climb.here(climb.build, Raise::None);
        let raised =
            if raise == Raise::None { String::new() } else { format!(" ×{}", raise.times()) };
        let cells = [
            table.boss.map_or(number.to_string(), |boss| format!("{number} {}", boss.name())),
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

fn lines_to_share(run: &KilnRun, session: &Session, records: &Records) -> Share {
    let header = &session.header;
    let mut rooms = vec![Vec::new(); TABLES / TABLES_IN_A_ROOM];
    for attempt in &run.tries {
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
            let terms = run.climb.terms;
            let mut link = link.with("stake", terms.stake).with("edition", terms.edition);
            if terms.feats != Feats::ALL {
                link = link.with("feats", terms.feats);
            }
            (
                format!("stake {}", terms.stake),
                practice_mark(records.run_counts(session)),
                link.with("seed", header.seed.as_str()),
            )
        }
    };
    let score = thousands(run.climb.score);
    Share::of_results(&rooms, " ", ["cleared", "short"], link, |results| {
        format!("Tossup Kiln, {which}: {score}\n{results}{standing}\n")
    })
}

pub fn summary(
    run: &KilnRun,
    session: &Session,
    records: &Records,
    known: &Knowledge,
) -> Result<Report, Missing> {
    let mut reckoning = Reckoning::default();
    run.picks.iter().for_each(|pick| reckoning.add_pick(pick));
    for (attempt, id) in run.tries.iter().filter_map(|attempt| Some((attempt, attempt.played?))) {
        reckoning.add(attempt, session.get(id), known)?;
    }
    let climb = &run.climb;
    let won = climb.outcome() == Some(true);
    let earlier = records.without(session);
    let counts = records.run_counts(session);
    let beaten = earlier.runs(ID.0).best.filter(|&best| counts && climb.score as i32 > best);
    let open = open_stake(records);
    let done = feats_done(&earlier);
    let opened =
        Vec::from_iter(feats_done(records).iter().filter(|&feat| !done.has(feat)).map(prize_name));
    let news = [
        beaten.map(|best| format!("A new best, from {}!", thousands(best as u64))),
        (open > open_stake(&earlier)).then(|| format!("Stake {open} is open.")),
        (!opened.is_empty()).then(|| format!("You have opened {}.", all_of(opened))),
    ];
    let news = joined(news.into_iter().flatten(), " ");
    let mut parts =
        vec![Part::Trophy(climb.score, Build { charms: Default::default(), ..climb.build }.into())];
    parts.extend((!news.is_empty()).then_some(Part::Sentence(Tone::Good, news)));
    if run.is_daily && !climb.is_first_edition() {
        let par = *known.result_of((run.seed.clone(), climb.terms), par)?;
        let told = format!("Par is {}, which the solver scored today.", thousands(par));
        parts.push(Part::Sentence(if climb.score >= par { Tone::Good } else { Tone::Plain }, told));
    }
    let next_feat = Feats::ALL.iter().find(|&feat| !feats_done(records).has(feat));
    parts.extend(next_feat.map(|feat| {
        Part::plain(format!("Next: {} That opens {}.", feat.task(), prize_name(feat)))
    }));
    parts.push(Part::Holdings(climb.build));
    parts.extend(reckoning.parts());
    parts.push(Part::Table(vec!["Table", "Target", "Chance", ""], reckoning.rows));
    let stake = climb.terms.stake;
    let next = if won { open } else { stake.min(open) };
    let label = if next > stake { format!("try stake {next}") } else { "one more run".into() };
    Ok(Report {
        title: match won {
            true => format!("The Kiln is yours, at stake {stake}!"),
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
