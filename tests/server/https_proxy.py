"""nginx in front of a server, set up as docs/deploying.md says."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import trustme

from tests.cluster.services import free_port, program, wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "deploying.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def https_proxy(behind, folder):
    """Yields the proxy's address."""
    port = free_port()
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "tls.pem")
    location = re.search(r"location / \{.*?\}", MANUAL.read_text("utf-8"), re.DOTALL)[0]
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths} server {{"
        f"listen 127.0.0.1:{port} ssl; ssl_certificate {folder}/tls.pem; ssl_certificate_key {folder}/tls.pem;"
        f"{location.replace('http://127.0.0.1:8750', behind)} }} }}"
    )
    with subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
        try:
            wait_for((folder / "pid").exists)
            yield f"https://127.0.0.1:{port}"
        finally:
            nginx.terminate()
