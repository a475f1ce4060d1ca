"""Joins newly read submissions to those that a report was last made from."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from quizgen.classroom.submissions import Submission
from quizgen.reading.keyboards import plain_words


@dataclass(frozen=True)
class MarkedWork:
    submissions: Sequence[Submission] = ()
    unplaced: Sequence[str] = ()
    """The references of those whose sender was not known."""
    repeats: str = "last"


def still_standing(earlier: MarkedWork, fresh: Sequence[Submission]) -> list[Submission]:
    """The earlier submissions that have not been read again, whether as they were or corrected.

    A file that is read again replaces only its senders' work, since its name may have been used for someone else's.
    """
    if not earlier.submissions:
        return []
    unplaced = set(earlier.unplaced)
    contents, files = set(map(_content, fresh)), {submission.file for submission in fresh}
    senders = {(submission.file, sign) for submission in fresh for sign in (*_signs(submission), _paper(submission))}

    def is_replaced(old: Submission) -> bool:
        signs = _signs(old) if old.is_signed else [_paper(old)]
        is_corrected = old.file in files and old.reference in unplaced
        return _content(old) in contents or is_corrected or any((old.file, sign) in senders for sign in signs)

    # They were found to fit the exam, whatever comes under their batch's name now.
    return [replace(old, batch="") for old in earlier.submissions if not is_replaced(old)]


def _content(submission: Submission) -> Hashable:
    anonymous_file = "" if submission.is_signed or submission.sender else submission.origin
    marks = frozenset(submission.hand_marks.items()), submission.is_teachers
    return submission.reference, submission.sender, submission.time, anonymous_file, marks


def _signs(submission: Submission) -> list[Hashable]:
    """What shows the same hand-in: sender and time, or where an id was put right, the name with the same answers."""
    named = [(plain_words(submission.name), frozenset(submission.answers.items()))] if submission.name else []
    return [(plain_words(submission.who), submission.sender, submission.time), *named]


def _paper(submission: Submission) -> Hashable:
    return plain_words(submission.sheet), submission.origin
