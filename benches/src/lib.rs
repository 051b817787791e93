//! Benchmarks of the Capone simulator.
