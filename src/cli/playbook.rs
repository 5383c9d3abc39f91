//! `tossup playbook`

use std::io::Write;

use color_eyre::Result;
use serde_json::{Value, json};

use super::{output, progress};
use crate::analysis::pricing::{Chapter, Prices};
use crate::games::CATALOG;
use crate::plain::playbook;
use crate::rules::pairs::Pairs;
use crate::rules::progress::finish;

/// A printed page is no wider than this.
const PAGE_WIDTH: usize = 78;

/// `words` name one game and its options, or are empty for every game.
pub fn run(words: &[String], as_json: bool, out: &mut dyn Write) -> Result<()> {
    let chapters = if words.is_empty() {
        Chapter::all(&CATALOG)
    } else {
        let (game, pairs) = CATALOG.split(words)?;
        vec![Chapter::new(game, &Pairs::parse(pairs)?)?]
    };
    let prices = progress::spin("Pricing the rules", |done| {
        Vec::from_iter(
            chapters.iter().map(|chapter| finish(chapter.price(&chapter.setup.solve(), done))),
        )
    });
    let priced = chapters.iter().zip(&prices);
    if as_json {
        return Ok(output::json(out, &Vec::from_iter(priced.map(listed)))?);
    }
    writeln!(out, "THE TOSSUP PLAYBOOK\n\n{}", wrapped(playbook::PREFACE, ""))?;
    for (chapter, prices) in priced {
        page(chapter, prices, out)?;
    }
    Ok(())
}

fn wrapped(text: &str, indent: &str) -> String {
    textwrap::indent(&textwrap::fill(text, PAGE_WIDTH - 10), indent)
}

fn page(chapter: &Chapter, prices: &Prices, out: &mut dyn Write) -> Result<()> {
    let info = chapter.setup.info();
    let row = |label: &str, figure: &str| format!("{label:<0$}{figure:>24}", PAGE_WIDTH - 24);
    writeln!(out, "\n{}", row(&info.name.to_uppercase(), &chapter.heading()))?;
    writeln!(out, "{}", chapter.setup.options.labels(", "))?;
    for (index, (rule, text)) in chapter.rules().into_iter().enumerate() {
        let name = format!("  {}. {} ({})", index + 1, rule.name, rule.id);
        writeln!(out, "{}", row(&name, &info.measure.price(prices.with_rules[index])))?;
        writeln!(out, "{}", wrapped(&text, "     "))?;
    }
    writeln!(out, "{}", row("     Best play", &info.measure.price(prices.best)))?;
    for note in chapter.contents.credit.map(String::from).into_iter().chain(prices.caveat()) {
        writeln!(out, "{}", wrapped(&note, "  "))?;
    }
    Ok(())
}

fn listed((chapter, prices): (&Chapter, &Prices)) -> Value {
    let measure = chapter.setup.info().measure;
    let rules = chapter.rules().into_iter().zip(&prices.with_rules).map(|((rule, text), &worth)| {
        json!({ "id": rule.id, "name": rule.name, "text": text, "worth": measure.counted(worth) })
    });
    json!({
        "game": chapter.setup.game(),
        "options": chapter.setup.options,
        "best": measure.counted(prices.best),
        "exact": prices.is_exact,
        "rules": Vec::from_iter(rules),
        "credit": chapter.contents.credit,
    })
}
