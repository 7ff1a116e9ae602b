"""The stage puzzle and its square relatives: slide numbered tiles into order."""
