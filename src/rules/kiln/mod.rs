//! What the Kiln's table and its run both need: upgrades, bosses, scoring, and a build's exact odds.

pub mod boss;
pub mod dice;
pub mod scoring;
pub mod solver;
pub mod table;
pub mod throws;
pub mod turn_tree;
pub mod upgrades;
