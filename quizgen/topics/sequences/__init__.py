"""Sequences and reinforcement learning."""

TOPICS: list[str] = []
