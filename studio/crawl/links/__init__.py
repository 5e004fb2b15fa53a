"""The links that lead on from a page: next pages, detail pages and clues."""
