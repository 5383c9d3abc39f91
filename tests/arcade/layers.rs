//! The shape of the source, as `docs/architecture.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use crate::support::home::games;

const LAYERS: [&str; 14] = [
    "cli", "terminal", "browser", "app", "plain", "tasks", "marking", "games", "ui", "store",
    "play", "analysis", "session", "rules",
];

type Name = Vec<String>;

/// A file of `src`, without its tests.
struct Module {
    name: Name,
    /// Every path in it, with `use` lists spread out, and `crate`, `super` and `self` resolved.
    paths: BTreeSet<Name>,
    literals: Vec<String>,
}

impl Module {
    fn read(&mut self, tokens: TokenStream, prefix: &[String]) {
        let mut path = prefix.to_vec();
        let mut colons = 2;
        for token in tokens {
            match &token {
                TokenTree::Punct(punct) if punct.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(word) if colons == 2 => path.push(word.to_string()),
                TokenTree::Group(list) if colons == 2 => {
                    self.read(list.stream(), &std::mem::take(&mut path))
                }
                _ => {
                    self.add(std::mem::replace(&mut path, prefix.to_vec()));
                    match token {
                        TokenTree::Ident(word) => path.push(word.to_string()),
                        TokenTree::Group(group) => self.read(group.stream(), &[]),
                        TokenTree::Literal(literal) => self.literals.push(literal.to_string()),
                        TokenTree::Punct(_) => {}
                    }
                }
            }
            colons = 0;
        }
        self.add(path);
    }

    fn add(&mut self, path: Name) {
        let ups = path.iter().take_while(|word| *word == "super").count();
        let resolved = match path.first().map(String::as_str) {
            Some("crate") => path[1..].to_vec(),
            Some("self") if path.len() > 1 => [&self.name, &path[1..]].concat(),
            Some("super") if path.len() > ups => {
                [&self.name[..self.name.len() - ups], &path[ups..]].concat()
            }
            _ => [&["::".into()], &path[..]].concat(),
        };
        self.paths.insert(resolved);
    }

    fn uses(&self, words: &[&str]) -> bool {
        self.paths.iter().any(|path| path.windows(words.len()).any(|part| part == words))
    }
}

fn modules_in(folder: &Path, name: &[String]) -> Vec<Module> {
    let read = |file: fs::DirEntry| {
        let stem = file.path().file_stem().unwrap().to_string_lossy().into_owned();
        let name = if stem == "mod" {
            name.to_vec()
        } else {
            [name, std::slice::from_ref(&stem)].concat()
        };
        if stem.starts_with("test") {
            return Vec::new();
        } else if file.path().is_dir() {
            return modules_in(&file.path(), &name);
        }
        let text = fs::read_to_string(file.path()).unwrap();
        let mut module = Module { name, paths: BTreeSet::new(), literals: Vec::new() };
        let source = text.split("\nmod tests {").next().unwrap();
        module.read(source.replace("#[cfg(test)]", "").parse().unwrap(), &[]);
        vec![module]
    };
    fs::read_dir(folder).unwrap().flatten().flat_map(read).collect()
}

fn modules() -> Vec<Module> {
    let mut all = modules_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    all.retain(|module| module.name != ["main"]);
    all
}

fn depth(name: &[String]) -> Option<usize> {
    LAYERS.iter().position(|layer| Some(*layer) == name.first().map(String::as_str))
}

#[test]
fn imports_point_down() {
    let mut crossings = 0;
    for module in modules() {
        let own = depth(&module.name).expect("every folder is a layer");
        for path in module.paths.iter().filter(|path| depth(path).is_some_and(|depth| depth != own))
        {
            assert!(depth(path) > Some(own), "{:?} imports {path:?}", module.name);
            crossings += 1;
        }
    }
    assert!(crossings > 100);
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let all = modules();
    // A folder's own `mod.rs` goes by the folder's name, and a folder within it counts as one file.
    let mut imports: BTreeMap<Name, BTreeSet<Name>> = BTreeMap::new();
    for module in &all {
        for path in &module.paths {
            let Some(target) = all
                .iter()
                .filter(|other| path.starts_with(&other.name))
                .max_by_key(|other| other.name.len())
            else {
                continue;
            };
            let shared = module.name.iter().zip(&target.name).take_while(|(a, b)| a == b).count();
            let in_folder = |name: &Name| {
                [&name[..shared], &[name.get(shared).cloned().unwrap_or("mod".into())]].concat()
            };
            if target.name != module.name {
                imports.entry(in_folder(&module.name)).or_default().insert(in_folder(&target.name));
            }
        }
    }
    assert!(imports.len() > 100);
    // Take away whatever imports nothing that is left, or is imported by nothing. Only circles stay.
    loop {
        let left = imports.clone();
        imports.retain(|name, targets| {
            targets.iter().any(|target| left.contains_key(target))
                && left.values().any(|others| others.contains(name))
        });
        if imports.len() == left.len() {
            break;
        }
    }
    assert!(
        imports.is_empty(),
        "{:?}",
        imports.keys().map(|name| name.join("/")).collect::<Vec<_>>()
    );
}

#[test]
fn everything_under_the_hosts_knows_no_terminal_clock_or_file() {
    let impure: [&[&str]; 14] = [
        &["std", "fs"],
        &["std", "path"],
        &["stdin"],
        &["stdout"],
        &["SystemTime"],
        &["TimeZone", "system"],
        &["crossterm"],
        &["cfg"],
        &["std", "env"],
        &["std", "thread"],
        &["Instant"],
        &["Timestamp", "now"],
        &["println"],
        &["eprintln"],
    ];
    for module in modules()
        .iter()
        .filter(|module| !["cli", "terminal", "browser"].contains(&module.name[0].as_str()))
    {
        for words in impure {
            assert!(!module.uses(words), "{words:?} in {:?}", module.name);
        }
        let is_rule = module.name[0] == "games"
            && module.name.len() == 3
            && ["rules", "odds", "text", "solver"].contains(&module.name[2].as_str());
        if is_rule || depth(&module.name) >= depth(&["play".into()]) {
            assert!(
                !module.uses(&["ratatui"]) && !module.uses(&["crossterm"]) && !module.uses(&["ui"]),
                "{:?}",
                module.name
            );
        }
    }
}

#[test]
fn only_the_catalog_names_a_game() {
    let games = games();
    // The Kiln is a mode too, and goes by the same name there.
    let games = Vec::from_iter(games.into_iter().filter(|id| id != "kiln"));
    for module in modules().iter().filter(|module| module.name != ["games"]) {
        for id in games.iter().filter(|id| module.name.get(1) != Some(&id.replace('-', "_"))) {
            let is_named = |literal: &String| {
                *literal == format!("\"{id}\"") || literal.starts_with(&format!("\"{id} "))
            };
            assert!(
                !module.uses(&["games", &id.replace('-', "_")])
                    && !module.literals.iter().any(is_named),
                "{id} in {:?}",
                module.name
            );
        }
    }
}

#[test]
fn the_screen_in_the_manual_is_the_real_one_whole() {
    let source = include_str!("../../src/app/screens/question.rs");
    let (_, after_imports) = source.rsplit_once("\nuse ").unwrap();
    let (_, screen) = after_imports.split_once("\n\n").unwrap();
    assert!(include_str!("../../docs/architecture.md").contains(&format!("```rust\n{screen}```")));
}
