"""Each user's datasets on the server: their versions, their changes, and the notices of those."""
