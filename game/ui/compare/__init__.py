"""The Compare page: algorithms side by side on one puzzle, or agents on the same seeds."""
