"""The sample shop, served on this computer."""
