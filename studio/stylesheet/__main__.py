"""The process in which `IsolatedStylesheet` runs a stylesheet."""

from studio.stylesheet.isolation import serve

serve()
