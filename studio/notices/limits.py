"""The bounds on notices."""

NOTICE_SECONDS = 20  # Waiting for a mail server or a webhook.
NOTICE_ROWS = 5  # Changed rows that a notice spells out.
ROW_CHARACTERS = 240  # Of each such row.
VALUE_CHARACTERS = 80  # Of each value in it.
RECIPIENTS = 20  # E-mail addresses of one wrapper, and likewise its chat and phone services.
ADDRESS_CHARACTERS = 2000  # One address, or the condition.
