//! What every game shares: the traits it implements, the dice, the session, and what can be
//! worked out from them. Nothing here knows a terminal, a clock or a file.

pub mod advice;
pub mod daily;
pub mod dice;
pub mod digest;
pub mod fairness;
pub mod game;
pub mod measure;
pub mod options;
pub mod record;
pub mod review;
pub mod scoreboard;
pub mod seed;
pub mod session;
pub mod setup;
pub mod simulation;
pub mod statistics;
pub mod strategy;
pub mod trail;
pub mod turn;
pub mod words;
