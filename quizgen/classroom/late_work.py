"""Joins newly read submissions to those that a report was last made from."""

from collections.abc import Collection, Hashable, Sequence

from quizgen.classroom.submissions import Submission
from quizgen.reading.keyboards import plain_words


def still_standing(
    earlier: Sequence[Submission], unplaced: Collection[str], fresh: Sequence[Submission]
) -> list[Submission]:
    """The earlier submissions that have not been read again, whether as they were or corrected.

    A file that is read again replaces only its senders' work, since its name may have been used for someone else's.
    ``unplaced`` holds the references of earlier work whose sender was not known.
    """
    contents, files = set(map(_content, fresh)), {submission.file for submission in fresh}
    senders = {(submission.file, sign) for submission in fresh for sign in (*_signs(submission), _paper(submission))}

    def is_replaced(old: Submission) -> bool:
        signs = _signs(old) if old.is_signed else [_paper(old)]
        is_corrected = old.file in files and old.reference in unplaced
        return _content(old) in contents or is_corrected or any((old.file, sign) in senders for sign in signs)

    return [submission for submission in earlier if not is_replaced(submission)]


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
