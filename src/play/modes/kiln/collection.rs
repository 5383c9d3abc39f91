//! Every upgrade and feat, with how far the player has got with each.

use strum::VariantArray;

use super::plan::{ID, feats_done};
use super::sets::StartingSet;
use crate::analysis::records::Records;
use crate::rules::kiln::edition::Edition;
use crate::rules::kiln::feats::{Feat, Feats};
use crate::rules::kiln::powers::Family;
use crate::rules::kiln::upgrades::{Owned, Upgrade};
use crate::rules::medal::{Art, Enamel, Medal};

const HIDDEN: Medal = Medal(Art::Padlock, Enamel::Grey);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Locked,
    Unseen,
    Found,
    Done,
    #[strum(serialize = "won with")]
    WonWith,
}

pub struct Entry {
    pub name: String,
    pub text: String,
    pub medal: Medal,
    pub standing: Standing,
}

pub struct Collection {
    /// Each with its name.
    pub shelves: Vec<(&'static str, Vec<Entry>)>,
    pub found: usize,
    pub won_with: usize,
    pub upgrades: usize,
}

/// What a feat opens.
pub fn prize_name(feat: Feat) -> String {
    let set = StartingSet::VARIANTS.iter().find(|set| set.feat() == Some(feat));
    let upgrade = feat.upgrade().map(|upgrade| upgrade.name().into());
    set.map(|set| format!("the {set}")).or(upgrade).expect("every feat opens something")
}

impl Collection {
    pub fn of(records: &Records) -> Self {
        let feats = feats_done(records);
        let runs =
            || records.in_mode(ID.0).filter_map(|digest| Some((digest, digest.run.as_ref()?)));
        let standing = |upgrade: Upgrade| {
            let owns = |all: &Option<Vec<Upgrade>>| all.iter().flatten().any(|&it| it == upgrade);
            if runs().any(|(digest, run)| run.won && owns(&run.upgrades) && records.counts(digest))
            {
                Standing::WonWith
            } else if feats.lacking_for(upgrade).is_some() {
                Standing::Locked
            } else if runs().any(|(_, run)| run.offered.contains(&upgrade) || owns(&run.upgrades)) {
                Standing::Found
            } else {
                Standing::Unseen
            }
        };
        let entry = |upgrade: Upgrade| {
            let standing = standing(upgrade);
            let (name, text, medal) = match (standing, feats.lacking_for(upgrade)) {
                (Standing::Locked, Some(feat)) => (upgrade.name(), feat.task().into(), HIDDEN),
                (Standing::Unseen, _) => ("?", "No run has offered it yet.".into(), HIDDEN),
                _ => (upgrade.name(), Owned::from(upgrade).text(), upgrade.medal()),
            };
            Entry { name: name.into(), text, medal, standing }
        };
        let shelf = |&family: &Family| {
            let all =
                Upgrade::all(Edition::LATEST).filter(|upgrade| upgrade.row().family == family);
            (family.into(), Vec::from_iter(all.map(entry)))
        };
        let mut shelves = Vec::from_iter(Family::VARIANTS.iter().map(shelf));
        let at_least = |least| {
            shelves.iter().flat_map(|(_, all)| all).filter(|it| it.standing >= least).count()
        };
        let [upgrades, found, won_with] =
            [Standing::Locked, Standing::Found, Standing::WonWith].map(at_least);
        let feat = |feat: Feat| Entry {
            name: feat.task().trim_end_matches('.').into(),
            text: format!("It opens {}.", prize_name(feat)),
            medal: if feats.has(feat) { Medal::WIN } else { HIDDEN },
            standing: if feats.has(feat) { Standing::Done } else { Standing::Locked },
        };
        shelves.insert(0, ("Feats", Feats::ALL.iter().map(feat).collect()));
        Self { shelves, found, won_with, upgrades }
    }
}
