"""Exit statuses."""

OK = 0
FAILED = 1  # A run reached no answer, or the command could not finish.
WRONG_USAGE = 2  # An unreadable file counts as this.
INTERRUPTED = 130
