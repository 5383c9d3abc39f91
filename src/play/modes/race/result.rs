//! Who won a race, told to the challenger, to the racer, or to someone who is neither.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::analysis::advice::Advice;
use crate::play::challenge::Contestant;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::report::{Part, Report, ReportRow, Tone};
use crate::rules::info::Nature;
use crate::rules::solver::Solver;
use crate::rules::turn::{Outcome, Step, Verdict};
use crate::rules::words::{all_of, capital};
use crate::session::event::MatchId;
use crate::session::played::Match;
use crate::session::seed::Seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RaceRole {
    Challenger,
    Racer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Level,
    /// One of them used hints, or knew the dice.
    Unjudged,
    #[serde(untagged)]
    Won(RaceRole),
}

/// What the two are called, for whoever is reading.
pub struct RaceNames {
    /// None for someone who is not known to be either.
    pub reader: Option<RaceRole>,
    pub challenger: Option<String>,
    pub racer: Option<String>,
}

impl RaceNames {
    pub fn of(&self, role: RaceRole) -> String {
        let name = match role {
            RaceRole::Challenger => &self.challenger,
            RaceRole::Racer => &self.racer,
        };
        match (self.reader, name) {
            (Some(reader), _) if reader == role => "you".into(),
            (_, Some(name)) => name.clone(),
            (Some(_), None) => "your friend".into(),
            (None, None) => format!("the {role}"),
        }
    }

    /// For a row of History.
    pub fn brief(&self, judgement: Judgement) -> String {
        match judgement {
            Judgement::Won(role) => format!("{} won", self.of(role)),
            Judgement::Level => "a dead heat".into(),
            Judgement::Unjudged => "not judged".into(),
        }
    }
}

/// Two finished matches on the same dice.
pub struct RaceEnd<'a> {
    pub challenger: &'a Contestant,
    pub racer: &'a Contestant,
}

impl RaceEnd<'_> {
    fn contestant(&self, role: RaceRole) -> &Contestant {
        match role {
            RaceRole::Challenger => self.challenger,
            RaceRole::Racer => self.racer,
        }
    }

    /// Whoever had help that makes the race unfair.
    fn aided(&self) -> Option<RaceRole> {
        let roles = [RaceRole::Racer, RaceRole::Challenger];
        roles.into_iter().find(|&role| is_unfair(self.contestant(role)))
    }

    /// How the racer's result compares with the challenger's, and then their play.
    fn leads(&self, known: &Knowledge) -> Result<(Ordering, Ordering), Missing> {
        let racer = known.review(&self.racer.played)?;
        let challenger = known.review(&self.challenger.played)?;
        let rounded = |figure: f64| (1e6 * figure).round() as i64;
        let [racers, challengers] = [&racer, &challenger]
            .map(|review| (review.outcome() == Some(Outcome::Win), rounded(review.end())));
        Ok((racers.cmp(&challengers), rounded(racer.skill - challenger.skill).cmp(&0)))
    }

    /// The better result wins, and between equal results the better play.
    pub fn judge(&self, known: &Knowledge) -> Result<Judgement, Missing> {
        if self.aided().is_some() {
            return Ok(Judgement::Unjudged);
        }
        let (in_result, in_play) = self.leads(known)?;
        Ok(match in_result.then(in_play) {
            Ordering::Greater => Judgement::Won(RaceRole::Racer),
            Ordering::Less => Judgement::Won(RaceRole::Challenger),
            Ordering::Equal => Judgement::Level,
        })
    }

    fn headline(&self, names: &RaceNames, known: &Knowledge) -> Result<(String, Tone), Missing> {
        if let Some(role) = self.aided() {
            let aid = self.contestant(role).aid.told()[0];
            return Ok((format!("Not judged: {} {aid}", names.of(role)), Tone::Notable));
        }
        let Judgement::Won(winner) = self.judge(known)? else {
            return Ok(("A dead heat".into(), Tone::Notable));
        };
        let who = names.of(winner);
        let tone = names.reader.map_or(Tone::Notable, |reader| Tone::good_if(reader == winner));
        let (in_result, _) = self.leads(known)?;
        let title = if in_result == Ordering::Equal {
            let both = if names.reader.is_some() { "You both" } else { "Both" };
            let outcome =
                self.racer.played.verdict().map_or("", |verdict| verdict.outcome.past_tense());
            format!("{both} {outcome}, and {who} played better")
        } else if tone == Tone::Good {
            "You win the race".into()
        } else {
            format!("{} wins the race", capital(&who))
        };
        Ok((title, tone))
    }

    /// The first move that differs, and what the solver makes of it.
    fn parting(&self, order: [RaceRole; 2], names: &RaceNames, solver: &Solver) -> String {
        let [first, second] = order.map(|role| &self.contestant(role).played);
        let (they, their) =
            if names.reader.is_some() { ("You", "Your") } else { ("They", "Their") };
        let mut steps = first.steps().iter().zip(second.steps()).zip(first.positions());
        let Some(((Step::Move(_, one), Step::Move(_, other)), position)) =
            steps.find(|((one, other), _)| one != other)
        else {
            return format!("{they} made the very same choices.");
        };
        let best = Advice::of(position, solver)
            .map(|advice| format!(" Best: {}.", advice.name(advice.best())));
        format!(
            "{their} choices parted at {}. {}: {}. {}: {}.{}",
            position.brief(),
            capital(&names.of(order[0])),
            position.move_name(one),
            capital(&names.of(order[1])),
            position.move_name(other),
            best.unwrap_or_default()
        )
    }

    /// `raced` is the racer's match, where it was played in this session.
    pub fn report(
        &self,
        seed: &Seed,
        raced: Option<MatchId>,
        names: &RaceNames,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        let setup = &self.racer.played.setup;
        let order = match names.reader {
            Some(RaceRole::Racer) => [RaceRole::Racer, RaceRole::Challenger],
            _ => [RaceRole::Challenger, RaceRole::Racer],
        };
        let row = |who: &str, played: &Match, skill: f64| {
            let tone =
                played.verdict().map_or(Tone::Plain, |Verdict { outcome, .. }| outcome.into());
            ReportRow::new(tone, [capital(who), played.told(), setup.info().measure.signed(skill)])
        };
        let mut rows = Vec::new();
        let mut aids = Vec::new();
        for role in order {
            let Contestant { aid, played, .. } = self.contestant(role);
            let who = names.of(role);
            let played_here = if role == RaceRole::Racer { raced } else { None };
            rows.push(ReportRow {
                played: played_here,
                ..row(&who, played, known.review(played)?.skill)
            });
            // The headline tells of one of them.
            if !aid.told().is_empty() && self.aided() != Some(role) {
                aids.push(format!("{} {}.", capital(&who), all_of(aid.told())));
            }
        }
        if setup.info().nature != Nature::Luck {
            rows.push(row("best play", &*known.best_play(seed, &self.racer.played)?, 0.0));
        }
        let mut parts = vec![
            Part::Table(vec!["", "Result", "Skill"], rows),
            Part::plain(self.parting(order, names, known.solver(setup)?)),
        ];
        parts.extend(aids.into_iter().map(|told| Part::Sentence(Tone::Quiet, told)));
        let (title, tone) = self.headline(names, known)?;
        Ok(Report { title, tone, triumph: tone == Tone::Good, parts, ..Report::default() })
    }
}

/// The coach only marks moves that have been made, so a race against it is still judged.
pub fn is_unfair(contestant: &Contestant) -> bool {
    contestant.aid.hints || contestant.aid.known_dice
}
