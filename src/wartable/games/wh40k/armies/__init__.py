"""Army lists: reading, checking, building and exporting them."""
