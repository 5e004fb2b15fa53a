"""How a request travels: proxies, sockets, connections, compression and redirects. `fetch/http.py` drives these."""
