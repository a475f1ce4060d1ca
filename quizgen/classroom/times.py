"""Timestamps as forms and platforms write them."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"(?i)\b({'|'.join(_MONTHS)})[a-z]*")
_OFFSET = re.compile(r"(?:GMT|UTC|(?<=:\d\d)Z|(?<=:\d\d) ?(?=[+-]))(?:([+-])(\d\d?):?(\d\d)?)?$")
_WIDEST_ZONE_GAP = timedelta(hours=26)


class Moment(NamedTuple):
    clock: datetime
    is_utc: bool
    """If not, it is the local time of wherever it was written."""

    def is_after(self, other: "Moment") -> bool:
        return self.clock - other.clock > (timedelta() if self.is_utc == other.is_utc else _WIDEST_ZONE_GAP)


def moment(text: str, *, day_first: bool) -> Moment | None:
    """``day_first`` says how to read 3/5/2027."""
    zone = _OFFSET.search(text := text[:100].strip())
    try:
        clock = _clock(text[: zone.start()] if zone else text, day_first=day_first)
        if zone and zone[1]:
            clock -= int(f"{zone[1]}1") * timedelta(hours=int(zone[2]), minutes=int(zone[3] or 0))
    except (ValueError, OverflowError):
        return None
    return Moment(clock, bool(zone))


def _clock(text: str, *, day_first: bool) -> datetime:
    if re.fullmatch(r"[45]\d{4}([.,]\d+)?", text):  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(days=float(text.replace(",", ".")))
    text = re.sub(r"(?<=\d{4} )(\d\d?)(\d\d)(?= ?[AP]M|$)", r"\1:\2", text)  # 1035 PM, in a folder's name
    numbers = list(map(int, re.findall(r"\d+", text)))
    if named := _MONTH.search(text):
        day, year, *clock = numbers
        month = _MONTHS.index(named[1].lower()) + 1
    elif numbers and numbers[0] > 31:
        year, month, day, *clock = numbers
    elif day_first:
        day, month, year, *clock = numbers
    else:
        month, day, year, *clock = numbers
    hour, minute, second = [*clock, 0, 0, 0][:3]
    if half := re.search(r"(?i)[ap]\.?m\b|[上下]午", text):
        hour = hour % 12 + 12 * (half[0][0] in "pP下")
    return datetime(year if year > 99 else 2000 + year, month, day, hour, minute, second)
