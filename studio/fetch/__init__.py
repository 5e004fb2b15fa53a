"""HTTP and browsers."""
