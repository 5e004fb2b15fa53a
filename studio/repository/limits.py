"""The limits on what a server keeps."""

DAY = 24 * 3600

PASSWORD_LENGTH = range(10, 1025)  # Characters in a password.
NAME_LENGTH = 120  # Characters in a wrapper's name.
SESSION_SECONDS = 14 * DAY  # How long a browser stays signed in.
THROTTLE_SECONDS = 15 * 60  # How long a failed sign-in is held against the next.
FAILURES_BY_NAME_AND_ADDRESS = 5  # Failed sign-ins to one account from one address, in that time.
FAILURES_BY_ADDRESS = 25  # Failed sign-ins and sign-ups from one address, in that time.
FAILURES_BY_NAME = 100  # Failed sign-ins to one account from anywhere, in that time.
OPEN_RUNS = 20  # Runs of one account that are waiting or running.
SCHEDULES = 100  # Schedules of one account.
SECRET_LENGTH = 4096  # Characters in a secret.
DIFF_LINES = 5000  # Lines past which two versions are shown whole, not aligned.
LARGEST_ID = 2**31 - 1  # What an integer column holds.
QUERY_KEPT_SECONDS = DAY  # How long an API query stays in the list of runs.
CLAIM_SECONDS = 10  # How long a run stays with a server that has gone silent.
REVIEW_SECONDS = 120  # For scoring the latest runs of one wrapper and repairing it.
RETRY_SECONDS = DAY  # How long an incomplete run's state is kept, so that only its failed pages are read again.
DESCRIPTION_LENGTH = 1000  # Characters in a wrapper's description.
