"""What the topics share whose classes come as a list of priors: numbered, and perhaps named."""

import quizgen.authoring as q

_SLACK = q.Fraction(1, 50)  # so that priors of 0.33, 0.33 and 0.33 will do


def check_prior(prior: q.Var) -> None:
    if abs(sum(prior.value) - 1) > _SLACK:
        raise q.UnsolvableError("prior", total=q.written(sum(prior.value)))


def labelled_by(values: q.Expr, axis: str, words: q.Var | None) -> q.Expr:
    return q.labelled(values, **{axis: words.value}) if words else values


def one_of(words: q.Var | None, count: int) -> q.AsWords | q.AsNumbers:
    """Something that the question numbers, and perhaps names too."""
    if not words:
        return q.AsNumbers(q.Domain(1, count, whole=True))
    if len(set(words.value)) < count:
        raise q.UnsolvableError("names")
    return q.AsWords(words.value, numbered=True)
