"""The rock-paper-scissors screen."""
