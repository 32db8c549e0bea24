"""Explorers: Python computes every frame, and one script displays them."""
