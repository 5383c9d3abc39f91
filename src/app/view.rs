use ratatui::Frame;
use ratatui::layout::Alignment;

use super::context::Context;
use super::page::Page;
use super::screens::Screen;
use super::{Model, SMALLEST};
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::stage::{self, Hotspots, Stage};

/// Past this size the arcade sits in the middle, since larger pieces would only be slower.
const LARGEST: (i32, i32) = (280, 80);

/// Draws the model, and says what a click on each part of the frame would mean.
pub fn view(model: &Model, frame: &mut Frame) -> Hotspots {
    let (context, page, size) = (&model.context, model.page(), frame.area().as_size());
    let (look, mut hotspots) = (context.settings.look(context.depth), Hotspots::default());
    let mut whole =
        Stage::new(frame.buffer_mut(), &mut hotspots, look, &context.settings.keymap, page.scope());
    whole.fill(look.panel());
    if super::fits(size) {
        let mut stage = whole.centred(LARGEST.0, LARGEST.1);
        let floor = model.screens.iter().rposition(|screen| !screen.page().floats()).unwrap_or(0);
        let mut body = stage.rows(1, stage.height - 2);
        let cramped = body.is_cramped();
        model.screens[floor..].iter().for_each(|screen| screen.page().draw(context, &mut body));
        context.notice.iter().for_each(|text| notice(text, &mut body));
        header(&model.screens[floor], cramped, context, &mut stage.rows(0, 1).padded(1));
        keys(page, model.screens.len(), context, &mut stage.rows(stage.height - 1, 1).padded(1));
    } else {
        whole.say(&format!(
            "Tossup needs {SMALLEST}, and this window is {size}. Your game is waiting."
        ));
    }
    look.reduce(frame.buffer_mut());
    hotspots
}

fn header(screen: &Screen, cramped: bool, context: &Context, stage: &mut Stage) {
    let page = screen.page();
    // A cramped screen has no border to carry its title, so the header does.
    let mut left = match screen {
        Screen::Menu(_) if !cramped => 0,
        Screen::Menu(_) => stage.put(0, 0, Role::Accent, "TOSSUP"),
        _ => stage.put(0, 0, Role::Accent, if cramped { page.about().0 } else { "TOSSUP" }),
    };
    if context.daily.iter().chain([&context.arcade]).any(|sitting| sitting.saving_failed) {
        left += 2 + stage.put(left + 2, 0, Role::Bad, "not saving");
    }
    let (look, mut room) = (stage.look, stage.columns(left + 2, stage.width));
    let seed = look.span(Role::Strong, page.seed(context));
    let label = (seed.width() as i32 + 5 <= room.width).then(|| look.span(Role::Dim, "seed "));
    room.spans(room.width, 0, Alignment::Right, label.into_iter().chain([seed]).collect());
}

fn notice(text: &str, stage: &mut Stage) {
    let lines = stage::wrap(text, stage.width - 4);
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as i32;
    // It lies on a border where there is one. Otherwise it covers whole rows.
    let (x, width) =
        if stage.is_cramped() || lines.len() > 1 { (0, stage.width) } else { (1, longest + 2) };
    for (y, line) in ((stage.height - lines.len() as i32).max(0)..).zip(&lines) {
        let mut row = stage.part(x, y, width, 1);
        row.wipe();
        row.put(1, 0, Role::Strong, line);
        row.fill(row.look.style(Role::Chosen));
    }
}

/// As many of the keys that work now as fit. Help always does, since it lists the rest.
fn keys(page: &dyn Page, depth: usize, context: &Context, stage: &mut Stage) {
    let mut own = page.controls(context);
    own.retain(|control| control.works);
    let back =
        Control::new(Action::Back, if depth == 2 && !page.floats() { "menu" } else { "back" })
            .when(depth > 1);
    let general = [
        Control::new(Action::Help, "help").when(!page.floats()),
        back,
        Control::new(Action::Quit, "quit").when(!page.floats()),
    ];
    let general = general.into_iter().filter(|control| control.works && !page.is_asking());
    let (first_general, gap) = (own.len(), if stage.width < 62 { 2 } else { 3 });
    let all: Vec<(String, Control)> = own
        .into_iter()
        .chain(general)
        .map(|control| (context.settings.keymap.legend(&control, page.scope()), control))
        .collect();
    let width =
        |index: usize| (all[index].0.chars().count() + 1 + all[index].1.label.len()) as i32 + gap;
    // Places go to help, then the screen's first few, then the way back, then the rest.
    let rank = |&index: &usize| match index.checked_sub(first_general) {
        Some(0) => 0,
        None if index < 4 => 1,
        Some(1) => 2,
        _ => 3,
    };
    let (mut shown, mut room): (Vec<usize>, _) = ((0..all.len()).collect(), stage.width + gap);
    shown.sort_by_key(rank);
    shown.retain(|&index| (width(index) <= room).then(|| room -= width(index)).is_some());
    shown.sort_unstable();
    let mut x = 0;
    for index in shown {
        let (legend, control) = &all[index];
        let taken = stage.put(x, 0, Role::Accent, legend);
        stage.put(x + taken + 1, 0, Role::Dim, control.label);
        if let [action] = control.actions[..] {
            stage.columns(x, width(index) - gap).clickable(action);
        }
        x += width(index);
    }
}
