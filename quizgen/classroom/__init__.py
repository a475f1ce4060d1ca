"""A whole class: whose work it is, repeats, copying, decisions and statistics."""
