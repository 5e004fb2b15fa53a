"""Finding an example's values on its page, and deciding which of their locations the example means."""
