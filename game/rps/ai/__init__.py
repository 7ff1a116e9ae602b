"""The agents. They use only the standard library and `solvers`, so that each can be exported as one file."""
