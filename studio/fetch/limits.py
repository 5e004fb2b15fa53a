"""The limits on fetching."""

from studio.limits import MEGABYTE

TIMEOUT_SECONDS = 30.0  # For one response, from connecting to its last byte, unless the run sets another.
REDIRECTS = 10  # Followed for one page.
REFRESH_SECONDS = 10  # The longest wait of a meta refresh that is followed as a redirect.
ADDRESS_CHARACTERS = 16_384  # In an address.
ROBOTS_BYTES = 512 * 1024  # Read of a robots.txt; RFC 9309 asks for 500 KiB.
ROBOTS_SECONDS = 600  # For which a robots.txt is remembered.
DOWNLOAD_BYTES = 1024 * MEGABYTE  # In a downloaded file.
DOWNLOAD_SECONDS = 900.0  # For one downloaded file.
VIEWPORT_WIDTH = 1280  # Pixels at which a browser lays a page out, in runs and in the window.
VIEWPORT_HEIGHT = 900  # Pixels of a page that a run's browser shows at once.
CACHE_BYTES = 256 * MEGABYTE  # Compressed pages kept for conditional requests; those used longest ago go first.
CACHE_SECONDS = 60 * 86400  # That such a page is kept after its last use.
