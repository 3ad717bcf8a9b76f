"""A tournament as it is published: standings with ratings, the export, and its audit."""
