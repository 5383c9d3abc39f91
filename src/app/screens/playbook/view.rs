//! What the Playbook shows: a game's rules, and its map.

use std::sync::Arc;

use super::PlaybookScreen;
use crate::analysis::habits::{Habit, Mastery};
use crate::app::shared::Shared;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::playbook::{PlayMap, RuleInfo};
use crate::ui::view::{
    Column, Figures, Map, Panel, Priority, Prose, Row, Sheet, Table, bad, good, notable, plain,
    quiet, strong,
};

/// With room for only one of them, it is the one that has the cursor.
pub fn sheet(screen: &PlaybookScreen, shared: &Shared) -> Sheet {
    let (rules, map) = (rules(screen, shared), map(screen));
    let panels = match screen.spot {
        Some(_) => vec![rules.with_priority(Priority::Spare), map],
        None => vec![rules, map.with_priority(Priority::Spare)],
    };
    let tabs = screen.chapters.iter().map(|chapter| chapter.setup.info().name).collect();
    Sheet { tabs, open_tab: screen.chapter, ..Sheet::titled("Playbook") }.with_row(panels)
}

fn rules(screen: &PlaybookScreen, shared: &Shared) -> Panel {
    let chapter = screen.chapter();
    let rules = chapter.rules();
    let measure = chapter.setup.info().measure;
    let prices = screen.prices.get(&chapter.setup.game());
    let reviews = shared.reviews();
    let keeping =
        |rule: &RuleInfo| reviews.map(|reviews| reviews.keeping(rule.id)).unwrap_or_default();

    let mut rows = Vec::new();
    for (index, (rule, _)) in rules.iter().enumerate() {
        let (mark, medal) = match keeping(rule).mastery() {
            Mastery::New => (quiet("· "), Medal::PLAYBOOK),
            Mastery::Learning => (notable("○ "), Medal(Art::ArcheryTarget, Enamel::Blue)),
            Mastery::Learned => (good("✓ "), Medal::WIN),
            Mastery::Lapsed => (bad("✗ "), Medal::LOSS),
        };
        let worth = prices.map_or("…".into(), |prices| measure.price(prices.with_rules[index]));
        rows.push(Row {
            cells: vec![vec![mark.extra(), plain(rule.name)], plain(worth).into()],
            ..Row::default().wearing(medal)
        });
    }
    let best = prices.map_or("…".into(), |prices| measure.price(prices.best));

    let (rule, text) = &rules[screen.rule];
    let habit = reviews.and_then(|reviews| reviews.habit(rule.id)).and_then(Habit::sentence);
    let note =
        prices.and_then(|prices| prices.caveat()).or(chapter.contents.credit.map(String::from));
    let mut words = vec![plain("\n").extra(), strong(text)];
    let more = [Some(plain(keeping(rule).sentence())), habit.map(bad), note.map(quiet)];
    for mut paragraph in more.into_iter().flatten() {
        paragraph.text.insert(0, '\n');
        words.extend([plain("\n").extra(), paragraph.extra()]);
    }
    let blocks = vec![
        Figures(vec![(quiet("  Rule"), quiet(chapter.heading()))]).into(),
        Table::new([Column::text(""), Column::figure("")], rows).with_cursor(screen.rule).into(),
        Figures(vec![(quiet("  Best play"), quiet(best))]).into(),
        Prose::body(words).into(),
    ];
    Panel::new("", blocks)
}

fn map(screen: &PlaybookScreen) -> Panel {
    let Some(map) = &screen.map else {
        return Prose::remark(plain("Working out best play...")).into();
    };
    let caption = match screen.spot.and_then(|spot| map.spots[spot].as_ref()) {
        Some(spot) => strong(&spot.told),
        None => quiet(legend(map, screen.rule())),
    };
    let map = Map { map: Arc::clone(map), lit: screen.rule().id, cursor: screen.spot };
    Panel::new("", vec![map.into(), Prose::body(vec![plain("\n").extra(), caption]).into()])
}

fn legend(map: &PlayMap, rule: &RuleInfo) -> String {
    let spots = || map.spots.iter().flatten();
    let lit = if spots().any(|spot| spot.rule == rule.id) {
        format!("Lit: where {} decides.", rule.name)
    } else {
        format!("{} decides nothing on this map.", rule.name)
    };
    if spots().all(|spot| spot.agrees) {
        format!("{lit} The playbook is right all over it.")
    } else {
        format!("{lit} A dot: the playbook does something else.")
    }
}
