"""The Eagle Games board game of 2002, with its standard and advanced rules."""
