"""What is done with a history: timelines, differences, branches, records, audits, bots."""
