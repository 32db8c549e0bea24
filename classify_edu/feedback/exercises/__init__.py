"""The checks of each lesson, in a module named after its exercise ids."""
