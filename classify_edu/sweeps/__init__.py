"""Cross-validated sweeps and comparisons: a general method and its fast cases."""
