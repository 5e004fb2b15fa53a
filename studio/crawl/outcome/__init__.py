"""Whether a run is complete.

A worker notes what each page shows about itself (`page_facts`). The result reader then takes the pages in their one
order, so that a resumed run and a cluster's run are judged like any other, and compares each with those before it:
`cut_pages`, `shifted_rows`, `lost_columns` and `list_progress`. `audit` sums their findings up as a `RunOutcome`.
"""
