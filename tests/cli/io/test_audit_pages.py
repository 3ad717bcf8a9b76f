"""An audit's page shows users' text as text, and is recognised however that text was escaped."""

from civlog.cli.io import updates
from civlog.replay.audit.findings import Fault, Finding, Verdict
from civlog.replay.audit.html_report import MARK, Report, audit_page

MARKUP = "<i>Ann's</i>"


def page(detail):
    verdict = Verdict("", 1, [Finding(1, Fault.DRAW, detail)], [MARKUP])
    return audit_page(
        [Report(MARKUP, verdict, [(MARKUP, MARKUP)], [(1, MARKUP, MARKUP)])], [MARKUP]
    )


def test_markup_in_any_value_is_shown_as_text():
    assert "<i>" not in page(MARKUP)
    assert page(MARKUP).count("&lt;i&gt;") == 8


def test_a_page_is_replaced_only_by_one_that_keeps_its_findings(tmp_path):
    old, new = tmp_path / "old.html", tmp_path / "new.html"
    old.write_text(
        f"{MARK}<h2>FAILED: &lt;i&gt;Ann&#x27;s&lt;/i&gt;</h2><p><b>Version 1: {Fault.DRAW}.</b> "
        "A card or a die is not what the sealed seed gives.<br>it isn&#x27;t a &quot;6&quot;</p>"
    )
    new.write_text(page('it isn\'t a "6"'))
    assert updates.audit_page(old, new)
    new.write_text(page('it isn\'t a "5"'))
    assert not updates.audit_page(old, new)
