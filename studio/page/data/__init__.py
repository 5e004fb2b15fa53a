"""JSON, XML and the data inside HTML pages, as trees like any page's. docs/data.md shows their form."""
