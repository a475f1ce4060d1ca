from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from quizgen.problems.topic import LEVELS
from tests.support.oracles import assert_agrees
from tests.support.problems import drawn, solved

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "topics"


def oracle(counts):
    counts = np.array(counts)
    before, branches = stats.entropy(counts.sum(axis=0), base=2), stats.entropy(counts, base=2, axis=1)
    # The gain is the mutual information of branch and class, which needs no conditional entropy.
    gain = before + stats.entropy(counts.sum(axis=1), base=2) - stats.entropy(counts.ravel(), base=2)
    return {"entropy": before, "branches": branches, "remainder": before - gain, "gain": gain}


def test_the_example_topic_passes_its_checks(run):
    run("check-topic", EXAMPLE, "--sheets", 8)


@pytest.mark.parametrize("level", LEVELS)
def test_the_example_topic_agrees_with_scipy(level):
    for item in drawn("information-gain", level):
        assert_agrees("information-gain", **item.to_json()["given"])


def test_the_example_topic_on_the_weather_data():
    """Fourteen days, split by outlook into sunny, overcast and rainy."""
    found = solved("information-gain", counts="2,3;4,0;3,2")
    assert (round(found["entropy"], 3), round(found["remainder"], 3)) == (0.94, 0.694)


def test_the_guide_quotes_the_example_and_names_the_whole_api():
    from quizgen import authoring

    guide = (ROOT / "docs" / "adding-a-topic.md").read_text(encoding="utf-8")
    source = (EXAMPLE / "information_gain.py").read_text(encoding="utf-8")
    assert len(source.splitlines()) < 100
    assert [name for name in authoring.__all__ if f"`{name}" not in guide] == []
    for block in guide.split("```python\n")[1:]:
        assert block.partition("```")[0] in source
