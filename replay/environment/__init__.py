"""Any ruleset as a PettingZoo environment. It needs the extra `rl`."""

try:
    from civlog.replay.environment.aec import CivlogEnv, env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"the environment needs {error.name}: pip install 'civlog[rl]'", name=error.name
    ) from None

__all__ = ["CivlogEnv", "env"]
