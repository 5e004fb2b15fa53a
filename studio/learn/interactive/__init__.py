"""Clicks and corrections, which change a wrapper one step at a time."""
