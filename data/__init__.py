"""The data files of classify_edu. README.md gives their origin and terms."""
