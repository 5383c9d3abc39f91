//! What every run of puzzles has in common: setting one, marking the answer, and explaining it.

use serde::{Deserialize, Serialize};

use super::rating::Rating;
use super::search::{DIFFICULTIES, Generator, Puzzle};
use crate::analysis::advice::{NEAR_ENOUGH, Ranked, rank};
use crate::analysis::digest::{Digest, PuzzleTry, RunDigest};
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::link::Link;
use crate::play::mode::{Coach, Mode, Next};
use crate::play::report::{Part, Placement, Report, ReportRow, Share, Stop, Tone};
use crate::rules::game_move::GameMove;
use crate::rules::pairs::Pairs;
use crate::rules::playbook::RuleInfo;
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::turn::Step;
use crate::rules::words::{capital, signed};
use crate::session::event::{Event, MatchId, Note};
use crate::session::header::Header;
use crate::session::played::Match;
use crate::session::session::Session;

const SQUARES_ACROSS: usize = 15;
pub const NOTES: &[&str] = &["answer"];

/// Which puzzles a run sets, and how it ends.
pub trait Course: Clone + PartialEq + Send + Sync + 'static {
    const NAME: &'static str;

    /// Whether this version finds puzzles as a recording with these settings did.
    fn knows(settings: &Pairs) -> bool {
        Generator::of(settings).is_some()
    }

    fn is_over(&self, answered: &[Answered]) -> bool;

    fn next(&self, answered: &[Answered], known: &Knowledge) -> Result<Setup, Missing>;

    /// The setups whose solvers it needs, the soonest first.
    fn games(&self) -> Vec<Setup>;

    /// The rule that all its puzzles test, the near misses too.
    fn on_trial(&self) -> Option<&'static RuleInfo> {
        None
    }

    fn figures(&self, _answered: &[Answered]) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn panel(&self, answered: &[Answered]) -> Vec<Part>;

    fn summary(&self, answered: &[Answered], session: &Session, records: &Records) -> Report;
}

#[derive(Clone, PartialEq)]
pub struct Answered {
    pub id: MatchId,
    pub setup: Setup,
    pub played: GameMove,
    /// The best move to name. In a drill that is its rule's, if several are best.
    pub best: GameMove,
    pub marked: Marked,
}

/// The line of a recording that follows each answer.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename = "answer")]
pub struct Marked {
    pub right: bool,
    pub best: String,
    pub difficulty: u16,
}

#[derive(Clone)]
pub struct PuzzleRun<C> {
    course: C,
    /// Whether its puzzles were found in a way that this version does not know.
    is_foreign: bool,
    answered: Vec<Answered>,
    /// The puzzle that has been set, and the move that is still to be marked.
    open: Option<(MatchId, Setup, Option<GameMove>)>,
}

/// Every answer to a puzzle, in any of the ways in, the oldest first.
pub fn tries(records: &Records) -> impl Iterator<Item = &PuzzleTry> {
    records.all().flat_map(Digest::puzzles)
}

/// A puzzle's game in two lines, for someone who meets it here for the first time.
pub fn primer(puzzle: &Match, session: &Session, records: &Records) -> Option<&'static str> {
    let setup = &puzzle.setup;
    let is_earlier = |other: &Match| other.id < puzzle.id && other.setup.game() == setup.game();
    let is_of_its_game = |tried: &PuzzleTry| tried.puzzle.game() == setup.game().0;
    if session.matches().iter().any(is_earlier) || tries(records).any(is_of_its_game) {
        return None;
    }
    Some(setup.rules.puzzles.as_ref().map_or(setup.tagline(), |source| source.primer))
}

/// From the puzzles that were new to the player, which their own mistakes were not, and had no
/// rule given away, as a drill's have.
pub fn rating(records: &Records) -> Rating {
    let generated =
        records.all().filter(|digest| digest.header.settings.text("generator").is_some());
    Rating::of(generated.flat_map(Digest::puzzles))
}

pub fn solved(answered: &[Answered]) -> usize {
    answered.iter().filter(|answer| answer.marked.right).count()
}

/// How each puzzle went, as `lines` puts that among the rest.
pub fn share(answered: &[Answered], link: Link, lines: impl Fn(&str) -> String) -> Share {
    let rows = answered.chunks(SQUARES_ACROSS);
    let rows = rows.map(|row| row.iter().map(|answer| Some(answer.marked.right)).collect());
    Share::of_results(&Vec::from_iter(rows), "\n", ["right", "missed"], link, lines)
}

pub fn track(answered: &[Answered], length: usize) -> Part {
    let rights = answered.iter().map(|answer| answer.marked.right);
    Part::Track("Puzzle", vec![Stop::track(rights, length)])
}

/// Each puzzle with its answer, to be reviewed.
pub fn table<'a>(answered: impl IntoIterator<Item = &'a Answered>) -> Part {
    let row = |answer: &Answered| {
        let position = answer.setup.begin();
        let verdict = match answer.marked.right {
            true => format!("Right: {}", position.move_name(&answer.played)),
            false => format!("Missed. Best: {}", position.move_name(&answer.best)),
        };
        let cells = [answer.setup.info().name.into(), verdict];
        let row = ReportRow::new(Tone::good_if(answer.marked.right), cells);
        ReportRow { played: Some(answer.id), ..row }
    };
    Part::Table(Vec::new(), answered.into_iter().map(row).collect())
}

/// "Rating 1240 (+40)", as it stood when the session ended.
pub fn rating_sentence(session: &Session, records: &Records) -> String {
    let records = records.only(|header| header.order() <= session.header.order());
    let before = rating(&records.without(session)).history.pop().unwrap_or_default().round() as i32;
    rating(&records)
        .now()
        .map_or(String::new(), |now| format!("Rating {now} ({}).", signed(now - before)))
}

impl<C: Course> PuzzleRun<C> {
    pub fn boxed(course: C, header: &Header) -> Box<dyn Mode> {
        let is_foreign = !C::knows(&header.settings);
        Box::new(Self { course, is_foreign, answered: Vec::new(), open: None })
    }

    fn is_over(&self) -> bool {
        self.course.is_over(&self.answered)
    }
}

impl<C: Course> Mode for PuzzleRun<C> {
    fn title(&self) -> String {
        C::NAME.into()
    }

    fn coach(&self) -> Coach {
        Coach::until(self.is_over(), "a puzzle is for you to solve")
    }

    fn next(&self, known: &Knowledge) -> Result<Next, Missing> {
        if self.is_over() {
            Ok(Next::Over)
        } else {
            self.course.next(&self.answered, known).map(Next::from)
        }
    }

    fn prepare(&self, known: &Knowledge) -> Result<(), Missing> {
        known.has_solved(&self.course.games())
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        let is_over = self.is_over();
        match (event, &mut self.open) {
            (_, None) if is_over => return Err("the end of the run".into()),
            (Event::Start { id, setup, .. }, None) if setup.begin().is_a_choice() => {
                self.open = Some((*id, *setup.clone(), None))
            }
            (_, None) => return Err("the start of a puzzle, with a choice to make".into()),
            (Event::Step(_, Step::Move(_, choice)), Some((.., played @ None))) => {
                *played = Some(choice.clone())
            }
            (_, Some((.., None))) => return Err("a move".into()),
            (Event::Result(..), _) => {}
            (event, Some((id, setup, Some(played)))) => {
                const MARKING: &str = "the marking of the answer";
                let marked = event.note::<Marked>().ok_or(MARKING)?;
                let position = setup.begin();
                let mut best = position.read_move(&marked.best).or(Err(MARKING))?;
                if !DIFFICULTIES.contains(&marked.difficulty) {
                    return Err(MARKING.into());
                }
                if self.course.on_trial().is_some()
                    && let Some(ruling) = position.ruling()
                {
                    best = ruling.choice;
                }
                let (setup, played) = (setup.clone(), played.clone());
                self.answered.push(Answered { id: *id, setup, played, best, marked });
                self.open = None;
            }
        }
        Ok(())
    }

    fn unchecked(&self) -> Option<&'static str> {
        self.is_foreign.then_some(
            "which puzzles were set and how they were marked, since they are not from this version's generator",
        )
    }

    fn due(&self, _: &Session, known: &Knowledge) -> Result<Option<Note>, Missing> {
        let Some((_, setup, Some(played))) = &self.open else { return Ok(None) };
        let solver = known.solver(setup)?;
        let marked = match Puzzle::of(setup.clone(), solver) {
            Some(Puzzle { advice, difficulty, .. }) => {
                let right = advice.mark(played).severity < NEAR_ENOUGH;
                // Among equals a recording names the solver's first, whatever the playbook says.
                let best = rank(&setup.begin(), solver).swap_remove(0).choice.to_string();
                Marked { right, best, difficulty }
            }
            None => {
                Marked { right: true, best: played.to_string(), difficulty: *DIFFICULTIES.start() }
            }
        };
        Ok(Some(Note::of(&marked)))
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        self.course.figures(&self.answered)
    }

    fn panel(&self, _: Option<&GamePosition>) -> Vec<Part> {
        self.course.panel(&self.answered)
    }

    fn alongside(&self, _: &GamePosition) -> Option<String> {
        Some("What is the best move?".into())
    }

    fn on_trial(&self) -> Option<&'static RuleInfo> {
        self.course.on_trial()
    }

    fn narrate(&self, _: &Note) -> Vec<String> {
        let Some(answer) = self.answered.last() else { return Vec::new() };
        let position = answer.setup.begin();
        let [played, best] =
            [&answer.played, &answer.best].map(|choice| position.move_name(choice));
        match answer.marked.right {
            true => vec![format!("Your answer: {played}. Right.")],
            false => vec![format!("Your answer: {played}. Missed. Best: {best}.")],
        }
    }

    fn card(&self, _: &Session, played: &Match, known: &Knowledge) -> Result<Report, Missing> {
        let solver = known.solver(&played.setup)?;
        let answer = self.answered.iter().rfind(|answer| answer.id == played.id);
        let Some((answer, Puzzle { advice, is_trap, .. })) =
            answer.zip(Puzzle::of(played.setup.clone(), solver))
        else {
            return Ok(Report::default());
        };
        let advice = advice.testing(self.on_trial());
        let mark = advice.mark(&answer.played);
        let measure = played.setup.info().measure;
        let row = |ranked: &Ranked| {
            let figure = match ranked.worth {
                worth if measure.is_forfeit(worth) => "miss".into(),
                worth => measure.level(worth),
            };
            let tone = match (advice.is_best(ranked), ranked.choice == answer.played) {
                (true, _) => Tone::Good,
                (false, true) => Tone::good_if(answer.marked.right),
                (false, false) => Tone::Plain,
            };
            let bar = measure.is_share().then(|| ranked.worth / advice.best().worth);
            ReportRow { bar, ..ReportRow::new(tone, [capital(&advice.name(ranked)), figure]) }
        };
        let so_far = self.answered.iter().rev().skip_while(|other| other.id != answer.id);
        let running = so_far.take_while(|other| other.marked.right).count();
        let yours = advice.moves.iter().position(|ranked| ranked.choice == answer.played);
        Ok(Report {
            title: match answer.marked.right {
                true if running > 1 => {
                    format!("Right: {}. That is {running} running!", mark.played_name)
                }
                true => format!("Right: {}", mark.played_name),
                false => format!("No: {} is better", mark.best_doing),
            },
            tone: Tone::good_if(answer.marked.right),
            triumph: answer.marked.right && is_trap,
            parts: vec![
                Part::plain(advice.reason(solver, Some(&answer.played))),
                Part::Table(
                    vec!["", if measure.is_share() { "Chance" } else { "Average" }],
                    advice.moves.iter().map(row).collect(),
                ),
            ],
            placement: Placement::Beside { lit: mark.best, yours: yours.unwrap_or_default() },
            ..Report::default()
        })
    }

    fn summary(
        &self,
        session: &Session,
        records: &Records,
        _: &Knowledge,
    ) -> Result<Report, Missing> {
        // Whether a rule is learned turns on matches too.
        if self.on_trial().is_some() && records.reviews.is_partial {
            return Err(Missing::Reviews);
        }
        Ok(self.course.summary(&self.answered, session, records))
    }

    fn run(&self) -> Option<RunDigest> {
        let answer = |answered: &Answered| PuzzleTry {
            puzzle: answered.setup.text(),
            difficulty: answered.marked.difficulty,
            right: answered.marked.right,
        };
        let tested = |answered: &Answered| {
            let ruling = answered.setup.begin().ruling()?;
            let is_best = ruling.choice == answered.best;
            let rule = self.course.on_trial().unwrap_or(ruling.rule);
            is_best.then(|| (rule.id.0.into(), answered.marked.right))
        };
        let solved = solved(&self.answered);
        let asked = self.answered.len();
        Some(RunDigest {
            over: self.is_over(),
            won: solved == asked,
            score: solved as i32,
            told: (asked > 0).then(|| format!("solved {solved} of {asked}")),
            rules_tested: self.answered.iter().filter_map(tested).collect(),
            puzzles: self.answered.iter().map(answer).collect(),
            ..RunDigest::default()
        })
    }
}
