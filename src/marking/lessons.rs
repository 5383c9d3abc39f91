//! The three lessons, and what a seed holds for a class.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::analysis::advice::{Advice, Ranked};
use crate::analysis::best_play::play_by;
use crate::analysis::review::Review;
use crate::games::CATALOG;
use crate::play::link::{Link, WebAddress};
use crate::play::modes::class::Classwork;
use crate::rules::pairs::Pairs;
use crate::rules::policy::Policy;
use crate::rules::solver::Solver;
use crate::rules::words::{capital, count, joined};

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename = "ClassLesson")]
pub struct Lesson {
    pub title: String,
    /// It is played with its usual options.
    game: String,
    seed: String,
    has_own_dice: bool,
    aim: String,
    /// To ask before anyone plays.
    prediction: String,
    /// So many minutes each.
    pub(super) steps: Vec<(u8, String)>,
    /// The link to the Lab, after its `#`.
    lab: String,
    /// With their answers.
    questions: Vec<(String, String)>,
    /// As `tossup odds` takes them, each with its best move and why.
    pub(super) positions: Vec<(String, String)>,
}

pub const COUNT: usize = 3;
pub static LESSONS: LazyLock<[Lesson; COUNT]> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/lessons.json")).expect("the lessons are sound")
});

impl Lesson {
    pub fn work(&self) -> Classwork {
        let setup = CATALOG.setup(&self.game).expect("a lesson's game is listed");
        let seed = self.seed.parse().expect("a lesson's seed is sound");
        Classwork { setup, seed, has_own_dice: self.has_own_dice }
    }

    pub fn lab(&self) -> Link {
        Link::from_fragment(&self.lab).expect("a lesson's link is sound")
    }

    /// All that a teacher needs but the handout, each part with a label.
    pub fn plan(&self, address: Option<&WebAddress>) -> Vec<(String, String)> {
        let mut plan = vec![
            ("Aim".into(), self.aim.clone()),
            ("Ask".into(), self.prediction.clone()),
            ("Post".into(), self.work().link().to_share(address)),
        ];
        plan.extend(
            self.steps.iter().map(|(minutes, step)| (format!("{minutes} min"), step.clone())),
        );
        plan.push(("Lab".into(), self.lab().to_share(address)));
        plan
    }

    pub(super) fn advice(&self, position: &str, solver: &Solver) -> Advice {
        let pairs = Pairs::parse(&Vec::from_iter(position.split(' ')));
        let setup = pairs.and_then(|pairs| self.work().setup.starting_at(pairs));
        let position = setup.expect("a lesson's position is sound").begin();
        Advice::of(&position, solver).expect("a lesson's position is a decision")
    }

    /// Its own questions, and then its positions, each with an answer.
    pub fn worksheet(&self, solver: &Solver) -> Vec<(String, String)> {
        let posed = |(words, why): &(String, String)| {
            let advice = self.advice(words, solver);
            let (position, measure) = (&advice.position, advice.position.info().measure);
            let worth = |it: &Ranked| format!("{} {}", advice.name(it), measure.mean(it.worth, 1));
            let worths = joined(advice.moves.iter().take(2).map(worth), ", ");
            let (situation, choices) = (position.situation(), position.choices());
            let question =
                format!("{situation} For the best {}, choose {choices}. Why?", measure.title());
            (question, format!("{why} Exactly: {worths}."))
        };
        self.questions.iter().cloned().chain(self.positions.iter().map(posed)).collect()
    }
}

pub fn contents() -> Vec<String> {
    let line = |(number, Lesson { title, aim, .. }): (u8, &Lesson)| {
        format!(
            "Lesson {number}: {title}\n  {aim}\n  tossup teach {number} prints its plan and handout."
        )
    };
    (1..).zip(&*LESSONS).map(line).collect()
}

/// What a seed holds: its close calls, and how each of the game's strategies fares on it.
pub fn preview(work: &Classwork, solver: &Solver) -> Vec<String> {
    let Classwork { setup, seed, .. } = work;
    if work.has_own_dice {
        return vec!["Every student gets different dice, so the seed only names the class.".into()];
    }
    let play = |policy| play_by(policy, seed, setup, 1, solver);
    let Review { accuracy, close, .. } = Review::of(&play(setup.default_policy()), solver);
    let calls = format!(
        "Best play meets {} on these dice, with {}.",
        count(accuracy.decisions, "decision"),
        count(close.decisions, "close call")
    );
    let fares = (setup.rules.strategies)().into_iter().filter_map(|listed| {
        let policy = setup.policy(&listed.name).ok().filter(|&policy| policy != Policy::Random)?;
        Some(format!("{}: {}.", capital(&listed.name.replace('-', " ")), play(policy).told()))
    });
    [calls].into_iter().chain(fares).collect()
}
