//! A player's own program in seat 0. Only the command line can start one.

use std::io;
use std::path::Path;
use std::time::Duration;

use color_eyre::eyre::{Report, Result, eyre};
use serde::Serialize;
use serde_json::{Map, Value};

use super::process::{Fault, LONGEST_ANSWER, Process};
use crate::analysis::simulation::Experiment;
use crate::rules::game::top;
use crate::rules::game_move::GameMove;
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::position::{GamePosition, STEPS_AT_A_TIME};
use crate::rules::progress::Progress;
use crate::rules::seat::Seat;
use crate::rules::solver::Solver;
use crate::rules::turn::{Chance, Verdict};
use crate::rules::words::{inert, quoted, shell_word};

const PROTOCOL: u8 = 1;
/// The first answer has to wait for the program to start.
const FIRST_PATIENCE: Duration = Duration::from_secs(10);
const PATIENCE: Duration = Duration::from_secs(2);
const COSTLIEST_KEPT: usize = 5;
const EXTRA_LINE: &str =
    "printed more than one line for one decision. Print only the move, and anything else to stderr";
/// The program that runs a script, by the ending of its name.
const INTERPRETERS: [(&str, &str); 4] =
    [(".py", "python3"), (".js", "node"), (".rb", "ruby"), (".sh", "sh")];

#[derive(Serialize)]
struct BotPrompt<'a> {
    protocol: u8,
    game: GameId,
    options: &'a Options,
    position: Map<String, Value>,
    moves: &'a [GameMove],
}

#[derive(Clone, Serialize)]
pub struct CostlyMove {
    /// As `tossup odds` takes it.
    pub position: Vec<String>,
    pub played: GameMove,
    pub best: GameMove,
    pub cost: f64,
    #[serde(skip)]
    pub cost_in_words: String,
}

/// What a bot gave up, in the matches that it finished.
#[derive(Clone, Default)]
pub struct Losses {
    pub total: f64,
    /// Costliest first.
    pub costliest: Vec<CostlyMove>,
}

pub struct Bot<'a> {
    command: &'a str,
    experiment: Experiment,
    solver: &'a Solver,
    progress: &'a Progress,
    process: Process,
    /// The position that it was last asked about.
    asked: Option<GamePosition>,
    pub losses: Losses,
}

/// The program and its arguments, divided as a shell would but with nothing expanded.
pub fn words(command: &str) -> Result<Vec<String>, BadInput> {
    // On Windows a backslash is part of a path.
    let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() };
    shlex::split(&escaped).filter(|words| !words.is_empty()).ok_or_else(|| {
        BadInput(format!(
            "--bot takes a command with its quotes closed, as in \"python3 mine.py\", not {}",
            quoted(command)
        ))
    })
}

fn cannot_start(command: &str, program: &str, error: &io::Error) -> Report {
    let is_unfound = error.kind() == io::ErrorKind::NotFound;
    let is_here = Path::new(program).is_file();
    let why = match (is_unfound, is_here) {
        (true, false) => "there is no such program or file".into(),
        (true, true) => "it is not a program that the system can find".into(),
        (false, _) => error.kind().to_string(),
    };
    let better = match INTERPRETERS.iter().find(|(ending, _)| program.ends_with(ending)) {
        Some((_, interpreter)) => Some(format!("{interpreter} {command}")),
        None => (is_unfound && is_here && !program.contains('/')).then(|| format!("./{command}")),
    };
    let advice =
        better.and_then(|better| shell_word(&better)).map(|better| format!(". Try --bot {better}"));
    eyre!("cannot start the bot {}: {why}{}", inert(program), advice.unwrap_or_default())
}

impl<'a> Bot<'a> {
    pub fn start(
        command: &'a str,
        experiment: Experiment,
        solver: &'a Solver,
        progress: &'a Progress,
    ) -> Result<Self> {
        let words = words(command)?;
        let process = Process::start(&words[0], &words[1..])
            .map_err(|error| cannot_start(command, &words[0], &error))?;
        let losses = Losses::default();
        Ok(Self { command, experiment, solver, progress, process, asked: None, losses })
    }

    /// Plays one match, unless it is stopped first.
    pub fn play(&mut self, chance: &mut dyn Chance) -> Result<Option<Verdict>> {
        let mut position = self.experiment.setup.begin();
        let players = [None, Some(self.experiment.players[Seat::Them])];
        let mut lost = 0.0;
        while !self.progress.is_stopped() {
            position.play_on(players, self.solver, chance, STEPS_AT_A_TIME);
            if let Some(verdict) = position.verdict() {
                self.losses.total += lost;
                return Ok(Some(verdict));
            }
            match position.moves().as_slice() {
                _ if position.person_to_move().is_none() => {}
                [forced] => position.play(forced),
                moves => match self.decide(&mut position, moves) {
                    Ok(cost) => lost += cost,
                    Err(_) if self.progress.is_stopped() => break,
                    Err(what) => return Err(self.failure(&what, &position)),
                },
            }
        }
        Ok(None)
    }

    /// Ends the program. Its results stand only if this succeeds.
    pub fn finish(&mut self) -> Result<()> {
        match self.asked.take() {
            Some(position) if self.is_behind(&position) && !self.progress.is_stopped() => {
                Err(self.failure(EXTRA_LINE, &position))
            }
            _ => Ok(()),
        }
    }

    /// Ends the program, and says whether its move for the last position was still unread. Then an
    /// extra line has been taken for an answer. Other last words do no harm.
    fn is_behind(&mut self, last: &GamePosition) -> bool {
        self.process.end(|line| last.read_move(line).is_ok())
    }

    /// Makes the bot's move, and gives its cost. The error is what the bot did instead.
    fn decide(&mut self, position: &mut GamePosition, moves: &[GameMove]) -> Result<f64, String> {
        let setup = &self.experiment.setup;
        let question = BotPrompt {
            protocol: PROTOCOL,
            game: setup.game(),
            options: &setup.options,
            position: position.describe(),
            moves,
        };
        let mut line = serde_json::to_vec(&question).expect("a question has only text keys");
        line.push(b'\n');
        let is_first = self.asked.replace(position.clone()).is_none();
        let patience = if is_first { FIRST_PATIENCE } else { PATIENCE };
        let answer = self.process.ask(line, patience, self.progress).map_err(|fault| match fault {
            Fault::ExtraLine => EXTRA_LINE.into(),
            Fault::Exited => "exited without answering".into(),
            Fault::EndlessLine => format!("wrote {LONGEST_ANSWER} bytes without ending its line"),
            Fault::TooSlow => format!(
                "gave no answer in {} s. Does it flush its output after each line, as print(move, flush=True) does?",
                patience.as_secs()
            ),
        })?;
        match position.read_move(&answer) {
            Ok(played) => {
                let cost = self.weigh(position, played.clone());
                position.play(&played);
                Ok(cost)
            }
            Err(_) if self.is_behind(position) => Err(EXTRA_LINE.into()),
            Err(why) => Err(format!("answered {}, but {why}", quoted(&answer))),
        }
    }

    fn weigh(&mut self, position: &GamePosition, played: GameMove) -> f64 {
        let info = position.info();
        let worths = position.worths(self.solver, Seat::You);
        let best = top(&worths);
        let worth =
            worths.iter().find(|(choice, _)| *choice == played).map_or(best, |&(_, worth)| worth);
        let cost = best - worth;
        if cost <= info.nature.tie() {
            return 0.0;
        }
        let costliest = &mut self.losses.costliest;
        let place = costliest.partition_point(|other| other.cost >= cost);
        if place >= COSTLIEST_KEPT {
            return cost;
        }
        let position = Pairs::from(position.describe()).words();
        if !costliest.iter().any(|other| other.position == position && other.played == played) {
            let cost_in_words = info.measure.cost(best, worth);
            let (best, _) =
                worths.into_iter().find(|&(_, worth)| worth == best).expect("one move is best");
            costliest.insert(place, CostlyMove { position, played, best, cost, cost_in_words });
            costliest.truncate(COSTLIEST_KEPT);
        }
        cost
    }

    fn failure(&mut self, what: &str, position: &GamePosition) -> Report {
        let game = self.experiment.setup.game();
        let mut lines = vec![
            format!("the bot {} {what}", quoted(self.command)),
            format!("Position: {game} {}", Pairs::from(position.describe())),
            format!("Moves: {}", position.choices()),
        ];
        let stderr = self.process.last_words();
        if !stderr.trim().is_empty() {
            lines.push("The end of its stderr:".into());
            lines.extend(stderr.lines().map(|line| format!("  {}", inert(line))));
        }
        eyre!(lines.join("\n"))
    }
}
