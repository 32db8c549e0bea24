"""Feedback on exercises and on whole workflows."""
