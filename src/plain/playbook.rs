//! The playbook and its lessons, in sentences.

use crate::analysis::pricing::{Chapter, Prices, Worked};
use crate::analysis::reviews::Reviews;
use crate::rules::playbook::RuleInfo;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::solver::Solver;
use crate::rules::words::joined;

pub const PREFACE: &str = "Where two rules disagree, the later one wins. Each figure is the result of playing by that rule and those before it.";

/// How many rules of each game are learned.
pub fn contents(catalog: &Catalog, reviews: &Reviews) -> Vec<String> {
    let line = |chapter: Chapter| {
        let rules = &chapter.contents.rules;
        let learned = reviews.learned(rules.iter().copied());
        format!("{}: {learned} learned of {}.", chapter.setup.game(), rules.len())
    };
    let lines = Chapter::all(catalog).into_iter().map(line);
    lines.chain(["Type playbook and a game for its rules.".into()]).collect()
}

pub fn chapter(chapter: &Chapter, prices: &Prices, reviews: &Reviews) -> Vec<String> {
    let info = chapter.setup.info();
    let figure = |mean| format!("{}: {}.", chapter.heading(), info.measure.price(mean));
    let mut lines = vec![format!("{}. {PREFACE}", info.name)];
    for ((rule, text), &worth) in chapter.rules().into_iter().zip(&prices.with_rules) {
        let keeping = reviews.keeping(rule.id).sentence();
        lines.push(format!("{}. {text} {} {keeping}", rule.name, figure(worth)));
    }
    lines.push(format!("Best play. {}", figure(prices.best)));
    lines.extend(chapter.contents.credit.map(String::from).into_iter().chain(prices.caveat()));
    lines.push("Type lesson and a rule's name to practise it.".into());
    lines
}

/// The idea, and the worked position.
pub fn lesson(rule: &RuleInfo, example: &Setup, solver: &Solver) -> Vec<String> {
    let position = example.begin();
    let verdict = Worked::of(rule, example, solver, None).verdict;
    let details = [position.situation()].into_iter().chain(position.details());
    vec![
        format!("{}. {}", rule.name, example.rule_text(rule)),
        rule.why.into(),
        format!("An example. {}", joined(details, " ")),
        verdict,
    ]
}
