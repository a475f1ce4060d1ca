"""One file per topic, and the registry that finds them."""
