//! What a simulation found, as sentences, JSON or CSV.

use std::io::{self, Write};

use color_eyre::Result;
use serde::Serialize;
use serde_json::{Map, Value};

use super::bot::{CostlyMove, Losses};
use crate::analysis::comparison::{Comparison, Difference};
use crate::analysis::totals::{Histogram, Totals};
use crate::cli::args::SimArgs;
use crate::cli::output::{self, Format};
use crate::rules::info::GameId;
use crate::rules::measure::Measure;
use crate::rules::pairs::Pairs;
use crate::rules::words::{count, inert, joined, percent, signed, thousands};
use crate::session::dice::StreamKey;
use crate::session::scoreboard::Tally;
use crate::session::seed::Seed;
use crate::store::spreadsheet::{self, cell, text_cell};

const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];
const MOST_BINS: usize = 12;
const LONGEST_BAR: u64 = 40;

/// What was simulated.
#[derive(Serialize)]
pub struct Subject {
    pub game: GameId,
    pub options: Pairs,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub position: Pairs,
    pub seed: Seed,
    #[serde(skip)]
    pub name: &'static str,
    #[serde(skip)]
    pub measure: Measure,
    /// The least and the most that a result can be.
    #[serde(skip)]
    pub bounds: [i32; 2],
    /// What the score counts.
    #[serde(skip)]
    pub score: &'static str,
    /// The strategies, and then the bots.
    #[serde(skip)]
    pub players: Vec<String>,
}

impl Subject {
    pub fn key(&self) -> StreamKey {
        StreamKey::of_simulation(&self.seed, self.game)
    }
}

/// What a player's results are held against.
pub enum Benchmark<'a> {
    /// A strategy's true mean, where it is known.
    Exact(Option<f64>),
    /// What a bot gave up against best play.
    Lost(&'a Losses),
}

#[derive(Serialize)]
struct Bin {
    from: i32,
    to: i32,
    count: u64,
}

#[derive(Serialize)]
struct Spread {
    mean: Option<f64>,
    sd: Option<f64>,
    /// From `p5` to `p95`.
    quantiles: Map<String, Value>,
    histogram: Vec<Bin>,
}

impl Spread {
    fn of(values: &Histogram) -> Self {
        let quantile = |&at: &u8| (format!("p{at}"), values.quantile(f64::from(at) / 100.0).into());
        let bins = values.bins(MOST_BINS).into_iter();
        Self {
            mean: values.mean(),
            sd: values.deviation(),
            quantiles: PERCENTILES.iter().map(quantile).collect(),
            histogram: bins.map(|([from, to], count)| Bin { from, to, count }).collect(),
        }
    }

    fn write(&self, what: &str, out: &mut dyn Write) -> io::Result<()> {
        let (Some(mean), Some(sd)) = (self.mean, self.sd) else { return Ok(()) };
        writeln!(out, "\nScore ({what}): mean {mean:.2}, sd {sd:.2}.")?;
        let quantiles = self.quantiles.iter().map(|(key, value)| format!("{}% {value}", &key[1..]));
        writeln!(out, "Quantiles: {}.", joined(quantiles, ", "))?;
        let total: u64 = self.histogram.iter().map(|bin| bin.count).sum();
        let fullest = self.histogram.iter().map(|bin| bin.count).max().unwrap_or(1);
        for &Bin { from, to, count } in &self.histogram {
            let range = if from == to { from.to_string() } else { format!("{from} to {to}") };
            let bar = "#".repeat((count * LONGEST_BAR).div_ceil(fullest) as usize);
            let line = format!("{range:>14} {:>6}  {bar}", percent(count as f64 / total as f64));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// How one strategy or bot did.
#[derive(Serialize)]
struct Finding {
    strategy: String,
    #[serde(flatten)]
    tally: Tally,
    #[serde(flatten)]
    results: Spread,
    low: Option<f64>,
    high: Option<f64>,
    exact: Option<f64>,
    scores: Spread,
    #[serde(skip_serializing_if = "Option::is_none")]
    skill_lost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costliest: Option<Vec<CostlyMove>>,
}

impl Finding {
    fn new(strategy: &str, totals: &Totals, bounds: [i32; 2], benchmark: Benchmark) -> Self {
        let interval = totals.results.interval(bounds);
        let games = totals.tally.games;
        let (exact, losses) = match benchmark {
            Benchmark::Exact(exact) => (exact, None),
            Benchmark::Lost(losses) => (None, Some(losses)),
        };
        Self {
            strategy: strategy.into(),
            tally: totals.tally,
            results: Spread::of(&totals.results),
            low: interval.map(|[low, _]| low),
            high: interval.map(|[_, high]| high),
            exact,
            scores: Spread::of(&totals.scores),
            skill_lost: match losses {
                Some(losses) if games > 0 => Some(losses.total / games as f64),
                _ => None,
            },
            costliest: losses.map(|losses| losses.costliest.clone()),
        }
    }

    fn write(&self, subject: &Subject, out: &mut dyn Write) -> io::Result<()> {
        let measure = subject.measure;
        let Tally { games, wins, losses, draws } = self.tally;
        let (Some(mean), Some(low), Some(high)) = (self.results.mean, self.low, self.high) else {
            return writeln!(out, "No match was finished.");
        };
        let [wins, losses, draws] = [wins, losses, draws].map(thousands);
        let matches = count(thousands(games), "match");
        writeln!(out, "{matches}: {wins} won, {losses} lost, {draws} drawn.")?;
        let mut ends = [low, high];
        ends.sort_by(|a, b| measure.counted(*a).total_cmp(&measure.counted(*b)));
        let decimals = decimals(high - low, measure);
        let [shown, from, to] =
            [mean, ends[0], ends[1]].map(|figure| measure.mean(figure, decimals));
        writeln!(out, "{}: {shown}. 95% interval: {from} to {to}.", measure.mean_title())?;
        match (self.exact, self.skill_lost) {
            (Some(exact), _) => writeln!(out, "Exact: {}.", measure.exact(exact))?,
            (None, Some(lost)) => {
                let lost = difference(lost, decimals.max(2), measure);
                writeln!(out, "Skill lost a match: {}.", lost.trim_start_matches('+'))?;
            }
            (None, None) => writeln!(out, "No exact figure is known for this strategy.")?,
        }
        for costly in self.costliest.iter().flatten() {
            let CostlyMove { played, best, cost_in_words, .. } = costly;
            let at = costly.position.join(" ");
            writeln!(out, "  At {at}: {played} cost {cost_in_words}, and {best} was best.")?;
        }
        self.scores.write(subject.score, out)
    }

    fn cells(&self, subject: &Subject) -> Vec<(&'static str, String)> {
        let quantile = |key| (key, cell(self.results.quantiles[key].as_i64()));
        vec![
            ("game", subject.game.to_string()),
            ("strategy", text_cell(&self.strategy)),
            ("seed", text_cell(subject.seed.as_str())),
            ("games", self.tally.games.to_string()),
            ("wins", self.tally.wins.to_string()),
            ("losses", self.tally.losses.to_string()),
            ("draws", self.tally.draws.to_string()),
            ("mean", cell(self.results.mean)),
            ("low", cell(self.low)),
            ("high", cell(self.high)),
            ("exact", cell(self.exact)),
            ("options", subject.options.to_string()),
            ("position", text_cell(&subject.position)),
            ("sd", cell(self.results.sd)),
            quantile("p5"),
            quantile("p25"),
            quantile("p50"),
            quantile("p75"),
            quantile("p95"),
            ("skill_lost", cell(self.skill_lost)),
        ]
    }
}

/// How much better one did than another, on the same dice.
#[derive(Serialize)]
struct Gap {
    strategy: String,
    against: String,
    mean: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    #[serde(skip)]
    is_always_level: bool,
}

impl Gap {
    fn new(difference: &Difference, findings: &[Finding], [least, most]: [i32; 2]) -> Self {
        let interval = difference.results.interval([least - most, most - least]);
        Self {
            strategy: findings[difference.of].strategy.clone(),
            against: findings[difference.less].strategy.clone(),
            mean: difference.results.mean(),
            low: interval.map(|[low, _]| low),
            high: interval.map(|[_, high]| high),
            is_always_level: difference.results.0.keys().all(|&lead| lead == 0),
        }
    }

    fn write(&self, measure: Measure, out: &mut dyn Write) -> io::Result<()> {
        let (Some(mean), Some(low), Some(high)) = (self.mean, self.low, self.high) else {
            return Ok(());
        };
        let verdict = match (low, high) {
            _ if self.is_always_level => " Every result was the same.",
            (..=0.0, 0.0..) => " That could be luck.",
            _ => "",
        };
        let decimals = decimals(high - low, measure);
        let [mean, low, high] =
            [mean, low, high].map(|change| difference(change, decimals, measure));
        let [strategy, against] = [&self.strategy, &self.against].map(|name| inert(name));
        writeln!(
            out,
            "Lead of {strategy} over {against}: {mean}. 95% interval: {low} to {high}.{verdict}"
        )
    }
}

/// Enough to show two digits of an interval's width. Any more would be noise.
fn decimals(width: f64, measure: Measure) -> usize {
    let shown = if measure.is_share() { 100.0 * width } else { width };
    if shown > 0.0 { (1.0 - shown.log10().floor()).clamp(0.0, 6.0) as usize } else { 0 }
}

fn difference(change: f64, decimals: usize, measure: Measure) -> String {
    if measure.is_share() {
        signed(format!("{:.decimals$}%", 100.0 * change))
    } else {
        signed(format!("{change:.decimals$}"))
    }
}

/// With `--each` the rows have said it all, and no benchmark is worked out.
pub fn write<'a>(
    subject: &Subject,
    Comparison { totals, differences }: &Comparison,
    benchmarks: impl Iterator<Item = Benchmark<'a>>,
    args: &SimArgs,
    out: &mut dyn Write,
) -> Result<()> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Body<'a> {
        One(&'a Finding),
        Several { strategies: &'a [Finding], differences: &'a [Gap] },
    }
    #[derive(Serialize)]
    struct SimJson<'a> {
        #[serde(flatten)]
        subject: &'a Subject,
        #[serde(flatten)]
        body: Body<'a>,
    }
    if args.each {
        return Ok(());
    }
    let finding = |(index, benchmark): (usize, _)| {
        Finding::new(&subject.players[index], &totals[index], subject.bounds, benchmark)
    };
    let findings: &[Finding] = &Vec::from_iter(benchmarks.enumerate().map(finding));
    let gaps: &[Gap] = &Vec::from_iter(
        differences.iter().map(|difference| Gap::new(difference, findings, subject.bounds)),
    );
    let body = match findings {
        [one] => Body::One(one),
        strategies => Body::Several { strategies, differences: gaps },
    };
    Ok(match args.format.format() {
        Format::Json => output::json(out, &SimJson { subject, body }),
        Format::Csv | Format::Excel => {
            spreadsheet::csv(out, rows(subject, findings, gaps).into_iter())
        }
        Format::Sentences => sentences(subject, findings, gaps, out),
    }?)
}

/// With several, each row also gives the first one's lead over it.
fn rows(subject: &Subject, findings: &[Finding], gaps: &[Gap]) -> Vec<Vec<(&'static str, String)>> {
    let mut rows: Vec<_> = findings.iter().map(|finding| finding.cells(subject)).collect();
    if !gaps.is_empty() {
        let leads = [None].into_iter().chain(gaps.iter().map(Some));
        for (row, gap) in rows.iter_mut().zip(leads) {
            let figures = gap.map_or([None; 3], |gap| [gap.mean, gap.low, gap.high]);
            row.extend(["behind", "behind_low", "behind_high"].into_iter().zip(figures.map(cell)));
        }
    }
    rows
}

fn sentences(
    subject: &Subject,
    findings: &[Finding],
    gaps: &[Gap],
    out: &mut dyn Write,
) -> io::Result<()> {
    let pairs = [subject.options.words(), subject.position.words()].concat();
    let setup = if pairs.is_empty() {
        subject.name.into()
    } else {
        format!("{}, {}", subject.name, inert(&pairs.join(" ")))
    };
    if let [one] = findings {
        writeln!(out, "{setup}. Strategy {}, seed {}.", inert(&one.strategy), subject.seed)?;
        return one.write(subject, out);
    }
    writeln!(out, "{setup}. Seed {}, with the same dice for each.", subject.seed)?;
    for finding in findings {
        writeln!(out, "\nStrategy {}.", inert(&finding.strategy))?;
        finding.write(subject, out)?;
    }
    writeln!(out)?;
    gaps.iter().try_for_each(|gap| gap.write(subject.measure, out))
}
