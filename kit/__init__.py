"""Properties that every ruleset must have. Run: pytest --pyargs civlog.kit -k RULESET"""
