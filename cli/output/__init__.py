"""What commands print: text, JSON, boards and errors."""
