"""Moving armies and scouts."""
