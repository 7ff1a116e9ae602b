"""The pictures of the village, drawn by code. Each stands on a square sheet, with its foot at `palette.FOOT`."""
