//! Challenges, races and marking a class.

use std::fs;

use serde_json::{Value, json};

use crate::support::home::{Home, run};

#[test]
fn a_race_is_on_the_same_dice_as_the_last_finished_match() {
    let sender = Home::new();
    sender.run("play loaded-coin flips=2 --seed demo", "1\n1\ny\n2\n3\ny\n4\n");
    let line = sender.run("challenge", "").out;
    let code = line.trim().rsplit("tossup race ").next().unwrap();
    assert!(line.lines().count() == 1 && line.len() < 300);
    let sent = sender.json("verify")["matches"][1].clone();
    for typed in [
        code.to_owned(),
        line.clone(),
        format!("\"{}\n {}\"", &code[..20], &code[20..]),
        sender.recordings()[0].display().to_string(),
    ] {
        let racer = Home::new();
        let told = run(racer.command("race").arg(typed), "2\n9\n").out;
        assert!(
            told.contains("You: stake 9. Your friend: stake 3.") && told.contains("Best play"),
            "{told}"
        );
        assert_eq!(racer.json("verify")["matches"][0]["draws"], sent["draws"]);
    }
    let cut = sender.run(&format!("race {}", &code[..code.len() - 8]), "");
    assert!(cut.status == 2 && cut.err.contains("cut short or altered"));
    assert!(Home::new().run("challenge", "").err.contains("no recordings"));
}

const TILL: &str = "play exact-change --seed till-32";

fn answer_in(said: &str) -> String {
    said.lines().find(|it| it.starts_with("I raced")).expect(said).to_owned()
}

#[test]
fn an_answer_tells_each_reader_who_won_and_so_does_their_history() {
    let [sender, friend, stranger] = [(); 3].map(|()| Home::new());
    sender.run(TILL, "10\n10\n10\n1\n");
    let line = sender.run("challenge", "").out;
    let (start, rest) = line.split_at(line.len() - 20);
    // A race that is left half way is carried on, and still judged.
    friend.run("race", &format!("{start}\n{rest}25\n"));
    let raced = friend.run("race", &format!("{line}5\n1\n")).out;
    assert!(
        raced.contains("You win the race") && raced.contains("Your friend had the coach"),
        "{raced}"
    );

    for (home, headline, parting, history) in [
        (
            &sender,
            "Your friend wins the race",
            "You: a dime. Your friend: a quarter.",
            "Your friend won",
        ),
        (&friend, "You win the race", "You: a quarter. Your friend: a dime.", "You won"),
        (
            &stranger,
            "The racer wins the race",
            "The challenger: a dime. The racer: a",
            "The racer won",
        ),
    ] {
        for _ in 0..2 {
            let opened = home.run("race", &answer_in(&raced)).out;
            assert!(opened.contains(headline) && opened.contains(parting), "{opened}");
            assert!(!opened.contains("Choose"), "{opened}");
        }
        assert_eq!(home.run("history", "").out.matches(&format!("Race. {history}.")).count(), 1);
        assert_eq!(home.run("verify recordings", "").status, 0);
    }
    assert_eq!([&sender, &stranger].map(|home| home.json("stats")["games"].clone()), [1, 0]);
    assert_eq!(sender.run("challenge", "").out, line);
    assert_eq!(answer_in(&friend.run("race", &line).out), answer_in(&raced));
    assert_eq!(friend.recordings().len(), 1);
}

#[test]
fn names_are_used_where_the_players_gave_them() {
    let [sender, friend] = [(); 2].map(|()| Home::new());
    sender.run(&format!("{TILL} --name Ada"), "25\n5\n1\n");
    let line = sender.run("challenge", "").out;
    let raced = friend.run("race --name Bo", &format!("{line}10\n10\n10\n1\n")).out;
    assert!(raced.contains("Ada wins the race"), "{raced}");
    let opened = Home::new().run("race", &answer_in(&raced)).out;
    assert!(opened.contains("Ada wins the race") && opened.contains("Bo: a dime"), "{opened}");
}

#[test]
fn a_race_is_not_judged_if_either_side_knew_the_dice_or_used_hints() {
    let par = "25\n5\n1\n";
    let challenge_after = |matches: &[&str]| {
        let home = Home::new();
        matches.iter().for_each(|typed| _ = home.run(TILL, typed));
        home.run("challenge", "").out
    };
    let hinted = format!("hint\n{par}");
    for (challengers, has_looked, told, to_a_stranger) in [
        (&[par][..], true, "you knew the dice", "the racer knew the dice"),
        (&[&hinted], false, "your friend used hints", "the challenger used hints"),
        (&[par, par], false, "your friend knew the dice", "the challenger knew the dice"),
    ] {
        let racer = Home::new();
        racer.run(if has_looked { TILL } else { "play versus-dice --seed till-32" }, "1\n");
        let raced = racer.run("race", &(challenge_after(challengers) + par));
        assert!(raced.err.contains("this race is not judged"), "{}", raced.err);
        assert!(raced.out.contains(&format!("Not judged: {told}")), "{}", raced.out);
        let opened = Home::new().run("race", &answer_in(&raced.out)).out;
        assert!(opened.contains(&format!("Not judged: {to_a_stranger}")), "{opened}");
    }
    let other_game = Home::new();
    other_game.run("play versus-dice --seed till-32", "");
    assert_eq!(other_game.run("race", &challenge_after(&[par])).err, "");
}

#[test]
fn any_finished_match_can_be_sent() {
    let home = Home::new();
    home.run("play loaded-coin flips=1 --seed demo", "1\ny\n2\ny\n");
    let first = home.run("challenge --match 1", "").out;
    assert!(Home::new().run("race", &format!("{first}5\n")).out.contains("Your friend: stake 1."));
    assert!(home.run("", "challenge demo match=1\n").out.contains(&first));
    assert!(home.run("challenge --match 3", "").err.contains("match 3 is not a finished match"));
}

#[test]
fn friends_are_ranked_by_skill_and_what_cannot_be_marked_is_named() {
    let teacher = Home::new();
    fs::create_dir(teacher.path("class")).unwrap();
    for (name, typed) in [
        ("ada", "hint\n25\n5\n1\n"),
        ("=bo", "10\n10\n10\n1\n"),
        ("cy", "10\n10\n10\n1\n"),
        ("late", "25\n"),
    ] {
        let pupil = Home::new();
        pupil.run("play exact-change --seed till-32", typed);
        fs::copy(&pupil.recordings()[0], teacher.path(&format!("class/{name}.jsonl"))).unwrap();
    }
    fs::write(teacher.path("class/torn.jsonl"), "{\"toss").unwrap();
    fs::write(teacher.path("class/notes.txt"), "due Friday").unwrap();

    let ran = teacher.run("compare class --csv", "");
    assert!(ran.status == 0 && ran.out.contains(",'=bo,"));
    assert!(
        ran.err.contains("late.jsonl: it is unfinished")
            && ran.err.contains("torn.jsonl")
            && ran.err.contains("notes.txt: it has no hand-in"),
        "{}",
        ran.err
    );
    let class = &teacher.json("compare class")[0];
    assert_eq!(
        class["players"],
        json!([
            { "name": "=bo", "outcome": "win", "score": 4, "skill": -1.0, "right": 3, "decisions": 4, "hinted": false, "coached": true, "knew_dice": false, "same_as": ["cy"], "same_count": 1 },
            { "name": "cy", "outcome": "win", "score": 4, "skill": -1.0, "right": 3, "decisions": 4, "hinted": false, "coached": true, "knew_dice": false, "same_as": ["=bo"], "same_count": 1 },
            { "name": "ada", "outcome": "win", "score": 3, "skill": 0.0, "right": 3, "decisions": 3, "hinted": true, "coached": true, "knew_dice": false, "same_as": [], "same_count": 0 },
        ])
    );
    assert_eq!(
        class["most_missed"],
        json!({ "position": ["target=31"], "played": "10", "best": "25", "wrong": 2, "faced": 3 })
    );
    let verified = teacher.run("verify class", "");
    assert_eq!((verified.status, verified.out.lines().count()), (1, 4));
}

#[test]
fn a_large_class_of_copies_names_only_so_many_of_them() {
    let home = Home::new();
    home.run("play exact-change --seed till-32", "10\n10\n10\n1\n");
    let recording = &home.recordings()[0];
    for folder in ["class/a/b/c/d/too-deep", "class/.hidden"] {
        fs::create_dir_all(home.path(folder)).unwrap();
        fs::copy(recording, home.path(folder).join("unseen.jsonl")).unwrap();
    }
    for pupil in 0..200 {
        fs::copy(recording, home.path(&format!("class/a/b/c/d/{pupil}.jsonl"))).unwrap();
    }
    let class = &home.json("compare class")[0];
    let last = &class["players"][199];
    assert_eq!(last["same_as"].as_array().unwrap().len(), 30);
    assert_eq!([&last["same_count"], &class["most_missed"]["wrong"]], [199, 200]);
    assert_eq!(home.run("compare class", "").out.matches("   1. ").count(), 200);
}

#[test]
fn every_finished_match_and_answer_of_every_mode_is_compared_as_it_is_reviewed() {
    let home = Home::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recordings/format-2");
    for recording in fs::read_dir(folder).unwrap() {
        let recording = recording.unwrap().path();
        fs::copy(&recording, home.path("one.jsonl")).unwrap();
        let told = home.run("compare one.jsonl", "");
        let said = told.out + &told.err;
        assert!(told.status == 0 && !said.contains("unfinished"), "{recording:?}: {said}");
        let skills = |rows: &Value, pointer: &str| {
            let skill = |row: &Value| row.pointer(pointer).unwrap().to_string();
            let mut skills = Vec::from_iter(rows.as_array().unwrap().iter().map(skill));
            skills.sort();
            skills
        };
        assert_eq!(
            skills(&home.json("compare one.jsonl"), "/players/0/skill"),
            skills(&home.json("review one.jsonl")["matches"], "/skill"),
            "{recording:?}"
        );
    }
}

#[test]
fn with_a_web_address_a_challenge_is_a_link_that_a_terminal_can_race() {
    let home = Home::new();
    home.run("play exact-change --seed till-32", "25\n5\n1\n");
    let command = home.run("challenge", "").out;
    let code = command.trim().rsplit(' ').next().unwrap();
    let config = "Web_Address = \"http://localhost/tossup.html\"\n";
    std::fs::write(home.path("config.toml"), config).unwrap();
    let link = format!("http://localhost/tossup.html#race/{code}");
    assert!(home.run("challenge", "").out.trim().ends_with(&link));
    let wrapped = link.replace(':', "%3A").replace('/', "%2F").replace('#', "%23");
    for link in [format!("{link}&fbclid=x"), format!("https://filter.example/?url={wrapped}"), link]
    {
        assert!(Home::new().run(&format!("race {link}"), "").out.contains("Pay 31 cents"));
    }
}

/// Ann's challenge, and Bob's answer to it, with Bob's home.
fn ann_and_bob() -> (String, String, Home) {
    let [ann, bob] = [(); 2].map(|()| Home::new());
    ann.run(&format!("{TILL} --name Ann"), "10\n10\n10\n1\n");
    let line = ann.run("challenge", "").out;
    let answer = answer_in(&bob.run("race --name Bob", &format!("{line}25\n5\n1\n")).out);
    (line, answer, bob)
}

#[test]
fn a_race_is_found_again_with_no_name_or_in_another_case() {
    let (line, _, bob) = ann_and_bob();
    for again in ["race", "race --name bob"] {
        assert!(bob.run(again, &line).out.contains("You win the race"), "{again}");
    }
    assert_eq!(bob.recordings().len(), 1);
}

#[test]
fn the_same_moves_under_another_name_do_not_make_an_answer_yours() {
    let (line, answer, _) = ann_and_bob();
    let [cat, dee] = [(); 2].map(|()| Home::new());
    cat.run("race --name Cat", &format!("{line}25\n5\n1\n"));
    dee.run(&format!("{TILL} --name Dee"), "10\n10\n10\n1\n");
    for home in [cat, dee] {
        let told = home.run("race", &answer).out;
        assert!(told.contains("Bob wins the race") && told.contains("Ann"), "{told}");
        assert!(!told.contains("Watch it again"), "{told}");
    }
}

#[test]
fn a_challenge_passes_over_a_session_with_no_finished_match() {
    let home = Home::new();
    home.run(TILL, "25\n5\n1\n");
    let line = home.run("challenge", "").out;
    home.run("play pig", "roll\n");
    assert_eq!(home.run("challenge", "").out, line);
}

#[test]
fn to_read_another_racers_answer_first_is_to_know_the_dice() {
    let (line, answer, _) = ann_and_bob();
    let home = Home::new();
    home.run("race", &answer);
    let raced = home.run("race", &format!("{line}25\n5\n1\n"));
    assert!(raced.err.contains("not judged") && raced.out.contains("Not judged: you knew"));
}
