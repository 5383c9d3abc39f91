//! Draws the score card, with what each open box would pay.

use super::card::{Category, UPPER_BONUS, UPPER_NEEDED};
use super::rules::{FiveDice, Phase, ROUNDS};
use crate::engine::game::Game;
use crate::engine::turn::{Rival, Seat};
use crate::engine::words::{capital, count};
use crate::ui::key::Action;
use crate::ui::look::Role;
use crate::ui::stage::Stage;
use crate::ui::table::Scene;

const UPPER_BOXES: usize = 6;
/// A heading, seven rows of boxes and the totals.
const FULL_ROWS: i32 = 9;
/// Three columns of boxes, with the totals among them.
const FOLDED_ROWS: i32 = 5;

/// How many of the table's rows the card takes.
pub fn rows(table_rows: i32) -> i32 {
    match table_rows {
        ..13 => FOLDED_ROWS,
        13..34 => FULL_ROWS,
        _ => 2 * FULL_ROWS,
    }
}

/// A box's row within its column of the full card.
pub fn row(category: Category) -> usize {
    category.index() - if category.is_upper() { 0 } else { UPPER_BOXES }
}

fn short_name(category: Category) -> String {
    let lower = ["3 kind", "4 kind", "House", "Small", "Large", "5 kind", "Chance"];
    if category.is_upper() { capital(category.name()) } else { lower[row(category)].into() }
}

/// One line of the card: a label, and a figure for each seat shown.
fn line(
    stage: &mut Stage,
    label: (Role, &str),
    seats: &[Seat],
    figure: impl Fn(Seat) -> (Role, String),
) {
    let column = (stage.width / 5).clamp(4, 8) - i32::from(stage.width < 26 && stage.width > 20);
    stage.put(1, 0, label.0, label.1);
    for (place, &seat) in (0..).zip(seats.iter().rev()) {
        let (role, text) = figure(seat);
        stage.put_right(stage.width - i32::from(stage.width > 14) - place * column, 0, role, text);
    }
}

pub fn draw(
    scene: &Scene<FiveDice>,
    cursor: Option<Category>,
    click: fn(Category) -> Action,
    stage: &mut Stage,
) {
    let (now, folded) = (scene.now, stage.height < FULL_ROWS);
    let mut stage = stage.centred(stage.width.min(104) - if folded { 0 } else { 2 }, stage.height);
    let alone = now.rival() == Rival::Nobody;
    let seats = if alone || folded { vec![now.mover] } else { Seat::BOTH.into() };
    let (spacing, width) =
        ((stage.height / FULL_ROWS).max(1), stage.width / if folded { 3 } else { 2 });
    if let Some(paper) = stage.look.shadow().filter(|_| !folded) {
        stage.paint(0, 0, stage.width, 2 * stage.height, |_, _| Some(paper));
    }
    let corner = |place: usize| match place as i32 {
        place if folded => (place / FOLDED_ROWS * width, place % FOLDED_ROWS),
        place => (place / 8 * width, (place % 8 + 1) * spacing),
    };
    let scoring = scene.coming.and_then(|(next, _)| {
        now.card().filled.open().find(|&category| next.cards[now.mover].filled.has(category))
    });
    let previews = now.phase == Phase::Choosing && (scene.coming.is_none() || scoring.is_some());

    for category in Category::ALL {
        let (x, y) = corner(if folded || category.is_upper() {
            category.index()
        } else {
            8 + row(category)
        });
        let mut cell = stage.part(x, y, width, 1);
        let name = if folded || width < 24 {
            short_name(category)
        } else {
            capital(&category.name().replace('-', " "))
        };
        let role = if now.card().filled.has(category) { Role::Dim } else { Role::Text };
        line(&mut cell, (role, &name), &seats, |seat| {
            match (now.cards[seat].points(category), now.offer(category)) {
                (Some(points), _) => (Role::Strong, points.to_string()),
                (None, Some(points)) if previews && seat == now.mover => {
                    (if points > 0 { Role::Good } else { Role::Dim }, format!("+{points}"))
                }
                (None, _) => (Role::Dim, "·".into()),
            }
        });
        cell.clickable(click(category));
        if scoring.or(cursor) == Some(category) {
            cell.fill(cell.look.style(Role::Chosen));
        }
    }

    let bonus = |seat: Seat| match now.cards[seat].upper {
        UPPER_NEEDED.. => (Role::Good, UPPER_BONUS.to_string()),
        upper => (Role::Dim, upper.to_string()),
    };
    let total = |seat: Seat| (Role::Accent, now.cards[seat].total.to_string());
    let status = match now.phase {
        Phase::Choosing => format!("{} left", count(now.rerolls, "roll")),
        _ => format!("Round {} of {ROUNDS}", (now.card().rounds() + 1).min(ROUNDS)),
    };
    let heading = |seat: Seat| match (now.rival(), seat) {
        _ if alone => "",
        (Rival::Person, Seat::You) => "P1",
        (Rival::Person, Seat::Them) => "P2",
        (_, Seat::You) => "You",
        (_, Seat::Them) => "CPU",
    };
    if folded {
        let whose = if alone { "Upper".into() } else { format!("▶ {}", heading(now.mover)) };
        let ((x, y), totals) =
            (corner(13), if alone { vec![Seat::You] } else { Seat::BOTH.into() });
        line(
            &mut stage.part(x, y, width, 1),
            (if alone { Role::Dim } else { Role::Accent }, &whose),
            &seats,
            |seat| (Role::Dim, format!("{}/{UPPER_NEEDED}", now.cards[seat].upper)),
        );
        line(&mut stage.part(x, y + 1, width, 1), (Role::Dim, "Sum"), &totals, total);
        return;
    }
    let ((x, y), earned) =
        (corner(UPPER_BOXES), seats.iter().all(|&seat| now.cards[seat].upper >= UPPER_NEEDED));
    let label = if earned { "Bonus".into() } else { format!("Bonus at {UPPER_NEEDED}") };
    line(&mut stage.part(x, y, width, 1), (Role::Dim, &label), &seats, bonus);
    let (x, y) = corner(15);
    line(&mut stage.part(x, y, width, 1), (Role::Strong, "Total"), &seats, total);
    stage.put(1, y, Role::Accent, status);
    for x in [0, width] {
        let title = if x == 0 { "Upper" } else { "Lower" };
        line(&mut stage.part(x, spacing / 2, width, 1), (Role::Accent, title), &seats, |seat| {
            (if seat == now.mover { Role::Accent } else { Role::Dim }, heading(seat).into())
        });
    }
}
