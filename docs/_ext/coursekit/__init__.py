"""Derive the pages, notebooks and teaching guide from the gallery scripts."""
