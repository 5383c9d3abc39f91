//! The host without a page. `web/test` covers the two together.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use ts_rs::{TS, TypeVisitor};

use super::desk;
use super::host::Host;
use super::protocol::{Frame, Input};
use crate::session::file_id::FileId;
use crate::store::storage::Storage;
use crate::store::testing::SURROUNDINGS;
use crate::ui::action::Target;

struct Tab {
    host: Host,
    now: f64,
}

impl Tab {
    fn open(fragment: &str, files: &[(FileId, Vec<u8>)]) -> Self {
        let mut tab = Self { host: Host::new(SURROUNDINGS), now: 0.0 };
        files.iter().for_each(|(file, bytes)| tab.host.store(file, bytes.clone()));
        tab.send(json!({"kind": "start", "plain": false, "fragment": fragment}));
        tab
    }

    fn send(&mut self, event: Value) -> Frame {
        self.host.hear(serde_json::from_value(event).unwrap(), self.now);
        self.host.frame(self.now)
    }

    fn rest(&mut self) -> Frame {
        for _ in 0..2000 {
            self.now += 50.0;
            let frame = self.host.frame(self.now);
            if !frame.moving && !frame.busy {
                self.now += 1000.0;
                return frame;
            }
            while frame.may_work && self.host.work() {}
        }
        panic!("it never comes to rest");
    }

    fn press(&mut self, label: &str) -> Frame {
        let Frame { buttons, screen, .. } = self.host.frame(self.now);
        let button = buttons.iter().find(|button| button.label == label).expect(label);
        self.send(json!({"kind": "act", "screen": screen, "action": button.action}))
    }

    fn files(&self) -> Vec<(FileId, Vec<u8>)> {
        let bytes = |id| self.host.memory.files().bytes(id).unwrap().to_vec();
        let listed = self.host.memory.list(&|_| true).unwrap();
        listed.iter().map(|file| (file.id.clone(), bytes(&file.id))).collect()
    }
}

#[test]
fn a_move_is_handed_over_before_it_is_seen_and_a_reload_carries_on() {
    let mut tab = Tab::open("play/pig?goal=50&seed=room-5", &[]);
    tab.rest();
    assert_eq!(tab.press("roll").unsaved, [tab.files()[0].0.clone()]);
    let before = tab.rest();
    let mut reloaded = Tab::open(&before.bookmark, &tab.files());
    let after = reloaded.rest();
    assert_eq!((after.title, after.bookmark), ("Pig", before.bookmark));
    for tab in [&mut tab, &mut reloaded] {
        tab.press("roll");
    }
    let [played_on, resumed] = [&tab, &reloaded].map(|tab| {
        let [(name, bytes)] = &tab.files()[..] else { panic!("it is one recording") };
        let text = String::from_utf8(bytes.clone()).unwrap();
        (name.clone(), text.replace(",\"at\":\"2026-03-10T20:00:00Z\"", ""))
    });
    assert_eq!(played_on, resumed);
}

#[test]
fn a_double_tap_does_not_reach_the_screen_that_it_opened() {
    let mut tab = Tab::open("play/pig", &[]);
    tab.rest();
    assert_eq!(tab.press("help").depth, 2);
    assert_eq!(tab.press("back").depth, 2);
    tab.rest();
    assert_eq!(tab.press("back").depth, 1);
}

#[test]
fn a_touch_that_was_meant_for_an_earlier_screen_does_nothing() {
    let mut tab = Tab::open("", &[]);
    let home = tab.rest().screen;
    tab.send(json!({"kind": "link", "fragment": "play/pig"}));
    tab.rest();
    assert!(tab.send(json!({"kind": "act", "screen": home, "action": "Throw"})).unsaved.is_empty());
    assert!(!tab.press("roll").unsaved.is_empty());
}

#[test]
fn a_file_is_checked_and_never_doubled() {
    let mut tab = Tab::open("play/pig?seed=room-5", &[]);
    let [short, long] = [(); 2].map(|()| {
        tab.rest();
        tab.press("roll");
        tab.files().remove(0).1
    });
    let other = Tab::open("", &[]);
    let import = |bytes: &[u8]| other.host.import(&FileId::new("mine.jsonl"), bytes);
    assert_eq!(import(&short), "mine.jsonl was added.");
    assert_eq!(import(&short), "mine.jsonl is here already.");
    assert!(import(&long).contains("takes its place"));
    assert_eq!(Vec::from_iter(other.files().into_iter().map(|(_, bytes)| bytes)), [&long[..]]);
    assert_eq!(import(&short), "mine.jsonl is here already.");
    let forged = String::from_utf8(long).unwrap().replace("room-5", "room-6");
    assert!(import(forged.as_bytes()).starts_with("Not opened: mine.jsonl, line "));
}

#[test]
fn no_input_is_taken_until_a_link_is_open() {
    for (link, title) in [("kiln", "The Kiln"), ("play/pig?seed=yew", "Pig")] {
        let mut tab = Tab::open(link, &[]);
        tab.now += 1000.0;
        tab.send(json!({"kind": "key", "key": " ", "repeat": false}));
        tab.send(json!({"kind": "act", "screen": 0, "action": {"Row": 5}}));
        let waiting = tab.send(json!({"kind": "paste", "text": "#lab"}));
        assert!(waiting.opening && waiting.depth == 0);
        assert!(waiting.buttons.iter().all(|button| button.label == "back"));
        assert_eq!(tab.rest().title, title);
    }
}

#[test]
fn a_link_to_the_run_that_is_open_in_this_tab_goes_back_to_it() {
    let mut tab = Tab::open("kiln?date=today", &[]);
    tab.rest();
    tab.send(json!({"kind": "key", "key": "Enter", "repeat": false}));
    let before = tab.rest();
    tab.send(json!({"kind": "link", "fragment": "kiln?date=today"}));
    assert!(before.bookmark.starts_with("resume") && tab.rest().bookmark == before.bookmark);
}

#[test]
fn in_plain_mode_the_menu_does_not_bury_what_a_link_gave() {
    for (link, last_words) in [("stats", "Are the dice fair?"), ("daily?date=soon", "a date is")] {
        let mut tab = Tab { host: Host::new(SURROUNDINGS), now: 0.0 };
        let mut said = tab.send(json!({"kind": "start", "plain": true, "fragment": link})).said;
        while tab.host.frame(tab.now).busy {
            while tab.host.work() {}
            said.extend(tab.host.frame(tab.now).said);
        }
        let said = String::from_iter(said.into_iter().map(|line| line.text + "\n"));
        assert!(said.to_lowercase().contains(&last_words.to_lowercase()), "{said}");
        assert!(
            said.contains("Type help for the menu") && !said.contains("1. match-coins"),
            "{said}"
        );
        assert!(!said.contains("--"), "{said}");
    }
}

/// The declaration of every type that it meets, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = ts_rs::Config::new();
        if T::output_path().is_some()
            && self.0.insert(T::ident(&config), T::decl(&config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

/// `INSTA_UPDATE=always` writes them afresh, as it does the snapshots.
#[test]
fn the_scripts_types_are_those_that_rust_sends() {
    let mut types = Declarations::default();
    types.visit::<Input>();
    types.visit::<Frame>();
    types.visit::<Target>();
    types.visit::<desk::Game>();
    types.visit::<desk::Marks>();
    types.visit::<desk::Handout>();
    types.visit::<crate::marking::lessons::Lesson>();
    let mut script =
        "// Generated from Rust's types, by a test in src/browser. Do not edit.\n\n".to_owned();
    for declaration in types.0.values() {
        let code = declaration.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        script += &format!("export {}\n", Vec::from_iter(code.map(str::trim)).join(" "));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/protocol.ts");
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, &script).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().replace('\r', ""), script);
}
