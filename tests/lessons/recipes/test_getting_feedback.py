def test_the_wrong_try_has_its_mistake_named(page):
    assert [finding.code for finding in page.marked.findings] == ["error-rate"]
    assert "not tried yet" in page.printed


def test_the_planted_fault_is_found_and_then_mended(page):
    assert [finding.code for finding in page.report.findings] == ["unscaled-features"]
    assert page.second_report.ok
