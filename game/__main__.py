"""`python -m game`, for an environment that already has the dependencies."""

from game.cli.main import run

if __name__ == "__main__":
    run()
