"""Between the domain's values and the API's messages."""
