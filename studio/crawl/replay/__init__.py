"""Replays the request by which a page's script gets its list. docs/requests.md describes it for users.

fields.py names the places in a request, and sources.py reads single values from a response. paging.py decides
what follows a page, with postback.py for ASP.NET. lists.py joins these for one list and does no I/O, so that exported
code carries it. replayer.py makes each request a task of the frontier.
"""
