//! Which run a player gets, and what the home screen says of the Kiln.

use jiff::civil::{Date, date};
use strum::VariantArray;

use super::terms::{Stake, Terms, Twist};
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::play::mode::{Status, Variation};
use crate::play::plan::Plan;
use crate::play::report::Emblem;
use crate::play::request::{ModeId, Request};
use crate::rules::input::BadInput;
use crate::rules::kiln::edition::Edition;
use crate::rules::kiln::feats::Feats;
use crate::rules::kiln::table;
use crate::rules::pairs::Pairs;
use crate::rules::words::{count, thousands};

pub const ID: ModeId = ModeId(table::ID);
pub const TAGLINE: &str = "Build six dice, and push your luck through nine tables.";
/// The first day whose run is of the second edition.
const SECOND_EDITION_DAY: Date = date(2027, 2, 1);

/// Those that were not practice, each with its settings.
fn counted_runs(records: &Records) -> impl Iterator<Item = (&Pairs, &RunDigest)> {
    let counted = records.in_mode(ID.0).filter(|digest| records.counts(digest));
    counted.filter_map(|digest| Some((&digest.header.settings, digest.run.as_ref()?)))
}

/// The highest stake that can be played: the one after the highest that was won.
pub fn open_stake(records: &Records) -> Stake {
    let wins = counted_runs(records).filter(|(_, run)| run.won);
    let highest = wins.filter_map(|(settings, _)| Stake::among(settings).ok()?).max();
    let open = Stake::VARIANTS.iter().copied().find(|&stake| Some(stake) > highest);
    open.or(highest).unwrap_or(Stake::First)
}

pub fn feats_done(records: &Records) -> Feats {
    counted_runs(records).flat_map(|(_, run)| run.feats.iter()).collect()
}

fn terms_of_the_day(day: Date) -> Terms {
    let Ok(days) = usize::try_from((day - SECOND_EDITION_DAY).get_days()) else {
        return Terms::new(Edition::First, Stake::First);
    };
    let (_, twist) = Twist::ALL[days % Twist::ALL.len()];
    Terms { twist: Some(twist), ..Terms::new(Edition::Second, Stake::First) }
}

pub fn plan(request: &Request, records: &Records) -> Result<Plan, BadInput> {
    let options = request.settings.clone().without("date");
    let asked = Terms::asked(&options)?;
    let is_a_first = records.in_mode(ID.0).all(|digest| digest.games.is_empty());
    let settings = |terms: Terms| match is_a_first && terms.edition >= Edition::Second {
        true => terms.settings().with("lesson", "yes"),
        false => terms.settings(),
    };
    let open = open_stake(records);
    match (&request.seed, request.settings.text("date")) {
        (None, Some(_)) if options.is_empty() => {
            Plan::dated(request, records, settings(terms_of_the_day(Plan::date(request, records)?)))
        }
        (_, Some(_)) => {
            Err(BadInput("a day's Kiln has its own seed, and is the same for everyone".into()))
        }
        // A seed means the same run to everyone, whatever they have opened.
        (Some(_), None) => Ok(Plan::seeded(request, settings(asked))),
        _ if options.text("feats").is_some() => Err(BadInput("feats= goes with a seed".into())),
        _ if asked.stake > open => Err(BadInput(format!(
            "stake {} is not open yet: win at stake {open} first, or practise it on a seed",
            asked.stake
        ))),
        _ => {
            let stake = Stake::among(&options)?.unwrap_or(open);
            let mut as_recorded =
                Request { settings: options.clone().without("edition"), ..request.clone() };
            if options.text("edition").is_some() {
                as_recorded = as_recorded.with("upgrades", asked.edition);
            }
            let terms = Terms { stake, feats: feats_done(records), ..asked };
            Ok(Plan::unfinished_or(&as_recorded, records, settings(terms)))
        }
    }
}

fn todays_run(records: &Records) -> Variation {
    let twist = terms_of_the_day(records.today).news().map(|twist| format!(" {twist}"));
    let streak = Some(records.streak(ID.0)).filter(|&days| days > 0);
    let streak = streak.map(|days| format!(" Streak: {}.", count(days, "day")));
    let today = records.todays_try(ID.0).and_then(|digest| digest.run.as_ref()?.told.clone());
    Variation {
        name: "Today's run".into(),
        about: format!(
            "The same cards and dice for everyone today.{}{}",
            twist.unwrap_or_default(),
            streak.unwrap_or_default()
        ),
        brief: today.unwrap_or("new today".into()),
        request: Request::new(ID).with("date", "today"),
    }
}

pub fn status(records: &Records) -> Status {
    let runs = records.runs(ID.0);
    let open = open_stake(records);
    let latest = records.run_in_play(ID.0).or(records.in_mode(ID.0).next_back());
    let latest = latest.and_then(|digest| digest.run.as_ref());
    let in_play = records.run_in_play(ID.0).and_then(|digest| digest.run.as_ref()?.told.clone());
    let best = runs.best.map(|best| format!("best {}", thousands(best as u64)));
    let best_so_far = best.as_ref().map_or(String::new(), |best| format!(" · {best}"));
    let at_stake = |stake: Stake| Variation {
        name: if stake == open { "New run".into() } else { format!("Stake {stake}") },
        about: stake.rule().map_or(TAGLINE.into(), |rule| format!("One more rule. {rule}")),
        brief: if stake < open { "won".into() } else { format!("stake {stake}") },
        request: Request::new(ID).with("stake", stake).afresh(),
    };
    let carry_on = in_play.clone().map(|brief| Variation {
        name: "Carry on".into(),
        about: "Back to your run. If you begin another, this one is kept in History.".into(),
        brief,
        request: Request::new(ID),
    });
    let lower = Stake::VARIANTS.iter().copied().rev().filter(|&stake| stake < open).map(at_stake);
    Status {
        brief: in_play.or(best).unwrap_or("ten minutes".into()),
        detail: match runs.played {
            0 => "No runs yet.".into(),
            played => format!("Stake {open} · {} won of {played}{best_so_far}", runs.won),
        },
        pieces: latest.and_then(|run| run.upgrades.clone()).map(Emblem::Upgrades),
        variations: carry_on
            .into_iter()
            .chain([at_stake(open), todays_run(records)])
            .chain(lower)
            .collect(),
    }
}
