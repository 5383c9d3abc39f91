use clap::CommandFactory;

use super::args::Cli;
use super::help::grouped;

#[test]
fn every_command_is_listed_once() {
    let help = grouped(Cli::command()).render_help().to_string();
    for command in Cli::command().get_subcommands() {
        let about = command.get_about().unwrap();
        assert_eq!(
            help.matches(&format!("\n  {:12} {about}", command.get_name())).count(),
            1,
            "{command}"
        );
    }
}
