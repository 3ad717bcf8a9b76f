"""Who may see what, and tables that agree with one viewer's view."""
