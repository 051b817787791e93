//! Bots that are outside programs.
