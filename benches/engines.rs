//! Every listed engine on every workload. `docs/benchmarks.md` says how to run and read it.

life_testkit::benchmark!();
