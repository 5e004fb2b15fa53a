"""A wrapper's request from the recorded ones: its paging, its end, its tokens and its keywords."""
