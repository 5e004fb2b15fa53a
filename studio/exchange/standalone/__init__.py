"""The code of exported scripts and spiders. An export holds only the definitions that its wrapper needs."""
