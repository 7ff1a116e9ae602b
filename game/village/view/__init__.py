"""The village on screen."""
