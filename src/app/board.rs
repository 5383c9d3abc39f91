//! A game's table with its caption and the sidebar, for playing and for replay.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::header::{header, seed_line};
use super::live_odds::LiveOdds;
use super::lower_panels;
use super::playback::Playback;
use super::shared::Shared;
use super::sidebar::Sidebar;
use crate::analysis::advice::Quality;
use crate::games;
use crate::play::controller::Controller;
use crate::rules::game::Highlight;
use crate::rules::info::Nature;
use crate::rules::setup::Setup;
use crate::rules::words::joined;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::ui::game_screen::{AnyGameScreen, AnyScene};
use crate::ui::layout::{bottom_lines, centred, is_cramped, is_tall};
use crate::ui::palette::Palette;
use crate::ui::surface::Surface;
use crate::ui::widgets::{Ranking, fitted, height_of, keep_what_fits, sentences, wrapped};

pub struct Board<'a> {
    pub controller: &'a Controller,
    pub playback: &'a Playback,
    pub played: &'a Match,
    pub scene: AnyScene<'a>,
    pub screen: &'a dyn AnyGameScreen,
    /// None while the coach is silent or hidden.
    pub live_odds: Option<&'a LiveOdds>,
    /// Beside the game's name: "practice".
    pub tag: Option<&'a str>,
    /// In place of what has just happened.
    pub caption: Option<Line<'a>>,
    /// In place of the mark for the last move.
    pub hint: Option<Vec<Span<'a>>>,
    /// In place of the log.
    pub ranking: Option<Ranking<'a>>,
}

pub struct Heading<'a> {
    pub name: &'a str,
    pub tag: Option<&'a str>,
    pub seed: &'a Seed,
}

/// Draws the header, the sidebar and a bare table, and gives its felt. A tall window has the
/// sidebar under the table, and the coach's words with it.
pub fn frame(
    heading: Heading,
    sidebar: Sidebar,
    coaching: Vec<Span>,
    shared: &Shared,
    surface: &mut Surface,
    area: Rect,
) -> Rect {
    let palette = surface.palette;
    let Heading { name, tag, seed } = heading;
    let title = tag.map_or(name.into(), |tag| format!("{name} · {tag}"));
    let felt = if is_cramped(area) {
        let figures = if is_tall(area) { seed_line(seed, surface) } else { sidebar.one_line() };
        let fits = Line::raw(&title).width() + figures.width() + 3 <= area.width.into();
        // That it is practice matters more than the name, and the name more than the seed.
        let (title, figures) = match tag {
            _ if !fits && is_tall(area) => (&*title, Line::default()),
            Some(tag) if !fits => (tag, figures),
            _ => (&*title, figures),
        };
        let title = Line::from(Span::styled(title, palette.accent));
        let body = header(title, figures, shared, surface, area);
        let [felt, below] = bottom_lines(
            body,
            if is_tall(area) { lower_panels::height(&sidebar, body) } else { 0 },
        );
        if is_tall(area) {
            lower_panels::view(&sidebar, coaching, surface, below);
        }
        felt
    } else {
        let logo = Line::from(Span::styled("TOSSUP", palette.accent));
        let body = header(logo, seed_line(seed, surface), shared, surface, area);
        let sidebar_width = match body.width {
            ..100 => 22,
            100..160 => 30,
            _ => 38,
        };
        let columns = [Constraint::Fill(1), Constraint::Length(sidebar_width)];
        let [table, side] = body.layout(&Layout::horizontal(columns));
        surface.render(sidebar, side);
        surface.panel(&title, table)
    };
    surface.fill(felt, palette.felt);
    felt
}

/// A game's screen, with nothing chosen on it yet.
pub fn fresh_screen(setup: &Setup) -> Box<dyn AnyGameScreen> {
    (games::cabinet(setup.game()).screen)()
}

/// The rare thing that has just happened on a table, if anything has.
pub fn highlight(scene: AnyScene) -> Option<Highlight> {
    let [.., before, now] = scene.past else { return None };
    now.highlight(&**before).filter(|_| scene.coming.is_none())
}

/// What there is to say of a match before its first step.
pub fn opening(played: &Match) -> String {
    match played.setup.position() {
        Some(_) => played.positions()[0].situation(),
        None => played.setup.tagline().into(),
    }
}

/// A lead and then each sentence apart, so that those that do not fit can be dropped whole.
pub fn caption_of<'a>(lead: &[Span<'a>], told: &str, palette: &Palette) -> Line<'a> {
    let told = told
        .split_inclusive(". ")
        .map(|sentence| Span::styled(sentence.to_owned(), palette.strong));
    lead.iter().cloned().chain(told).collect()
}

impl Board<'_> {
    /// Gives the felt, for whatever is to lie over it.
    pub fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) -> Rect {
        let palette = surface.palette;
        let rules = self.rules();
        let sidebar = Sidebar {
            score: self.controller.info.counts_matches().then_some(&self.playback.score),
            mode: &*self.playback.mode,
            is_a_run: !self.controller.info.picks_games(),
            table: Some((self.played, self.scene)),
            live_odds: self.live_odds,
            rules: &rules,
            holdings: &[],
            ranking: self.ranking,
            palette,
        };
        let name = self.played.setup.info().name;
        let heading = Heading { name, tag: self.tag, seed: &self.controller.session().header.seed };
        let felt = frame(heading, sidebar, self.coaching(palette), shared, surface, area);
        if is_tall(area) {
            self.view_felt(Vec::new(), surface, felt)
        } else if is_cramped(area) {
            self.view_small(surface, felt)
        } else {
            self.view_felt(self.coaching(palette), surface, felt)
        }
        felt
    }

    /// For the sidebar: whatever is not being said under the table.
    fn rules(&self) -> String {
        let is_introduced = self.hint.is_some() && self.controller.info.sets_puzzles();
        if is_introduced && self.ranking.is_some() {
            return String::new();
        }
        let paragraphs = self.played.setup.how_to_play().lines().skip(is_introduced.into());
        joined(paragraphs.filter(|&paragraph| Some(paragraph) != self.rule_under_the_table()), "\n")
    }

    /// With no move to mark yet, the coach gives the second paragraph of the rules.
    fn rule_under_the_table(&self) -> Option<&'static str> {
        let has_choices = self.played.setup.info().nature != Nature::Luck;
        let is_idle = self.hint.is_none() && self.live_odds.is_some_and(|odds| odds.mark.is_none());
        self.played.setup.how_to_play().lines().take(2).last().filter(|_| has_choices && is_idle)
    }

    fn view_felt(&self, coaching: Vec<Span>, surface: &mut Surface, felt: Rect) {
        let palette = surface.palette;
        let is_coached = !coaching.is_empty();
        let coach_lines = if is_coached { 3 + u16::from(felt.height > 24) } else { 0 };
        let caption_lines = if is_coached && felt.height <= 24 { 1 } else { 2 };
        let rows = [
            Constraint::Fill(1),
            Constraint::Length(caption_lines),
            Constraint::Length(coach_lines),
        ];
        let [game, caption, coach] = felt.layout(&Layout::vertical(rows));
        self.screen.view(self.scene, surface, game.inner(Margin::new(0, game.height / 24)));

        let caption = caption.inner(Margin::new(1, 0));
        let words = fitted(self.caption(palette).spans, 2, caption.as_size()).centered();
        let is_lone_line = caption_lines > 1 && height_of(&words, caption.width) == 1;
        let is_low = is_lone_line && coach.is_empty();
        surface.render(words, if is_low { bottom_lines(caption, 1)[1] } else { caption });
        if is_coached {
            view_band(coaching, coach, felt, surface);
        }
    }

    /// With only two lines to spare, a hint lies over the table, and a mark gets one of them.
    fn view_small(&self, surface: &mut Surface, felt: Rect) {
        let palette = surface.palette;
        let [game, caption] = bottom_lines(felt, 2);

        self.screen.view(self.scene, surface, game);
        let mut told = self.caption(palette);
        keep_what_fits(&mut told.spans, 2, caption.as_size());
        let mut lines = vec![told];
        let mark = self.live_odds.and_then(|live_odds| live_odds.mark.as_ref());
        if let Some((mark, _)) = mark.filter(|(mark, _)| mark.quality() != Quality::Best) {
            lines.push(Line::styled(mark.sentence(), palette.bad));
        }
        lines.extend(self.alongside().map(|told| Line::styled(told, palette.accent)));
        surface.render(wrapped(lines).centered(), caption);
        if let Some(hint) = &self.hint {
            view_band(hint.clone(), caption, felt, surface);
        }
    }

    fn caption(&self, palette: &Palette) -> Line<'_> {
        if let Some(caption) = &self.caption {
            return caption.clone();
        }
        let steps = self.scene.past.len() - 1;
        // While a piece is in the air, the last sentence would be stale.
        let told = match steps {
            _ if self.scene.coming.is_some() => String::new(),
            0 => opening(self.played),
            _ => self.played.narrate(steps - 1).pop().unwrap_or_default(),
        };
        let cry = match highlight(self.scene) {
            Some(Highlight::Triumph(cry)) => Span::styled(format!("✦ {cry} ✦ "), palette.accent),
            Some(Highlight::Disaster(cry)) => Span::styled(format!("{cry} "), palette.bad),
            None => Span::raw(""),
        };
        caption_of(&[cry], &told, palette)
    }

    fn alongside(&self) -> Option<String> {
        self.playback.mode.alongside(self.scene.now())
    }

    /// What goes under the table. With no move to mark, that is how to play.
    fn coaching(&self, palette: &Palette) -> Vec<Span<'_>> {
        if let Some(hint) = &self.hint {
            return hint.clone();
        }
        let info = self.played.setup.info();
        let Some(live_odds) = self.live_odds.filter(|_| info.nature != Nature::Luck) else {
            return Vec::from_iter(self.alongside().map(|told| Span::styled(told, palette.accent)));
        };
        let Some((mark, reason)) = &live_odds.mark else {
            return sentences(self.rule_under_the_table().unwrap_or_default(), palette.dim);
        };
        let style = match mark.quality() {
            Quality::Best => palette.good,
            Quality::Slip => palette.accent,
            Quality::Mistake | Quality::Blunder => palette.bad,
        };
        vec![Span::styled(mark.sentence(), style), Span::styled(format!(" {reason}"), palette.dim)]
    }
}

/// The coach's words, at the foot of the felt. A verdict and its reason are never cut: the band
/// grows over the table instead.
fn view_band(words: Vec<Span>, band: Rect, felt: Rect, surface: &mut Surface) {
    let margin = Margin::new(u16::from(band.width > 60), 0);
    let room = band.inner(margin);
    let words = fitted(words, 2, room.as_size());
    let height = height_of(&words, room.width);
    let [_, band] = bottom_lines(felt, height.max(band.height));
    surface.fill(band, surface.palette.panel);
    if height > room.height {
        surface.remove_pictures(band);
    }
    if height == 1 {
        surface.render(words.centered(), centred(band, band.width, 1));
    } else {
        surface.render(words, band.inner(margin));
    }
}
