//! `tossup --help`, with the commands grouped by who wants them.

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("To play", &["play", "puzzles", "kiln", "playbook", "daily", "tour"]),
    ("With friends", &["challenge", "race"]),
    ("Your own sessions", &["resume", "replay", "review", "history", "stats"]),
    ("To teach or study", &["teach", "odds", "sim", "lab", "hand-in", "compare", "verify"]),
    ("To set up", &["completions", "man"]),
];

pub fn grouped(grammar: Command) -> Command {
    let styles = grammar.get_styles().clone();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let mut listed = String::new();
    for (title, names) in GROUPS {
        listed += &format!("{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| grammar.find_subcommand(name)) {
            let about = command.get_about().unwrap_or_default();
            listed += &format!("  {literal}{:12}{literal:#} {about}\n", command.get_name());
        }
        listed += "\n";
    }
    grammar.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{listed}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}
