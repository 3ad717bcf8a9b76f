"""Fills in an HTML template, and escapes every value."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


def render(package: str, template: str, /, **values: object) -> str:
    """The template is a file in the package's folder `templates`."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> "Environment":
    import jinja2  # Slow to load, and most commands write no page.

    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
