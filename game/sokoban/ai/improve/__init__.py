"""Shortening a solution by searching among the positions near it."""
