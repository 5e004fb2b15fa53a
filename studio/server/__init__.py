"""The wrapper server: its REST API, its web pages, and the processes that do its runs."""
