"""Sequences and reinforcement learning."""

TOPICS = ["hmm", "value-iteration", "q-learning"]
