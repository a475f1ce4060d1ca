"""Questions on what the course teaches in words."""

TOPICS = [
    "derivations",
    "concepts",
]
