"""What one caller may take of a server: rates, sizes, connections and quotas."""
