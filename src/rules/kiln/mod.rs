//! What the Kiln's table and its run both need: upgrades, bosses, scoring, and a build's exact odds.

pub mod boss;
pub mod build;
pub mod deeds;
pub mod dice;
pub mod edition;
pub mod feats;
pub mod list;
pub mod moves;
pub mod options;
pub mod position;
pub mod powers;
pub mod scoring;
pub mod solver;
pub mod table;
pub mod throws;
pub mod turn_tree;
pub mod upgrades;
