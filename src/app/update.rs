use super::Model;
use super::context::Sitting;
use super::message::{Effect, Message, Slot};
use super::page::Nav;
use super::screens::help::Help;
use super::screens::replay::Replay;
use super::screens::table::Table;
use crate::ui::key::{Action, Key};
use crate::ui::keymap::Scope;

/// Applies a message. Whatever needs the outside world comes back as effects, in order.
pub fn update(model: &mut Model, message: Message) -> Vec<Effect> {
    let context = &mut model.context;
    match message {
        // Nothing is played blind in a window too small to show it.
        Message::Key(key) if !super::fits(model.size) => {
            if context.settings.keymap.keys(Action::Quit, Scope::Everywhere).contains(&key) {
                context.effects.push(Effect::Quit);
            }
        }
        Message::Key(key) => press(model, key),
        Message::Mouse(action) => {
            interrupt(model);
            act(model, action);
        }
        Message::Paste(text) => {
            let nav = model.page_mut().0.pasted(&text);
            if !go(model, nav) {
                model.context.tell("pasted text is only used for a seed, in the menu");
            }
        }
        Message::Resize(size) => model.size = size,
        Message::Tick(elapsed) => {
            let (page, context) = model.page_mut();
            page.tick(elapsed, context);
        }
        Message::Play(setup) => {
            context.choose(setup.clone());
            let table = Table::open(Slot::Arcade, setup, context);
            go(model, Nav::Home(Some(table.into())));
        }
        Message::Watch(session) => _ = go(model, Nav::Push(Replay::from_start(session).into())),
        Message::Resumed(session, path) => {
            let slot = context.install(Sitting::new(*session, path));
            let screen = Table::carry_on(slot, context);
            go(model, Nav::Home(screen));
        }
        Message::Solved(setup, solver) => _ = context.solvers.insert(setup, Some(solver)),
        Message::Saved(slot, result) => {
            let sitting = context.sitting_mut(slot);
            let failed_before = std::mem::replace(&mut sitting.saving_failed, result.is_err());
            match result {
                Ok(path) => sitting.path = path,
                Err(why) if !failed_before => context.tell(format!("not saving: {why}")),
                Err(_) => {}
            }
        }
        Message::Notice(text) => context.tell(text),
        Message::Answer(answer) => {
            _ = model
                .screens
                .iter_mut()
                .rev()
                .try_fold(*answer, |answer, screen| screen.page_mut().receive(answer))
        }
    }
    let (page, context) = model.page_mut();
    page.sync(context);
    for slot in [Slot::Arcade, Slot::Daily] {
        let sitting = context.sitting_mut(slot);
        let from = std::mem::replace(&mut sitting.recorded, sitting.session.events().len());
        let lines = sitting.session.lines_from(from);
        context.effects.extend((!lines.is_empty()).then_some(Effect::Record(slot, lines)));
    }
    std::mem::take(&mut context.effects)
}

/// Clears the notice and finishes any animation, and says whether there was one.
fn interrupt(model: &mut Model) -> bool {
    let (page, context) = model.page_mut();
    context.notice = None;
    page.skip(context)
}

fn press(model: &mut Model, key: Key) {
    let skipped = interrupt(model);
    let (page, context) = model.page_mut();
    let (scope, typed) = (page.scope(), page.typed(key, context));
    let understood = match typed {
        Some(nav) => go(model, nav),
        None => context.settings.keymap.action(key, scope).is_some_and(|action| act(model, action)),
    };
    if !understood && !skipped {
        let help = model.context.settings.keymap.label(Action::Help, scope);
        model
            .context
            .tell(format!("the {} key does nothing here. Press {help} for the keys", key.name()));
    }
}

/// Offers an action to the screen, then to what works everywhere. Says whether it meant anything.
fn act(model: &mut Model, action: Action) -> bool {
    let (page, context) = model.page_mut();
    let nav = match (page.act(action, context), action) {
        (Nav::Unknown, Action::Back) => Nav::Back,
        (Nav::Unknown, Action::Help) => Nav::Push(Help::of(page, context).into()),
        (Nav::Unknown, Action::Quit) => {
            context.effects.push(Effect::Quit);
            Nav::Stay
        }
        (nav, _) => nav,
    };
    go(model, nav)
}

fn go(model: &mut Model, nav: Nav) -> bool {
    let below = model.screens.len() - 1;
    let (keep, then) = match nav {
        Nav::Unknown => return false,
        Nav::Stay => return true,
        Nav::Reply(action) => return go(model, Nav::Back) && act(model, action),
        Nav::Push(screen) => (below + 1, Some(screen)),
        Nav::Replace(screen) => (below, Some(screen)),
        Nav::Back => (below, None),
        Nav::Home(screen) => (1, screen),
    };
    model.screens.truncate(keep.max(1));
    model.screens.extend(then);
    true
}
