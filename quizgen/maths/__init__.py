"""Exact values, unevaluated expressions and their printers."""
