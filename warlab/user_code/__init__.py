"""Running functions that users write: the guard around each call, and `beats` rules."""
