"""Repair of the way to the records: search forms, and the steps of a sequence or a login."""
