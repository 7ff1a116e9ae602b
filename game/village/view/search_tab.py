"""The backward search."""

from game.ui.view import Tab


class SearchTab(Tab):
    title = "Search"

    def __init__(self, view: object) -> None:
        self.view = view
