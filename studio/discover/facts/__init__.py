"""The facts of a page about one thing, as columns: its title, labelled values, structured data, picture and text."""
