//! What plain mode says before a choice: introductions, questions, help and hints.

use super::console::{Console, Exit};
use super::narrator::{Narrator, read_panel};
use crate::analysis::advice::{Advice, advised_seat};
use crate::games::CATALOG;
use crate::play::challenge::{Challenge, cut_short};
use crate::play::controller::Controller;
use crate::play::mode::{Coach, Mode};
use crate::play::report::{Choice, Offer, Part};
use crate::rules::position::GamePosition;
use crate::rules::seat::Opponent;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::Step;
use crate::rules::words::{capital, joined, percent, sentence};
use crate::session::event::MatchId;
use crate::session::played::Match;
use crate::session::session::Session;
use crate::session::terms::Name;

/// How many moves a hint ranks.
const HINTED_MOVES: usize = 5;

/// What has been said, and should not be said again.
#[derive(Default)]
pub struct Told {
    /// The last match that was introduced.
    pub introduced: Option<MatchId>,
    /// The mode's panel was read with the choice of the coming match.
    pub panel: bool,
    /// What the mode last said before a move.
    pub alongside: Option<String>,
    /// The last throw was told since the player sat down.
    pub throw: bool,
}

/// For a game that the player has picked.
pub fn introduce_table(setup: &Setup, session: &Session, console: &Console) {
    let info = setup.info();
    let seed = &session.header.seed;
    console.say(format_args!("{}, with {}. Seed {seed}.", info.name, setup.options));
    console.say(setup.tagline());
    let contender = setup.options.contender();
    if let Some(contender) = contender.filter(|contender| contender.opponent != Opponent::Computer)
    {
        console.say(format_args!("{}. {}", contender.opponent.label(), contender.habit));
    }
    if session.open(info.id).is_some_and(|open| open.setup != *setup) {
        console.say("Playing with these options gives up the match that you left.");
    }
    console.say("Type help, hint, score or quit at any move.")
}

/// For a match that a mode has picked.
pub fn introduce_once(
    played: &Match,
    controller: &Controller,
    narrator: &Narrator,
    heard: &mut Told,
    console: &Console,
) {
    let needs_none = controller.info.picks_games() || controller.info.plays_out(played);
    if needs_none || heard.introduced.replace(played.id) == Some(played.id) {
        return;
    }
    let setup = &played.setup;
    console.say("");
    if !std::mem::take(&mut heard.panel) {
        read_panel(&narrator.mode().panel(None), console);
    }
    console.say(format_args!(
        "{}. {}.\n{}",
        setup.info().name,
        setup.labels(". "),
        setup.tagline()
    ));
    let start = &played.positions()[0];
    // A position with a choice to make is told when the choice is asked for.
    if setup.position().is_some() && start.moves().len() <= 1 {
        console.say(start.situation());
    }
    start.details().into_iter().for_each(|line| console.say(line))
}

/// The words that work at every other question are not taken for a name.
pub async fn ask_name(console: &Console) -> Result<Name, Exit> {
    loop {
        let answer = console.ask("What is your name, as your teacher knows it?").await;
        let answer = answer.ok_or(Exit::Quit)?;
        match (answer.to_lowercase().as_str(), answer.parse()) {
            ("menu", _) => return Err(Exit::Menu),
            ("quit", _) => return Err(Exit::Quit),
            ("help" | "?", _) => console.say("Type your name, or menu, or quit."),
            (_, Ok(name)) => return Ok(name),
            (_, Err(why)) => console.say(sentence(why)),
        }
    }
}

/// A friend's line, which a mail may have broken into several.
pub async fn ask_for_a_line(console: &Console) -> Result<String, Exit> {
    let mut pasted = String::new();
    let mut question = "Paste the line that your friend sent.";
    while let Some(line) = console.ask(question).await.filter(|line| !line.is_empty()) {
        match line.to_lowercase().as_str() {
            "menu" => return Err(Exit::Menu),
            "quit" => return Err(Exit::Quit),
            _ => pasted = format!("{pasted} {line}"),
        }
        if Challenge::read(&pasted, &CATALOG).err() != Some(cut_short()) {
            break;
        }
        question = "Paste the rest of it, or an empty line if that is all.";
    }
    if pasted.is_empty() { Err(Exit::Menu) } else { Ok(pasted.trim().into()) }
}

pub fn help(controller: &Controller, console: &Console) {
    let game = controller.table().map_or("", |played| played.setup.how_to_play());
    for rules in [controller.info.rules, game].into_iter().filter(|rules| !rules.is_empty()) {
        console.say(rules);
    }
    let coach = match controller.coach() {
        Coach::Speaks => "hint ranks the moves, coach turns their marks off or on, ",
        Coach::Silent(_) => "",
    };
    console.say(format_args!(
        "At any move, {coach}score reads the scoreboard, menu keeps your place, and quit leaves."
    ))
}

pub fn hint(position: &GamePosition, solver: &Solver, console: &Console) {
    let measure = position.info().measure;
    let worth = position.worth(solver, advised_seat(position));
    console.say(format_args!("{}: {}.", capital(measure.title()), measure.level(worth)));
    let Some(advice) = Advice::of(position, solver) else {
        return console.say("Every move here is as good as another.");
    };
    for ranked in advice.moves.iter().take(HINTED_MOVES) {
        console.say(if advice.is_best(ranked) {
            format!("Best: {}, for {}.", ranked.choice, measure.level(ranked.worth))
        } else {
            format!("Worse: {}, which {}.", ranked.choice, advice.judge(ranked))
        });
    }
    console.say(advice.reason(solver, None))
}

/// For a match that is picked up in the middle, the throw that its next move is about.
pub fn recall_the_throw(played: &Match, told: &mut Told, console: &Console) {
    let is_told = std::mem::replace(&mut told.throw, true) || played.now().restates_its_throw();
    if !is_told && let Some(Step::Throw(..)) = played.steps().last() {
        console.say_all(played.narrate(played.steps().len() - 1));
    }
}

pub fn move_question(played: &Match, is_coached: bool) -> String {
    let position = played.now();
    let who = match position.opponent() {
        Opponent::Person => format!("{}, choose", Opponent::Person.name(advised_seat(position))),
        _ => "Choose".into(),
    };
    let told = [position.situation()].into_iter().chain(position.tip().filter(|_| is_coached));
    format!("{}\n{who}: {}.", joined(told, " "), position.choices())
}

/// The last offer's cards as they turn over, or else how the run stands.
pub fn introduce_offer(offer: &Offer, mode: &dyn Mode, console: &Console) {
    console.say("");
    if let Some((cards, spread)) = offer.turned_over().zip(offer.spread.as_ref()) {
        console.say_all(cards.iter().map(|card| format!("{}. {}", card.title, figures(card))));
        return console.say(&spread.verdict);
    }
    // The question says how far along the way it is.
    let mut panel = mode.panel(None);
    panel.retain(|part| !matches!(part, Part::Track(..)));
    read_panel(&panel, console);
    console.say_all(offer.spread.iter().map(|spread| &spread.boss.1));
}

fn figures(choice: &Choice) -> String {
    let chances = choice.chances.iter().filter_map(|&(label, chance)| {
        Some(format!("{} {}", label.to_lowercase(), percent(chance?)))
    });
    let all = [choice.figure.clone()].into_iter().chain(chances).chain(choice.notes.clone());
    capital(&joined(all.filter(|figure| !figure.is_empty()), ", "))
}

pub fn offer_question(offer: &Offer) -> String {
    let choices = offer.choices.iter().zip(1..).map(|(choice, number)| {
        format!("\n{number}. {}. {} {}", choice.title, choice.text, figures(choice))
            .trim_end()
            .to_owned()
    });
    let holdings =
        if offer.holdings().count() == 0 { "" } else { ", or card to hear what you own" };
    format!(
        "{}{}\nChoose: 1 to {}{holdings}.",
        offer.question,
        choices.collect::<String>(),
        offer.choices.len()
    )
}
