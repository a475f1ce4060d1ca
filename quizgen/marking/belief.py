"""Which wrong answers are believable slips. A teacher follows those through, but not an invention."""

from collections.abc import Sequence
from itertools import takewhile

from quizgen.answers.kind import Nearness
from quizgen.answers.slips import is_round
from quizgen.marking.judging import Judgement
from quizgen.marking.marks import Verdict


def shows_contact(judgement: Judgement) -> bool:
    """Whether an answer could hardly have been written without reading the data."""
    part, reading = judgement.mark.part, judgement.mark.reading
    if not (judgement.is_near_key and reading):
        return False
    return not part.kind.is_plain(reading.entries) and not part.kind.is_guessable(part.var)


def is_credible(judgements: Sequence[Judgement]) -> bool:
    """One answer that shows contact will do, unless several look made up and they are at least as many."""
    if _is_one_number_throughout(judgements):
        return False
    contacts, made_up = sum(map(shows_contact, judgements)), sum(map(_looks_made_up, judgements))
    if contacts:
        return made_up < max(2, contacts)
    # Where the right answers are themselves plain, all that can be asked is that every answer is near them.
    errors = {judgement.error for judgement in judgements} - {None}
    return errors == {Nearness.SLIP} and sum(judgement.is_near_key for judgement in judgements) > 1


def _is_one_number_throughout(judgements: Sequence[Judgement]) -> bool:
    """The same round number, wrong more than once, up to the first answer that is worked from it."""
    opening = list(takewhile(lambda judgement: not judgement.mark.is_by_own_answers, judgements))
    numbers = {number for judgement in opening for number in judgement.mark.entries}
    return len(numbers) == 1 and is_round(*numbers) and sum(bool(judgement.error) for judgement in opening) > 1


def may_be_luck(judgement: Judgement) -> bool:
    """A guess among few answers, or a plain list that happens to be right in places."""
    mark = judgement.mark
    is_plain = mark.reading is not None and mark.part.kind.is_plain(mark.reading.entries)
    return mark.part.kind.is_guessable(mark.part.var) or (is_plain and mark.verdict != Verdict.CORRECT)


def _looks_made_up(judgement: Judgement) -> bool:
    """Far off, and either absurd or in round figures. Real slips seldom come out so neatly."""
    if judgement.error != Nearness.FAR:
        return judgement.error == Nearness.ABSURD
    return all(map(is_round, judgement.mark.entries))


def is_doubted(judgement: Judgement, *, in_credible_work: bool) -> bool:
    """Whether what follows from an answer must wait for the teacher."""
    if judgement.error is None:
        return False
    if judgement.error == Nearness.ABSURD:
        return True
    return not in_credible_work and not _is_named_by_the_data(judgement)


def _is_named_by_the_data(judgement: Judgement) -> bool:
    """A named mistake that could not be guessed. It may well be plain, as the same mean for every fold is."""
    mark, kind = judgement.mark, judgement.mark.part.kind
    if not (mark.mistake and mark.reading and judgement.is_near_key):
        return False
    is_unusual = bool(mark.entries) and not kind.is_stock(mark.entries) and not kind.is_guessable(mark.part.var)
    return is_unusual or shows_contact(judgement)
