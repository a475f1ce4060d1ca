"""Scanned answer sheets in an exam's folder. Only ``reading_in`` needs the extra ``[scan]``."""
