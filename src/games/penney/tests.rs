use super::rules::Penney;
use crate::games::testing::*;

#[test]
fn the_figures_hold() {
    for (mine, theirs, wins, all) in [
        ("THH", "HHH", 7, 8),
        ("THH", "HHT", 3, 4),
        ("HHT", "HTH", 2, 3),
        ("HHT", "TTT", 7, 10),
        ("HTH", "THH", 1, 2),
    ] {
        let (line, chance) =
            (format!("penney theirs={theirs} mine={mine}"), f64::from(wins) / f64::from(all));
        assert_eq!(exact(&line), format!("{wins}/{all}"));
        assert_near(
            move_value(&format!("penney theirs={theirs}"), &format!("pick {mine}")),
            chance,
            1e-12,
        );
        assert_simulates(&line, "optimal", 20_000, chance);
    }
}

#[test]
fn every_run_can_be_beaten() {
    for length in 3..=5 {
        assert!(
            ranked(&format!("penney first=you length={length}"))
                .iter()
                .all(|pick| pick.worth < 0.5)
        );
    }
}

#[test]
fn the_computer_varies_among_equal_picks_by_the_seed() {
    let setup = setup("penney");
    let pick = |seed: usize| {
        let mut session = session(&seed.to_string());
        let id = session.start(&setup, None);
        advance(&mut session, id);
        session.get(id).narrate(0).concat()
    };
    let picks: std::collections::BTreeSet<_> = (0..40).map(pick).collect();
    assert_eq!(
        Vec::from_iter(picks),
        ["HTH", "HTT", "THH", "THT"].map(|run| format!("Owl picked {run}."))
    );
    assert_eq!(pick(7), pick(7));
}

#[test]
fn impossible_positions_are_refused() {
    for pairs in ["theirs=HHT mine=HHT", "theirs=HHT first=you", "mine=HHT"] {
        assert!(refusal(&format!("penney {pairs}")).contains("cannot arise"), "{pairs}");
    }
    assert!(refusal("penney theirs=HHTT").contains("length=3"));
}

#[test]
fn the_odds_agree_with_a_search() {
    let mut search = Search::<Penney>::new();
    search.too_deep = |game| game.tosses > 150;
    search.assert_agrees(position("penney"), |game| game.tosses < 10, 1e-9);
}

#[test]
fn each_rule_adds_worth() {
    assert_rules_are_worth("penney vs=goat", 2000, &[21.0 / 32.0, 71.0 / 96.0]);
}

#[test]
fn each_rule_speaks_where_its_sentence_says() {
    for (pairs, expected) in [
        ("theirs=TTT", "cut-in-front: pick HTT"),
        ("first=you", "cut-in-front: pick HTT"),
        ("theirs=THH", "flip-the-second: pick TTH"),
        ("length=5 theirs=HTHTH", "flip-the-second: pick HHTHT"),
    ] {
        assert_eq!(ruling(&format!("penney {pairs}")), expected, "{pairs}");
    }
}

#[test]
fn an_exception_gives_its_cause() {
    for (pairs, cause) in [
        ("length=4 theirs=HHTH", "HHTH ends with TH, which is how THHT begins"),
        ("length=5 theirs=HTTHH", "HTTHH ends with HH, which is how HHTTH begins"),
    ] {
        let told = exception(&format!("penney {pairs}"));
        assert!(told.contains(cause), "{pairs}: {told}");
    }
}

#[test]
fn the_playbooks_first_pick_is_best_at_every_length() {
    for length in 2..=5 {
        let line = format!("penney first=you length={length}");
        let ours = setup(&line).begin().ruling().unwrap().choice;
        assert_near(move_value(&line, &ours.to_string()), value(&line), 1e-12);
    }
}
