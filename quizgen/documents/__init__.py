"""Worksheets, keys and reports: built once as blocks, then laid out in any format."""
