"""Verdicts, follow-through and class statistics."""
