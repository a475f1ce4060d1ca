"""Whole documents, as blocks."""
