//! The tests of statistics and pages. They are one program, which is linked once.

mod documented;
mod html;
mod known_truths;

mod story;
mod verdicts;
