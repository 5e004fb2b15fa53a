"""A page of JSON or XML in the window: a tree that folds, in the browser's place."""
