"""What no ruleset decides: rulings, clocks, takebacks and corrections."""
