"""Plots and diagrams, as drawings and as text."""
