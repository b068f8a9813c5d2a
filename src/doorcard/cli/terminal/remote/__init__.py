"""A seat at a table in a card room, for a person or for their bot."""
