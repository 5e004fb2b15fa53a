"""schemathesis calls every operation of the OpenAPI description with generated input, right and wrong.

STUDIO_TEST_EXAMPLES=100 makes it thorough.
"""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.cluster.services import postgres
from tests.server.running import running
from tests.server.site import items

THOROUGH = os.environ.get("STUDIO_TEST_EXAMPLES")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Things that exist are named, and it is kept from revoking its own access or deleting the wrapper under test.
CONFIGURATION = """
[[operations]]
include-name = "DELETE /api/wrappers/{wrapper_id}"
parameters = { "path.wrapper_id" = 2 }

[parameters]
"path.wrapper_id" = 1
"path.run_id" = 1
"path.token_id" = 2
"path.user_id" = 2
"""


@pytest.mark.timeout(1800)
def test_no_input_gives_a_server_error(tmp_path, site):
    """On PostgreSQL, the stricter database. No generated address is fetched: runs wait, and queries go to `site`."""
    with postgres() as database, running(tmp_path, work=False, database=database.url) as server:
        admin, owner = server.api("admin"), server.api("ann")
        owner.start(owner.deploy(items(f"{site.url}/item/[1-2]")))
        entry, answer = server.repository.wrappers.visible(server.user("ann"), 1), server.service.queries.answer
        server.service.queries.answer = lambda order: answer(
            replace(order, entry=entry, version=1, ask=replace(order.ask, urls=[]))
        )
        (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--seed", "1"]
        command += ["-H", f"Authorization: Bearer {admin.token}", "--checks", CHECKS, "--request-timeout", "60"]
        command += ["--max-examples", THOROUGH or "4", "--phases", "examples,fuzzing" + ",coverage" * bool(THOROUGH)]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        print(result.stdout)
        assert result.returncode == 0 and "generated" in result.stdout, result.stderr
