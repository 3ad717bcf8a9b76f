"""Score sheets: games as a person types them. Specified in docs/reference/sheets.md."""
