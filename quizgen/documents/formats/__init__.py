"""Blocks as PDF, HTML, Markdown, LaTeX or terminal text."""
