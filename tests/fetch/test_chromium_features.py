import shutil

import pytest


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_our_list_of_disabled_features_holds_all_of_playwrights():
    from studio.fetch import BrowserPool

    with BrowserPool(1) as pool, pool.lease() as chromium:
        words = " ".join(chromium.processes()[0].cmdline()).split()
    theirs, ours = (set(word.partition("=")[2].split(",")) for word in words if word.startswith("--disable-features="))
    assert theirs - ours == set()
