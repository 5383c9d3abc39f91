//! `tossup odds`

use std::io::Write;

use color_eyre::Result;
use serde::Serialize;

use super::args::GameArgs;
use super::output;
use crate::engine::advice::{Advice, Ranked};
use crate::engine::game::{Fraction, Info, Nature};
use crate::engine::measure::Measure;

#[derive(Serialize)]
struct Valued<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<&'a str>,
    value: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    miss: bool,
}

#[derive(Serialize)]
struct Position<'a> {
    #[serde(flatten)]
    valued: Valued<'a>,
    moves: Vec<Valued<'a>>,
}

fn fraction(exact: Option<Fraction>) -> Option<String> {
    exact.map(|exact| format!("{}/{}", exact.numer(), exact.denom()))
}

fn figure(info: &Info, value: f64, exact: Option<Fraction>) -> String {
    let number = match (info.measure, info.nature) {
        (Measure::Chance, _) | (_, Nature::Luck) => format!("{:.4}%", 100.0 * value),
        _ if value.fract() == 0.0 => value.to_string(),
        _ => format!("{value:.4}"),
    };
    fraction(exact.filter(|exact| !exact.is_integer()))
        .map_or(number.clone(), |exact| format!("{number} ({exact})"))
}

pub fn run(game: &GameArgs, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let (setup, keys) = game.position()?;
    let advice: Advice = setup.position(&keys)?.advice(&setup.solve());
    let info = advice.info;
    let missed = |choice: &Ranked| info.measure.is_miss(choice.worth);
    if as_json {
        let moves = advice.moves.iter().map(|choice| Valued {
            r#move: Some(&choice.text),
            value: choice.value,
            exact: fraction(choice.exact),
            miss: missed(choice),
        });
        let valued = Valued {
            r#move: None,
            value: advice.value,
            exact: fraction(advice.exact),
            miss: false,
        };
        return Ok(output::json(out, &Position { valued, moves: moves.collect() })?);
    }
    writeln!(
        out,
        "{}, {}\n{}: {}",
        info.name,
        setup.options,
        info.value,
        figure(info, advice.value, advice.exact)
    )?;
    if info.nature == Nature::Luck {
        return Ok(writeln!(out, "It is pure luck: no move changes the odds.")?);
    }
    let width = advice.moves.iter().map(|choice| choice.text.len()).max().unwrap_or(0);
    for choice in &advice.moves {
        let verdict = match advice.cost(choice) {
            Some(_) if missed(choice) => "a miss".into(),
            Some(cost) => format!("{}, costs {cost}", figure(info, choice.value, choice.exact)),
            None => format!("{}, best", figure(info, choice.value, choice.exact)),
        };
        writeln!(out, "  {:width$}  {verdict}", choice.text)?;
    }
    Ok(())
}
