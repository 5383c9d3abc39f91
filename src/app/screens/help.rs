//! The rules and the keys of whatever screen is underneath.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};

use crate::app::effect::Effect;
use crate::app::header::dialog;
use crate::app::screen::{Event, Keys, Screen};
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

pub enum Message {
    Scroll(i16),
    Close,
    /// One of the keys was clicked.
    Use(Action),
}

impl Help {
    pub fn init(keys: Keys, shared: &Shared) -> Self {
        let keymap = &shared.settings.keymap;
        let general = [
            Control::new(Action::KeyBar, "line of keys"),
            Control::new(Action::Back, "back"),
            Control::new(Action::Quit, "quit"),
        ];
        let entry = |control: Control| match control.actions[..] {
            [action] => (joined(keymap.keys(action, keys.scope), " "), control),
            _ => (keymap.legend(&control, keys.scope), control),
        };
        Self {
            title: keys.title,
            text: keys.help,
            keys: keys.controls.iter().cloned().chain(general).map(entry).collect(),
            scrolled: 0,
        }
    }

    fn stops(&self) -> usize {
        self.text.lines().count() + self.keys.len()
    }
}

impl Screen for Help {
    type Message = Message;

    const FLOATS: bool = true;

    fn message(&self, event: Event) -> Option<Message> {
        match event {
            Event::Action(action @ (Action::Up | Action::Down)) => {
                Some(Message::Scroll(action.direction()))
            }
            Event::Action(Action::Quit) => None,
            Event::Action(Action::Click(Target::Row(index))) => {
                Some(Message::Use(self.keys[index].1.actions[0]))
            }
            Event::Action(_) => Some(Message::Close),
            _ => None,
        }
    }

    fn update(&mut self, message: Message, _: &Shared) -> Vec<Effect> {
        match message {
            Message::Scroll(by) => {
                self.scrolled = self.scrolled.saturating_add_signed(by.into()).min(self.stops() - 1)
            }
            Message::Close => return vec![Effect::Close],
            Message::Use(action) => return vec![Effect::Reply(action)],
        }
        Vec::new()
    }

    fn view(&self, _: &Shared, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let width = WIDTH.min(area.width - 4);
        let across = usize::from(width / COLUMN).max(1);
        let text_after = |skipped| {
            wrapped(Text::from_iter(
                self.text.lines().skip(skipped).flat_map(|paragraph| [paragraph, ""]),
            ))
        };
        let height = height_of(&text_after(0), width) + self.keys.len().div_ceil(across) as u16;
        let inside = dialog(self.title, width, height, surface, area);
        let scrolled = if height > inside.height { self.scrolled } else { 0 };

        let text = text_after(scrolled);
        let [top, table] = inside.layout(&Layout::vertical([
            Constraint::Length(height_of(&text, width)),
            Constraint::Fill(1),
        ]));
        surface.render(text, top);
        let columns = Layout::horizontal(vec![Constraint::Fill(1); across]);
        let places = table.rows().flat_map(|line| columns.split(line).to_vec());
        let keys =
            self.keys.iter().enumerate().skip(scrolled.saturating_sub(self.text.lines().count()));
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
            Scrollbar::new(ScrollbarOrientation::VerticalRight).render(
                border,
                surface.buffer,
                &mut ScrollbarState::new(self.stops()).position(scrolled),
            );
        }
        surface.focus(inside);
    }

    fn keys(&self, _: &Shared) -> Keys {
        Keys {
            title: self.title,
            help: self.text,
            scope: Scope::Everywhere,
            controls: vec![Control::up_down("scroll")],
        }
    }
}
