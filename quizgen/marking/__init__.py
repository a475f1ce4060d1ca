"""Marking one problem: verdicts, follow-through and named mistakes."""
