//! What a screen can ask for. These are plain data: the root of the app carries out an [`Effect`],
//! and hands the host a [`Task`] for whatever needs the outside world.

use crate::analysis::pricing::Chapter;
use crate::play::controller::Command;
use crate::play::knowledge::Missing;
use crate::play::modes::class::Classwork;
use crate::play::modes::puzzles::drill;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::playbook::RuleInfo;
use crate::rules::setup::Setup;
use crate::session::event::MatchId;
use crate::tasks::{Job, Opening, Page, Snapshot, Task};
use crate::ui::action::Action;
use crate::ui::settings::Settings;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Put a screen over this one.
    Open(Route),
    /// Put a screen in this one's place.
    Replace(Route),
    Close,
    /// Close, and hand an action to the screen underneath.
    Reply(Action),
    /// Show a remark until the next key.
    Notify(String),
    /// Something new is on show, which the player needs a moment to take in.
    Revealed,
    Play(ModeId, Command),
    /// Fetch it. The screen is told when anything arrives, and asks again if this has not.
    Need(Missing),
    /// Play the game with these options from now on.
    Choose(Setup),
    ChangeSettings(Box<Settings>),

    /// Start slow work, in place of any that this screen has started. Closing cancels it.
    Start(Job),
    /// Send lines to a friend.
    Share(String),
    HandIn(String),
    /// Leave every screen, and go there.
    Go(Opening),
    Do(Task),
}

impl Effect {
    pub fn notify(remark: impl ToString) -> Self {
        Self::Notify(remark.to_string())
    }

    /// Asks for whatever some work found missing.
    pub fn needs_of(work: Result<(), Missing>) -> Vec<Self> {
        Vec::from_iter(work.err().map(Self::Need))
    }

    /// Five positions that test a rule.
    pub fn drill(rule: &RuleInfo) -> Self {
        Self::Start(Job::Open(Request::new(drill::INFO.id).with("rule", rule.id)))
    }
}

/// A screen, and what it opens with. Screens name each other only in this way.
#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// Whichever screen suits what that mode's session is waiting for.
    Session(ModeId),
    /// From the start, or after so many events. Within a match it is paused.
    Replay(Snapshot, Option<usize>),
    Review(Snapshot, MatchId),
    Options(GameId),
    /// Asks for a seed, with this typed already.
    Seed(String),
    /// Asks for a number up to this.
    GoTo(usize),
    /// Asks who is playing the match that a class was set.
    Name(Classwork),
    /// Asks for a friend's line.
    Race,
    /// A question, and what yes and no each say and do.
    Question(String, [(String, Vec<Effect>); 2]),
    Page(Page),
    Folder(Folder),
    Playbook(Chapter),
    /// With any strategies to begin with.
    Lab(GameId, Vec<String>),
    Calendar(ModeId),
    Lesson(&'static RuleInfo),
}

/// What a row of the home screen opens onto, or one of the three places that a page's home has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Folder {
    Of(ModeId),
    More,
    Play,
    Learn,
    You,
}
