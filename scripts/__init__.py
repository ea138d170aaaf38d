"""The launcher, the lesson builder and the benchmarks. They are not part of the library."""
