"""Pictures. They draw what other modules compute, and never fit a model."""
