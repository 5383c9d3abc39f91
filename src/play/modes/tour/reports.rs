//! What the Tour says afterwards: the card for each table, and the review of a run.

use std::sync::Arc;

use super::charm::Charm;
use super::deal::win_chance;
use super::odds::{Picker, TourOdds};
use super::run::{Stage, Tour, Visit};
use super::state::{GOALS, TABLES, TABLES_IN_A_ROOM, buy_in, is_lost_after};
use crate::analysis::records::{Records, practice_mark};
use crate::play::card;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::link::Link;
use crate::play::report::{ChangeBar, Part, Placement, Report, ReportRow, Share, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::measure::WinChance;
use crate::rules::setup::Setup;
use crate::rules::words::{capital, count, percent, signed};
use crate::session::played::Match;
use crate::session::session::Session;

pub const ID: ModeId = ModeId("tour");
/// After a win, the next goal on offer is the next multiple of this.
const GOAL_STEP: u16 = 25;
/// A choice is named in the review if it gave up more than this.
const WORTH_NAMING: f64 = 0.005;

fn chance_of(setup: &Setup, known: &Knowledge) -> Result<f64, Missing> {
    Ok(win_chance(&setup.begin(), known.solver(setup)?))
}

fn chances_at(visit: &Visit, known: &Knowledge) -> Result<Vec<f64>, Missing> {
    visit.offered.iter().map(|(setup, _)| chance_of(setup, known)).collect()
}

fn solved(tour: &Tour, known: &Knowledge) -> Result<Arc<TourOdds>, Missing> {
    let deck = tour.deck(known)?;
    known.result_of(tour.goal, move |&goal| TourOdds::new(Arc::clone(&deck), goal, Picker::Optimal))
}

/// The chance of finishing the run on taking each of a table's deals.
fn finishes(odds: &TourOdds, table: usize, visit: &Visit, chances: &[f64]) -> Vec<f64> {
    let deals = visit.offered.iter().zip(chances);
    Vec::from_iter(deals.map(|(&(_, payout), chance)| {
        let [if_lost, if_won] = odds.either_way(table, visit.held, visit.purse, payout);
        if_lost + chance * (if_won - if_lost)
    }))
}

/// The index of the highest figure.
fn highest(figures: &[f64]) -> usize {
    (0..figures.len()).max_by(|&a, &b| figures[a].total_cmp(&figures[b])).unwrap_or(0)
}

/// The chance of winning that the player's moves gave up, as a figure below zero.
fn given_up(played: &Match, known: &Knowledge) -> Result<f64, Missing> {
    let solver = known.solver(&played.setup)?;
    let chance = |at: usize| win_chance(&played.positions()[at], solver);
    Ok(played.your_moves().map(|(at, _)| (chance(at + 1) - chance(at)).min(0.0)).sum())
}

/// All three deals turn over.
pub fn table_card(tour: &Tour, played: &Match, known: &Knowledge) -> Result<Report, Missing> {
    let mut report = card::bare(played);
    let Some((table, visit)) =
        tour.visits.iter().enumerate().find(|(_, visit)| visit.played == Some(played.id))
    else {
        return Ok(report);
    };
    let chances = chances_at(visit, known)?;
    let given_up = given_up(played, known)?;
    let worths = Vec::from_iter(
        visit.offered.iter().zip(&chances).map(|((_, payout), &chance)| payout.worth(chance)),
    );
    // Without the deck that was dealt, there is only their worth to judge the deals by.
    let finishes = match tour.has_this_deck {
        true => finishes(&*solved(tour, known)?, table, visit, &chances),
        false => vec![0.0; chances.len()],
    };
    let best = highest(&finishes);
    let is_outdone = |deal: usize| finishes[best] - finishes[deal] > WORTH_NAMING;
    let richest = highest(&worths);
    let mut rows = Vec::new();
    for (index, (setup, payout)) in visit.offered.iter().enumerate() {
        let is_good = worths[index] >= f64::from(buy_in(table)) + 0.05;
        let (tone, remark) = if is_lost_after(table, visit.purse, payout.prize, tour.goal) {
            (Tone::Quiet, ", too little".into())
        } else if is_good && is_outdone(index) {
            (Tone::Quiet, format!(", but {} is better", best + 1))
        } else if is_good {
            (Tone::Good, ", a good bet".into())
        } else if index == best && is_outdone(richest) {
            (Tone::Good, ", best for the run".into())
        } else {
            (Tone::Quiet, String::new())
        };
        let name = format!("{} {}", index + 1, setup.info().name);
        let verdict = format!("{:.0}%: worth {:.1}{remark}", 100.0 * chances[index], worths[index]);
        rows.push(ReportRow::new(tone, [name, verdict]));
    }
    let (_, payout) = visit.offered[visit.taken];
    let money = match (visit.won, payout.refund) {
        (Some(true), _) => format!("pays you {}", payout.prize),
        (_, 0) => "pays you nothing".into(),
        (_, refund) => format!("gives you {refund} back"),
    };
    let paid = format!("Your deal {money}. Purse {}.", tour.purse);
    report.parts.push(Part::Sentence(report.tone, paid));
    report.parts.push(Part::Table(Vec::new(), rows));
    if is_outdone(richest) {
        let is_safer = chances[best] > chances[richest];
        report.parts.push(Part::plain(format!(
            "{} outweighs worth here: with deal {} you finish {} of runs, with deal {} only {}.",
            if is_safer { "Staying in the run" } else { "The size of the prize" },
            best + 1,
            percent(finishes[best]),
            richest + 1,
            percent(finishes[richest])
        )));
    }
    if given_up < -0.0005 {
        let size = WinChance.size(given_up);
        report.parts.push(Part::plain(format!("Along the way, your moves gave up {size}.")));
    }
    Ok(report)
}

/// A run's result less its chance at the start, by what made the difference.
#[derive(Default)]
pub struct Split {
    pub start: f64,
    pub luck: f64,
    pub choices: f64,
    pub play: f64,
    /// What the worst choice gave up, and what would have been better: "Pig at table 4".
    pub costliest: (f64, String),
}

impl Split {
    /// Counts a choice. Each thing on offer has its worth and its name.
    fn add_choice(&mut self, offered: Vec<(f64, String)>, taken: usize) {
        let worth = offered[taken].0;
        let best = offered.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (best, name) = best.expect("something was on offer");
        self.choices -= best - worth;
        if best - worth > self.costliest.0 {
            self.costliest = (best - worth, name);
        }
    }

    pub fn of(
        tour: &Tour,
        won: bool,
        session: &Session,
        known: &Knowledge,
    ) -> Result<Self, Missing> {
        let mut tables = Vec::new();
        for visit in &tour.visits {
            let chances = chances_at(visit, known)?;
            let skill = visit.played.map_or(Ok(0.0), |id| given_up(session.get(id), known))?;
            tables.push((visit, chances, skill));
        }
        let odds = solved(tour, known)?;
        let mut split = Self { start: odds.at_the_start(), ..Self::default() };
        for (room, door) in tour.doors.iter().enumerate() {
            let table = room * TABLES_IN_A_ROOM;
            let charms = door.offered.iter().filter_map(|charm| Charm::named(&charm.name));
            let weigh = |charm: Charm| {
                let name = format!("{} in room {}", charm.name(), room + 1);
                (odds.with_charm(table, door.held, door.purse, charm), name)
            };
            split.add_choice(charms.map(weigh).collect(), door.taken);
        }
        for (table, (visit, chances, skill)) in tables.into_iter().enumerate() {
            let games = visit.offered.iter().map(|(setup, _)| setup.info().name);
            let names = games.map(|game| format!("{game} at table {}", table + 1));
            let finishes = finishes(&odds, table, visit, &chances);
            split.add_choice(finishes.into_iter().zip(names).collect(), visit.taken);
            let (_, payout) = visit.offered[visit.taken];
            let [if_lost, if_won] = odds.either_way(table, visit.held, visit.purse, payout);
            split.play += skill * (if_won - if_lost);
        }
        split.luck = f64::from(won) - split.start - split.choices - split.play;
        Ok(split)
    }

    fn parts(&self) -> Vec<Part> {
        let changes =
            [("Luck", self.luck), ("Deals, charms", self.choices), ("Your moves", self.play)];
        let told = changes.map(|(label, change)| format!("{label}: {}.", WinChance.signed(change)));
        let bars = ChangeBar::scaled(&changes, 0.25, |change| WinChance.signed(change));
        let lead = format!("Best play finishes {} of runs. In this one:", percent(self.start));
        let mut parts = vec![Part::plain(lead), Part::Bars(bars, told.join(" "))];
        let (cost, better) = &self.costliest;
        if *cost > WORTH_NAMING {
            let told = format!("Passing over {better} cost {}.", WinChance.size(*cost));
            parts.push(Part::Sentence(Tone::Quiet, told));
        }
        parts
    }
}

fn lines_to_share(tour: &Tour, split: Option<&Split>, session: &Session, counts: bool) -> Share {
    let tables = Vec::from_iter((0..TABLES).map(|table| tour.visits.get(table)?.won));
    let rooms = Vec::from_iter(tables.chunks(TABLES_IN_A_ROOM).map(Vec::from));
    let skill = split.map_or(String::new(), |split| {
        format!(" Skill {}.", WinChance.signed(split.choices + split.play))
    });
    let link = Link::to(&[ID.0]).with("goal", tour.goal).with("seed", session.header.seed.as_str());
    Share::of_results(&rooms, " ", ["won", "lost"], link, |results| {
        format!("Tossup Tour: {}\n{results}{skill}{}\n", result(tour), practice_mark(counts))
    })
}

pub fn result(tour: &Tour) -> String {
    let coins = count(tour.purse, "coin");
    match (tour.stage(), tour.table()) {
        (Stage::Over { won: true }, _) => format!("finished with {coins}"),
        (Stage::Over { .. }, TABLES) => format!("{coins}, short of {}", tour.goal),
        (Stage::Over { .. }, table) => format!("broke after table {table}"),
        (_, table) => format!("table {}", table + 1),
    }
}

pub fn summary(
    tour: &Tour,
    won: bool,
    session: &Session,
    records: &Records,
    known: &Knowledge,
) -> Result<Report, Missing> {
    let split = tour.has_this_deck.then(|| Split::of(tour, won, session, known)).transpose()?;
    let result = result(tour);
    let best = records.without(session).runs(ID.0).best;
    let counts = records.run_counts(session);
    let beaten = best.filter(|&best| won && counts && i32::from(tour.purse) > best);
    let row = |(table, visit): (usize, &Visit)| {
        let (setup, payout) = &visit.offered[visit.taken];
        let change = i32::from(if visit.won == Some(true) { payout.prize } else { payout.refund })
            - i32::from(buy_in(table));
        let worth = format!("{:.1} for {}", payout.worth(chance_of(setup, known)?), buy_in(table));
        let cells = [format!("{} {}", table + 1, setup.info().name), worth, signed(change)];
        let row = ReportRow::new(Tone::good_if(visit.won == Some(true)), cells);
        Ok(ReportRow { played: visit.played, ..row })
    };
    let mut parts = Vec::from_iter(
        beaten.map(|best| Part::Sentence(Tone::Good, format!("A new best, from {best}!"))),
    );
    parts.extend(split.iter().flat_map(Split::parts));
    let rows = tour.visits.iter().enumerate().map(row).collect::<Result<_, _>>()?;
    parts.push(Part::Table(vec!["", "Worth", "Coins"], rows));
    let next_goal =
        if won { ((tour.goal / GOAL_STEP + 1) * GOAL_STEP).min(*GOALS.end()) } else { tour.goal };
    let label =
        if next_goal > tour.goal { format!("try for {next_goal}") } else { "try again".into() };
    Ok(Report {
        title: capital(&result),
        tone: Tone::good_if(won),
        triumph: won,
        parts,
        grade: None,
        placement: Placement::Over,
        share: Some(lines_to_share(tour, split.as_ref(), session, counts)),
        sequel: Some((label, Request::new(ID).with("goal", next_goal))),
    })
}
