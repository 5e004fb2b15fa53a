"""What a page says of itself, beside its records: its status, what stands in its way, and the size of its list.

verdict.py decides the status, from recognition.py (does the wrapper fit?), obstacles.py (is it a login, consent,
challenge, not-found or error page?) and notices.py ("No results", or an error beside an empty list). stated_size.py
and pagers.py read the site's own count. endings.py finds false ends of a list. The words are in phrases.py and
count_phrases.py. All of it runs on each page of a crawl, so the cheap tests come first.
"""
