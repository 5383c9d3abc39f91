//! A game's rivals side by side: how hard each is, and the player's record against it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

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
use crate::ui::layout::{bottom_lines, row_of, top_line};
use crate::ui::surface::Surface;
use crate::ui::widgets::Drawing;

/// Of a line of portraits, with the words under them.
const HEIGHT: u16 = 9;

fn across(width: u16) -> usize {
    if width < Rivals::WIDTH { 2 } else { 4 }
}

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
    pub const WIDTH: u16 = 62;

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

    /// Side by side, or two to a line where that is too wide.
    pub fn height(&self, width: u16) -> u16 {
        HEIGHT * self.all.len().div_ceil(across(width)) as u16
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
        let unrated = self.all.iter().position(|standing| standing.beaten.is_none());
        let next = unrated.filter(|_| self.asked.is_none())?;
        let setup = self.all[next].setup.clone();
        Some(match shared.known.solver(&setup) {
            Ok(solver) => {
                self.asked = Some(next);
                Effect::Start(Job::Rival(setup, solver.clone()))
            }
            Err(missing) => Effect::Need(missing),
        })
    }

    /// The chosen opponent's habit, with its figures if there is no room to show them apart.
    pub fn describe(&self, setup: &Setup, with_figures: bool) -> String {
        let habit = setup.options.contender().map_or("", |contender| contender.habit);
        let opponent = setup.options.opponent();
        let standing =
            self.all.iter().find(|standing| standing.setup.options.opponent() == opponent);
        match standing.filter(|_| with_figures) {
            Some(standing) => {
                format!("{habit} Best play wins {}; {}.", standing.difficulty(), standing.record())
            }
            None => habit.into(),
        }
    }

    pub fn view(&self, chosen: &Setup, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let lines = self.all.chunks(across(area.width)).zip(area.rows().step_by(HEIGHT.into()));
        let places =
            lines.flat_map(|(line, top)| row_of(Rect { height: HEIGHT, ..top }, line.len(), 14, 2));
        for (index, (standing, place)) in self.all.iter().zip(places).enumerate() {
            let opponent = standing.setup.options.opponent();
            let is_chosen = opponent == chosen.options.opponent();
            let [portrait, words] = bottom_lines(top_line(place)[1], 4);
            surface.fill(place, if is_chosen { palette.felt } else { palette.panel });
            surface.render(Drawing { name: &opponent.label(), palette }, portrait);
            let name = if is_chosen { palette.accent } else { palette.strong };
            let record = if standing.record.wins > 0 { palette.good } else { palette.dim };
            let lines = [
                Line::styled(format!(" {} ", opponent.label()), name),
                Line::styled("best play wins", palette.dim),
                Line::styled(standing.difficulty(), palette.text),
                Line::styled(standing.record(), record),
            ];
            surface.render(Text::from_iter(lines).centered(), words);
            surface.on_click(place, Action::Click(Target::Piece(index)));
        }
    }
}
