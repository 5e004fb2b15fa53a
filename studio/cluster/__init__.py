"""Work on many machines: Dramatiq queues and limits for each host, both on Redis."""
