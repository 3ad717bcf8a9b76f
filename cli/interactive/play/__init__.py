"""`civlog play`: a seat at the terminal."""
