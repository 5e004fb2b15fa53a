"""The public Python interface: the rooms below, with wrappers that have methods."""
