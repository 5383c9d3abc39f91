//! Every playbook, over thousands of positions.

use std::collections::HashSet;

use crate::analysis::advice::Advice;
use crate::analysis::pricing::{Chapter, Worked};
use crate::games::CATALOG;
use crate::games::testing::*;
use crate::rules::game_move::GameMove;
use crate::rules::info::Nature;
use crate::rules::policy::Policy;
use crate::rules::position::GamePosition;
use crate::rules::progress::{Progress, finish};
use crate::rules::setup::Setup;
use crate::session::dice::StreamKey;

/// Each decision of a strategy's matches, with the move that it made.
pub fn decisions(
    setup: &Setup,
    policy: Policy,
    matches: usize,
) -> Vec<(Advice, GamePosition, GameMove)> {
    let solver = solver(setup);
    let mut luck = StreamKey::of_simulation(&"rules".parse().unwrap(), setup.game()).stream(0);
    let mut all = Vec::new();
    for _ in 0..matches {
        let mut position = setup.begin();
        loop {
            let theirs = setup.opponent_policy().or(Some(policy));
            position.play_on([None, theirs], &solver, &mut luck, u32::MAX);
            let Some(played) = position.choose(policy, Some(&solver), &mut luck) else { break };
            let advice = Advice::of(&position, &solver);
            all.extend(advice.map(|advice| (advice, position.clone(), played.clone())));
            position.play(&played);
        }
    }
    all
}

#[test]
fn every_game_of_skill_has_a_playbook_whose_rules_each_add_worth() {
    // The Kiln's good play changes with every build.
    let of_skill = crate::games::numbered().filter(|it| it.rules.info.nature != Nature::Luck);
    assert_eq!(Chapter::all(&CATALOG).len(), of_skill.count());
    for chapter in Chapter::all(&CATALOG) {
        let prices = finish(chapter.price(&solver(&chapter.setup), &Progress::default()));
        let ladder = [prices.with_rules, vec![prices.best]].concat();
        assert!(ladder.is_sorted_by(|a, b| *a <= b + 1e-9), "{:?}: {ladder:?}", chapter.setup);
    }
}

#[test]
fn a_rule_has_its_own_id_and_is_best_in_its_example() {
    let mut ids = HashSet::new();
    for (game, rule) in CATALOG.playbook_rules() {
        let example = game.own_setup(rule.example);
        let advice = Advice::of(&example.begin(), &solver(&example)).unwrap();
        assert!(ids.insert(rule.id) && rule.name.len() <= 20, "{rule:?}");
        assert_eq!(advice.rule(), Some(rule));
        assert_eq!(CATALOG.rule(&rule.name.to_uppercase()).unwrap().1, rule);
        let verdict = Worked::of(rule, &example, &solver(&example), None).verdict;
        assert!(verdict.contains(&format!("is best. {}: ", rule.name)), "{verdict}");
    }
}

#[test]
fn a_rule_is_only_cited_for_a_best_move_that_the_playbook_makes() {
    let mut cited = 0;
    let games = Vec::from_iter(Chapter::all(&CATALOG).iter().map(|it| it.setup.game()));
    for setup in every_setup().iter().filter(|setup| games.contains(&setup.game())) {
        let solver = solver(setup);
        let playbook = setup.policy("playbook").unwrap();
        let met = [Policy::Random, playbook].map(|policy| decisions(setup, policy, 6));
        for (advice, position, played) in met.concat() {
            let [its_move] = &position.shortlist(playbook, &solver)[..] else { panic!("one move") };
            let rule = position.ruling().unwrap_or_else(|| panic!("no rule in {position:?}")).rule;
            let is_best = advice.mark(its_move).cost == 0.0;
            assert_eq!(advice.rule(), is_best.then_some(rule), "{position:?}");
            let reason = advice.reason(&solver, Some(&played));
            let cites = reason.starts_with(&format!("{}: ", rule.name));
            let excepts = reason.starts_with("An exception");
            assert!(if is_best { !excepts } else { !cites }, "{reason} in {position:?}");
            assert!(!reason.contains("..") && !reason.contains(": ."), "{reason}");
            if is_best && advice.mark(&played).cost > 0.0 {
                assert!(position.lapse(&played).unwrap().habit.starts_with("You "));
            }
            cited += usize::from(cites);
        }
    }
    assert!(cited > 3000, "{cited}");
}

#[test]
fn four_fifths_of_what_mouse_and_goat_give_up_is_put_down_to_a_rule() {
    let mut shares = Vec::new();
    for Chapter { setup, .. } in Chapter::all(&CATALOG) {
        for (rival, policy) in ["mouse", "goat"].map(|rival| (rival, setup.policy(rival))) {
            let Ok(policy) = policy else { continue };
            let decisions = decisions(&setup, policy, 150);
            let marks = Vec::from_iter(decisions.iter().map(|(it, _, played)| it.mark(played)));
            let named: f64 = marks.iter().filter(|it| it.rule.is_some()).map(|it| it.cost).sum();
            let all: f64 = marks.iter().map(|mark| mark.cost).sum();
            shares.push((setup.game().0, rival, named / all));
        }
    }
    println!("{shares:.3?}");
    assert!(shares.len() >= 7 && shares.iter().all(|&(.., share)| share >= 0.8), "{shares:.3?}");
}

#[test]
fn with_any_options_the_rules_read_and_the_map_fits() {
    for Chapter { setup, contents } in every_setup().iter().filter_map(Chapter::for_player) {
        for text in setup.begin().rule_texts() {
            assert!(text.ends_with('.') && text.len() <= 160, "{text}");
        }
        let map = setup.begin().play_map(&solver(&setup)).unwrap();
        assert!(map.columns.labels.len() <= 12 && map.rows.labels.len() <= 13, "{setup:?}");
        assert!(map.spots.iter().any(Option::is_some), "{setup:?}");
        for spot in map.spots.iter().flatten() {
            assert!(
                spot.figure.chars().count() <= 4 && (0.0..=1.0).contains(&spot.heat),
                "{spot:?}"
            );
            assert!(contents.rules.iter().any(|rule| rule.id == spot.rule), "{spot:?}");
        }
    }
}
