"""Accounts, wrapper versions and all else that a server keeps. `client` reaches a server from the base install."""
