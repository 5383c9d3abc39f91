//! The link that leads back to where the player is, for a page that may be reloaded.

use super::effect::Route;
use super::model::Model;
use crate::play::link::Link;
use crate::store::open_session::OpenSession;

impl Model {
    pub fn bookmark(&self) -> Link {
        let link = |route: &Route| match route {
            Route::Session(mode) => self.shared.sessions.get(mode).and_then(back_to),
            Route::Page(page) => Some(Link::to(&[page.into()])),
            Route::Name(work) => Some(work.link()),
            Route::Lab(game, strategies) => {
                let link =
                    Link::from_command(&format!("lab {}", self.shared.setup(*game).text().0));
                Some(strategies.iter().fold(link.ok()?, |link, name| link.with("strategy", name)))
            }
            Route::Playbook(chapter) => {
                Link::from_command(&format!("playbook {}", chapter.setup.text().0)).ok()
            }
            Route::Replay(snapshot, None) => {
                let records = self.shared.known.records().ok()?;
                let digest = records.digest_of(snapshot.session())?;
                Some(Link::to(&["replay", &digest.file.to_string()]))
            }
            _ => None,
        };
        self.screens.iter().rev().find_map(|open| link(open.route.as_ref()?)).unwrap_or_default()
    }
}

fn back_to(opened: &OpenSession) -> Option<Link> {
    let controller = &opened.controller;
    let table = if controller.info.picks_games() { controller.table() } else { None };
    Some(match (opened.file(), table) {
        (Some(file), Some(played)) => {
            Link::to(&["resume", &file.to_string()]).with("table", played.setup.text().0)
        }
        (Some(file), None) => Link::to(&["resume", &file.to_string()]),
        (None, Some(played)) => {
            let link = Link::from_command(&format!("play {}", played.setup.text().0)).ok()?;
            let link = link.on(&controller.session().header.terms);
            let seed = controller.chosen_seed();
            seed.iter().fold(link, |link, seed| link.with("seed", seed.as_str()))
        }
        (None, None) => controller.info.link(opened.request.as_ref()?),
    })
}
