"""Reads what people type: numbers, lists, matrices and choices. Nothing is ever run as code."""
