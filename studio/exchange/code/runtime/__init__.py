"""The programs of exported files. The studio never runs them: it copies their source."""
