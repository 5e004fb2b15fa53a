"""Carrying out runs, queries and verification, on this machine or on workers."""
