"""The two databases that a store can live in, and the SQL that they share."""
