"""Quinlan's weather data (Induction of Decision Trees, 1986), as Mitchell's Machine Learning has it."""

_DAYS = """
    sunny hot high weak no, sunny hot high strong no, overcast hot high weak yes, rain mild high weak yes,
    rain cool normal weak yes, rain cool normal strong no, overcast cool normal strong yes, sunny mild high weak no,
    sunny cool normal weak yes, rain mild normal weak yes, sunny mild normal strong yes, overcast mild high strong yes,
    overcast hot normal weak yes, rain mild high strong no
"""
_ROWS = [day.split() for day in _DAYS.split(",")]

TENNIS = {
    "table": [row[:-1] for row in _ROWS],
    "labels": [row[-1] for row in _ROWS],
    "names": ["outlook", "temperature", "humidity", "wind"],
}
