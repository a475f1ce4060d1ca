"""Neural networks."""

TOPICS: list[str] = []
