//! The tests of the command line and the library. They are one program, which is linked once.

mod batch;
mod best_so_far;
mod character;
mod defaults;
mod designers;
mod diagnose;
mod diff;
mod editions;
mod evidence;
mod formats;
mod growing_pool;
mod history;
mod house_rules;
mod input;
mod interruptions;
mod levers;
mod library;
mod mixed;
mod named_families;
mod play;
mod playtests;
mod printable;
mod publishing;
mod released;
mod replay;
mod requests;
mod retired;
mod review;
mod rules;
mod run;
mod strategies;
mod summaries;
#[path = "../support/mod.rs"]
mod support;
mod train;
mod tune;
