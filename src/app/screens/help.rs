//! The rules and the keys of whatever screen is underneath.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};

use crate::app::effect::Effect;
use crate::app::header::dialog;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::rules::words::joined;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::surface::Surface;
use crate::ui::widgets::{height_of, wrapped};

const WIDTH: u16 = 72;
/// Of one entry in the table of keys.
const COLUMN: u16 = 24;

pub struct Help {
    title: &'static str,
    text: &'static str,
    /// Every key that does a thing, and the thing.
    keys: Vec<(String, Control)>,
    /// In paragraphs and then in keys, since unlike lines those do not depend on the size.
    scrolled: usize,
}

impl Help {
    pub fn init(keys: Keys, shared: &Shared) -> Self {
        let keymap = &shared.settings.keymap;
        let back = Control::new(Action::Back, "back");
        let key_line = Control::new(Action::KeyBar, "line of keys");
        let quit = Control::new(Action::Quit, "quit");
        // A page has buttons for a line of keys, and is left by closing it.
        let general = if shared.display.buttons { vec![back] } else { vec![key_line, back, quit] };
        let entry = |control: Control| match control.actions[..] {
            [action] => (joined(keymap.keys(action, keys.scope), " "), control),
            _ => (keymap.legend(&control, keys.scope), control),
        };
        let entries = keys.controls.iter().cloned().chain(general).map(entry).collect();
        Self { title: keys.title, text: keys.help, keys: entries, scrolled: 0 }
    }

    fn stops(&self, touch: bool) -> usize {
        self.text.lines().count() + if touch { 0 } else { self.keys.len() }
    }
}

impl Screen for Help {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let ScreenEvent::Action(action) = event else { return None };
        match action {
            Action::Up | Action::Down => {
                let scrolled = self.scrolled.saturating_add_signed(action.direction().into());
                self.scrolled = scrolled.min(self.stops(shared.display.touch).saturating_sub(1));
                Some(Vec::new())
            }
            Action::Quit => None,
            Action::Click(Target::Row(index)) => {
                Some(vec![Effect::Reply(self.keys[index].1.actions[0])])
            }
            _ => Some(vec![Effect::Close]),
        }
    }

    fn view(&self, _: &Shared, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let width = WIDTH.min(area.width - 4);
        let across = usize::from(width / COLUMN).max(1);
        let text_after = |skipped| {
            let paragraphs = self.text.lines().skip(skipped);
            wrapped(Text::from_iter(paragraphs.flat_map(|paragraph| [paragraph, ""])))
        };
        // On a touch screen, the buttons say what can be done.
        let keys = if surface.touch { &[] } else { &self.keys[..] };
        let height = height_of(&text_after(0), width) + keys.len().div_ceil(across) as u16;
        let inside = dialog(self.title, width, height, surface, area);
        let scrolled = if height > inside.height { self.scrolled } else { 0 };

        let text = text_after(scrolled);
        let rows = [Constraint::Length(height_of(&text, width)), Constraint::Fill(1)];
        let [top, table] = inside.layout(&Layout::vertical(rows));
        surface.render(text, top);
        let columns = Layout::horizontal(vec![Constraint::Fill(1); across]);
        let places = table.rows().flat_map(|line| columns.split(line).to_vec());
        let keys = keys.iter().enumerate().skip(scrolled.saturating_sub(self.text.lines().count()));
        for ((index, (keys, control)), place) in keys.zip(places) {
            let spans = [
                Span::styled(format!("{keys:>9} "), palette.accent),
                Span::styled(&control.label, palette.dim),
            ];
            surface.render(Line::from_iter(spans), place);
            if control.works && control.actions.len() == 1 {
                surface.on_click(place, Action::Click(Target::Row(index)));
            }
        }
        if height > inside.height {
            let border = Rect { width: inside.width + 2, ..inside };
            let mut state = ScrollbarState::new(self.stops(surface.touch)).position(scrolled);
            let scrollbar = Scrollbar::new(ScrollbarOrientation::VerticalRight);
            scrollbar.render(border, surface.buffer, &mut state);
        }
        surface.focus(inside);
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let close = Control::new(Action::Confirm, "close").when(shared.display.buttons);
        let controls = vec![close, Control::up_down("scroll")];
        Keys { title: self.title, help: self.text, scope: Scope::Everywhere, controls }
    }

    fn floats(&self) -> bool {
        true
    }
}
