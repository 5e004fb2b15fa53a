"""Page scripts, icons, templates, schemas and the sample site."""
