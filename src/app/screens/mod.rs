//! The screens. None imports another: each names the next by its [`Route`], which is opened here.

mod calendar;
mod collection;
mod help;
mod history;
mod home;
mod lab;
mod offer;
mod options;
mod playbook;
mod prompt;
mod question;
mod replay;
mod review;
mod settings;
mod statistics;
mod summary;
mod table;
mod teach;

use self::prompt::{Asked, Prompt};
use super::effect::{Folder, Route};
use super::screen::{Keys, Screen};
use super::shared::Shared;
use crate::play::controller::Waiting;
use crate::tasks::Page;

pub fn home(shared: &Shared) -> Box<dyn Screen> {
    Box::new(home::Home::init(shared.display.is_a_page.then_some(Folder::Play), shared))
}

pub fn help(keys: Keys, shared: &Shared) -> Box<dyn Screen> {
    Box::new(help::Help::init(keys, shared))
}

pub fn open(route: Route, shared: &Shared) -> Box<dyn Screen> {
    match route {
        Route::Session(mode) => match shared.controller(mode).waiting() {
            Waiting::Choice(offer) => {
                Box::new(offer::OfferScreen::init(mode, offer.clone(), shared))
            }
            Waiting::Over => Box::new(summary::Summary::init(mode)),
            _ => Box::new(table::TableScreen::init(mode, shared)),
        },
        Route::Replay(snapshot, paused_at) => Box::new(replay::Replay::init(snapshot, paused_at)),
        Route::Review(snapshot, id) => Box::new(review::ReviewScreen::init(snapshot, id)),
        Route::Options(game) => Box::new(options::OptionsDialog::init(game, shared)),
        Route::Seed(typed) => Box::new(Prompt::init(Asked::Seed, &typed)),
        Route::GoTo(last) => Box::new(Prompt::init(Asked::Point(last), "")),
        Route::Name(work) => Box::new(Prompt::init(Asked::Name(work), "")),
        Route::Race => Box::new(Prompt::init(Asked::Race, "")),
        Route::Question(text, answers) => Box::new(question::Question::init(text, answers)),
        Route::Folder(folder) => Box::new(home::Home::init(Some(folder), shared)),
        Route::Calendar(mode) => Box::new(calendar::Calendar::init(mode)),
        Route::Lesson(rule) => Box::new(playbook::Lesson::init(rule)),
        Route::Playbook(chapter) => Box::new(playbook::PlaybookScreen::init(Some(chapter), shared)),
        Route::Page(Page::Playbook) => Box::new(playbook::PlaybookScreen::init(None, shared)),
        Route::Lab(game, strategies) => Box::new(lab::Lab::of(game, strategies)),
        Route::Page(Page::Lab) => Box::new(lab::Lab::default()),
        Route::Page(Page::Collection) => Box::new(collection::CollectionScreen::default()),
        Route::Page(Page::Teach) => Box::new(teach::Teach::default()),
        Route::Page(Page::History) => Box::new(history::History::default()),
        Route::Page(Page::Stats) => Box::new(statistics::StatisticsScreen::default()),
        Route::Page(Page::Settings) => Box::new(settings::SettingsScreen::init(shared)),
    }
}
