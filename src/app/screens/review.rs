//! The whole review of one match: its worth as it went, the sum, and each moment that mattered
//! with its position beside it.

use std::sync::Arc;

use crate::analysis::advice::Advice;
use crate::analysis::habits::Habit;
use crate::analysis::review::Grade;
use crate::analysis::review::{Mistake, Review, Swing};
use crate::app::board::fresh_screen;
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::card;
use crate::play::knowledge::Missing;
use crate::play::report::Tone;
use crate::rules::game_move::GameMove;
use crate::rules::playbook::RuleInfo;
use crate::rules::words::capital;
use crate::session::event::MatchId;
use crate::session::played::Match;
use crate::tasks::Snapshot;
use crate::ui::action::{Action, Control, Target};
use crate::ui::game_screen::AnyScene;
use crate::ui::keymap::Scope;
use crate::ui::view::{
    Axis, Chart, Column, Felt, Figures, Panel, Phrase, Priority, Prose, Row, Sheet, Stroke, Table,
    View, Words, plain, quiet,
};

/// More than any chart has dots for.
const MOST_POINTS: usize = 1000;
const HELP: &str = "The chart follows what the match was worth to you after every step. What the throws changed is luck, and what your moves gave up is skill.\n\
    Each cross is a mistake. Choose one to see its position, with the best move lit. The grade goes by what was given up in the close calls: the decisions that were close enough to get wrong.";

/// A decision or a throw that is worth a second look.
struct Moment {
    /// How many steps had been taken in the position to show.
    at: usize,
    tone: Tone,
    label: String,
    what: String,
    change: String,
    told: String,
    /// The move to explain, and the one to light.
    played: Option<GameMove>,
    best: Option<GameMove>,
    /// The rule that was broken.
    rule: Option<&'static RuleInfo>,
}

impl Moment {
    fn of_mistake(Mistake { at, mark }: &Mistake, review: &Review) -> Self {
        let measure = review.last.info().measure;
        let is_forfeit = measure.is_forfeit(review.worths[at + 1 - review.skipped]);
        Self {
            at: *at,
            tone: Tone::Bad,
            label: mark.quality().to_string(),
            what: mark.played_name.clone(),
            change: if is_forfeit { "miss".into() } else { measure.signed(-mark.cost) },
            told: mark.sentence(),
            played: Some(mark.played.clone()),
            best: Some(mark.best.clone()),
            rule: mark.rule,
        }
    }

    /// It shows the mistake that its sentence tells of.
    fn of_habit(habit: &Habit, review: &Review, played: &Match) -> Option<Self> {
        let told = habit.told.as_ref()?;
        let is_told_of = |Mistake { at, mark }: &&Mistake| {
            let lapse = played.positions()[*at].lapse(&mark.played);
            mark.rule == Some(habit.rule)
                && lapse.is_some_and(|lapse| told.ends_with(&lapse.instance))
        };
        let worst = review.mistakes.iter().find(is_told_of)?;
        Some(Self {
            tone: Tone::Notable,
            label: "Habit".into(),
            what: format!("{} times", habit.broken),
            change: habit.game.measure.signed(-habit.cost),
            told: habit.sentence()?,
            played: None,
            ..Self::of_mistake(worst, review)
        })
    }

    fn of_swing(swing: &Swing, review: &Review) -> Self {
        let measure = review.last.info().measure;
        let (tone, verb) =
            if swing.change > 0.0 { (Tone::Good, "gave") } else { (Tone::Notable, "cost") };
        Self {
            at: swing.at + 1,
            tone,
            label: "Luck".into(),
            what: if swing.change > 0.0 { "best throw" } else { "worst throw" }.into(),
            change: measure.signed(swing.change),
            told: format!("{} That {verb} {}.", swing.told, measure.amount(swing.change)),
            played: None,
            best: None,
            rule: None,
        }
    }
}

fn sum_of(review: &Review) -> Panel {
    let mut figures = Figures::of(review.sum());
    if review.close.decisions > 0 {
        let right = review.close_calls_right();
        figures.push("Close calls", format!("{right} of {}", review.close.decisions));
    }
    if let Some(grade) = review.grade() {
        figures.push("Grade", grade);
    }
    let brief = quiet(review.sentence() + " " + &review.grade_sentence());
    Panel {
        brief: Some(brief),
        ..Panel::titled("The sum", figures).with_priority(Priority::Useful)
    }
}

pub struct ReviewScreen {
    snapshot: Snapshot,
    id: MatchId,
    /// None until the solver has arrived.
    review: Option<Arc<Review>>,
    moments: Vec<Moment>,
    cursor: usize,
    /// Why the selected mistake was one.
    reason: String,
}

impl ReviewScreen {
    pub fn init(snapshot: Snapshot, id: MatchId) -> Self {
        Self { snapshot, id, review: None, moments: Vec::new(), cursor: 0, reason: String::new() }
    }

    fn played(&self) -> &Match {
        self.snapshot.session().get(self.id)
    }

    /// A drill's own rule, or the selected moment's, or else the first that was broken.
    fn rule_to_drill(&self) -> Option<&'static RuleInfo> {
        let mut moments = self.moments.get(self.cursor).into_iter().chain(&self.moments);
        self.snapshot.mode().on_trial().or_else(|| moments.find_map(|moment| moment.rule))
    }

    /// Asks the solver about the match, and about the selected moment.
    fn follow(&mut self, shared: &Shared) -> Result<(), Missing> {
        let played = self.snapshot.session().get(self.id);
        let solver = shared.known.solver(&played.setup)?;
        if self.review.is_none() {
            let review = shared.known.review(played)?;
            let mistakes =
                review.mistakes.iter().map(|mistake| Moment::of_mistake(mistake, &review));
            let swings = review.luckiest.iter().chain(&review.unluckiest);
            let swings = swings.map(|swing| Moment::of_swing(swing, &review));
            let habit = review.costliest_habit().filter(|habit| habit.broken > 1);
            let habit = habit.and_then(|habit| Moment::of_habit(&habit, &review, played));
            self.moments = habit.into_iter().chain(mistakes).chain(swings).collect();
            self.review = Some(review);
        }
        let reason = self.moments.get(self.cursor).and_then(|moment| {
            let played_move = moment.played.as_ref()?;
            let advice = Advice::of(&played.positions()[moment.at], solver)?;
            let on_trial = self.snapshot.mode().on_trial();
            Some(advice.testing(on_trial).reason(solver, Some(played_move)))
        });
        self.reason = reason.unwrap_or_default();
        Ok(())
    }

    fn chart(&self, review: &Review) -> Chart {
        let measure = review.last.info().measure;
        // A forfeit is no figure, so it is drawn just past the worst that is.
        let figures = review.worths.iter().filter(|&&worth| !measure.is_forfeit(worth));
        let worst = figures.fold(review.start(), |a, &b| a.min(b));
        let height = |worth: f64| {
            measure.counted(if measure.is_forfeit(worth) { worst - 1.0 } else { worth })
        };
        let point = |index: usize| (index as f64, height(review.worths[index]));
        let last = review.worths.len() - 1;
        let line =
            (0..last).step_by(last.div_ceil(MOST_POINTS).max(1)).chain([last]).map(point).collect();
        let marks =
            review.mistakes.iter().map(|mistake| point(mistake.at - review.skipped)).collect();
        let selected =
            self.moments.get(self.cursor).map(|moment| point(moment.at - review.skipped));
        let y = if measure.is_share() {
            Axis::of_shares()
        } else {
            let axis = Axis::round(review.worths.iter().copied().map(height));
            let decimals = usize::from(axis.bounds[1] - axis.bounds[0] < 4.0);
            axis.labelled(|value| format!("{value:.decimals$}"))
        };
        Chart::new(
            Axis::new(0.0, last.max(1) as f64).named("the match, from its start to its end"),
            y,
        )
        .with_level(height(review.start()), Tone::Quiet)
        .with(Stroke::Bold, Tone::Notable, line)
        .with(Stroke::Crosses, Tone::Bad, marks)
        .with(Stroke::Diamonds, Tone::Strong, Vec::from_iter(selected))
    }

    fn list(&self, review: &Review) -> Panel {
        let row = |moment: &Moment| {
            Row::of([
                Phrase::new(moment.tone, &moment.label),
                plain(&moment.what),
                plain(&moment.change),
            ])
        };
        let columns = [Column::text(""), Column::text(""), Column::figure("")];
        let title = match review.mistakes.len() {
            0 => "No mistakes".into(),
            mistakes => format!("Mistakes: {mistakes}"),
        };
        Panel::titled(
            title,
            Table::new(columns, self.moments.iter().map(row)).with_cursor(self.cursor),
        )
    }

    fn position(&self, shared: &Shared) -> Felt {
        let played = self.played();
        let moment = self.moments.get(self.cursor);
        let at = moment.map_or(played.steps().len(), |moment| moment.at);
        let lit = moment.and_then(|moment| moment.best.as_ref());
        let scene = AnyScene { lit, ..AnyScene::still(&played.positions()[..=at]) };
        fresh_screen(&played.setup).view(scene, &shared.settings.keymap).doing(Action::Confirm)
    }

    fn words(&self, review: &Review) -> Words {
        let Some(moment) = self.moments.get(self.cursor) else {
            return plain(review.sentence()).into();
        };
        vec![Phrase::new(moment.tone, &moment.told), plain(format!(" {}", self.reason))]
    }
}

impl Screen for ReviewScreen {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(action @ (Action::Up | Action::Down)) => {
                self.cursor = action.step_round(self.cursor, self.moments.len())
            }
            ScreenEvent::Action(Action::Click(Target::Row(row))) if row != self.cursor => {
                self.cursor = row
            }
            ScreenEvent::Action(Action::Confirm | Action::Throw | Action::Click(_)) => {
                let at = self.moments.get(self.cursor).map_or(0, |moment| moment.at);
                let point = self.snapshot.session().moment(self.id, at);
                return Some(vec![Effect::Open(Route::Replay(self.snapshot.clone(), Some(point)))]);
            }
            ScreenEvent::Action(Action::Drill) => {
                return Some(vec![Effect::drill(self.rule_to_drill()?)]);
            }
            ScreenEvent::Changed => {}
            _ => return None,
        }
        Some(Effect::needs_of(self.follow(shared)))
    }

    fn view(&self, shared: &Shared) -> View {
        let info = self.played().setup.info();
        let sheet = Sheet::titled(format!("Review: {}", info.name));
        let Some(review) = &self.review else {
            return View::Sheet(sheet.saying("Working out the odds..."));
        };
        let chart = Panel::titled(capital(info.measure.title()), self.chart(review));
        let stars = review.grade().map(Grade::stars);
        let sheet = Sheet { subtitle: card::bare(self.played()).title, stars, ..sheet }
            .with_row(vec![chart.with_priority(Priority::Spare), sum_of(review)])
            .with_row(vec![self.list(review), Panel::spare(self.position(shared))])
            .with_foot(Prose::body(self.words(review)));
        View::Sheet(sheet)
    }

    fn keys(&self, _: &Shared) -> Keys {
        let controls = vec![
            Control::new(Action::Confirm, "replay"),
            Control::up_down("choose").when(self.moments.len() > 1),
            Control::new(Action::Drill, "drill the rule").when(self.rule_to_drill().is_some()),
        ];
        Keys { title: "Review", help: HELP, scope: Scope::Study, controls }
    }
}
