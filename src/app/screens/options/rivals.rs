//! A game's rivals side by side: how hard each is, and the player's record against it.

use crate::analysis::rivalry::Beaten;
use crate::app::effect::Effect;
use crate::app::shared::Shared;
use crate::play::card::against;
use crate::rules::options::Value;
use crate::rules::seat::Opponent;
use crate::rules::setup::Setup;
use crate::session::scoreboard::Tally;
use crate::tasks::Job;
use crate::ui::action::{Action, Target};
use crate::ui::view::{Choice, ChoiceKind, Choices, Panel, good, plain, quiet, strong};

struct Standing {
    setup: Setup,
    record: Tally,
    /// None until it has been worked out.
    beaten: Option<Beaten>,
}

pub struct Rivals {
    all: Vec<Standing>,
    /// The one whose figure is being worked out.
    asked: Option<usize>,
}

/// The setup against each of its game's rivals, the weakest first.
fn setups(setup: &Setup) -> Vec<Setup> {
    let offered = setup.info().options.iter().flat_map(|spec| spec.offered());
    let facing = |value: Value| {
        let Value::Opponent(contender) = value else { return None };
        let mut setup = setup.clone();
        setup.options.set("vs", contender.id).ok()?;
        matches!(contender.opponent, Opponent::Rival(_)).then_some(setup)
    };
    offered.filter_map(facing).collect()
}

impl Standing {
    fn difficulty(&self) -> String {
        match self.beaten {
            Some(exact @ Beaten::Exactly(_)) => format!("{:.0}%", 100.0 * exact.share()),
            Some(simulated) => format!("about {:.0}%", 100.0 * simulated.share()),
            None => "...".into(),
        }
    }

    fn record(&self) -> String {
        let Tally { wins, games, .. } = self.record;
        if games == 0 { "not met yet".into() } else { format!("you won {wins}/{games}") }
    }
}

impl Rivals {
    pub fn of(setup: &Setup, shared: &Shared) -> Self {
        let free_play = shared.free_play();
        let records = shared
            .known
            .records
            .as_ref()
            .map(|records| records.with(free_play.session(), free_play.digest()));
        let standing = |setup: Setup| {
            let mut record = Tally::default();
            let rival = || against(&setup, setup.options.opponent());
            let rows = records.iter().flat_map(|records| records.rows(rival()));
            rows.for_each(|row| record.merge(row.tally));
            Standing { setup, record, beaten: None }
        };
        Self { all: setups(setup).into_iter().map(standing).collect(), asked: None }
    }

    pub fn setup(&self, index: usize) -> &Setup {
        &self.all[index].setup
    }

    pub fn rated(&mut self, beaten: Option<Beaten>) {
        if let Some(index) = self.asked.take() {
            self.all[index].beaten = beaten;
        }
    }

    /// Keeps up with the other options, and asks for the next figure that is missing.
    pub fn follow(&mut self, setup: &Setup, shared: &Shared) -> Option<Effect> {
        for (standing, setup) in self.all.iter_mut().zip(setups(setup)) {
            if standing.setup != setup {
                *standing = Standing { setup, beaten: None, ..*standing };
                self.asked = None;
            }
        }
        if self.asked.is_some() {
            return None;
        }
        let next = self.all.iter().position(|standing| standing.beaten.is_none())?;
        let setup = self.all[next].setup.clone();
        Some(match shared.known.solver(&setup) {
            Ok(solver) => {
                self.asked = Some(next);
                Effect::Start(Job::Rival(setup, solver.clone()))
            }
            Err(missing) => Effect::Need(missing),
        })
    }

    /// With no room for them all, it tells only of the one that is chosen.
    pub fn panel(&self, chosen: &Setup) -> Option<Panel> {
        let mut brief = None;
        let mut choices = Vec::new();
        for (index, standing) in self.all.iter().enumerate() {
            let opponent = standing.setup.options.opponent();
            let is_selected = opponent == chosen.options.opponent();
            let (difficulty, record) = (standing.difficulty(), standing.record());
            if is_selected {
                brief = Some(quiet(format!("Best play wins {difficulty}; {record}.")));
            }
            let record = if standing.record.wins > 0 { good(record) } else { quiet(record) };
            choices.push(Choice {
                title: strong(opponent.label()),
                text: vec![quiet("best play wins\n"), plain(difficulty + "\n"), record],
                medal: opponent.medal(),
                is_selected,
                action: Some(Action::Click(Target::Piece(index))),
                ..Choice::default()
            });
        }
        if choices.is_empty() {
            return None;
        }
        Some(Panel { brief, ..Panel::spare(Choices { kind: ChoiceKind::Portraits, choices }) })
    }
}
