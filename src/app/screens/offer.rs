//! A choice between matches, laid out on the felt.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders};

use crate::app::board::{Heading, frame};
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::app::sidebar::Sidebar;
use crate::games;
use crate::play::controller::{Command, Waiting};
use crate::play::report::{Choice, Offer};
use crate::play::request::ModeId;
use crate::session::scoreboard::Scoreboard;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::layout::centred;
use crate::ui::palette::Palette;
use crate::ui::pieces::emblem;
use crate::ui::surface::Surface;
use crate::ui::widgets::{height_of, wrapped};

pub struct OfferScreen {
    mode: ModeId,
    offer: Offer,
    score: Scoreboard,
    cursor: usize,
}

impl OfferScreen {
    pub fn init(mode: ModeId, offer: Offer, shared: &Shared) -> Self {
        Self { mode, offer, score: Scoreboard::of(shared.controller(mode).session()), cursor: 0 }
    }

    /// The choice that an action takes, if any.
    fn taken_by(&self, action: Action) -> Option<usize> {
        match action {
            Action::Confirm => Some(self.cursor),
            Action::Click(Target::Row(index)) => Some(index),
            Action::Digit(digit @ 1..) if usize::from(digit) <= self.offer.choices.len() => {
                Some(usize::from(digit) - 1)
            }
            _ => None,
        }
    }

    fn view_felt(&self, surface: &mut Surface, felt: Rect) {
        let palette = surface.palette;

        let felt = centred(felt, 84, felt.height).inner(Margin::new(u16::from(felt.width > 44), 0));
        let count = self.offer.choices.len() as u16;
        let question = wrapped(self.offer.question.as_str()).centered().style(palette.strong);
        let question_height = height_of(&question, felt.width - 2);
        let each = (felt.height.saturating_sub(question_height) / count)
            .min((felt.height / 3 - 1).max(4))
            .clamp(2, 9);
        let spare = felt.height.saturating_sub(question_height + count * each);
        let gap = spare / (count + 1);
        let stack = Constraint::Length(count * (each + gap) - gap);
        let rows = Layout::vertical([Constraint::Length(question_height), stack]);
        let [top, stack] = felt.layout(&rows.flex(Flex::SpaceEvenly));
        surface.render(question, top.inner(Margin::new(1, 0)));
        let places = Layout::vertical(vec![Constraint::Length(each); count.into()]);
        let places = places.spacing(gap).split(stack);
        for (index, (choice, &place)) in self.offer.choices.iter().zip(places.iter()).enumerate() {
            self.view_choice(index, choice, surface, place);
        }
    }

    fn view_choice(&self, index: usize, choice: &Choice, surface: &mut Surface, place: Rect) {
        let palette = surface.palette;
        let is_selected = index == self.cursor;
        let card = card(
            (!surface.touch).then_some(index + 1),
            choice,
            is_selected,
            place.as_size(),
            palette,
        );
        let inside = card.inner(place);
        surface.fill(place, palette.well);
        surface.render(card, place);
        surface.on_click(place, Action::Click(Target::Row(index)));
        if is_selected {
            surface.focus(place);
        }

        let emblem_of = |game| games::cabinet(game).emblem;
        // A narrow card has room for one piece beside its words.
        let (tokens, pieces_width) = match choice.game.filter(|_| inside.height >= 3).map(emblem_of)
        {
            None => (&[][..], 2),
            Some(tokens) if inside.width < 50 => (&tokens[..1], 11),
            Some(tokens) => (&tokens[..2], 5 * inside.height + 3),
        };
        let [pieces, text] = inside.layout(
            &Layout::horizontal([Constraint::Length(pieces_width), Constraint::Fill(1)]).spacing(1),
        );
        surface.pieces(&emblem(tokens, 1.0, pieces), pieces);
        let text = Rect { width: text.width.saturating_sub(1), ..text };
        let words = wrapped(choice.text.as_str()).style(palette.text);
        let height = height_of(&words, text.width);
        // With no border round it, it stays next to its own title.
        let text =
            if has_border(place.as_size()) { centred(text, text.width, height) } else { text };
        surface.render(words, text);
    }
}

fn has_border(card: Size) -> bool {
    card.height >= 4
}

/// The edge of a choice: its number, title and figure above, and its notes below.
fn card(
    number: Option<usize>,
    choice: &Choice,
    is_selected: bool,
    size: Size,
    palette: &Palette,
) -> Block<'static> {
    let style = if is_selected { palette.chosen } else { palette.accent };
    let key = Span::styled(number.map_or(String::new(), |number| format!(" {number} ")), style);
    let mut card = Block::new()
        .title(Line::from_iter([key, Span::styled(format!(" {} ", choice.title), palette.strong)]));
    if !choice.figure.is_empty() {
        card = card
            .title(Line::styled(format!(" {} ", choice.figure), palette.accent).right_aligned());
    }
    if has_border(size) {
        card = card
            .borders(Borders::ALL)
            .border_type(BorderType::Rounded)
            .border_style(if is_selected { palette.accent } else { palette.line });
    }
    let words = wrapped(choice.text.as_str());
    let has_a_spare_line = 1 + height_of(&words, size.width.saturating_sub(4)) < size.height;
    let notes = match &choice.notes[..] {
        all if has_border(size) => all,
        [.., last] if has_a_spare_line => std::slice::from_ref(last),
        _ => &[],
    };
    for note in notes {
        let note = Line::styled(format!(" {note} "), palette.dim);
        card = card.title_bottom(note.right_aligned());
    }
    card
}

impl Screen for OfferScreen {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let is_on_offer = matches!(shared.controller(self.mode).waiting(), Waiting::Choice(_));
        let move_on = Effect::Replace(Route::Session(self.mode));
        Some(match event {
            ScreenEvent::Changed if is_on_offer => vec![Effect::Revealed],
            ScreenEvent::Changed => vec![move_on],
            ScreenEvent::Action(action @ (Action::Up | Action::Down)) => {
                self.cursor = action.step_round(self.cursor, self.offer.choices.len());
                Vec::new()
            }
            // The key that goes on from a card must not also make a choice.
            ScreenEvent::Action(Action::Throw) => {
                let key = shared.settings.keymap.label(Action::Confirm, Scope::Table);
                vec![Effect::notify(format!("take one by its number, or with {key}"))]
            }
            ScreenEvent::Action(action) => {
                let take = Command::Choose(self.taken_by(action)?);
                vec![Effect::Play(self.mode, take), move_on, Effect::Revealed]
            }
            _ => return None,
        })
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let controller = shared.controller(self.mode);
        let palette = surface.palette;
        let name = controller.info.name;
        let sidebar = Sidebar {
            score: Some(&self.score),
            mode: controller.mode(),
            keeps_purse: controller.info.keeps_purse,
            table: None,
            insight: None,
            rules: self.offer.choices[self.cursor].rules.unwrap_or(controller.info.rules),
            ranking: None,
            palette,
        };
        let tag = controller.practice(&shared.known).map(Into::into);
        let heading = Heading { name, tag, seed: &controller.session().header.seed };
        let felt = frame(heading, sidebar, Vec::new(), shared, surface, area);
        self.view_felt(surface, felt);
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let entry = shared.controller(self.mode).info;
        let controls = vec![
            Control::new(Action::Confirm, "take"),
            Control::digits(1, self.offer.choices.len() as u8, "take"),
            Control::up_down("choose"),
        ];
        Keys { title: entry.name, help: entry.rules, scope: Scope::Table, controls }
    }

    fn commits(&self, action: Action, _: &Shared) -> bool {
        self.taken_by(action).is_some()
    }
}
